//! Works a session's screens as a person would: by the words that they show.

use std::path::Path;

use iced::keyboard::key::{Named, NativeCode, Physical};
use iced::keyboard::{self, Modifiers};

use crate::base::time::Micros;
use crate::desktop::input::{Key, Signal};
use crate::desktop::participant::{Message, Reply, SessionView};
use crate::desktop::testing::{Display, Drawn, WINDOW};
use crate::desktop::widgets::Action;
use crate::engine::measure::DataTable;
use crate::engine::session::{Input, Screen};
use crate::testing::{Script, protocol, start};

/// Somebody in front of a session.
pub struct Participant {
    pub script: Script,
    pub display: Display,
    view: SessionView,
    pub has_closed: bool,
}

impl Participant {
    /// At the first screen of a session file.
    pub fn starting(text: &str) -> Participant {
        let session = start(&protocol(text).unwrap(), "P1");
        let mut participant = Participant {
            display: Display::new(&session.plan().setup),
            script: Script { session, now: 0 },
            view: SessionView::default(),
            has_closed: false,
        };
        participant.catch_up();
        participant
    }

    /// At the first board of one block. `top` and `settings` are keys of the file and the block.
    pub fn playing(top: &str, settings: &str, disks: u8) -> Participant {
        Participant::at_first_board(&format!(
            "{top}
             [[block]]
             trials = {{ disks = {disks} }}
             {settings}"
        ))
    }

    /// At the first board of a session file.
    pub fn at_first_board(text: &str) -> Participant {
        let mut participant = Participant::starting(text);
        participant.script.go_on();
        participant.catch_up();
        participant
    }

    pub fn screen(&self) -> &Screen {
        self.script.session.screen()
    }

    pub fn drawn(&self) -> Drawn<'_, Message> {
        let now = Micros::ms(self.script.now);
        let session = &self.script.session;
        self.display
            .draw(|kit| self.view.view(kit, session, now, Path::new("the folder")))
    }

    pub fn texts(&self) -> Vec<String> {
        self.drawn().texts()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    /// The labels of the buttons that Tab reaches, each of which must be on the screen.
    pub fn tab_order(&self) -> Vec<String> {
        let buttons = self.view.buttons(
            &self.script.session,
            Micros::ms(self.script.now),
            &self.display.look.words,
        );
        let enabled = buttons
            .into_iter()
            .filter(|button| button.action(true).is_some());
        let labels: Vec<String> = enabled.map(|button| button.label).collect();
        for label in &labels {
            assert!(
                self.sees(label),
                "Tab reaches `{label}`, which is not drawn"
            );
        }
        labels
    }

    /// The stored answers in one column of the summary.
    pub fn answer(&self, column: &str) -> String {
        self.script.rows(DataTable::Summary, column).concat()
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Participant {
        let action = self.drawn().click(label);
        self.act(action)
    }

    #[track_caller]
    pub fn tap(&mut self, label: &str) -> &mut Participant {
        let centre = self.drawn().bounds_of(label).center();
        let action = self.drawn().press_at(centre, true);
        self.act(action.expect("a button"))
    }

    /// What Enter and a button box's own key do, unless the focus has been moved.
    pub fn go_on(&mut self) -> &mut Participant {
        let now = Micros::ms(self.script.now);
        let words = &self.display.look.words;
        let first = &self.view.buttons(&self.script.session, now, words)[0];
        self.act(first.action(true).expect("an enabled button"))
    }

    pub fn act(&mut self, action: Action<Message>) -> &mut Participant {
        let session = &self.script.session;
        match action {
            Action::Screen(message) => {
                let reply = self.view.update(message, session, &self.display.look.words);
                self.carry_out(reply);
            }
            Action::Edit(edit) => self.view.field(session).expect("a field").edit(edit),
            Action::ReadOn => self.display.viewport.has_shown_end = true,
        }
        self
    }

    pub fn press(&mut self, named: Named) -> &mut Participant {
        self.sense(&Signal::Key(key(named.into())))
    }

    /// Presses the key of each character. Spaces only set them apart.
    pub fn type_keys(&mut self, characters: &str) -> &mut Participant {
        for character in characters.chars().filter(|&character| character != ' ') {
            let logical = keyboard::Key::Character(character.to_string().into());
            self.sense(&Signal::Key(key(logical)));
        }
        self
    }

    pub fn sense(&mut self, signal: &Signal) -> &mut Participant {
        let session = &self.script.session;
        if let Some(reply) = self.view.sense(signal, session, &self.display.look, WINDOW) {
            self.carry_out(reply);
        }
        self
    }

    pub fn wait(&mut self, milliseconds: i64) -> &mut Participant {
        self.script.after(milliseconds, Input::Tick);
        self.catch_up();
        self
    }

    /// What the window does after each input.
    fn catch_up(&mut self) {
        let session = &self.script.session;
        self.view.forget_old_answer(session);
        self.display.look.restyle(session.style());
    }

    fn carry_out(&mut self, reply: Reply) {
        match reply {
            Reply::Give(input) => {
                self.script.after(0, input);
                self.catch_up();
            }
            Reply::Close | Reply::Quit => self.has_closed = true,
            Reply::OpenFolder | Reply::Marked | Reply::Nothing => {}
        }
    }
}

fn key(logical: keyboard::Key) -> Key {
    let anywhere = Physical::Unidentified(NativeCode::Unidentified);
    Key::new(&logical, &logical, anywhere, Modifiers::empty()).unwrap()
}
