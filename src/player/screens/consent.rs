//! The consent pages, with the statements to tick under the last. The rules of consent are those of
//! the engine's [`Consent`], and this only gives that a clock, sound and a view.

use super::pages;
use crate::base::time::Micros;
use crate::engine::language::{Phrase, Words};
use crate::engine::session::{Consent, ConsentInput};
use crate::player::host::Outputs;
use crate::player::sounds::Sounds;
use crate::player::time::HostTime;
use crate::player::view::{Button, PagePart, Text, TickBox, View};
use crate::player::{Needs, Styling};

/// The consent pages while they are being read.
pub struct ConsentScreen {
    consent: Consent,
    sounds: Sounds,
    /// When the first page was first drawn. Its time and its sound begin only then.
    began: Option<HostTime>,
    /// The time since `began`, as of the latest input.
    now: Micros,
}

impl ConsentScreen {
    pub fn new(consent: Consent) -> ConsentScreen {
        ConsentScreen {
            consent,
            sounds: Sounds::after(0),
            began: None,
            now: Micros::ZERO,
        }
    }

    pub fn consent(&self) -> &Consent {
        &self.consent
    }

    /// Takes a button's input that happened at `at`. Each `Signal::Frame` is a
    /// `ConsentInput::Wait`.
    pub fn update(&mut self, input: ConsentInput, at: HostTime, outputs: &mut dyn Outputs) {
        let elapsed = at - *self.began.get_or_insert(at);
        self.now = self.now.max(elapsed.into());
        let consent = &mut self.consent;
        consent.handle(self.now, input);
        if consent.is_declined() || consent.agreement().is_some() {
            outputs.stop_speech();
        } else {
            let screen = Some(consent.screens_shown());
            self.sounds.follow(consent.records(), screen, at, outputs);
        }
    }

    pub fn needs(&self) -> Needs {
        let free_from = Some(self.consent.page().free_from).filter(|&time| time > self.now);
        let next_change = free_from.or(self.consent.deadline());
        Needs {
            wake: match self.began {
                Some(began) => next_change.map(|time| began + time.into()),
                None => Some(HostTime::AT_ONCE),
            },
            ..Needs::of_page("consent", self.consent.screens_shown())
        }
    }

    /// Builds the view of the consent page that is showing. `wrap` turns an input into a message of
    /// the screen that these pages are part of.
    pub fn view<M: Clone>(&self, styling: &Styling, wrap: fn(ConsentInput) -> M) -> View<M> {
        let shown = self.consent.page();
        let buttons = Button::embed_all(self.page_buttons(&styling.words), wrap);
        let mut tab_order = buttons.clone();
        let mut body = vec![PagePart::Prose(shown.page.clone())];
        if shown.is_last() {
            // Tab goes through the statements and then straight to Agree, so Back comes last.
            tab_order.rotate_left(usize::from(shown.count > 1));
            let boxes = self.tick_boxes(wrap);
            tab_order.splice(..0, boxes.iter().map(|tick_box| tick_box.button.clone()));
            if !boxes.is_empty() {
                let advice = Text::phrase(17.0, styling.say(Phrase::TickAll)).quiet();
                body.push(PagePart::Statements { advice, boxes });
            }
        }
        View {
            tab_order,
            ..View::page(body, buttons)
        }
    }

    fn page_buttons(&self, words: &Words) -> Vec<Button<ConsentInput>> {
        let shown = self.consent.page();
        let may_leave = self.now >= shown.free_from;
        let onwards = if shown.is_last() {
            let agree = Button::saying(words, Phrase::Agree, ConsentInput::Agree);
            agree.enabled(self.consent.may_agree(self.now))
        } else {
            Button::saying(words, Phrase::Continue, ConsentInput::Continue).enabled(may_leave)
        };
        // Anybody may decline at any time, so this button is never disabled.
        let decline = Button::saying(words, Phrase::Decline, ConsentInput::Decline);
        let onwards = vec![onwards.main().after_reading(), decline];
        let messages = [ConsentInput::Back, ConsentInput::Replay];
        pages::with_back_and_replay(onwards, messages, shown, may_leave, words)
    }

    fn tick_boxes<M>(&self, wrap: fn(ConsentInput) -> M) -> Vec<TickBox<M>> {
        let statements = self.consent.statements().iter().enumerate();
        let boxes = statements.map(|(index, statement)| TickBox {
            label: Text::statement(19.0, 700.0, &statement.text),
            is_ticked: statement.is_ticked,
            button: Button::new(&statement.text, wrap(ConsentInput::Toggle(index))),
        });
        boxes.collect()
    }
}
