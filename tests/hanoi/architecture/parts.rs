//! The rules about what each top-level part of `src` may use.

use std::collections::BTreeSet;

use super::program::{Dependency, Program, Target};

/// Each part, and the parts that it may use. It may also use whatever those parts may use.
/// A part is listed after all that it uses, so the table can have no circle.
pub const PARTS: [(&str, &[&str]); 14] = [
    ("base", &[]),
    ("engine", &["base"]),
    ("files", &["base"]),
    ("player", &["engine"]),
    ("study", &["engine", "files"]),
    ("data", &["study"]),
    ("results", &["data"]),
    ("web/protocol", &["player"]),
    ("web/page", &["web/protocol"]),
    ("web/shell", &["web/protocol", "study"]),
    ("web/server", &["web/shell", "data"]),
    ("web/package", &["web/shell", "data"]),
    (
        "desktop",
        &["player", "results", "web/server", "web/package"],
    ),
    ("cli", &["desktop"]),
];

/// The folder whose entries are parts of their own, because only some of them run in a browser.
const SPLIT_FOLDER: &str = "web";

/// The only part that may use the iced toolkit.
const TOOLKIT_PART: &str = "desktop";

/// The parts that also run in a browser, and so must not ask the operating system for anything.
const PORTABLE_PARTS: [&str; 5] = ["base", "engine", "player", "web/protocol", "web/page"];

/// What the portable parts must not use, and the paths that lead to it.
const NOT_PORTABLE: [(&str, &[&str]); 4] = [
    (
        "files or the operating system",
        &[
            "std::env",
            "std::fs",
            "std::net",
            "std::os",
            "std::process",
            "dirs",
            "tempfile",
            "walkdir",
        ],
    ),
    (
        "a clock",
        &[
            "std::time::Instant",
            "std::time::SystemTime",
            "std::time::UNIX_EPOCH",
            "chrono::Local",
            "chrono::Utc::now",
            "chrono::offset",
            "chrono::prelude",
            "zeitstempel",
        ],
    ),
    ("threads", &["std::thread", "std::sync::mpsc", "rayon"]),
    (
        "the system's random numbers",
        &[
            "std::collections::hash_map::RandomState",
            "std::hash::RandomState",
            "getrandom",
            "rand",
            "uuid::Uuid::new_v4",
        ],
    ),
];

/// Describes each place where the program breaks a rule about its parts.
pub fn broken_rules(program: &Program) -> BTreeSet<String> {
    let mut broken = BTreeSet::new();
    for part in program.modules.keys().filter_map(|path| part_of(path)) {
        if !PARTS.iter().any(|(name, _)| *name == part) {
            broken.insert(format!("{part} is not in the table of parts"));
        }
    }
    for dependency in program.dependencies() {
        broken.extend(broken_rule(&dependency));
    }
    broken
}

fn broken_rule(dependency: &Dependency) -> Option<String> {
    // lib.rs and web/mod.rs belong to no part, and may use them all.
    let part = &*part_of(&dependency.file)?;
    let file = dependency.file.join("::");
    let (used, defining_part) = match &dependency.target {
        Target::Own { module, item } => {
            let path = [module, item.as_slice()].concat();
            (path.join("::"), part_of(module))
        }
        Target::External(path) => (path.join("::"), None),
    };

    let named_part = dependency
        .named_part
        .iter()
        .filter(|&name| name != SPLIT_FOLDER);
    let mut used_parts = named_part.chain(&defining_part);
    if let Some(other) = used_parts.find(|other| !may_use(part, other)) {
        return Some(format!(
            "{file} uses {used}, but {part} may not use {other}"
        ));
    }
    if defining_part.is_some() {
        return None;
    }
    if part != TOOLKIT_PART && (is_within(&used, "iced") || used.starts_with("iced_")) {
        return Some(format!(
            "{file} uses {used}, but only {TOOLKIT_PART} may use iced"
        ));
    }
    let leads_to = |forbidden: &&str| match used.strip_suffix("::*") {
        Some(glob) => is_within(glob, forbidden) || is_within(forbidden, glob),
        None => is_within(&used, forbidden),
    };
    let mut kinds = NOT_PORTABLE.iter();
    let (kind, _) = kinds.find(|(_, paths)| paths.iter().any(leads_to))?;
    PORTABLE_PARTS
        .contains(&part)
        .then(|| format!("{file} uses {used}, but {part} may not use {kind}"))
}

fn part_of(module: &[String]) -> Option<String> {
    match module {
        [folder, inner, ..] if folder == SPLIT_FOLDER => Some(format!("{folder}/{inner}")),
        [folder, ..] if folder != SPLIT_FOLDER => Some(folder.clone()),
        _ => None,
    }
}

fn may_use(part: &str, other: &str) -> bool {
    let rows = PARTS.iter().filter(|(name, _)| *name == part);
    let mut allowed = rows.flat_map(|(_, allowed)| *allowed);
    part == other || allowed.any(|lower| may_use(lower, other))
}

fn is_within(path: &str, prefix: &str) -> bool {
    format!("{path}::").starts_with(&format!("{prefix}::"))
}
