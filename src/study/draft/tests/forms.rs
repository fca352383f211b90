//! Tests of what the forms show: values, where they come from, and faults.

use std::collections::BTreeSet;
use std::path::Path;

use super::{LEVELS, at, changed, typing};
use crate::study::draft::keys::nearest_key;
use crate::study::draft::{
    Address, Check, Document, DraftChange, FormField, Step, field, fields, fields_found,
};
use crate::study::templates;
use crate::testing::protocol;

#[test]
fn a_field_names_the_level_that_its_value_comes_from() {
    let document = Document::parse(LEVELS).unwrap();
    for (path, expected) in [
        ("block 0 trials 0 tries", "2 / the study / slow: 3"),
        ("block 0 trials 0 time_limit_s", "off / the block Block 1"),
        ("block 0 time_limit_s", "60 / the study"),
        ("block 0 trials 0 move_limit", " / the block Block 1"),
        ("block 0 lockout_ms", "0 / slow: 500"),
        ("block 0 appearance theme", "dark / the study"),
        ("block 0 sounds legal", "true / the study"),
        ("group 0 block 0 trials 0 tries", "3 / the group slow"),
        ("group 0 tries", "3 / the group slow"),
        ("group 0 settings tries", "2 / the study"),
        ("settings tries", "1"),
        ("appearance theme", "light"),
        ("block 0 questions 0 scale", "1, 7"),
    ] {
        let key = at(path);
        let form = fields(&document, &key.parent());
        let fallback = form
            .into_iter()
            .find(|field| field.address == key)
            .expect(path)
            .fallback;
        let mut told = vec![fallback.text];
        told.extend(fallback.from);
        told.extend(
            fallback
                .exceptions
                .iter()
                .map(|(group, text)| format!("{group}: {text}")),
        );
        assert_eq!(told.join(" / "), expected, "{path}");
    }
}

/// Collects the address of every value that is written, as the `toml` crate reads the file.
fn written_keys(value: &toml::Value, address: &Address, found: &mut Vec<Address>) {
    match value {
        toml::Value::Array(parts) if address.index().is_none() && address.list_kind().is_some() => {
            for (index, part) in parts.iter().enumerate() {
                written_keys(part, &address.at(index), found);
            }
        }
        toml::Value::Table(table) if address.table_kind().is_some() => {
            for (name, value) in table {
                let key = address.key(name.clone().leak());
                written_keys(value, &key, found);
                found.push(key);
            }
        }
        _ => {}
    }
}

#[test]
fn every_key_of_every_design_has_a_field_whose_text_can_be_typed_back() {
    for design in templates::ALL {
        let text = design.text.replace("\r\n", "\n");
        let document = Document::parse(&text).unwrap();
        let mut keys = Vec::new();
        written_keys(&toml::from_str(&text).unwrap(), &Address::TOP, &mut keys);
        let mut retyped = Vec::new();
        for key in keys {
            if !key.is_part() {
                // The keys that go with consent are in the consent's form.
                let forms = [key.parent(), at("consent")].map(|part| fields(&document, &part));
                let field = forms
                    .concat()
                    .into_iter()
                    .find(|field| field.address == key)
                    .unwrap();
                retyped.push(DraftChange::Type(key, field.written.unwrap()));
            }
        }
        let [before, after] = [&text, changed(&text, &retyped).text()]
            .map(|text| protocol(text).unwrap().everything());
        assert_eq!(before, after, "{}", design.name);
    }
}

#[test]
fn a_fault_stands_at_its_field() {
    for (path, typed, message) in [
        (
            "block 0 trials 1 disks",
            "11",
            "Number of disks must be a number from 1 to 10, not 11",
        ),
        (
            "block 0 preview_s",
            "1,500",
            "Planning time (seconds) must be a number from 0 to 86400",
        ),
        ("group 1 name", "", "Name is missing here"),
        ("group 1 name", "Slow", "Two groups are named ‘Slow’"),
        (
            "group 0 block 0 tags",
            "form",
            "The tag ‘form’ must be one line of 1 to 100 characters",
        ),
        (
            "appearance text_size",
            "big",
            "Text size must be a number from 0.75 to 1.5",
        ),
        (
            "consent 1 max_s",
            "0",
            "Longest time on the page (seconds) must be a number from 0.1 to 86400, not 0",
        ),
    ] {
        let draft = changed(LEVELS, &[typing(path, typed)]);
        let check = Check::of(draft.text(), Path::new("s.toml"), |_| vec![]);
        let told = check
            .messages
            .iter()
            .map(|message| (message.address.clone(), message.in_form.clone()));
        assert_eq!(told.collect::<Vec<_>>(), [(at(path), message.to_owned())]);
    }
}

/// Collects the address of every declared key at or below `table`, with one part for each list.
fn declared_keys(table: &Address, found: &mut Vec<Address>) {
    for key in table.keys() {
        let inner = if key.list_kind().is_some() {
            key.at(0)
        } else {
            key.clone()
        };
        declared_keys(&inner, found);
        found.push(key);
    }
}

#[test]
fn labels_tell_a_forms_fields_apart_and_name_only_keywords_that_exist() {
    let mut keys = Vec::new();
    declared_keys(&Address::TOP, &mut keys);
    assert!(keys.contains(&at("group 0 block 0 trials 0 probe signal")));
    let mut labels = BTreeSet::new();
    for key in keys {
        let declared = key.declaration().unwrap();
        assert!(labels.insert((key.parent(), declared.label())), "{key:?}");
        let choices = declared.choices();
        for &(keyword, label) in declared.in_form().choices {
            assert!(choices.contains(&(keyword, label.to_owned())), "{key:?}");
        }
    }
}

#[test]
fn a_field_shows_labels_in_place_of_the_files_keys_and_keywords() {
    let document = Document::parse(LEVELS).unwrap();
    let shown = |path| field(&document, at(path)).unwrap();
    let pick = shown("settings pick");
    assert_eq!(pick.label, "Pressing a covered disk");
    assert_eq!(pick.choices[1], ("peg", "Lifts the top disk".to_owned()));
    assert_eq!(shown("block 0 rest_s").label, "Rest afterwards (seconds)");
}

#[test]
fn no_label_or_help_has_file_syntax() {
    let document = Document::parse(LEVELS).unwrap();
    let mut keys = Vec::new();
    declared_keys(&Address::TOP, &mut keys);
    keys.retain(|key| !key.steps().contains(&Step::Key("text")) || key.name() == Some("text"));
    let mut with_syntax = BTreeSet::new();
    for key in keys {
        let FormField { label, help, .. } = field(&document, key).unwrap();
        let words = format!("{label}: {help}")
            .replace("form = A", "")
            .replace(" _.", "")
            .replace("PROLIFIC_PID", "");
        // A page's placeholders are typed in the form too.
        let outside_braces = String::from_iter(words.split(['{', '}']).step_by(2));
        if outside_braces.contains(['`', '[', '=', '_']) {
            with_syntax.insert(words);
        }
    }
    assert_eq!(with_syntax, BTreeSet::new());
}

#[test]
fn every_condition_names_a_key_and_a_value_that_exist() {
    let mut keys = Vec::new();
    declared_keys(&Address::TOP, &mut keys);
    for key in keys {
        for condition in key.declaration().unwrap().in_form().shown_if {
            let (name, value) = condition.split_once(" = ").unwrap_or((condition, ""));
            let other = nearest_key(&key, name).expect(condition);
            let choices = other.declaration().unwrap().choices();
            assert!(
                value.is_empty() || choices.iter().any(|&(own, _)| own == value),
                "{condition}"
            );
        }
    }
}

#[test]
fn the_trial_settings_begin_with_the_puzzle_and_have_few_usual_fields() {
    let document = Document::parse("block.trials.disks = 3").unwrap();
    let mut usual = fields(&document, &at("settings"));
    usual.retain(|field| field.is_usual && field.applies);
    let names = Vec::from_iter(usual.iter().filter_map(|field| field.address.name()));
    let expected = "puzzle time_limit_s move_limit give_up show_minimum show_moves show_progress";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn a_field_applies_if_its_condition_holds_anywhere_that_it_reaches() {
    let london = "puzzle = 'london'";
    for (text, path, applies) in [
        (String::new(), "settings capacities", false),
        (format!("settings.{london}"), "settings capacities", true),
        (format!("settings.{london}"), "settings pegs", false),
        (
            format!("settings.{london}"),
            "block 0 trials 0 capacities",
            true,
        ),
        (format!("block.{london}"), "appearance ball_colours", true),
        (
            format!("block.trials.{london}"),
            "settings capacities",
            true,
        ),
        (
            format!("group.{london}\nblock.name = 'a'"),
            "block 0 capacities",
            true,
        ),
        (
            format!("block = [{{ {london} }}, {{}}]"),
            "block 1 capacities",
            false,
        ),
        (String::new(), "assign", false),
        ("group.name = 'a'".into(), "assign", true),
        ("settings.points = 1".into(), "block 0 show_points", true),
        (
            "settings.points = false".into(),
            "settings show_points",
            false,
        ),
        ("settings.mode = 'count'".into(), "settings hints", false),
    ] {
        let field = field(&Document::parse(&text).unwrap(), at(path)).unwrap();
        assert_eq!(field.applies, applies, "{path} in {text}");
    }
}

#[test]
fn a_search_reaches_nested_tables_and_the_studys_own_settings() {
    let document = Document::parse(LEVELS).unwrap();
    let found = |part, words| fields_found(&document, &at(part), words).remove(0);
    assert_eq!(
        found("consent 0", "Time limit").address,
        at("settings time_limit_s")
    );
    assert_eq!(
        found("block 0", "time limit per").address,
        at("block 0 time_limit_s")
    );
    assert_eq!(
        found("", "every so many").label,
        "Interruption › Or after every so many moves"
    );
    assert_eq!(
        found("block 0", "offer hints").label,
        "Offer hints, for this block only"
    );
    assert_eq!(
        found("consent 0", "offer hints").label,
        "Trial settings › Offer hints, for the whole study"
    );
    assert_eq!(
        fields_found(&document, &at("block 0"), "offer hints")[1].address,
        at("settings hints")
    );
    assert_eq!(found("", "london").address, at("settings puzzle"));
    assert_eq!(fields_found(&document, &Address::TOP, "zebra"), []);
}

#[test]
fn a_fault_names_other_settings_by_their_labels() {
    let text = "block.trials = { capacities = [3, 2, 1], disks = 3 }";
    let check = Check::of(text, Path::new("s.toml"), |_| vec![]);
    let told = &check.messages[0].in_form;
    assert!(
        told.contains("‘Puzzle’ set to ‘Tower of London’") && told.contains("Balls per peg"),
        "{told}"
    );
}

#[test]
fn a_groups_form_shows_how_people_get_their_group() {
    let document = Document::parse(LEVELS).unwrap();
    for part in ["group", "group 1"] {
        let mut form = fields(&document, &at(part)).into_iter();
        assert!(form.any(|field| field.address == at("assign") && field.applies && field.is_usual));
    }
}
