//! Tests of how each Markdown mark is parsed.

use super::*;

/// Parses a text, and writes each of its paragraphs as one line.
fn drawn(markdown: &str) -> Vec<String> {
    parse(markdown).paragraphs.iter().map(drawn_line).collect()
}

/// Writes a paragraph with its strong words in [brackets] and its emphasised words in {braces}.
fn drawn_line(paragraph: &Paragraph) -> String {
    let mut line = paragraph.bullet.clone().unwrap_or_default();
    for inline in &paragraph.inlines {
        match inline {
            Inline::Words(runs) => line.extend(runs.iter().map(drawn_run)),
            Inline::Picture {
                address,
                description,
            } => line += &format!("<{address}|{description}>"),
        }
    }
    // Neighbouring runs with the same emphasis are joined.
    line.trim_end().replace("][", "").replace("}{", "")
}

fn drawn_run((text, stress): &(String, Stress)) -> String {
    if stress.is_strong {
        format!("[{text}]")
    } else if stress.is_emphasised {
        format!("{{{text}}}")
    } else {
        text.clone()
    }
}

#[test]
fn only_what_shares_a_line_with_a_picture_stands_beside_it() {
    let markdown = "one\ntwo\n![a *frog*](a.png) to ![](<b c.svg>)\nthree";
    assert_eq!(
        drawn(markdown),
        ["one\ntwo", "<a.png|a frog>to <b c.svg|>", "three"]
    );
    assert!(parse("![](b c.svg)").picture_faults[0].contains("shows no picture"));
}

#[test]
fn a_label_of_one_line_has_stress_but_no_blocks() {
    for label in ["# of siblings", "> 5", "1. Age", "- 3", "+", "---", "<18"] {
        assert_eq!(parse_label(label).words(), label);
    }
    let stressed = parse_label("_Very_ **hard**");
    assert_eq!(drawn_line(&stressed.paragraphs[0]), "{Very} [hard]");
    assert!(parse_label("# Title\nText").paragraphs[0].is_heading);
}

#[test]
fn no_word_of_the_text_is_lost() {
    let markdown =
        "# Title\n\n3. **a** <b>\n4. [c](https://example.org)\n   - d\n\n<p>e</p>\n\n    f";
    assert_eq!(
        drawn(markdown),
        [
            "Title",
            "3.[a] <b>",
            "4.c (https://example.org)",
            "•d",
            "<p>e</p>",
            "f"
        ]
    );
}

#[test]
fn indentation_makes_no_difference() {
    let texts = [
        "    Move **one**.\n\n    * a\n    * b\n    ",
        "Move **one**.\n    * a\n    * b",
        "\tMove **one**.\n\n\t* a\n\t* b",
        "    Move **one**.\n\n* a\n* b",
        "    Move **one**.",
    ];
    for text in texts {
        let expected = if text.contains('b') {
            &["Move [one].", "•a", "•b"][..]
        } else {
            &["Move [one]."]
        };
        assert_eq!(drawn(text), expected, "{text:?}");
    }
}

#[test]
fn stress_works_beside_punctuation_with_no_spaces() {
    let cases = [
        ("**注意：**每次", "[注意：]每次"),
        ("这是**“规则”**的*意思。*好", "这是[“规则”]的{意思。}好"),
        (
            "**Note:**each (**one**), **two**.",
            "[Note:]each ([one]), [two].",
        ),
        ("2*(3+4)*5 and \\*a", "2*(3+4)*5 and *a"),
    ];
    for (markdown, expected) in cases {
        assert_eq!(drawn(markdown), [expected]);
        assert_eq!(parse(markdown).warnings, Vec::<String>::new());
    }
}

#[test]
fn a_mark_inside_a_word_or_a_sum_is_text() {
    let texts = [
        "Student*in oder Mitarbeiter*in",
        "Schüler*in/Lehrer*in",
        "Cafe\u{301}*in, Cafe\u{301}*in",
        "3*4 + 5*6 = ?",
        "(1+2)*(3+4)*(5+6)",
        "2**3 + 4**5",
        "5€*3 + 4€*2",
        "3 *4 + 5* 6",
        "3*4和5*6",
        "I don`t know, and I won`t guess",
    ];
    for text in texts {
        assert_eq!(drawn(text), [text]);
    }
    let stressed = "*Alle Student*innen* und **jede*r**, 这是*意思*好 ![a*b](c*d*e.png)";
    assert_eq!(
        drawn(stressed),
        ["{Alle Student*innen} und [jede*r], 这是{意思}好 <c*d*e.png|a*b>"]
    );
}

#[test]
fn text_from_a_word_processor_keeps_its_breaks_and_bullets() {
    let pasted =
        "\u{f0b7}\tfirst\u{b}second\u{2028}\u{f0a7}\te\u{1e}mail\u{c}vol\u{1f}untary\r\nend";
    assert_eq!(
        drawn(pasted),
        ["•\tfirst\nsecond\n•\te-mail", "voluntary\nend"]
    );
    assert_eq!(parse_label("first\u{b}second").words(), "first\nsecond");
    assert!(parse("cell\u{7}").warnings[0].contains("U+0007"));
}
