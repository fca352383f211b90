//! Formats a session file's faults for a terminal, each with its line quoted and underlined.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::study::{Fault, Invalid, Location, Quote};

pub fn describe(invalid: &Invalid) -> String {
    let describe_one = |fault| with_its_line(fault, &invalid.file);
    let faults: Vec<String> = invalid.faults.iter().map(describe_one).collect();
    format!("{}\n\n{}", invalid.heading(), faults.join("\n\n"))
}

fn with_its_line(fault: &Fault, file: &str) -> String {
    let mut group = Group::with_title(
        Level::ERROR
            .with_name("fault")
            .primary_title(fault.to_string()),
    );
    if let Location::Line {
        number,
        quote: Some(Quote { text, marked }),
        ..
    } = &fault.location
    {
        let underline = AnnotationKind::Primary.span(marked.clone());
        let line = Snippet::source(text).path(file).line_start(*number);
        group = group.element(line.annotation(underline));
    }
    Renderer::plain().render(&[group])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::Error;
    use crate::testing::protocol;

    #[test]
    fn a_fault_is_drawn_under_its_line() {
        let Err(Error::Invalid(invalid)) = protocol("[[block]]\ntrials = { disks = 11 }") else {
            panic!("eleven disks are too many");
        };
        let expected = [
            "test has 1 fault",
            "",
            "fault: line 2: `disks` must be a number from 1 to 10, not 11",
            " --> test:2:20",
            "  |",
            "2 | trials = { disks = 11 }",
            "  |                    ^^",
        ];
        assert_eq!(describe(&invalid), expected.join("\n"));
    }
}
