//! What stays the same through a session: language, appearance, keys and markers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::instructions;
use super::source::Source;
use super::value::{Keys, Node, Reading, Value};
use crate::keyword::keyword_enum;
use crate::language::{self, Phrase, Wording, Wordings, Words};
use crate::puzzle::MAX_DISKS;
use crate::time::Micros;

pub const APPEARANCE_KEYS: &[&str] = &[
    "theme",
    "text_size",
    "disk_colours",
    "disk_numbers",
    "peg_labels",
    "animation",
    "font",
];
pub const BINDING_KEYS: &[&str] = &["pegs", "continue", "hint", "give_up"];
pub const MARKER_KEYS: &[&str] = &[
    "serial",
    "baud",
    "pulse_ms",
    "lsl",
    "photodiode",
    "scanner_key",
    "codes",
];
pub const NAMED_KEYS: &[&str] = &[
    "left", "right", "up", "down", "space", "enter", "f1", "f2", "f3", "f4", "f5", "f6", "f7",
    "f8", "f9", "f10", "f11", "f12",
];

keyword_enum! { Theme { Light, Dark, HighContrast } }
keyword_enum! { Corner { TopLeft, TopRight, BottomLeft, BottomRight } }
keyword_enum! { Marker { TrialStart, TrialEnd, Pickup, Legal, Violation } }

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub language: String,
    pub text: Wordings,
    pub appearance: Appearance,
    pub keys: Bindings,
    pub markers: Markers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Appearance {
    pub theme: Theme,
    pub text_size: f32,
    pub disk_colours: DiskColours,
    pub disk_numbers: bool,
    pub peg_labels: bool,
    pub animation: bool,
    pub font: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiskColours {
    Distinct,
    Uniform,
    /// From the smallest disk up, repeated if there are more disks.
    Own(Vec<[u8; 3]>),
}

/// Each key is one lower-case character or one of `NAMED_KEYS`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    pub pegs: [String; 3],
    /// Works beside Space and Enter.
    #[serde(rename = "continue")]
    pub go_on: Option<String>,
    pub hint: String,
    pub give_up: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Markers {
    pub serial: Option<String>,
    pub baud: u32,
    /// How long a code stays on a trigger box before a zero follows. With zero, none does.
    #[serde(rename = "pulse_ms")]
    pub pulse: Micros,
    /// The stream's name.
    pub lsl: Option<String>,
    pub photodiode: Option<Corner>,
    pub scanner_key: Option<String>,
    pub codes: BTreeMap<Marker, u8>,
}

impl Default for Appearance {
    fn default() -> Appearance {
        Appearance {
            theme: Theme::Light,
            text_size: 1.0,
            disk_colours: DiskColours::Distinct,
            disk_numbers: false,
            peg_labels: true,
            animation: true,
            font: None,
        }
    }
}

impl Default for Bindings {
    fn default() -> Bindings {
        Bindings {
            pegs: ["1", "2", "3"].map(String::from),
            go_on: None,
            hint: "h".into(),
            give_up: "g".into(),
        }
    }
}

impl Default for Markers {
    fn default() -> Markers {
        use Marker::*;
        // One line each, so that an amplifier can tell codes apart even while they change.
        let codes = [
            (TrialStart, 1),
            (TrialEnd, 2),
            (Pickup, 4),
            (Legal, 8),
            (Violation, 16),
        ]
        .into();
        Markers {
            serial: None,
            baud: 115_200,
            pulse: Micros::ms(10),
            lsl: None,
            photodiode: None,
            scanner_key: None,
            codes,
        }
    }
}

impl Setup {
    pub fn words(&self) -> Words {
        Words::new(&self.language, &self.text)
    }

    pub(super) fn read(top: Keys, source: &mut Source, waits_for_scanner: bool) -> Setup {
        let mut setup = Setup {
            language: top
                .get("language", |node| node.one_of(language::CODES))
                .unwrap_or("en".into()),
            text: top
                .table("text", &[Phrase::VARIANTS])
                .map(wordings)
                .unwrap_or_default(),
            appearance: top
                .table("appearance", &[APPEARANCE_KEYS])
                .map(|keys| appearance(keys, source))
                .unwrap_or_default(),
            keys: top
                .table("keys", &[BINDING_KEYS])
                .map(bindings)
                .unwrap_or_default(),
            markers: top
                .table("markers", &[MARKER_KEYS])
                .map(markers)
                .unwrap_or_default(),
        };
        if waits_for_scanner {
            setup.markers.scanner_key.get_or_insert("5".into());
        }
        let Bindings {
            pegs,
            go_on,
            hint,
            give_up,
        } = &setup.keys;
        let all = Vec::from_iter(
            pegs.iter()
                .chain(go_on)
                .chain([hint, give_up])
                .chain(&setup.markers.scanner_key),
        );
        if let Some(twice) = all
            .iter()
            .find(|&key| all.iter().filter(|&other| other == key).count() > 1)
        {
            let jobs = "the pegs, `continue`, `hint` (h), `give_up` (g) and `scanner_key` (5) each need their own";
            top.fault(
                if top.has("keys") { "keys" } else { "markers" },
                format!("the key `{twice}` has two jobs: {jobs}"),
            );
        }
        for key in all
            .iter()
            .filter(|key| ["^", "`", "´", "¨", "~"].contains(&key.as_str()))
        {
            let table = if setup.markers.scanner_key.as_ref() == Some(key) {
                "markers"
            } else {
                "keys"
            };
            let risk =
                "is an accent on some keyboard layouts, such as German, and never arrives there";
            top.warn(
                table,
                format!("the key `{key}` {risk}: try it in a pilot on the lab's computer"),
            );
        }
        setup
    }
}

fn wordings(keys: Keys) -> Wordings {
    let english = Words::default();
    let read = |phrase: Phrase, node: &Node| {
        let wording = if let Value::Table(_) = node.value {
            let forms = Keys::open(node, &[language::PLURAL_FORMS], keys.faults)
                .ok_or("must be a table")?;
            forms.require("other", Node::text);
            let given = language::PLURAL_FORMS
                .iter()
                .filter_map(|&form| Some((form.into(), forms.get(form, Node::text)?)));
            Wording::Plural(given.collect())
        } else {
            Wording::Plain(node.text()?)
        };
        if phrase == Phrase::DecimalMark
            && ![["."], [","]].iter().any(|mark| wording.forms() == mark)
        {
            return Err("must be \".\" or \",\"".into());
        }
        if phrase == Phrase::Rules {
            wording
                .forms()
                .iter()
                .for_each(|text| instructions::warn_of_losses(keys, "rules", text));
        }
        let known: Vec<String> = english
            .wording(phrase)
            .forms()
            .into_iter()
            .take(1)
            .flat_map(language::placeholders)
            .collect();
        match wording
            .forms()
            .into_iter()
            .flat_map(language::placeholders)
            .find(|name| !known.contains(name))
        {
            Some(name) => Err(format!(
                "has no placeholder {{{name}}}; it has [{}]",
                known.join(", ")
            )),
            None => Ok(wording),
        }
    };
    let phrases = Phrase::VARIANTS
        .iter()
        .filter_map(|key| Some((key, key.parse().ok()?)));
    phrases
        .filter_map(|(key, phrase)| Some((phrase, keys.get(key, |node| read(phrase, node))?)))
        .collect()
}

fn appearance(keys: Keys, source: &mut Source) -> Appearance {
    let usual = Appearance::default();
    let theme = |node: &Node| {
        node.one_of(&["high-contrast"])
            .map(|_| Theme::HighContrast)
            .or_else(|_| node.word())
    };
    let font = |node: &Node| {
        let name = node.path()?;
        let bytes = source.attach(&name, 50_000_000)?;
        let is_font = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"]
            .iter()
            .any(|magic| bytes.starts_with(*magic));
        if is_font {
            Ok(name)
        } else {
            Err("must be a .ttf, .otf or .ttc file".into())
        }
    };
    Appearance {
        theme: keys.get("theme", theme).unwrap_or(usual.theme),
        text_size: keys
            .get("text_size", |node| node.number(0.75..=1.5))
            .map_or(usual.text_size, |size| size as f32),
        disk_colours: keys
            .get("disk_colours", disk_colours)
            .unwrap_or(usual.disk_colours),
        disk_numbers: keys
            .get("disk_numbers", Node::flag)
            .unwrap_or(usual.disk_numbers),
        peg_labels: keys
            .get("peg_labels", Node::flag)
            .unwrap_or(usual.peg_labels),
        animation: keys.get("animation", Node::flag).unwrap_or(usual.animation),
        font: keys.get("font", font),
    }
}

fn disk_colours(node: &Node) -> Reading<DiskColours> {
    let wanted = || {
        format!(
            "must be \"distinct\", \"uniform\" or a list of up to {MAX_DISKS} colours such as \"#0072B2\""
        )
    };
    let colour = |node: &Node| {
        let text = node.text()?;
        let digits = text
            .trim()
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let [_, rgb @ ..] = u32::from_str_radix(digits.ok_or_else(wanted)?, 16)
            .map_err(|_| wanted())?
            .to_be_bytes();
        Ok(rgb)
    };
    match node.one_of(&["distinct", "uniform"]).as_deref() {
        Ok("distinct") => Ok(DiskColours::Distinct),
        Ok(_) => Ok(DiskColours::Uniform),
        Err(_) => node
            .list(colour)
            .ok()
            .filter(|own| own.len() <= MAX_DISKS.into())
            .map(DiskColours::Own)
            .ok_or_else(wanted),
    }
}

fn key(node: &Node) -> Reading<String> {
    let name = node.name()?.to_lowercase();
    if name.chars().count() == 1 || NAMED_KEYS.contains(&name.as_str()) {
        return Ok(name);
    }
    Err(format!(
        "must be one character or one of {}, not `{name}`",
        NAMED_KEYS.join(", ")
    ))
}

fn bindings(keys: Keys) -> Bindings {
    let usual = Bindings::default();
    let three = |node: &Node| {
        node.list(key)?
            .try_into()
            .map_err(|_| "must list three keys, left to right".to_owned())
    };
    Bindings {
        pegs: keys.get("pegs", three).unwrap_or(usual.pegs),
        go_on: keys.get("continue", key),
        hint: keys.get("hint", key).unwrap_or(usual.hint),
        give_up: keys.get("give_up", key).unwrap_or(usual.give_up),
    }
}

fn markers(keys: Keys) -> Markers {
    /// `true` stands for the usual choice.
    fn switched<T>(node: &Node, usual: T, read: fn(&Node) -> Reading<T>) -> Reading<Option<T>> {
        if node.flag() == Ok(true) {
            Ok(Some(usual))
        } else {
            node.or_none(read)
        }
    }
    let mut usual = Markers::default();
    if let Some(codes) = keys.table("codes", &[Marker::VARIANTS]) {
        for (marker, code) in &mut usual.codes {
            *code = codes
                .get(marker.into(), |node| node.whole(0..=255))
                .map_or(*code, |own| own as u8);
        }
    }
    Markers {
        serial: keys
            .get("serial", |node| node.or_none(Node::path))
            .flatten(),
        baud: keys
            .get("baud", |node| node.whole(300..=4_000_000))
            .unwrap_or(usual.baud),
        pulse: keys
            .get("pulse_ms", |node| node.number(0.0..=1000.0))
            .map_or(usual.pulse, Micros::from_ms),
        lsl: keys
            .get("lsl", |node| {
                switched(node, "HanoiLab".to_owned(), Node::name)
            })
            .flatten(),
        photodiode: keys
            .get("photodiode", |node| {
                switched(node, Corner::BottomRight, Node::word)
            })
            .flatten(),
        scanner_key: keys.get("scanner_key", key),
        codes: usual.codes,
    }
}
