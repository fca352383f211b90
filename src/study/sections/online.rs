//! Reads `[online]`: how participants reach a study in a browser, and how they leave it.

use crate::engine::blueprint::online::{
    DEFAULT_MAX_PARTICIPANTS, Online, RELEASE_PARAMETER, VISIT_PARAMETER,
};
use crate::engine::language::placeholders;
use crate::engine::session::event::Device;
use crate::study::reader::format::{Custom, FLAG, NAME, Optional, Whole, numbers, texts};
use crate::study::reader::{Accepts, Entries, Key, Node, Parsed, TableKind, keys, names};

const MAX_RECORDED: usize = 20;
const MAX_PARAMETER_LENGTH: usize = 50;

pub const KIND: TableKind = TableKind::new("online", || KEYS.to_vec());

keys! {
    /// The parameter of the link that holds the participant's ID, such as `PROLIFIC_PID`.
    ID_FROM: String {
        key: "id_from",
        label: "ID from the link's parameter",
        format: PARAMETER,
        default: "id".to_owned(),
    }

    /// Asks for an ID if the link has none. Otherwise each browser is given a random ID.
    ASK_ID: bool { key: "ask_id", label: "Ask for an ID", format: FLAG, default: true }

    /// Further parameters of the link to keep. Each becomes a column `link_NAME` of summary.csv,
    /// which a de-identified export empties.
    RECORD: Vec<String> {
        key: "record",
        label: "Parameters to record",
        format: texts("a list of up to 20 names", recorded),
        default: vec![],
    }

    /// A code that is shown once the whole session has been delivered.
    COMPLETION_CODE: Option<String> { key: "completion_code", format: Optional(NAME) }

    /// The address that a participant returns to after completing. It may hold `{participant}`, and
    /// `{NAME}` of a recorded parameter.
    COMPLETED_URL: Option<String> {
        key: "completed_url",
        label: "Address after completing",
        format: Optional(ADDRESS),
    }

    /// The address that a participant returns to after declining consent, written in the same way.
    DECLINED_URL: Option<String> {
        key: "declined_url",
        label: "Address after declining",
        format: Optional(ADDRESS),
    }

    /// The kinds of device on which the study may be done. By default all are allowed, but only
    /// computers if the study has a second task, or trials that only keys can play.
    DEVICES: Option<Vec<Device>> {
        key: "devices",
        format: Optional(texts(
            "a list of `computer`, `tablet` and `phone`",
            |node| node.list(Node::keyword),
        )),
    }

    /// The smallest window in which the study runs, in CSS pixels. A smaller one pauses it.
    LEAST_WINDOW: Option<[u32; 2]> {
        key: "least_window",
        label: "Smallest window",
        format: Optional(numbers("`[width, height]`", window)),
    }

    /// Fills the screen at the participant's first press, where the browser allows that.
    FULL_SCREEN: bool { key: "full_screen", format: FLAG, default: false }

    /// How many people the study takes, counting those who were run in the lab and those who
    /// dropped out. People who have begun can always go on.
    MAX_PARTICIPANTS: u32 {
        key: "max_participants",
        label: "Most participants",
        format: Whole(1..=1_000_000),
        default: DEFAULT_MAX_PARTICIPANTS,
    }
}

const PARAMETER: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: parameter,
};

const ADDRESS: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: address,
};

/// Reads the table that the key `name` holds. `has_id_pattern` says that the study limits its IDs.
pub fn read(top: Entries, name: &str, has_id_pattern: bool) -> Online {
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
