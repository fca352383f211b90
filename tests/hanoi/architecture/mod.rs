//! The code keeps to the rules of docs/architecture.md.

mod circles;
mod examples;
mod parts;
mod program;
mod source;

use std::collections::BTreeSet;

use program::Program;

#[track_caller]
fn assert_none(faults: BTreeSet<String>) {
    let faults = Vec::from_iter(faults);
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn each_part_uses_only_what_it_may() {
    assert_none(parts::broken_rules(&Program::of_project()));
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    assert_none(circles::circles(&Program::of_project()));
}

#[test]
fn every_part_in_the_table_exists_and_is_listed_after_those_that_it_uses() {
    let mut listed = Vec::new();
    for (part, used) in parts::PARTS {
        let folder = crate::support::project_path("src").join(part);
        let exists = folder.is_dir() || folder.with_extension("rs").is_file();
        assert!(exists, "there is no src/{part}");
        assert!(used.iter().all(|other| listed.contains(other)), "{part}");
        listed.push(part);
    }
}

#[test]
fn every_type_that_other_modules_can_see_has_a_doc_comment() {
    let undocumented = |program: Program| {
        let mut types = BTreeSet::new();
        for (path, module) in program.modules {
            let names = module.undocumented_types.iter();
            types.extend(names.map(|name| format!("{}::{name}", path.join("::"))));
        }
        types
    };
    let example = "pub struct Bare; struct Private; /** A comment. */ pub enum Documented {}";
    let in_example = undocumented(Program::of_files(&[("m.rs", example)]));
    assert_eq!(Vec::from_iter(in_example), ["m::Bare"]);

    assert_none(undocumented(Program::of_project()));
}
