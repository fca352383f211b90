//! The optimal solution, a move at a time. Nothing is stored.

use std::time::{Duration, Instant};

use iced::keyboard::key::Named;

use crate::desktop::board::{self, Scene, Surroundings};
use crate::desktop::input::{Key, Signal};
use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::widgets::{Button, Element, Kit, Look};
use crate::engine::language::Phrase;
use crate::engine::tower::{Problem, Rules, State};

pub const USUAL_DISKS: u8 = 8;
const TIME_PER_MOVE: Duration = Duration::from_millis(450);

/// The demo's screen.
pub struct Demo {
    look: Look,
    rules: Rules,
    /// From the start to the goal.
    states: Vec<State>,
    moves_made: usize,
    /// When it next moves by itself.
    next_move: Option<Instant>,
}

/// What a button or a key of the demo does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    Step,
    StepBack,
    ToggleAutoPlay,
    AddDisks(i8),
    Close,
}

impl Demo {
    pub fn new(problem: Problem, look: Look) -> Demo {
        Demo {
            look,
            rules: problem.rules(),
            states: solution(problem),
            moves_made: 0,
            next_move: None,
        }
    }

    /// `now` is when the message was caused.
    pub(super) fn handle(&mut self, message: Message, now: Instant) -> Next<Message> {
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
            Message::Close => return Next::Leave,
        }
        Next::Stay
    }

    fn total_moves(&self) -> usize {
        self.states.len() - 1
    }

    fn is_solved(&self) -> bool {
        self.moves_made == self.total_moves()
    }

    fn counter_and_disks<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let total = self.total_moves();
        let count = self
            .look
            .words
            .fill(Phrase::OutOf, &[("n", &self.moves_made), ("total", &total)]);
        let counter = board::counters(kit, vec![(Phrase::Moves, count)]);
        let disks = kit.button_row([
            Button::new("−", Message::AddDisks(-1)).small(),
            Button::new("+", Message::AddDisks(1)).small(),
        ]);
        kit.column(8.0, [counter, disks.into()])
            .align_x(kit.near_side())
            .into()
    }

    fn controls<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let back_and_close = kit.button_row([
            Button::new(kit.say(Phrase::StepBack), Message::StepBack).small(),
            Button::new(kit.say(Phrase::Close), Message::Close).small(),
        ]);
        let label = match self.next_move {
            Some(_) => kit.say(Phrase::Stop),
            None => kit.say(Phrase::AutoPlay),
        };
        let auto_play = Button::new(format!("{label} (P)"), Message::ToggleAutoPlay).small();
        kit.column(8.0, [back_and_close.into(), kit.button(auto_play)])
            .align_x(kit.far_side())
            .into()
    }

    fn bottom_line<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        if !self.is_solved() {
            return kit.quiet(17.0, kit.say(Phrase::HowDemo)).into();
        }
        let solved = self
            .look
            .words
            .fill(Phrase::Solved, &[("n", &self.moves_made)]);
        kit.body(format!("{solved} {}", kit.say(Phrase::Optimal)))
    }
}

impl Screen for Demo {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let goal = self.states[self.total_moves()];
        let around = Surroundings {
            near: self.counter_and_disks(kit),
            middle: board::goals(kit, self.rules, vec![(Phrase::Goal, goal)]),
            far: self.controls(kit),
            below: self.bottom_line(kit),
            inset: 0.0,
        };
        board::stage(
            kit,
            Scene::of(self.rules, self.states[self.moves_made]),
            around,
        )
    }

    /// Each has a key of its own, and any other key makes a move.
    fn buttons(&self) -> Vec<Button<Message>> {
        vec![]
    }

    fn update(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        self.handle(message, state.moment.instant)
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let message = match signal {
            Signal::Key(key) => message_of(key),
            Signal::Press { .. } | Signal::Frame { .. } => Message::Step,
            _ => return None,
        };
        Some(self.update(message, state))
    }

    fn wake(&self) -> Option<Instant> {
        self.next_move
    }
}

fn solution(problem: Problem) -> Vec<State> {
    let mut states = vec![problem.start()];
    states.extend(problem.path().map(|(_, state)| state));
    states
}

fn message_of(key: &Key) -> Message {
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
