//! Paths drawn on the puzzle's state graph, which is a Sierpinski triangle.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use maud::{Markup, html};
use plotters::style::RGBColor;

use super::chart::{BLUE, INK, VERMILION};
use crate::measure::MoveScore;
use crate::puzzle::{Peg, Problem, State};

const SIDE: f64 = 350.0;
const SIZE: (u32, u32) = (440, 408);
const CORNERS: [(f64, f64); 3] = [(0.5, 0.0), (0.0, 0.866), (1.0, 0.866)];
/// Finer triangles than this many disks give cannot be seen.
const FINEST: u8 = 5;
const CLOSE_UP: u8 = 4;

/// The moves and violations of any number of trials of one problem.
pub struct Paths {
    problem: Problem,
    pub uses: BTreeMap<(State, State), usize>,
    violations: BTreeSet<State>,
}

/// The states that differ from `around` only in the smallest `disks`.
#[derive(Clone, Copy)]
pub struct Region {
    around: State,
    disks: u8,
}

impl Region {
    fn holds(self, state: State) -> bool {
        state.pegs()[self.disks.into()..] == self.around.pegs()[self.disks.into()..]
    }

    fn state(self, peg_of: impl Fn(u8) -> Peg) -> State {
        State::from_fn(self.around.disks(), |disk| {
            self.around
                .peg_of(disk)
                .filter(|_| disk > self.disks)
                .unwrap_or_else(|| peg_of(disk))
        })
    }

    /// The largest disk picks a third of the triangle, and each smaller one a third of that. Inside a third
    /// the other two corners change places, which is what puts neighbouring states side by side.
    fn place(self, state: State) -> (f64, f64) {
        let (mut corners, mut x, mut y) = (CORNERS, 0.0, 0.0);
        for &peg in state.pegs()[..self.disks.into()].iter().rev() {
            let peg = peg as usize;
            (x, y) = (2.0 * x + corners[peg].0, 2.0 * y + corners[peg].1);
            corners.swap((peg + 1) % 3, (peg + 2) % 3);
        }
        (45.0 + x * self.edge(), 36.0 + y * self.edge())
    }

    fn edge(self) -> f64 {
        SIDE / f64::from((1 << self.disks) - 1)
    }

    fn lines(self, ends: impl Iterator<Item = (State, State)>, aside: f64) -> String {
        let mut path = String::new();
        for (from, to) in ends.filter(|&(from, to)| self.holds(from) && self.holds(to)) {
            let ((x, y), (to_x, to_y)) = (self.place(from), self.place(to));
            let (across, down, shift) = (to_x - x, to_y - y, aside / self.edge());
            let _ = write!(
                path,
                "M{:.1} {:.1}l{across:.1} {down:.1}",
                x - down * shift,
                y + across * shift
            );
        }
        path
    }

    fn outline(self) -> String {
        let hidden = self.disks.saturating_sub(FINEST);
        let coarse = |state: State| {
            self.state(|disk| state.pegs()[usize::from(disk.saturating_sub(hidden + 1))])
        };
        let edges = State::all(self.disks - hidden)
            .flat_map(|state| state.neighbours().map(move |(_, next)| (state, next)));
        self.lines(
            edges
                .filter(|(from, to)| from < to)
                .map(|(from, to)| (coarse(from), coarse(to))),
            0.0,
        )
    }
}

impl Paths {
    pub fn new<'a>(problem: Problem, attempts: impl Iterator<Item = &'a MoveScore>) -> Paths {
        let mut paths = Paths {
            problem,
            uses: BTreeMap::new(),
            violations: BTreeSet::new(),
        };
        for scored in attempts {
            if scored.is_legal() {
                *paths
                    .uses
                    .entry((scored.before, scored.attempt.state))
                    .or_default() += 1;
            }
            paths
                .violations
                .extend(scored.is_violation().then_some(scored.before));
        }
        paths
    }

    pub fn is_wrong(&self, (from, to): (State, State)) -> bool {
        self.problem.distance_from(to) >= self.problem.distance_from(from)
    }

    /// The smallest triangle that holds everything, which leaves out large disks that never moved.
    pub fn whole(&self) -> Region {
        let mut region = Region {
            around: self.problem.start(),
            disks: 1,
        };
        for state in self
            .uses
            .keys()
            .map(|&(_, to)| to)
            .chain([self.problem.goal()])
        {
            while !region.holds(state) {
                region.disks += 1;
            }
        }
        region
    }

    /// Where the whole is too fine to show single moves: the small triangle with the most wrong ones.
    pub fn close_up(&self) -> Option<Region> {
        let (mut wrong, is_too_fine) = (
            BTreeMap::<State, usize>::new(),
            self.whole().disks > FINEST + 1,
        );
        for (&step, count) in self
            .uses
            .iter()
            .filter(|&(&step, _)| is_too_fine && self.is_wrong(step))
        {
            *wrong
                .entry(
                    Region {
                        around: step.0,
                        disks: CLOSE_UP,
                    }
                    .state(|_| Peg::A),
                )
                .or_default() += count;
        }
        wrong
            .into_iter()
            .max_by_key(|&(_, count)| count)
            .map(|(around, _)| Region {
                around,
                disks: CLOSE_UP,
            })
    }

    pub fn svg(&self, region: Region) -> String {
        let boldest = (region.edge() / 5.0).clamp(2.0, 6.0);
        let most = self.uses.values().copied().max().unwrap_or(1).max(3) as f64;
        let mut strokes = BTreeMap::<(bool, u32), Vec<(State, State)>>::new();
        for (&step, &count) in &self.uses {
            strokes
                .entry((
                    self.is_wrong(step),
                    (8.0 * (count as f64 / most).sqrt()).ceil() as u32,
                ))
                .or_default()
                .push(step);
        }
        let optimal = self
            .problem
            .path()
            .scan(self.problem.start(), |from, (_, to)| {
                Some((std::mem::replace(from, to), to))
            });
        let cross = (region.edge() / 4.0).clamp(2.5, 5.0);
        let crosses = self
            .violations
            .iter()
            .filter(|&&state| region.holds(state))
            .map(|&state| region.place(state));
        let drawing = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(SIZE.0) height=(SIZE.1) viewBox={ "0 0 " (SIZE.0) " " (SIZE.1) }
                role="img" aria-label="State graph" fill="none" stroke-linecap="round" font-family="sans-serif" font-size="12" {
                rect width="100%" height="100%" fill="white" {}
                path d=(region.lines(optimal, 0.0)) stroke=(BAND) stroke-width=(2.0 * boldest + 7.0) {}
                path d=(region.outline()) stroke="#b4bcc6" stroke-width="0.8" {}
                // Each move keeps to its own right, so that going and coming back both show.
                @for ((is_wrong, weight), steps) in strokes {
                    @let width = boldest * f64::from(weight) / 8.0;
                    path class=(if is_wrong { "wrong" } else { "closer" })
                        stroke=(hex(if is_wrong { VERMILION } else { BLUE }))
                        stroke-width=(width.max(0.8)) d=(region.lines(steps.into_iter(), width / 2.0 + 0.4)) {}
                }
                path.violations stroke=(hex(INK)) stroke-width=(cross / 2.5)
                    d=(String::from_iter(crosses.map(|at| cross_at(at, cross)))) {}
                (self.labels(region))
                (legend())
            }
        };
        drawing.into_string()
    }

    fn labels(&self, region: Region) -> Markup {
        let ends = [
            (self.problem.start(), "start"),
            (self.problem.goal(), "goal"),
        ];
        let mut named: BTreeSet<State> = Peg::ALL.map(|peg| region.state(|_| peg)).into();
        if region.disks <= 3 && self.problem.disks() <= 5 {
            named.extend(
                State::all(region.disks)
                    .map(|small| region.state(|disk| small.pegs()[usize::from(disk) - 1])),
            );
        }
        named.extend(
            ends.map(|(state, _)| state)
                .into_iter()
                .filter(|&state| region.holds(state)),
        );
        html! {
            @for state in named {
                @let (x, y) = region.place(state);
                @let role = ends.iter().find(|(end, _)| *end == state).map(|(_, role)| *role);
                // Labels of the bottom row go under it, and a role goes beyond its state's name.
                @let (name_y, role_y) = if y > 335.0 { (y + 20.0, y + 33.0) } else { (y - 11.0, y - 24.0) };
                (label(state.to_string(), (x, name_y), false))
                @if let Some(role) = role {
                    circle cx=(tenths(x)) cy=(tenths(y)) r="6" stroke=(hex(INK)) stroke-width="2"
                        fill=(if role == "goal" { hex(INK) } else { "none".into() }) {}
                    (label(role.into(), (x, role_y), true))
                }
            }
        }
    }
}

const BAND: &str = "#f7e9a0";

fn label(words: String, (x, y): (f64, f64), is_bold: bool) -> Markup {
    html! {
        text x=(tenths(x)) y=(tenths(y)) text-anchor="middle" fill=(hex(INK)) stroke="white" stroke-width="3"
            paint-order="stroke" font-size=(if is_bold { 12 } else { 10 }) font-weight=[is_bold.then_some("bold")] { (words) }
    }
}

fn legend() -> Markup {
    let entries = [
        (20.0, "optimal path", BAND.to_owned(), 11),
        (128.0, "closer", hex(BLUE), 3),
        (202.0, "level or further", hex(VERMILION), 3),
        (330.0, "violation", hex(INK), 2),
    ];
    html! {
        @for (x, name, colour, width) in entries {
            path stroke=(colour) stroke-width=(width)
                d=(if name == "violation" { cross_at((x + 11.0, 396.0), 4.0) } else { format!("M{x} 396h14") }) {}
            text x=(x + 23.0) y="400" fill=(hex(INK)) { (name) }
        }
    }
}

fn cross_at((x, y): (f64, f64), arm: f64) -> String {
    let across = tenths(2.0 * arm);
    format!(
        "M{:.1} {:.1}l{across} {across}m0 -{across}l-{across} {across}",
        x - arm,
        y - arm
    )
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_state_has_its_own_place_one_edge_from_each_neighbour() {
        for disks in 1..=6 {
            let region = Region {
                around: State::tower(disks, Peg::A),
                disks,
            };
            let places: BTreeSet<String> = State::all(disks)
                .map(|state| format!("{:.1?}", region.place(state)))
                .collect();
            assert_eq!(places.len(), 3usize.pow(disks.into()));
            for (state, next) in State::all(disks)
                .flat_map(|state| state.neighbours().map(move |(_, next)| (state, next)))
            {
                let (here, there) = (region.place(state), region.place(next));
                assert!(
                    ((here.0 - there.0).hypot(here.1 - there.1) / region.edge() - 1.0).abs() < 0.01,
                    "{state} {next}"
                );
            }
        }
    }
}
