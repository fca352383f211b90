use std::collections::BTreeSet;

use strum::VariantNames;

use super::*;

fn placeholders_in(wording: &Wording) -> BTreeSet<String> {
    wording.forms().into_iter().flat_map(placeholders).collect()
}

#[test]
fn each_language_has_every_message_placeholder_and_plural_form() {
    let english = Words::default();
    for code in CODES {
        let words = Words::new(code, &Wordings::new());
        assert_eq!(words.wordings.len(), Phrase::VARIANTS.len(), "{code}");
        assert_eq!(words.is_right_to_left(), *code == "ar");
        for (phrase, wording) in &words.wordings {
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
