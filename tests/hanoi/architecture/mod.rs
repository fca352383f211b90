//! The code keeps to the layers that docs/architecture.md draws.

mod source;

use std::fs;

use source::Source;

use crate::support::project_path;

/// A part of the program, and paths that it must not name.
const FORBIDDEN: [(&str, &[&str]); 2] = [
    (
        "session",
        &[
            "std::fs",
            "std::time",
            "crate::files",
            "crate::random",
            "crate::time::wall_time",
            "Uuid::new_v4",
        ],
    ),
    (
        "ui::participant",
        &[
            "std::fs",
            "crate::files",
            "crate::store",
            "crate::device",
            "crate::drive",
            "Instant::now",
        ],
    ),
];

/// The modules of the page's tree, lowest first: `puzzle`, …, `ui`, `ui::widgets`, …, `cli`.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(project_path("docs/architecture.md")).unwrap();
    let tree = page
        .lines()
        .skip_while(|line| *line != "src/")
        .skip(1)
        .take_while(|line| *line != "```");
    let mut layers = Vec::new();
    let mut parent = String::new();
    for line in tree {
        let entry = line.split_whitespace().next().unwrap();
        let name = entry.trim_end_matches('/').trim_end_matches(".rs");
        if !line.starts_with("    ") {
            parent = name.to_owned();
            layers.push(parent.clone());
        } else if parent == "ui" {
            layers.push(format!("ui::{name}"));
        }
    }
    layers
}

/// The layer that a module, or an item in one, belongs to.
fn layer_of(path: &str) -> String {
    let depth = if path.starts_with("ui::") { 2 } else { 1 };
    let parts: Vec<&str> = path.split("::").take(depth).collect();
    parts.join("::")
}

fn is_within(path: &str, prefix: &str) -> bool {
    format!("{path}::").starts_with(&format!("{prefix}::"))
}

/// Because the layers are in one order, no circle can close without an import that points up.
fn breaches(source: &Source, layers: &[String]) -> Vec<String> {
    let module = &source.module;
    let rank = |path: &str| layers.iter().position(|layer| *layer == layer_of(path));
    let Some(own_rank) = rank(module) else {
        return vec![format!("{module} is not in the tree")];
    };
    let is_in_ui = is_within(module, "ui");
    let mut breaches = Vec::new();
    for path in &source.paths {
        let points_up = match path.strip_prefix("crate::") {
            None | Some("VERSION") => false,
            // Others take what the window exports. Its own parts import from one another.
            Some(target) if !is_in_ui && is_within(target, "ui") => rank("ui") > Some(own_rank),
            Some(target) => rank(target).is_none_or(|rank| rank > own_rank),
        };
        let is_forbidden = FORBIDDEN.iter().any(|(part, paths)| {
            is_within(module, part) && paths.iter().any(|prefix| is_within(path, prefix))
        });
        let is_stray_iced = is_within(path, "iced") && !is_in_ui;
        if points_up || is_forbidden || is_stray_iced {
            breaches.push(format!("{module} must not use {path}"));
        }
    }
    breaches
}

#[test]
fn no_import_points_up_the_layers_or_closes_a_circle() {
    let layers = layers();
    let sources = Source::all();
    for layer in &layers {
        let exists = sources.iter().any(|source| source.module == *layer);
        assert!(exists, "the tree names {layer}, which is not there");
    }
    let found: Vec<String> = sources
        .iter()
        .flat_map(|source| breaches(source, &layers))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_way_of_breaking_the_layers_is_noticed() {
    let cases = [
        (
            "protocol::plan",
            "use crate::{time::Micros, store::{self, name}};",
        ),
        ("protocol", "use super::session::Session;"),
        ("store::name", "fn f() { crate::ui::open(); }"),
        ("ui::widgets::button", "use crate::ui::app::Message;"),
        ("ui::input::key", "use super::super::screen::*;"),
        (
            "ui::participant::pages",
            "type T = Vec<crate::ui::researcher::start::Start>;",
        ),
        ("ui::board", "use super::Launch;"),
        ("ui::participant::trial", "use crate::store::Stored;"),
        ("ui::participant::trial", "fn f() { Instant::now(); }"),
        ("session::steps", "use std::fs;"),
        ("report", "use iced::Color;"),
        ("newcomer", ""),
    ];
    for (module, text) in cases {
        let found = breaches(&Source::parse(module, text), &layers());
        assert!(!found.is_empty(), "{module}: {text}");
    }
}

#[test]
fn every_type_that_crosses_a_module_says_what_it_is() {
    let example = Source::parse(
        "m",
        "pub struct Bare; struct Own; /** Told. */ pub enum Told {}",
    );
    assert_eq!(example.undocumented, ["m::Bare"]);

    let sources = Source::all().into_iter();
    let bare: Vec<String> = sources.flat_map(|source| source.undocumented).collect();
    assert!(bare.is_empty(), "{bare:#?}");
}
