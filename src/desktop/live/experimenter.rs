//! The page that Ctrl+Shift+E opens in a session. The participant may be looking, so it names no
//! group and nobody else.

use crate::base::english::sentence;
use crate::base::text;
use crate::desktop::widgets::{Button, Element, Field, Kit};
use crate::engine::language::markdown;
use crate::engine::session::event::Intervention;
use crate::engine::session::{Input, Session};

const INTERVENTIONS: [(&str, Intervention); 5] = [
    ("Stop: not solved", Intervention::StopTrial),
    ("Skip the trial", Intervention::SkipTrial),
    ("Repeat the trial", Intervention::RepeatTrial),
    ("Skip the block", Intervention::SkipBlock),
    ("End the session", Intervention::EndSession),
];

/// Its state is the note in the making.
#[derive(Default)]
pub struct ExperimenterPage {
    pub note: Field,
}

/// How the page is left. Each way saves the note first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Back,
    Intervene(Intervention),
}

impl ExperimenterPage {
    pub fn view<'a>(&'a self, kit: &Kit<'a, Message>, session: &Session) -> Element<'a, Message> {
        let about = "The session is paused, and what you choose is logged. If the participant is \
                     stuck, stop the trial: that counts as a failure. A skipped trial is in no score.";
        let mut body = vec![
            kit.title("For the experimenter"),
            kit.quiet(17.0, about).into(),
            kit.text(17.0, "A note on this session, if you wish:")
                .into(),
        ];
        body.extend(kit.field(&self.note));
        kit.page(body, self.buttons(session))
    }

    pub fn buttons(&self, session: &Session) -> Vec<Button<Message>> {
        let mut buttons = vec![Button::new("Done", Message::Back).main()];
        for (label, action) in INTERVENTIONS {
            let button = Button::new(label, Message::Intervene(action));
            buttons.push(button.enabled(session.offers(action)));
        }
        buttons
    }

    /// What to tell the session as the page is left. `None` if the note has to be mended first.
    pub fn inputs(&mut self, message: Message) -> Option<Vec<Input>> {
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
        if let Message::Intervene(action) = message {
            inputs.push(Input::Intervene(action));
        }
        Some(inputs)
    }
}
