//! Reads the top level of a session file, and through it the whole study.

mod in_effect;
mod keyboard;
mod setup;
mod skins;

use std::path::{Path, PathBuf};

use super::block::{self, BlockReader, VISIT_NUMBER};
use super::group::{self, Shared};
use super::page::{self, PAGES};
use super::placeholders;
use super::question::{self, WhenAsked};
use super::shown_text::ShownText;
use super::{appearance, bindings, markers, online, settings, text};
use crate::engine::blueprint::{Balance, BlockOrder, Blueprint, DEFAULT_SEED, Group, IdPattern};
use crate::engine::language;
use crate::engine::plan::instructions::{SCORE_PLACEHOLDERS, SESSION_PLACEHOLDERS};
use crate::engine::plan::{Pages, Settings};
use crate::files::absolute;
use crate::study::Protocol;
use crate::study::limits::MAX_BLOCKS;
use crate::study::reader::format::{
    self, Custom, FLAG, NAME, Optional, PATH, Tables, described, keyword, texts,
};
use crate::study::reader::{Accepts, Entries, Nested, Node, Parsed, TableKind, Value, keys};
use crate::study::source::Source;

const MAX_CONSENT_ITEMS: usize = 30;

pub const KIND: TableKind = TableKind::new("study", || KEYS.to_vec());

keys! {
    /// The study's name, which names its data folder. By default it is the session file's name.
    STUDY: Option<String> {
        key: "study",
        label: "Name",
        format: Optional(NAME),
    }

    /// The version of the session file's format.
    FORMAT: u32 { key: "format", format: described("1", version), default: 1 }

    /// The language of the buttons and the built-in texts. All but English were translated by a
    /// language model, so have yours checked.
    LANGUAGE: String {
        key: "language",
        choices: [
            "en" => "English",
            "de" => "German",
            "es" => "Spanish",
            "fr" => "French",
            "it" => "Italian",
            "nl" => "Dutch",
            "pl" => "Polish",
            "pt" => "Portuguese",
            "ru" => "Russian",
            "tr" => "Turkish",
            "ar" => "Arabic",
            "zh" => "Chinese",
        ],
        format: LANGUAGE_CODE,
        default: "en".to_owned(),
    }

    /// The seed of the generated problems that all participants share. Each session's own orders
    /// and waits come from another seed, which is drawn for that session and recorded.
    SEED: Option<u64> { key: "seed", format: Optional(described("a whole number from 0", seed)) }

    /// The folder in which sessions are stored, relative to the session file. On the command line,
    /// `--data` overrides it.
    DATA_DIR: Option<String> {
        key: "data_dir",
        label: "Data folder",
        format: Optional(PATH),
    }

    /// Pages that the participant must agree to first. If the participant declines, nothing is
    /// stored.
    CONSENT: Nested { key: "consent", format: PAGES, default: Nested }

    /// Statements below the last consent page. The participant must tick all of them.
    CONSENT_ITEMS: Vec<String> {
        key: "consent_items",
        label: "Statements to tick",
        format: texts("a list of up to 30 texts", consent_items),
        default: vec![],
    }

    /// Pages shown at the end, also to a participant who ends the session early. They may show the
    /// participant's score with `{solved}`, `{optimal}`, `{problems}` and `{points}`.
    DEBRIEF: Nested { key: "debrief", format: PAGES, default: Nested }

    /// How many [visits](#visits) are planned. By default, as many as the blocks name.
    VISITS: Option<u32> { key: "visits", format: Optional(VISIT_NUMBER) }

    /// Which participants count when groups and Latin squares are balanced. With `completed`, a
    /// participant who drops out or is excluded frees their place.
    BALANCE: Balance {
        key: "balance",
        label: "Balance groups by",
        choices: ["started" => "Sessions started", "completed" => "Sessions completed"],
        format: keyword(),
        default: Balance::Started,
    }

    /// The order of the blocks. `latin` counterbalances them, by giving each participant the least
    /// used row of a balanced Latin square. Practice blocks and blocks with no trials keep their
    /// places.
    BLOCK_ORDER: BlockOrder {
        key: "block_order",
        choices: ["latin" => "Latin square"],
        format: keyword(),
        default: BlockOrder::Fixed,
    }

    /// The pattern of a participant's ID, such as `P###`: `#` is a digit and `?` is a letter. An ID
    /// that does not fit is refused, except in a pilot.
    ID_PATTERN: Option<IdPattern> {
        key: "id_pattern",
        label: "ID pattern",
        format: Optional(PATTERN),
    }

    /// Keeps the participant from ending the session or closing the window. Only the experimenter's
    /// Ctrl+Shift+E does that.
    KIOSK: bool {
        key: "kiosk",
        label: "Kiosk mode",
        format: FLAG,
        default: false,
    }

    /// Settings for every trial.
    SETTINGS: Nested {
        key: "settings",
        label: "Trial settings",
        format: format::table(&settings::KIND),
        default: Nested,
    }

    /// The blocks, in order. A block with no trials can hold pages or a closing questionnaire.
    BLOCKS: Nested {
        key: "block",
        label: "Blocks",
        format: Tables { of: &block::KIND, max: MAX_BLOCKS },
        default: Nested,
    }

    /// Questions asked at the start.
    FIELDS: Nested {
        key: "field",
        label: "Opening questions",
        format: question::LIST,
        default: Nested,
    }

    /// The groups of a between-subjects design. Each new participant joins the smallest group, and
    /// a tie is broken at random.
    GROUPS: Nested {
        key: "group",
        label: "Groups",
        format: Tables { of: &group::KIND, max: 100 },
        default: Nested,
    }

    /// The study's own wording.
    TEXT: Nested {
        key: "text",
        label: "Wording",
        format: format::table(&text::KIND),
        default: Nested,
    }

    /// Colours, sizes and the font.
    APPEARANCE: Nested { key: "appearance", format: format::table(&appearance::KIND), default: Nested }

    /// The keys that a participant presses.
    BINDINGS: Nested { key: "keys", format: format::table(&bindings::KIND), default: Nested }

    /// Markers for EEG and scanners.
    MARKERS: Nested { key: "markers", format: format::table(&markers::KIND), default: Nested }

    /// How the study is [run in a browser](online.md).
    ONLINE: Nested { key: "online", format: format::table(&online::KIND), default: Nested }
}

const LANGUAGE_CODE: Custom<String> = Custom {
    accepts: Accepts::OneOf(language::CODES),
    read: |node| node.one_of(language::CODES),
};

const PATTERN: Custom<IdPattern> = Custom {
    accepts: Accepts::Text,
    read: |node| IdPattern::new(node.name()?),
};

/// Reads the whole session file. The study that is returned may be used only if no fault was
/// recorded.
pub fn read(top: Entries, path: &Path, mut source: Source) -> Protocol {
    top.get(&FORMAT);
    let seed = top.get(&SEED);
    let visits = top.get(&VISITS);
    let mut setup = setup::read(top, &mut source);
    let fields = question::read_all(top, FIELDS.name, WhenAsked::AtStart, &mut source);
    let defaults = Settings {
        appearance: Some(setup.appearance.clone()),
        ..Settings::default()
    };
    let settings = settings::read_table(top, SETTINGS.name, &defaults, &mut source);
    let mut block_reader = BlockReader::new(&mut source, seed.unwrap_or(DEFAULT_SEED), visits);
    let shared = Shared {
        fields: &fields,
        settings,
        blocks: block_reader.read_all(top, &BLOCKS),
        visits,
        visits_place: top.place_of(VISITS.name),
    };
    let mut groups = group::read_all(top, &GROUPS, &mut block_reader, &shared);
    in_effect::drop_unused_settings(top, &mut groups);
    skins::check(top, &setup, &groups);
    keyboard::assign_and_check(top, &mut setup, &groups);
    let file_stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let data_dir = data_dir(top, &source);
    let mut blueprint = Blueprint {
        study: top.get(&STUDY).unwrap_or(file_stem.into()),
        seed,
        consent: read_consent(top, &mut source),
        consent_items: read_consent_items(top, &mut source),
        debrief: read_debrief(top, &groups, &mut source),
        visits: visits.or(groups.iter().filter_map(Group::last_visit).max()),
        balance: top.get(&BALANCE),
        id_pattern: top.get(&ID_PATTERN),
        block_order: top.get(&BLOCK_ORDER),
        online: online::read(top, ONLINE.name, top.has(ID_PATTERN.name)),
        setup,
        fields,
        groups,
    };
    for warning in blueprint.match_forms() {
        top.faults
            .warn(top.place_within("fresh"), warning.to_string());
    }
    Protocol {
        blueprint,
        data_dir,
        station: None,
        source,
        warnings: vec![],
    }
}

fn read_consent(top: Entries, source: &mut Source) -> Option<Pages> {
    let pages = page::read_all(top, CONSENT.name, None, source)?;
    top.check_not_empty(CONSENT.name);
    if pages.0.last()?.max_time.is_some() {
        let message = "the last page of `consent` cannot have `max_s`, because the participant \
                       must press a button to agree";
        top.fault(CONSENT.name, message);
    }
    Some(pages)
}

fn read_consent_items(top: Entries, source: &mut Source) -> Vec<String> {
    let items = top.get(&CONSENT_ITEMS);
    if !items.is_empty() && !top.has(CONSENT.name) {
        let message = "add a consent page. These statements are shown below it";
        top.fault(CONSENT_ITEMS.name, message);
    }
    let shown = ShownText::at(top, CONSENT_ITEMS.name);
    shown.attach_labels(&items, source);
    items
}

fn consent_items(node: &Node) -> Parsed<Vec<String>> {
    let items = node.list(Node::text)?;
    if items.len() > MAX_CONSENT_ITEMS || items.iter().any(|item| item.trim().is_empty()) {
        return Err(format!("must list up to {MAX_CONSENT_ITEMS} statements"));
    }
    Ok(items)
}

fn read_debrief(top: Entries, groups: &[Group], source: &mut Source) -> Pages {
    let known = [SESSION_PLACEHOLDERS, SCORE_PLACEHOLDERS].concat();
    let pages = page::read_all(top, DEBRIEF.name, Some(&known), source).unwrap_or_default();
    if let Some(message) = placeholders::score_without_trials(&pages, groups) {
        top.fault(DEBRIEF.name, message);
    }
    pages
}

/// Reads `data_dir`. It warns if the path looks like a shell variable or like a path for another
/// system, because the folder is then probably not the one that was meant.
fn data_dir(top: Entries, source: &Source) -> Option<PathBuf> {
    let written = top.get(&DATA_DIR)?;
    let folder = source.path(&written);
    let literal = source.base_folder().join(&written);
    let is_for_windows = written.contains('\\') || written.get(1..3) == Some(":/");
    let has_variable = folder == literal && written.starts_with(['~', '$', '%']);
    if has_variable || (is_for_windows && !cfg!(windows)) {
        let message = format!(
            "`data_dir` is used exactly as written, so sessions will be stored in {}. Variables are \
             not expanded, and a Windows path works only on Windows",
            absolute(&folder).display()
        );
        top.warn(DATA_DIR.name, message);
    }
    Some(folder)
}

fn version(node: &Node) -> Parsed<u32> {
    node.whole(1..=1)
        .map_err(|_| "must be 1: a higher one needs a newer Hanoi Lab".into())
}

fn seed(node: &Node) -> Parsed<u64> {
    match node.value {
        Value::Integer(seed @ 0..) => Ok(seed as u64),
        _ => Err("must be a whole number, 0 or more".into()),
    }
}
