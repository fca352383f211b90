//! Builds paragraphs from the events of the Markdown parser.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::tidy::as_written;
use super::{Document, Inline, Paragraph, Stress, without_stress};

/// Builds a document from the events of the Markdown parser.
#[derive(Default)]
pub struct DocumentBuilder {
    pub document: Document,
    /// The paragraph that is being built.
    paragraph: Paragraph,
    stress: Stress,
    /// The number of the next item in each open list, outermost list first. `None` for a list with
    /// bullets.
    next_numbers: Vec<Option<u64>>,
    /// The address of the latest link.
    address: String,
    /// Whether the text that arrives now is the description of the latest picture.
    is_in_picture: bool,
}

impl DocumentBuilder {
    pub fn handle(&mut self, event: Event) {
        if ends_paragraph(&event) && !self.paragraph.inlines.is_empty() {
            self.finish_paragraph();
        }
        match event {
            Event::Start(Tag::Heading { .. }) => self.paragraph.is_heading = true,
            Event::Start(Tag::List(first_number)) => self.next_numbers.push(first_number),
            Event::End(TagEnd::List(_)) => {
                self.next_numbers.pop();
            }
            Event::Start(Tag::Item) => self.paragraph.bullet = Some(self.next_bullet()),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => {
                self.stress.is_strong = !self.stress.is_strong;
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                self.stress.is_emphasised = !self.stress.is_emphasised;
            }
            Event::Start(Tag::Image { dest_url, .. }) => {
                self.add_picture(as_written(&dest_url));
            }
            Event::End(TagEnd::Image) => self.is_in_picture = false,
            Event::Start(Tag::Link { dest_url, .. }) => self.address = as_written(&dest_url),
            Event::End(TagEnd::Link) => self.spell_out_address(),
            Event::Html(tag) | Event::InlineHtml(tag) => {
                self.report_html(tag.trim());
                self.write(as_written(&tag));
            }
            Event::Text(text) | Event::Code(text) => self.write(as_written(&text)),
            // A line break in the researcher's text is kept, although Markdown would join the
            // lines.
            Event::SoftBreak | Event::HardBreak => self.break_line(),
            _ => {}
        }
    }

    fn report_html(&mut self, tag: &str) {
        if tag.to_lowercase().contains("<img") {
            let advice = "write it as ![](picture.png)";
            let message = format!("the HTML `{tag:.40}` shows no picture: {advice}");
            self.document.picture_faults.push(message);
        } else {
            let message = format!("the HTML `{tag:.40}` is shown as it is written");
            self.document.warnings.push(message);
        }
    }

    fn write(&mut self, text: String) {
        match self.paragraph.inlines.last_mut() {
            Some(Inline::Picture { description, .. }) if self.is_in_picture => {
                *description += &text;
            }
            Some(Inline::Words(runs)) => runs.push((text, self.stress)),
            _ if text.trim().is_empty() => {}
            _ => {
                let runs = vec![(text.trim_start().to_owned(), self.stress)];
                self.paragraph.inlines.push(Inline::Words(runs));
            }
        }
    }

    /// Adds a picture. Only the text on the same line stands beside it, so any earlier lines become
    /// a paragraph of their own.
    fn add_picture(&mut self, address: String) {
        if let Some(Inline::Words(runs)) = self.paragraph.inlines.last_mut()
            && let Some(last_break) = runs.iter().rposition(|(text, _)| text == "\n")
        {
            let same_line = runs.split_off(last_break + 1);
            runs.pop();
            self.finish_paragraph();
            if !same_line.is_empty() {
                self.paragraph.inlines.push(Inline::Words(same_line));
            }
        }
        self.paragraph.inlines.push(Inline::Picture {
            address,
            description: String::new(),
        });
        self.is_in_picture = true;
    }

    fn break_line(&mut self) {
        if !self.is_in_picture && self.paragraph.has_picture() {
            self.finish_paragraph();
        } else {
            self.write("\n".to_owned());
        }
    }

    /// Writes a link's address after its text, because a participant cannot open links. An address
    /// that is also the link's text is not repeated.
    fn spell_out_address(&mut self) {
        let last_run = match self.paragraph.inlines.last() {
            Some(Inline::Words(runs)) => runs.last(),
            _ => None,
        };
        let is_shown = last_run.is_some_and(|(text, _)| *text == self.address);
        if !is_shown {
            self.write(format!(" ({})", self.address));
        }
    }

    fn next_bullet(&mut self) -> String {
        let Some(Some(number)) = self.next_numbers.last_mut() else {
            return "•".to_owned();
        };
        let bullet = format!("{number}.");
        *number += 1;
        bullet
    }

    fn finish_paragraph(&mut self) {
        let paragraph = std::mem::take(&mut self.paragraph);
        for inline in &paragraph.inlines {
            if let Inline::Words(runs) = inline {
                let text = without_stress(runs);
                self.document
                    .warnings
                    .extend(text.lines().find_map(warning_of_stray_marks));
                let picture_faults = text.lines().filter_map(fault_of_picture);
                self.document.picture_faults.extend(picture_faults);
            }
        }
        self.document.paragraphs.push(paragraph);
    }
}

/// A warning if a line has formatting marks that Markdown did not recognise, or a character that
/// cannot be shown.
fn warning_of_stray_marks(line: &str) -> Option<String> {
    if line.contains("**") {
        Some(format!(
            "`{line:.60}` shows its asterisks: put each pair right beside its words"
        ))
    } else if let Some(control) = line.chars().find(|&sign| sign.is_control() && sign != '\t') {
        let code = u32::from(control);
        Some(format!("the control character U+{code:04X} is not shown"))
    } else if is_table_divider(line) {
        Some("a table is shown as it is written: make it a list, or a picture".to_owned())
    } else {
        None
    }
}

/// A message if a line looks like a picture that Markdown did not recognise.
fn fault_of_picture(line: &str) -> Option<String> {
    let advice = "write it as ![](picture.png), or with spaces as ![](<my picture.png>)";
    let (_, rest) = line.split_once("![")?;
    let looks_like_picture = ["](", "] (", "][", "]]"]
        .iter()
        .any(|end| rest.contains(end));
    looks_like_picture.then(|| format!("`{line:.60}` shows no picture: {advice}"))
}

/// Whether a line is the one under a Markdown table's header, such as `|---|:-:|`.
fn is_table_divider(line: &str) -> bool {
    line.contains('|') && line.contains('-') && line.chars().all(|sign| "|-: ".contains(sign))
}

fn ends_paragraph(event: &Event) -> bool {
    use TagEnd::{CodeBlock, Heading, HtmlBlock, Item, Paragraph};
    matches!(
        event,
        Event::Start(Tag::List(_))
            | Event::End(Paragraph | Heading(_) | Item | CodeBlock | HtmlBlock)
    )
}
