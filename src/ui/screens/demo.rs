//! The optimal solution, a move at a time. Nothing is stored.

use std::time::{Duration, Instant};

use super::{Action, Context, Next, Screen};
use crate::language::Phrase;
use crate::puzzle::{MAX_DISKS, Problem, State};
use crate::ui::app::Element;
use crate::ui::board::Scene;
use crate::ui::input::Signal;
use crate::ui::kit::{Kit, Look};

pub const USUAL_DISKS: u8 = 8;
const PACE: Duration = Duration::from_millis(450);

pub struct Demo {
    look: Look,
    /// From the start to the goal.
    states: Vec<State>,
    made: usize,
    /// When it next moves by itself.
    next_move: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Back,
    Toggle,
    MoreDisks(i8),
}

fn solution(disks: u8) -> Vec<State> {
    let problem = Problem::classic(disks);
    [problem.start()]
        .into_iter()
        .chain(problem.path().map(|(_, state)| state))
        .collect()
}

impl Demo {
    pub fn new(disks: u8, look: Look) -> Demo {
        Demo {
            look,
            states: solution(disks),
            made: 0,
            next_move: None,
        }
    }

    fn total(&self) -> usize {
        self.states.len() - 1
    }

    fn step(&mut self, now: Instant) {
        self.made = self.total().min(self.made + 1);
        self.next_move = self
            .next_move
            .filter(|_| self.made < self.total())
            .map(|_| now + PACE);
    }

    fn apply(&mut self, act: Act, now: Instant) {
        let was_playing = self.next_move.take().is_some();
        match act {
            Act::Back => self.made = self.made.saturating_sub(1),
            Act::Toggle => self.next_move = (!was_playing).then_some(now),
            Act::MoreDisks(more) => {
                (self.states, self.made) = (
                    solution(
                        self.states[0]
                            .disks()
                            .saturating_add_signed(more)
                            .clamp(1, MAX_DISKS),
                    ),
                    0,
                );
            }
        }
    }
}

impl Screen for Demo {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        let button =
            |label: String, action: Action| kit.button(label, action).small().unfocusable().into();
        let count = kit.look.words.fill(
            Phrase::OutOf,
            &[("n", &self.made), ("total", &self.total())],
        );
        let disks = [("−", -1), ("+", 1)]
            .map(|(label, more)| button(label.into(), Act::MoreDisks(more).into()));
        let near = kit.column(
            8.0,
            [
                kit.counters([(Phrase::Moves, count)].into_iter()),
                kit.row(disks).into(),
            ],
        );
        let toggle = kit.say(if self.next_move.is_some() {
            Phrase::Stop
        } else {
            Phrase::AutoPlay
        });
        let far = [
            kit.row([
                button(kit.say(Phrase::StepBack), Act::Back.into()),
                button(kit.say(Phrase::Close), Action::Leave),
            ])
            .into(),
            button(format!("{toggle} (P)"), Act::Toggle.into()),
        ];
        let far = kit.column(8.0, far).align_x(kit.far_side());
        let solved = || {
            kit.look.words.fill(Phrase::Solved, &[("n", &self.made)])
                + " "
                + &kit.say(Phrase::Optimal)
        };
        let message = if self.made == self.total() {
            kit.body(solved())
        } else {
            kit.quiet(17.0, kit.say(Phrase::HowDemo)).into()
        };
        let above = [
            near.align_x(kit.near_side()).into(),
            kit.goal(self.states[self.total()]),
            far.into(),
        ];
        kit.stage(Scene::of(self.states[self.made]), above, message, 0.0)
    }

    fn act(&mut self, action: Action, context: &Context) -> Next {
        if let Action::Demo(act) = action {
            self.apply(act, context.moment.instant);
        }
        Next::Stay
    }

    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next> {
        let now = context.moment.instant;
        match signal {
            Signal::Key(key) if key.is("escape") => return Some(Next::Leave),
            Signal::Key(key) if key.is("backspace") => self.apply(Act::Back, now),
            Signal::Key(key) if key.is("p") => self.apply(Act::Toggle, now),
            Signal::Key(key) if key.is("+") || key.is("=") => self.apply(Act::MoreDisks(1), now),
            Signal::Key(key) if key.is("-") => self.apply(Act::MoreDisks(-1), now),
            Signal::Key(_) | Signal::Press { .. } | Signal::Frame { .. } => self.step(now),
            _ => return None,
        }
        Some(Next::Stay)
    }

    fn wake(&self) -> Option<Instant> {
        self.next_move
    }
}
