//! Collects what is wrong with a session file, so that all of it can be reported at once.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, MietteError,
    MietteSpanContents, Report, SourceCode, SourceSpan, SpanContents,
};

const MAX_SHOWN: usize = 50;
/// A longer line is named but not quoted.
const MAX_QUOTED_LENGTH: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// Bytes of the session file.
    Span(Range<usize>),
    Cell {
        file: Rc<str>,
        row: usize,
        column: Option<&'static str>,
    },
}

impl Place {
    fn describe(&self, text: &str) -> String {
        match self {
            Place::Span(span) => format!("line {}", line_index(text, span.start) + 1),
            Place::Cell {
                file,
                row,
                column: None,
            } => format!("{file}, row {row}"),
            Place::Cell {
                file,
                row,
                column: Some(column),
            } => {
                format!("{file}, row {row}, column `{column}`")
            }
        }
    }
}

/// What stops a file from running, and what its author should know although it runs.
#[derive(Default)]
pub struct Faults {
    faults: RefCell<Vec<(Place, String)>>,
    warnings: RefCell<Vec<(Place, String)>>,
}

fn add_once(list: &RefCell<Vec<(Place, String)>>, place: &Place, message: String) {
    let entry = (place.clone(), message);
    let mut list = list.borrow_mut();
    // A block that several groups share is checked once for each.
    if list.len() <= MAX_SHOWN && !list.contains(&entry) {
        list.push(entry);
    }
}

impl Faults {
    pub fn add(&self, place: &Place, message: impl Into<String>) {
        add_once(&self.faults, place, message.into());
    }

    pub fn warn(&self, place: &Place, message: impl Into<String>) {
        add_once(&self.warnings, place, message.into());
    }

    pub fn is_empty(&self) -> bool {
        self.faults.borrow().is_empty()
    }

    /// One line each. `text` is the session file's.
    pub fn warnings(&self, text: &str) -> Vec<String> {
        let describe =
            |(place, message): &(Place, String)| format!("{}: {message}", place.describe(text));
        self.warnings.borrow().iter().map(describe).collect()
    }

    pub fn report(self, name: &str, text: &str) -> String {
        let mut faults = self.faults.into_inner();
        let count = match faults.len() {
            1 => "1 fault".to_owned(),
            count @ ..=MAX_SHOWN => format!("{count} faults"),
            _ => format!("more than {MAX_SHOWN} faults; these are the first"),
        };
        faults.truncate(MAX_SHOWN);
        faults.sort_by_key(|(place, _)| {
            if let Place::Span(span) = place {
                span.start
            } else {
                usize::MAX
            }
        });
        let described = faults.iter().map(|(place, message)| match place {
            Place::Span(span) => quote(name, text, span, message),
            Place::Cell { .. } => format!("  × {}: {message}\n", place.describe(text)),
        });
        format!(
            "{name} has {count}\n\n{}",
            described.collect::<Vec<_>>().join("\n").trim_end()
        )
    }
}

/// The line that holds a byte, without its end.
pub fn line_around(text: &str, byte: usize) -> Range<usize> {
    let byte = text.floor_char_boundary(byte);
    text[..byte].rfind('\n').map_or(0, |at| at + 1)
        ..text[byte..].find('\n').map_or(text.len(), |at| byte + at)
}

fn line_index(text: &str, byte: usize) -> usize {
    text[..text.floor_char_boundary(byte)].matches('\n').count()
}

fn quote(name: &str, text: &str, span: &Range<usize>, message: &str) -> String {
    let start = text.floor_char_boundary(span.start);
    let Range {
        start: line_start,
        end: line_end,
    } = line_around(text, start);
    let index = line_index(text, start);
    let message = format!("line {}: {message}", index + 1);
    let mut quoted = String::new();
    if (1..=MAX_QUOTED_LENGTH).contains(&(line_end - line_start))
        && !text[line_start..line_end].contains('\0')
    {
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        let diagnostic = MietteDiagnostic::new(&message)
            .with_label(LabeledSpan::underline(start - line_start..end - line_start));
        let line = Line {
            file: name.to_owned(),
            index,
            text: text[line_start..line_end].to_owned(),
        };
        let report = Report::new(diagnostic).with_source_code(line);
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
        if handler
            .with_wrap_lines(false)
            .render_report(&mut quoted, &*report)
            .is_ok()
        {
            return quoted;
        }
    }
    format!("  × {message}\n")
}

/// One whole line. Left to itself, miette quotes either the bare value or the neighbours too, however long.
struct Line {
    file: String,
    index: usize,
    text: String,
}

impl SourceCode for Line {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let whole = (0, self.text.len()).into();
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            whole,
            self.index,
            span.offset(),
            1,
        )))
    }
}
