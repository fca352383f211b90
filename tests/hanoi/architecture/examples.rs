//! Small made-up crates, which show that each way of breaking the rules is noticed.

use super::circles::circles;
use super::parts::broken_rules;
use super::program::Program;

/// The crate that each example adds one file to. It breaks no rule. `data::a` uses `data::b`.
const CRATE: [(&str, &str); 8] = [
    ("lib.rs", "pub use cli::main; const VERSION: u8 = 1;"),
    ("cli/mod.rs", "pub fn main() {}"),
    ("engine/plan.rs", "pub struct Plan;"),
    ("player/mod.rs", "pub struct Button;"),
    ("files/mod.rs", "pub fn read() {}"),
    ("study/mod.rs", "pub use crate::engine::plan::Plan;"),
    (
        "data/mod.rs",
        "pub use a::{A, A as Renamed, make}; pub use a::*; const SHARED: u8 = 1;",
    ),
    (
        "data/a.rs",
        "use super::b::B; pub struct A; pub fn only_by_glob() {}
         macro_rules! make { () => {} } pub(crate) use make;
         keywords! { pub enum FromMacro { One } }",
    ),
];

fn crate_with(files: &[(&str, &str)]) -> Program {
    Program::of_files(&[&CRATE, files].concat())
}

#[track_caller]
fn assert_breaks(file: &str, text: &str, reason: &str) {
    let broken = broken_rules(&crate_with(&[(file, text)]));
    let is_noticed = broken.iter().any(|message| message.ends_with(reason));
    assert!(is_noticed, "{file} with `{text}` gives {broken:?}");
}

#[test]
fn an_import_that_points_up_is_noticed() {
    for text in [
        "use crate::{engine::plan, data::{self, A}};",
        "use super::super::data::A;",
        "use crate::data::*;",
        "pub use crate::data::A;",
        "use crate as root; fn f(_: root::data::A) {}",
        "type T = Vec<crate::data::A>;",
        "fn f() { println!(\"{}\", crate::data::A); }",
        "macro_rules! m { () => { $crate::data::A } }",
        "#[serde(with = \"crate::data::a\")] struct S;",
        "mod inline { use super::super::super::data::A; }",
        "#[cfg(not(test))] use crate::data::A;",
    ] {
        assert_breaks("study/x.rs", text, "study may not use data");
    }
    let by_reexport = "use crate::study::Plan;";
    assert_breaks("player/x.rs", by_reexport, "player may not use study");
    assert_breaks("base/x.rs", "use crate::main;", "base may not use cli");
    let sideways = "use crate::files::read;";
    assert_breaks("engine/x.rs", sideways, "engine may not use files");
    let sideways = "use crate::player::Button;";
    assert_breaks("results/x.rs", sideways, "results may not use player");
}

#[test]
fn a_new_part_and_iced_outside_the_desktop_are_noticed() {
    assert_breaks("extra.rs", "", "extra is not in the table of parts");
    assert_breaks("extra/x.rs", "", "extra is not in the table of parts");
    for text in [
        "use iced::Color;",
        "use iced as toolkit;",
        "fn f(_: iced_tiny_skia::Renderer) {}",
    ] {
        assert_breaks("cli/x.rs", text, "only desktop may use iced");
    }
}

#[test]
fn files_clocks_threads_and_randomness_in_a_portable_part_are_noticed() {
    let cases = [
        ("use std::fs;", "files or the operating system"),
        ("fn f(p: &Path) { p.exists(); }", "the operating system"),
        ("use std::time::{Duration, Instant};", "a clock"),
        ("use std::time; fn f() { time::Instant::now(); }", "a clock"),
        ("use std::time::*;", "a clock"),
        ("use chrono::Utc; fn f() { dbg!(Utc::now()); }", "a clock"),
        ("fn f() { std::thread::spawn(f); }", "threads"),
        ("use rayon::prelude::*;", "threads"),
        ("use uuid::Uuid; fn f() { Uuid::new_v4(); }", "numbers"),
    ];
    for file in ["base/x.rs", "engine/x/y.rs", "player/x.rs"] {
        for (text, reason) in cases {
            assert_breaks(file, text, reason);
        }
    }
}

#[test]
fn a_circle_is_noticed_however_it_is_written() {
    for text in [
        "use crate::data::a::A;",
        "use super::a;",
        "use super::A;",
        "use crate::data::Renamed;",
        "use super::only_by_glob;",
        "use super::FromMacro;",
        "use super::a::*;",
        "use super::*; fn f(_: A) {}",
        "use crate::data; fn f(_: data::A) {}",
        "fn f() { use super::A; }",
        "fn f() { super::make!(); }",
        "fn f() { assert!(matches!(x, 0..super::A::LAST)); }",
        "m! { use super::{SHARED, a::A}; }",
        "#[error(\"{}\", super::only_by_glob())] struct E;",
        "mod inline { use super::super::A; }",
    ] {
        for file in ["data/b.rs", "data/b/mod.rs"] {
            let found = Vec::from_iter(circles(&crate_with(&[(file, text)])));
            assert_eq!(found.len(), 1, "{file} with `{text}` gives {found:?}");
            assert!(found[0].starts_with("a circle in src/data: a -> b -> a\n"));
        }
    }
}

#[test]
fn a_long_circle_deep_in_a_part_is_named_with_each_of_its_steps() {
    let program = crate_with(&[
        ("data/x/mod.rs", "pub use one::One;"),
        ("data/x/one.rs", "use super::two::Two;"),
        ("data/x/two/mod.rs", "pub use inner::Two;"),
        ("data/x/two/inner.rs", "use crate::data::x::three::Three;"),
        ("data/x/three.rs", "use super::One;"),
    ]);
    assert_eq!(
        Vec::from_iter(circles(&program)),
        ["a circle in src/data/x: one -> two -> three -> one
    data::x::one uses data::x::two::inner::Two
    data::x::two::inner uses data::x::three::Three
    data::x::three uses data::x::one::One"]
    );
}

#[test]
fn what_the_rules_allow_passes() {
    let program = crate_with(&[
        (
            "data/b.rs",
            "use super::SHARED; use crate::{VERSION, engine::plan::Plan}; use std::fs;
             pub(super) fn f(a: u8) { println!(\"only text: super::A\"); }
             #[cfg(test)] mod tests { use super::super::A; }",
        ),
        (
            "engine/x/mod.rs",
            "use std::time::Duration; use uuid::Uuid; #[cfg(test)] mod fakes;",
        ),
        ("engine/x/fakes.rs", "use std::fs; use crate::data::A;"),
        ("desktop/x.rs", "use iced::Color; use crate::files::read;"),
    ]);
    super::assert_none(broken_rules(&program));
    super::assert_none(circles(&program));
}
