//! The page that Ctrl+Shift+E opens in a session. The participant may be looking, so the page names
//! no group and no other participant.

use super::{ExperimenterChoice, Message};
use crate::base::english::sentence;
use crate::base::text;
use crate::engine::language::markdown;
use crate::engine::session::event::Intervention;
use crate::engine::session::{Input, Session};
use crate::player::view::{Button, Field, PagePart, Text, View};

const INTERVENTIONS: [(&str, Intervention); 5] = [
    ("Stop: not solved", Intervention::StopTrial),
    ("Skip the trial", Intervention::SkipTrial),
    ("Repeat the trial", Intervention::RepeatTrial),
    ("Skip the block", Intervention::SkipBlock),
    ("End the session", Intervention::EndSession),
];

const ADVICE: &str = "The session is paused, and what you choose is logged. If the participant is \
                      stuck, stop the trial: that counts as a failure. A skipped trial is in no score.";

/// The experimenter's page, with the note that is being typed on it.
#[derive(Default)]
pub struct ExperimenterPage {
    pub note: Field,
}

impl ExperimenterPage {
    pub fn view(&self, session: &Session) -> View<Message> {
        let body = [
            Text::title("For the experimenter").into(),
            Text::plain(17.0, ADVICE).quiet().into(),
            Text::plain(17.0, "A note on this session, if you wish:").into(),
            PagePart::Field(self.note.clone()),
        ];
        let button = |label, choice| Button::new(label, Message::Experimenter(choice));
        let mut buttons = vec![button("Done", ExperimenterChoice::Done).main()];
        for (label, action) in INTERVENTIONS {
            let choice = ExperimenterChoice::Intervene(action);
            buttons.push(button(label, choice).enabled(session.offers(action)));
        }
        View::page(body, buttons)
    }

    /// Returns what to tell the session as the page is left, or `None` if the note is not
    /// acceptable. The page then shows why.
    pub fn inputs(&mut self, choice: ExperimenterChoice) -> Option<Vec<Input>> {
        let mut inputs = Vec::new();
        if !text::trim(&self.note.text).is_empty() {
            match text::note(&self.note.text) {
                Ok(note) => inputs.push(Input::Note(note)),
                Err(cause) => {
                    let complaint = sentence(&format!("a note {cause}"));
                    self.note.complaint = Some(markdown::escape(&complaint));
                    return None;
                }
            }
        }
        if let ExperimenterChoice::Intervene(action) = choice {
            inputs.push(Input::Intervene(action));
        }
        Some(inputs)
    }
}
