//! Tests of the shipped languages, and of filling in phrases.

use std::collections::BTreeSet;

use strum::VariantNames;

use super::*;

fn placeholders_in(wording: &Wording) -> BTreeSet<String> {
    wording.forms().into_iter().flat_map(placeholders).collect()
}

fn particular_phrases(words: &Words) -> Vec<Phrase> {
    let of_vocabulary = words.language.vocabulary.get(&words.vocabulary).into_iter();
    of_vocabulary.flat_map(Wordings::keys).copied().collect()
}

fn figures_in_rules(words: &Words) -> Vec<String> {
    let rules = markdown::parse(&words.get(Phrase::Rules));
    rules.pictures().map(String::from).collect()
}

#[test]
fn a_studys_own_words_come_before_those_of_a_vocabulary() {
    let own = Wordings::from([(Phrase::HowDrag, Wording::Plain("Pull.".into()))]);
    let words = Words::new("en", &own).restyled(Vocabulary::London, &Wordings::new());
    assert_eq!(words.get(Phrase::HowDrag), "Pull.");
    assert!(words.get(Phrase::Rules).starts_with("# Tower of London"));
}

#[test]
fn each_language_has_every_message_placeholder_and_plural_form() {
    for (code, vocabulary) in CODES.iter().flat_map(|code| {
        Vocabulary::VARIANTS
            .iter()
            .map(move |vocabulary| (code, vocabulary))
    }) {
        let in_vocabulary =
            |words: Words| words.restyled(vocabulary.parse().unwrap(), &Wordings::new());
        let english = in_vocabulary(Words::default());
        let words = in_vocabulary(Words::new(code, &Wordings::new()));
        assert_eq!(words.language.usual.len(), Phrase::VARIANTS.len(), "{code}");
        assert_eq!(
            particular_phrases(&words),
            particular_phrases(&english),
            "{code}"
        );
        assert_eq!(words.is_right_to_left(), *code == "ar");
        assert_eq!(
            figures_in_rules(&words),
            figures_in_rules(&english),
            "{code}"
        );
        for phrase in words.language.usual.keys() {
            let wording = words.wording(*phrase);
            let in_english = english.wording(*phrase);
            assert_eq!(
                placeholders_in(wording),
                placeholders_in(in_english),
                "{code}: {phrase}"
            );
            for form in wording.forms() {
                assert!(!form.trim().is_empty(), "{code}: {phrase}");
            }
            if let Wording::Plural(_) = in_english {
                let Wording::Plural(forms) = wording else {
                    panic!("{code}: {phrase} needs plural forms")
                };
                for count in 0..2000 {
                    let category = words.plural_category(count).unwrap();
                    assert!(forms.contains_key(category), "{code}: {phrase} for {count}");
                }
            }
        }
    }
}

#[test]
fn overrides_win_and_values_stay_text() {
    let out_of = Wording::Plain("{n}/{total} { }".into());
    let words = Words::new("en", &Wordings::from([(Phrase::OutOf, out_of)]));
    assert_eq!(
        words.fill(Phrase::OutOf, &[("n", &"{total}"), ("total", &7)]),
        "{total}/7 { }"
    );
    assert_eq!(
        words.fill(Phrase::Solved, &[("n", &1)]),
        "Solved in 1 move."
    );
    assert_eq!(
        words.fill(Phrase::Solved, &[("n", &7)]),
        "Solved in 7 moves."
    );
}

#[test]
fn words_with_no_language_named_have_english_plurals() {
    let words = Words::new("", &Wordings::new());
    assert_eq!(
        words.fill(Phrase::Solved, &[("n", &1)]),
        "Solved in 1 move."
    );
}

/// Pressing a covered piece is a violation, so the instruction must name the piece to press, and
/// not only its peg.
#[test]
fn the_way_to_click_names_each_kind_of_piece() {
    for code in CODES {
        let words = Words::new(code, &Wordings::new());
        let vocabularies = [
            Vocabulary::Reversed,
            Vocabulary::London,
            Vocabulary::Plates,
            Vocabulary::Pictures,
        ];
        let way = |vocabulary| {
            words
                .restyled(vocabulary, &Wordings::new())
                .get(Phrase::HowClick)
        };
        assert_eq!(
            BTreeSet::from(vocabularies.map(way)).len(),
            vocabularies.len(),
            "{code}"
        );
    }
}
