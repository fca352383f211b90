//! A session file's faults as a terminal shows them, each under the line that it is in.

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, Report, SourceCode, SourceSpan, SpanContents,
};

use crate::study::{Fault, Invalid, Location, Quote};

pub fn describe(invalid: &Invalid) -> String {
    let describe_one = |fault: &Fault| {
        let quoted = match &fault.location {
            Location::Line {
                number,
                quote: Some(quote),
                ..
            } => with_quote(fault, &invalid.file, *number, quote),
            _ => None,
        };
        quoted.unwrap_or_else(|| format!("  × {fault}\n"))
    };
    let faults: Vec<String> = invalid.faults.iter().map(describe_one).collect();
    format!("{}\n\n{}", invalid.heading(), faults.join("\n").trim_end())
}

/// `None` if miette cannot draw it. The fault is then shown without its line.
fn with_quote(fault: &Fault, file: &str, number: usize, quote: &Quote) -> Option<String> {
    let underline = LabeledSpan::underline(quote.marked.clone());
    let diagnostic = MietteDiagnostic::new(fault.to_string()).with_label(underline);
    let report = Report::new(diagnostic).with_source_code(Line {
        file: file.to_owned(),
        number,
        text: quote.text.clone(),
    });
    let mut drawn = String::new();
    GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor())
        .with_wrap_lines(false)
        .render_report(&mut drawn, &*report)
        .ok()?;
    Some(drawn)
}

/// One whole line. Left to itself, miette quotes either the bare value or the neighbours too,
/// however long they are.
struct Line {
    file: String,
    number: usize,
    text: String,
}

impl SourceCode for Line {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _lines_before: usize,
        _lines_after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0, self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            whole,
            self.number - 1,
            span.offset(),
            1,
        )))
    }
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
            "  × line 2: `disks` must be a number from 1 to 10, not 11",
            "   ╭─[test:2:20]",
            " 2 │ trials = { disks = 11 }",
            "   ·                    ──",
            "   ╰────",
        ];
        assert_eq!(describe(&invalid), expected.join("\n"));
    }
}
