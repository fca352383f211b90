//! Lists the words and the buttons of a view, as a person would read them.

use crate::engine::language::markdown;
use crate::player::Styling;
use crate::player::view::{
    BelowBoard, BoardView, Button, ButtonAction, Content, CountPrompt, CountView, Counter, Field,
    KeySet, OptionLabel, Options, PagePart, Text, TextKind, TickBox, View,
};

/// Every text of a view in reading order, with its Markdown taken out. Until the end of a page has
/// been shown, a button that asks for that also shows an arrow.
pub fn texts_of<M: Clone>(view: &View<M>, styling: &Styling, has_shown_end: bool) -> Vec<String> {
    let labels = Labels::of(view, styling, has_shown_end).found;
    labels.into_iter().map(|(words, _)| words).collect()
}

/// Every button of a view, once for each text that it shows.
pub fn buttons_of<M: Clone>(
    view: &View<M>,
    styling: &Styling,
    has_shown_end: bool,
) -> Vec<(String, Button<M>)> {
    let labels = Labels::of(view, styling, has_shown_end).found.into_iter();
    let buttons = labels.filter_map(|(words, button)| Some((words, button?)));
    buttons.collect()
}

struct Labels<'a, M> {
    styling: &'a Styling,
    has_shown_end: bool,
    /// Each text, with the button that it stands on.
    found: Vec<(String, Option<Button<M>>)>,
}

impl<'a, M: Clone> Labels<'a, M> {
    fn of(view: &View<M>, styling: &'a Styling, has_shown_end: bool) -> Labels<'a, M> {
        let mut labels = Labels {
            styling,
            has_shown_end,
            found: vec![],
        };
        match &view.content {
            Content::Page { body, buttons } => {
                for part in body {
                    labels.part(part);
                }
                labels.buttons(buttons);
            }
            Content::Board(board) => labels.board(board),
            Content::Count(count) => labels.count(count),
            Content::Fixation | Content::Blank => {}
        }
        labels.buttons(&view.overlay.corner_button);
        let banner = view.overlay.banner.clone();
        labels.found.extend(banner.map(|words| (words, None)));
        labels
    }

    fn markdown(&mut self, words: &str, button: Option<&Button<M>>) {
        let words = markdown::parse_label(words).words().trim().to_owned();
        self.found.push((words, button.cloned()));
    }

    fn text(&mut self, text: &Text, button: Option<&Button<M>>) {
        match text.kind {
            TextKind::Plain { .. } => self.found.push((text.words.clone(), button.cloned())),
            TextKind::Phrase | TextKind::Markdown { .. } => self.markdown(&text.words, button),
        }
    }

    fn texts<'t>(&mut self, texts: impl IntoIterator<Item = &'t Text>) {
        for text in texts {
            self.text(text, None);
        }
    }

    fn buttons<'b>(&mut self, buttons: impl IntoIterator<Item = &'b Button<M>>)
    where
        M: 'b,
    {
        for button in buttons {
            if button.style.is_markdown {
                self.markdown(&button.label, Some(button));
            } else {
                self.found
                    .push((button.label.clone(), Some(button.clone())));
            }
            if let Some(ButtonAction::ReadOn) = button.action(self.has_shown_end) {
                self.found.push(("↓".into(), Some(button.clone())));
            }
        }
    }

    fn keys(&mut self, set: KeySet, field: &Field) {
        self.buttons(&set.rows(field, &self.styling.words).concat());
    }

    fn part(&mut self, part: &PagePart<M>) {
        match part {
            PagePart::Text(text) => self.text(text, None),
            PagePart::Prose(page) => self.markdown(&page.text, None),
            PagePart::Picture(..) => {}
            PagePart::Field(field) => self.field(field),
            PagePart::Keypad(field) => self.keys(KeySet::Digits, field),
            PagePart::Complaint(complaint) => self.markdown(complaint, None),
            PagePart::Options(options) => self.options(options),
            PagePart::Scale(points, labels) => {
                self.options(points);
                self.texts(labels);
            }
            PagePart::Slider(slider) => self.texts(slider.value.iter().chain(&slider.labels)),
            PagePart::Ticks { advice, boxes, .. } | PagePart::Statements { advice, boxes } => {
                self.text(advice, None);
                for TickBox { label, button, .. } in boxes {
                    self.text(label, Some(button));
                }
            }
            PagePart::Items(rows) => {
                for row in rows {
                    self.text(&row.statement, None);
                    self.part(&row.answers);
                    self.texts(&row.complaint);
                }
            }
        }
    }

    fn field(&mut self, field: &Field) {
        if field.takes_keys() {
            self.buttons(&[KeySet::toggle(field, &self.styling.words)]);
        }
        if let Some(complaint) = &field.complaint {
            self.markdown(complaint, None);
        }
        if field.shows_keys {
            self.keys(KeySet::Letters, field);
        }
    }

    fn options(&mut self, options: &Options<M>) {
        for (label, button) in &options.cells {
            match label {
                OptionLabel::Words(words) => self.text(words, Some(button)),
                OptionLabel::Point { number, label, .. } => {
                    self.found.push((number.clone(), Some(button.clone())));
                    if let Some(label) = label {
                        self.text(label, Some(button));
                    }
                }
                OptionLabel::Listed { number, label } => {
                    self.text(number, Some(button));
                    self.text(label, Some(button));
                }
            }
        }
    }

    fn counters(&mut self, counters: &[Counter]) {
        for (label, value) in counters {
            self.markdown(&self.styling.say(*label), None);
            self.found.push((value.clone(), None));
        }
    }

    fn board(&mut self, board: &BoardView<M>) {
        self.counters(&board.counters);
        self.buttons(&board.near_buttons);
        match &board.goals.hidden_behind {
            Some(buttons) => self.buttons(buttons),
            None => {
                for (label, _) in &board.goals.pictures {
                    self.markdown(&self.styling.say(*label), None);
                }
            }
        }
        self.buttons(board.far_buttons.iter().flatten());
        match &board.below {
            BelowBoard::Line(line) => self.text(line, None),
            BelowBoard::Buttons { result, buttons } => {
                self.texts(result);
                self.buttons(buttons);
            }
            BelowBoard::Advice { near, lines, far } => {
                self.buttons(near);
                self.texts(lines);
                self.buttons(far);
            }
        }
    }

    fn count(&mut self, count: &CountView<M>) {
        for label in CountView::<M>::LABELS {
            self.markdown(&self.styling.say(label), None);
        }
        match &count.prompt {
            CountPrompt::Question(question, field) => {
                match &field.complaint {
                    Some(complaint) => self.markdown(complaint, None),
                    None => self.text(question, None),
                }
                self.keys(KeySet::WholeNumber, field);
            }
            CountPrompt::Result(result) => self.text(result, None),
        }
        self.buttons(&count.buttons);
        self.counters(&count.counters);
    }
}
