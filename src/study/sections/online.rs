//! Reads `[online]`: how participants reach a study in a browser, and how they leave it.

use strum::VariantNames;

use crate::engine::blueprint::online::{
    DEFAULT_MAX_PARTICIPANTS, Online, RELEASE_PARAMETER, VISIT_PARAMETER,
};
use crate::engine::language::placeholders;
use crate::engine::measure::link_column;
use crate::engine::plan::Question;
use crate::engine::session::event::Device;
use crate::study::reader::format::{Custom, FLAG, NAME, Optional, Whole, numbers, texts};
use crate::study::reader::{Accepts, Entries, Key, Node, Parsed, TableKind, keys, names};

const MAX_RECORDED: usize = 20;
const MAX_PARAMETER_LENGTH: usize = 50;

pub const KIND: TableKind = TableKind::new("online", || KEYS.to_vec());

keys! {
    /// A recruiting site adds each person's ID to the link under this name. Prolific's is
    /// PROLIFIC_PID.
    ID_FROM: String {
        key: "id_from",
        label: "Name of the ID in the link",
        topic: Recruiting,
        format: PARAMETER,
        default: "id".to_owned(),
    }

    /// This applies if the link has no ID. Otherwise each browser is given a random one.
    ASK_ID: bool {
        key: "ask_id",
        label: "Ask each participant for an ID",
        format: FLAG,
        default: true,
    }

    /// Each becomes a column of the summary, which a de-identified export empties.
    ///
    /// The column is `link_NAME`.
    RECORD: Vec<String> {
        key: "record",
        label: "Other parts of the link to record",
        topic: Recruiting,
        format: texts("a list of up to 20 names", recorded),
        default: vec![],
    }

    /// A code that is shown once the whole session has been delivered.
    COMPLETION_CODE: Option<String> {
        key: "completion_code",
        topic: Recruiting,
        format: Optional(NAME),
    }

    /// The web address that a participant returns to after completing the session.
    ///
    /// It may hold `{participant}`, and `{NAME}` of a recorded parameter.
    COMPLETED_URL: Option<String> {
        key: "completed_url",
        label: "Address after completing",
        topic: Recruiting,
        format: Optional(ADDRESS),
    }

    /// The web address that a participant returns to after declining consent.
    ///
    /// It may hold the same placeholders.
    DECLINED_URL: Option<String> {
        key: "declined_url",
        label: "Address after declining",
        topic: Recruiting,
        format: Optional(ADDRESS),
    }

    /// By default all are allowed, but only computers if the study has a second task, or trials
    /// that only keys can play.
    DEVICES: Option<Vec<Device>> {
        key: "devices",
        label: "Allowed devices",
        format: Optional(DEVICE_LIST),
    }

    /// A smaller window pauses the session. The size is in CSS pixels.
    LEAST_WINDOW: Option<[u32; 2]> {
        key: "least_window",
        label: "Smallest window (width, height)",
        topic: Rare,
        format: Optional(numbers("`[width, height]`", window)),
    }

    /// Fills the screen at the participant's first press, where the browser allows that.
    FULL_SCREEN: bool { key: "full_screen", label: "Fill the screen", format: FLAG, default: false }

    /// How many people the study takes, counting those who were run in the lab and those who
    /// dropped out. People who have begun can always go on.
    MAX_PARTICIPANTS: u32 {
        key: "max_participants",
        label: "Most participants",
        topic: Rare,
        format: Whole(1..=1_000_000),
        default: DEFAULT_MAX_PARTICIPANTS,
    }
}

const PARAMETER: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: parameter,
};

const DEVICE_LIST: Custom<Vec<Device>> = Custom {
    accepts: Accepts::SomeOf(Device::VARIANTS),
    read: |node| node.list(Node::keyword),
};

const ADDRESS: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: address,
};

/// Reads the table that the key `name` holds. `has_id_pattern` says that the study limits its IDs.
/// `questions` are those whose answers go into the summary, beside the recorded parameters.
pub fn read(top: Entries, name: &str, has_id_pattern: bool, questions: &[&Question]) -> Online {
    let entries = top.table(name, &names(&[KEYS]));
    let online = Online {
        id_from: value(entries, &ID_FROM),
        ask_id: value(entries, &ASK_ID),
        record: value(entries, &RECORD),
        completion_code: value(entries, &COMPLETION_CODE),
        completed_url: value(entries, &COMPLETED_URL),
        declined_url: value(entries, &DECLINED_URL),
        devices: value(entries, &DEVICES),
        least_window: value(entries, &LEAST_WINDOW),
        full_screen: value(entries, &FULL_SCREEN),
        max_participants: value(entries, &MAX_PARTICIPANTS),
    };
    if let Some(entries) = entries {
        check_placeholders(entries, &COMPLETED_URL, &online);
        check_placeholders(entries, &DECLINED_URL, &online);
        check_recorded(entries, &online, questions);
        if has_id_pattern && !online.ask_id {
            let message = "with `ask_id = false` an ID may be drawn at random, and would not fit \
                           `id_pattern`. Remove one of the two";
            entries.fault(ASK_ID.name, message);
        }
    }
    online
}

fn value<T: serde::Serialize>(entries: Option<Entries>, key: &Key<T>) -> T {
    entries.map_or_else(key.default, |entries| entries.get(key))
}

fn check_placeholders(entries: Entries, key: &Key<Option<String>>, online: &Online) {
    for name in placeholders(&entries.get(key).unwrap_or_default()) {
        if name != "participant" && !online.record.contains(&name) {
            let message = format!(
                "`{}` has {{{name}}}, which is neither {{participant}} nor listed in `record`",
                key.name
            );
            entries.fault(key.name, message);
        }
    }
}

fn check_recorded(entries: Entries, online: &Online, questions: &[&Question]) {
    for parameter in &online.record {
        let column = link_column(parameter);
        let mut taken = questions.iter().flat_map(|question| question.names_taken());
        if taken.any(|name| name.eq_ignore_ascii_case(&column)) {
            let message = format!(
                "the parameter `{parameter}` and an answer would both be stored as `{column}`. \
                 Give the question another name"
            );
            entries.fault(RECORD.name, message);
        }
    }
}

fn parameter(node: &Node) -> Parsed<String> {
    let name = node.name()?;
    let is_plain = |sign: char| sign.is_ascii_alphanumeric() || sign == '_';
    if name.len() > MAX_PARAMETER_LENGTH || !name.chars().all(is_plain) {
        return Err(format!(
            "must name a parameter with up to {MAX_PARAMETER_LENGTH} letters, digits or _, not \
             `{name}`"
        ));
    }
    let mut reserved = [VISIT_PARAMETER, RELEASE_PARAMETER].into_iter();
    if reserved.any(|reserved| name.eq_ignore_ascii_case(reserved)) {
        return Err(format!(
            "cannot use `{name}`, which has a job in every link"
        ));
    }
    Ok(name)
}

fn recorded(node: &Node) -> Parsed<Vec<String>> {
    let names = node.list(parameter)?;
    if names.len() > MAX_RECORDED {
        return Err(format!("must list up to {MAX_RECORDED} parameters"));
    }
    Ok(names)
}

fn address(node: &Node) -> Parsed<String> {
    let address = node.text()?.trim().to_owned();
    let is_of_the_web = address.starts_with("https://") || address.starts_with("http://");
    if !is_of_the_web || address.contains(char::is_whitespace) {
        return Err("must be an address that starts with https:// and has no spaces".into());
    }
    Ok(address)
}

fn window(node: &Node) -> Parsed<[u32; 2]> {
    let sides = node.list(|side| side.whole(1..=10_000))?;
    sides
        .try_into()
        .map_err(|_| "must be [width, height]".into())
}
