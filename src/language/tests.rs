use std::collections::BTreeSet;

use strum::VariantNames;

use super::*;

fn names(wording: &Wording) -> BTreeSet<String> {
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
            assert_eq!(
                names(wording),
                names(english.wording(*phrase)),
                "{code}: {phrase}"
            );
            assert!(
                wording.forms().iter().all(|form| !form.trim().is_empty()),
                "{code}: {phrase}"
            );
            if let Wording::Plural(_) = english.wording(*phrase) {
                let Wording::Plural(forms) = wording else {
                    panic!("{code}: {phrase} needs plural forms")
                };
                for n in 0..2000 {
                    assert!(
                        forms.contains_key(&words.plural_form(n).unwrap()),
                        "{code}: {phrase} for {n}"
                    );
                }
            }
        }
    }
}

#[test]
fn overrides_win_and_values_stay_text() {
    let words = Words::new(
        "en",
        &Wordings::from([(Phrase::OutOf, Wording::Plain("{n}/{total} { }".into()))]),
    );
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
