//! Tests which typed answers are accepted.

use crate::testing::protocol;

/// Returns the answer as it is stored, or the message that rejects it. `top` holds top-level keys
/// of the session file, and `field` holds the question's keys.
fn answer(top: &str, field: &str, typed: &str) -> Result<String, String> {
    let text = format!(
        "{top}
         field = {{ name = 'n', {field} }}
         block = {{ trials = {{ disks = 1 }} }}"
    );
    let study = protocol(&text).unwrap();
    let words = study.setup.words();
    let accepted = study.fields[0].form.accept(typed, &words);
    accepted.map_err(|rejection| rejection.explain(&words))
}

#[test]
fn answers_are_checked_in_the_participants_language() {
    let age = |typed| answer("language = 'de'", "min = 5, max = 110", typed);
    for (typed, stored) in [(" 7,5", "7.5"), ("٤٢", "42"), ("110", "110")] {
        assert_eq!(age(typed).unwrap(), stored);
    }
    for typed in ["", "x", "4.9", "111"] {
        assert!(age(typed).unwrap_err().contains("Bitte"), "{typed}");
    }
}

#[test]
fn a_typed_number_follows_the_decimal_mark_of_the_language() {
    let number = |top, typed| answer(top, "type = 'number'", typed);
    for german in ["language = 'de'", "text = { decimal_mark = ',' }"] {
        assert_eq!(number(german, "1,500").unwrap(), "1.5");
        assert_eq!(number(german, "1.500,5").unwrap(), "1500.5");
        assert_eq!(number(german, "1.5").unwrap(), "1.5");
        let question = number(german, "1.500").unwrap_err();
        assert!(question.contains("1,5 "), "{question}");
        assert!(question.contains("1500"), "{question}");
    }
    assert_eq!(number("", "1.500").unwrap(), "1.5");
    assert_eq!(
        number("", "1,500").unwrap_err(),
        "Do you mean 1500 or 1.5? Please type that."
    );
}
