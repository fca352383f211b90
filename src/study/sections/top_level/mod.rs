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
use crate::engine::blueprint::{
    Assign, Balance, BlockOrder, Blueprint, DEFAULT_SEED, Group, IdPattern,
};
use crate::engine::language;
use crate::engine::plan::instructions::{SCORE_PLACEHOLDERS, SESSION_PLACEHOLDERS};
use crate::engine::plan::{Pages, Question, Settings};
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
    /// The name is also that of the folder for the study's data. By default it is the name of the
    /// study's file.
    STUDY: Option<String> { key: "study", label: "Name of the study", format: Optional(NAME) }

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

    /// Another number gives another set of the generated problems that all participants share. Each
    /// session's own orders and waits are drawn separately, and recorded.
    SEED: Option<u64> {
        key: "seed",
        label: "Seed of the generated problems",
        topic: Rare,
        format: Optional(described("a whole number from 0", seed)),
    }

    /// The folder in which sessions are stored, counted from the folder of the study's file.
    ///
    /// On the command line, `--data` overrides it.
    DATA_DIR: Option<String> {
        key: "data_dir",
        label: "Data folder",
        topic: Rare,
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

    /// Somebody who has agreed at an earlier visit is not asked again.
    CONSENT_ONCE: bool {
        key: "consent_once",
        label: "Ask for consent at the first visit only",
        shown_if: ["visits"],
        format: FLAG,
        default: false,
    }

    /// Pages shown at the end, also to a participant who ends the session early. They may show the
    /// participant's score.
    ///
    /// For that, write `{solved}`, `{optimal}`, `{problems}` and `{points}`.
    DEBRIEF: Nested { key: "debrief", format: PAGES, default: Nested }

    /// How often each person is [tested](#visits). A block runs at every visit, unless you choose
    /// its visits. For other problems at a retest, generate them and never give the same one twice.
    ///
    /// By default there are as many as the blocks name.
    VISITS: Option<u32> {
        key: "visits",
        label: "Visits per participant",
        topic: Design,
        usual: true,
        format: Optional(VISIT_NUMBER),
    }

    /// Let the experimenter choose where people belong to a group already, as patients and controls
    /// do. Otherwise each new participant joins the smallest group.
    ///
    /// `simulate` takes the groups in turn.
    ASSIGN: Assign {
        key: "assign",
        label: "How people get their group",
        choices: ["balanced" => "At random, in equal numbers", "experimenter" => "The experimenter chooses"],
        topic: Design,
        usual: true,
        shown_if: ["group"],
        format: keyword(),
        default: Assign::Balanced,
    }

    /// Which participants count when groups and orders are balanced. If only completed sessions
    /// count, somebody who drops out or is excluded frees their place.
    BALANCE: Balance {
        key: "balance",
        label: "Count towards equal numbers",
        choices: ["started" => "Sessions started", "completed" => "Sessions completed"],
        topic: Design,
        format: keyword(),
        default: Balance::Started,
    }

    /// Counterbalancing gives each participant the least used row of a balanced Latin square.
    /// Practice blocks and blocks with no problems keep their places.
    BLOCK_ORDER: BlockOrder {
        key: "block_order",
        label: "Order of the blocks",
        choices: ["fixed" => "As listed", "latin" => "Counterbalanced (Latin square)"],
        topic: Design,
        format: keyword(),
        default: BlockOrder::Fixed,
    }

    /// In a form such as P###, # stands for a digit and ? for a letter. An ID that does not fit is
    /// refused, except in a pilot.
    ID_PATTERN: Option<IdPattern> {
        key: "id_pattern",
        label: "Form of the participant IDs",
        topic: Running,
        format: Optional(PATTERN),
    }

    /// The participant can neither end the session nor close the window. The experimenter presses
    /// Ctrl+Shift+E.
    KIOSK: bool {
        key: "kiosk",
        label: "Only the experimenter can end a session",
        topic: Running,
        format: FLAG,
        default: false,
    }

    /// The puzzle, the limits and the display of every trial.
    SETTINGS: Nested {
        key: "settings",
        label: "Trial settings",
        format: format::table(&settings::KIND),
        default: Nested,
    }

    /// A block is a run of problems, with its instructions. A welcome goes in the first block's
    /// instructions, and closing questions go in a last block that has no problems.
    BLOCKS: Nested {
        key: "block",
        label: "Blocks",
        format: Tables { of: &block::KIND, max: MAX_BLOCKS },
        default: Nested,
    }

    /// Questions asked at the start, such as age. The participant or the experimenter answers them.
    FIELDS: Nested {
        key: "field",
        label: "Opening questions",
        format: question::LIST,
        default: Nested,
    }

    /// The groups of a between-subjects design. All get the same session, unless you change a
    /// group's settings or blocks.
    GROUPS: Nested {
        key: "group",
        label: "Groups",
        format: Tables { of: &group::KIND, max: 100 },
        default: Nested,
    }

    /// The study's own words for buttons and messages.
    TEXT: Nested {
        key: "text",
        label: "Wording",
        format: format::table(&text::KIND),
        default: Nested,
    }

    /// Colours, sizes and the font.
    APPEARANCE: Nested { key: "appearance", format: format::table(&appearance::KIND), default: Nested }

    /// The keys that a participant presses.
    BINDINGS: Nested {
        key: "keys",
        label: "Keyboard",
        format: format::table(&bindings::KIND),
        default: Nested,
    }

    /// Markers for EEG and scanners.
    MARKERS: Nested {
        key: "markers",
        label: "EEG and scanner",
        format: format::table(&markers::KIND),
        default: Nested,
    }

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
    let mut fields = question::read_all(top, FIELDS.name, WhenAsked::AtStart, &mut source);
    // The experimenter answers before handing over.
    fields.sort_by_key(|field| field.asked_of.is_participant());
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
        consent_once: top.get(&CONSENT_ONCE),
        debrief: read_debrief(top, &groups, &mut source),
        visits: visits.or(groups.iter().filter_map(Group::last_visit).max()),
        assign: top.get(&ASSIGN),
        balance: top.get(&BALANCE),
        id_pattern: top.get(&ID_PATTERN),
        block_order: top.get(&BLOCK_ORDER),
        online: online::read(
            top,
            ONLINE.name,
            top.has(ID_PATTERN.name),
            &summary_questions(&fields, &groups),
        ),
        setup,
        fields,
        groups,
    };
    if blueprint.consent_once && blueprint.consent.is_none() {
        top.warn(
            CONSENT_ONCE.name,
            "`consent_once` changes nothing, because the study has no consent page",
        );
    }
    if blueprint.assign == Assign::Experimenter && blueprint.groups.len() < 2 {
        top.warn(
            ASSIGN.name,
            "the experimenter has no group to choose until the study has two",
        );
    }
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

/// Lists the questions whose answers go into the summary, in any group.
fn summary_questions<'a>(fields: &'a [Question], groups: &'a [Group]) -> Vec<&'a Question> {
    let blocks = groups.iter().flat_map(|group| &group.blocks);
    let of_blocks = blocks.flat_map(|block| block.plan.quiz.iter().chain(&block.plan.questions));
    fields.iter().chain(of_blocks).collect()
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
