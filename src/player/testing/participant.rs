//! Works a session as a person would, by the words that its screens show.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::time::Duration;

use super::{FakeHost, buttons_of, texts_of};
use crate::engine::measure::DataTable;
use crate::engine::session::{Input, Screen, Session};
use crate::player::host::{Clock, HostWindow};
use crate::player::input::{Key, KeyValue, Keystroke, Named, Signal};
use crate::player::screens::Message;
use crate::player::time::Moment;
use crate::player::view::{Button, ButtonAction, Field};
use crate::player::{
    Dispatcher, Interactive, LiveSession, Needs, Occasion, Outcome, Player, Reply, Styling,
};
use crate::testing::{protocol, rows, start};

/// Somebody in front of a session, together with the host that shows it. No time passes unless a
/// test waits.
pub struct Participant {
    pub player: Player,
    pub host: FakeHost,
    dispatcher: Dispatcher<Message>,
    /// Whether the end of every page counts as having been in view.
    pub has_shown_end: bool,
    /// Whether each frame reaches the display as soon as it is asked for.
    pub shows_frames: bool,
    /// Whether keys and presses go through the echo filter. Without it, every one is deliberate.
    pub filters_echoes: bool,
    /// The player's request to leave or to quit, once it has made one.
    pub exit: Option<Reply>,
}

impl Participant {
    /// Starts a session file, and stops at its first screen.
    pub fn starting(text: &str) -> Participant {
        Participant::before(start(&protocol(text).unwrap(), "P1"), None)
    }

    pub fn previewing(text: &str) -> Participant {
        let session = start(&protocol(text).unwrap(), "P1");
        Participant::before(session, Some("PREVIEW".into()))
    }

    /// Goes to the first board of one trial. `top` are keys of the file, and `settings` of its
    /// block.
    pub fn playing(top: &str, settings: &str, disks: u8) -> Participant {
        Participant::at_first_board(&format!(
            "{top}
             [[block]]
             trials = {{ disks = {disks} }}
             {settings}"
        ))
    }

    pub fn at_first_board(text: &str) -> Participant {
        let mut participant = Participant::starting(text);
        participant.go_to_board();
        participant
    }

    /// Goes to a field named `q` that has these keys. Another question follows it.
    pub fn asked(top: &str, keys: &str) -> Participant {
        Participant::starting(&format!(
            "{top}
             field = [{{ name = 'q', prompt = 'Well?', {keys} }}, {{ name = 'next', type = 'rating' }}]
             block = {{ trials = {{ disks = 1 }} }}"
        ))
    }

    /// Sits down in front of a session that has started.
    pub fn before(session: Session, preview_banner: Option<String>) -> Participant {
        let styling = Styling::new(&session.plan().setup, BTreeMap::new());
        let host = FakeHost::default();
        let boxed = || Box::new(host.clone());
        let Ok(live) =
            LiveSession::open::<Infallible>(vec![], boxed(), boxed(), |_| Ok((session, boxed())));
        let player = Player::new(live, styling, preview_banner);
        let mut participant = Participant {
            dispatcher: Dispatcher::new(&player),
            player,
            host,
            has_shown_end: true,
            shows_frames: true,
            filters_echoes: false,
            exit: None,
        };
        participant.show_frame();
        participant
    }

    pub fn session(&self) -> &Session {
        self.player.session()
    }

    pub fn screen(&self) -> &Screen {
        self.session().screen()
    }

    pub fn texts(&self) -> Vec<String> {
        let styling = self.player.styling();
        texts_of(&self.player.view(), styling, self.has_shown_end)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown == text)
    }

    /// The labels of the enabled buttons that Tab reaches. Each must be on the screen.
    pub fn tab_order(&self) -> Vec<String> {
        let buttons = self.player.view().tab_order.into_iter();
        let enabled = buttons.filter(|button| button.action(true).is_some());
        let labels: Vec<String> = enabled.map(|button| button.label).collect();
        for label in &labels {
            assert!(
                self.sees(label),
                "Tab reaches `{label}`, which is not shown"
            );
        }
        labels
    }

    /// The values of the named columns in each row of a table, joined by commas.
    pub fn rows(&self, table: DataTable, columns: &str) -> Vec<String> {
        rows(self.session(), table, columns)
    }

    /// The stored answers in some columns of the summary.
    pub fn answer(&self, columns: &str) -> String {
        self.rows(DataTable::Summary, columns).concat()
    }

    /// The name of every event in the log, in order.
    pub fn events(&self) -> Vec<&'static str> {
        let records = self.session().records().iter();
        records.map(|record| record.event.name()).collect()
    }

    pub fn count_events(&self, name: &str) -> usize {
        self.events().iter().filter(|&&event| event == name).count()
    }

    /// Goes past any pages and results to the next board.
    pub fn go_to_board(&mut self) -> &mut Participant {
        while let Screen::Page(_) | Screen::Result { until: None } = self.screen() {
            self.give(Input::Continue);
        }
        self
    }

    /// Gives the session an input as a button would.
    pub fn give(&mut self, input: Input) -> &mut Participant {
        self.act(ButtonAction::Send(Message::Give(input)))
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) -> &mut Participant {
        let buttons = buttons_of(
            &self.player.view(),
            self.player.styling(),
            self.has_shown_end,
        );
        let Some((_, button)) = buttons.iter().find(|(words, _)| words == label) else {
            panic!("`{label}` is no button among {:?}", self.texts());
        };
        self.act(
            button
                .action(self.has_shown_end)
                .expect("an enabled button"),
        )
    }

    pub fn enter(&mut self) -> &mut Participant {
        self.press(Named::Enter)
    }

    pub fn press(&mut self, named: Named) -> &mut Participant {
        self.strike(KeyValue::Named(format!("{named:?}")))
    }

    /// Presses the key of each character. Spaces only set the characters apart.
    pub fn type_keys(&mut self, characters: &str) -> &mut Participant {
        for character in characters.chars().filter(|&character| character != ' ') {
            self.strike(KeyValue::Text(character.into()));
        }
        self
    }

    fn strike(&mut self, value: KeyValue) -> &mut Participant {
        let stroke = Keystroke {
            value,
            ..Keystroke::default()
        };
        self.sense(&Signal::Key(Key::new(&stroke).unwrap()))
    }

    pub fn act(&mut self, action: ButtonAction<Message>) -> &mut Participant {
        let host = self.host.clone();
        let occasion = self.occasion(&host);
        let outcome = self.dispatcher.act(&mut self.player, action, occasion);
        self.carry_out(outcome)
    }

    pub fn sense(&mut self, signal: &Signal) -> &mut Participant {
        let host = self.host.clone();
        let occasion = self.occasion(&host);
        let gesture = self
            .dispatcher
            .gesture_of(signal, self.player.styling(), &host);
        let gesture = gesture.filter(|_| self.filters_echoes);
        let outcome = self
            .dispatcher
            .sense(&mut self.player, signal, gesture, occasion);
        self.carry_out(outcome)
    }

    fn occasion<'a>(&self, host: &'a FakeHost) -> Occasion<'a> {
        Occasion {
            window: host,
            now: host.now(),
            has_shown_end: self.has_shown_end,
        }
    }

    /// Lets time pass, with a frame whenever the player asks for one.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Participant {
        let until = self.host.now() + Duration::from_millis(milliseconds);
        while self.host.now() < until {
            let wake = self.player.needs().wake;
            let wake = wake.filter(|&wake| wake > self.host.now());
            let now = wake.map_or(until, |wake| wake.min(until));
            self.host.state().now = now;
            self.sense(&Signal::Frame { settled: now });
        }
        self
    }

    /// Lets time pass with no frame and no signal, as it does while the program is stalled.
    pub fn stall(&mut self, milliseconds: u64) -> &mut Participant {
        let now = self.host.now();
        self.host.state().now = now + Duration::from_millis(milliseconds);
        self
    }

    /// Has the awaited frame reach the display now, if the player is waiting for one.
    pub fn show_frame(&mut self) -> &mut Participant {
        if self.host.frame_shown().is_none() {
            let now = self.host.now();
            self.host.state().frame_shown = Some(Moment::in_window(now));
            self.sense(&Signal::Shown);
        }
        self
    }

    fn carry_out(&mut self, outcome: Outcome) -> &mut Participant {
        match outcome {
            Outcome::Done(reply @ (Reply::Leave | Reply::Quit)) => self.exit = Some(reply),
            // A page is short enough to be read to its end with one scroll.
            Outcome::Scroll(lines) if lines > 1.0 => self.has_shown_end = true,
            _ => {}
        }
        let occasion = self.occasion(&self.host);
        self.dispatcher.follow(&self.player, occasion);
        if self.shows_frames {
            self.show_frame();
        }
        self
    }
}

impl Interactive for Player {
    type Message = Message;

    fn styling(&self) -> &Styling {
        Player::styling(self)
    }

    fn needs(&self) -> Needs {
        Player::needs(self)
    }

    fn tab_order(&self) -> Vec<Button<Message>> {
        self.view().tab_order
    }

    fn field(&mut self) -> Option<&mut Field> {
        Player::field(self)
    }

    fn update(&mut self, message: Message, window: &dyn HostWindow) -> Reply {
        Player::update(self, message, window)
    }

    fn sense(&mut self, signal: &Signal, window: &dyn HostWindow) -> Option<Reply> {
        Player::sense(self, signal, window)
    }
}
