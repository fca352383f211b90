//! The rules about what each top-level part of `src` may use.

use std::collections::BTreeSet;

use super::program::{Dependency, Program, Target};

/// Each part, and the parts that it may use. It may also use whatever those parts may use.
/// A part is listed after all that it uses, so the table can have no circle.
pub const PARTS: [(&str, &[&str]); 9] = [
    ("base", &[]),
    ("engine", &["base"]),
    ("files", &["base"]),
    ("player", &["engine"]),
    ("study", &["engine", "files"]),
    ("data", &["study"]),
    ("results", &["data"]),
    ("desktop", &["player", "results"]),
    ("cli", &["desktop"]),
];

/// The only part that may use the iced toolkit.
const TOOLKIT_PART: &str = "desktop";

/// The parts that also run in a browser, and so must not ask the operating system for anything.
const PORTABLE_PARTS: [&str; 3] = ["base", "engine", "player"];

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
    for part in program.modules.keys().filter_map(|path| path.first()) {
        if !PARTS.iter().any(|(name, _)| name == part) {
            broken.insert(format!("{part} is not in the table of parts"));
        }
    }
    for dependency in program.dependencies() {
        broken.extend(broken_rule(&dependency));
    }
    broken
}

fn broken_rule(dependency: &Dependency) -> Option<String> {
    // lib.rs belongs to no part, and may use them all.
    let part = dependency.file.first()?.as_str();
    let file = dependency.file.join("::");
    let (used, defining_part) = match &dependency.target {
        Target::Own { module, item } => {
            let path = [module, item.as_slice()].concat();
            (path.join("::"), module.first())
        }
        Target::External(path) => (path.join("::"), None),
    };

    let mut used_parts = dependency.named_part.iter().chain(defining_part);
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

fn may_use(part: &str, other: &str) -> bool {
    let rows = PARTS.iter().filter(|(name, _)| *name == part);
    let mut allowed = rows.flat_map(|(_, allowed)| *allowed);
    part == other || allowed.any(|lower| may_use(lower, other))
}

fn is_within(path: &str, prefix: &str) -> bool {
    format!("{path}::").starts_with(&format!("{prefix}::"))
}
