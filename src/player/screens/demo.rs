//! The demo, which shows the optimal solution a move at a time. It stores nothing.

use std::time::Duration;

use crate::engine::language::Phrase;
use crate::engine::tower::{Problem, Rules, State};
use crate::player::board::Scene;
use crate::player::input::{Key, Named, Signal};
use crate::player::time::HostTime;
use crate::player::view::{BelowBoard, BoardView, Button, Content, Goals, Text, View};
use crate::player::{Needs, Styling};

pub const USUAL_DISKS: u8 = 8;
const TIME_PER_MOVE: Duration = Duration::from_millis(450);

/// A solution, and how far it has been shown.
pub struct Demo {
    rules: Rules,
    /// Every board of the solution, from the start to the goal.
    states: Vec<State>,
    moves_made: usize,
    /// When the next move is made, while the demo plays by itself.
    next_move: Option<HostTime>,
}

/// What a button or a key of the demo asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Step,
    StepBack,
    ToggleAutoPlay,
    AddDisks(i8),
    /// The host closes the demo.
    Close,
}

impl Message {
    /// What a signal means in the demo. Each button has a key, and any other key makes a move.
    pub fn of(signal: &Signal) -> Option<Message> {
        match signal {
            Signal::Key(key) => Some(Message::of_key(key)),
            Signal::Press { .. } | Signal::Frame { .. } => Some(Message::Step),
            _ => None,
        }
    }

    fn of_key(key: &Key) -> Message {
        if key.is(Named::Escape) {
            Message::Close
        } else if key.is(Named::Backspace) {
            Message::StepBack
        } else if key.is_character('p') {
            Message::ToggleAutoPlay
        } else if key.is_character('+') || key.is_character('=') {
            Message::AddDisks(1)
        } else if key.is_character('-') {
            Message::AddDisks(-1)
        } else {
            Message::Step
        }
    }
}

impl Demo {
    pub fn new(problem: Problem) -> Demo {
        Demo {
            rules: problem.rules(),
            states: solution(problem),
            moves_made: 0,
            next_move: None,
        }
    }

    /// Takes a message that was caused at `now`.
    pub fn update(&mut self, message: Message, now: HostTime) {
        let was_playing = self.next_move.take().is_some();
        match message {
            Message::Step => {
                self.moves_made = self.total_moves().min(self.moves_made + 1);
                if was_playing && !self.is_solved() {
                    self.next_move = Some(now + TIME_PER_MOVE);
                }
            }
            Message::StepBack => self.moves_made = self.moves_made.saturating_sub(1),
            Message::ToggleAutoPlay => self.next_move = (!was_playing).then_some(now),
            Message::AddDisks(more) => {
                let pieces = self.states[0].pieces().saturating_add_signed(more);
                if let Some(problem) = Problem::example(self.rules, pieces) {
                    self.states = solution(problem);
                }
                self.moves_made = 0;
            }
            Message::Close => {}
        }
    }

    pub fn needs(&self) -> Needs {
        Needs {
            wake: self.next_move,
            ..Needs::default()
        }
    }

    pub fn view(&self, styling: &Styling) -> View<Message> {
        let total = self.total_moves();
        let count = styling
            .words
            .fill(Phrase::OutOf, &[("n", &self.moves_made), ("total", &total)]);
        let auto_play = match self.next_move {
            Some(_) => styling.say(Phrase::Stop),
            None => styling.say(Phrase::AutoPlay),
        };
        let button = |label: String, message| Button::new(label, message).small();
        View::of(Content::Board(Box::new(BoardView {
            scene: Some(Scene::of(self.rules, self.states[self.moves_made])),
            counters: vec![(Phrase::Moves, count)],
            near_buttons: vec![
                button(
                    format!("{} (−)", styling.say(Phrase::Fewer)),
                    Message::AddDisks(-1),
                ),
                button(
                    format!("{} (+)", styling.say(Phrase::More)),
                    Message::AddDisks(1),
                ),
            ],
            goals: Goals::shown(self.rules, vec![(Phrase::Goal, self.states[total])]),
            far_buttons: vec![
                vec![
                    button(styling.say(Phrase::StepBack), Message::StepBack),
                    button(styling.say(Phrase::Close), Message::Close),
                ],
                vec![button(format!("{auto_play} (P)"), Message::ToggleAutoPlay)],
            ],
            below: BelowBoard::Line(self.bottom_line(styling)),
        })))
    }

    fn total_moves(&self) -> usize {
        self.states.len() - 1
    }

    fn is_solved(&self) -> bool {
        self.moves_made == self.total_moves()
    }

    fn bottom_line(&self, styling: &Styling) -> Text {
        if !self.is_solved() {
            return Text::plain(17.0, styling.say(Phrase::HowDemo)).quiet();
        }
        let solved = styling
            .words
            .fill(Phrase::Solved, &[("n", &self.moves_made)]);
        Text::body(format!("{solved} {}", styling.say(Phrase::Optimal)))
    }
}

fn solution(problem: Problem) -> Vec<State> {
    let mut states = vec![problem.start()];
    states.extend(problem.path().map(|(_, state)| state));
    states
}
