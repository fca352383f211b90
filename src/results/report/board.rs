//! Draws a problem as its two boards: the start, an arrow, and the goal. Lengths are in the SVG's own
//! units, and the page's styles set its size.

use maud::{Markup, html};

use crate::engine::plan::{Appearance, Colour};
use crate::engine::tower::{Peg, Problem, Puzzle, State, ball_letter};

const PEG_WIDTH: f32 = 30.0;
const FLOOR: f32 = 38.0;
const HEIGHT: f32 = 40.0;
const ARROW_WIDTH: f32 = 22.0;
const MAX_DISK_HEIGHT: f32 = 8.0;
const MAX_BALL_HEIGHT: f32 = 12.0;
const SMALLEST_DISK: f32 = 8.0;
const LARGEST_DISK: f32 = 28.0;

const INK: &str = "#1d2733";
/// Disks take these fills in turn, which differ in grey print too.
const DISK_FILLS: [&str; 3] = ["#f2c76b", "#7fb6dd", "#e4e4e4"];
/// The fills of the balls R, G, B, Y and P. They are pale, so that a ball's letter can be read.
const BALL_FILLS: [&str; 5] = ["#f59b94", "#93dbb0", "#9dbcf0", "#f5ec7e", "#d3b2ec"];

/// Draws London's balls as the data names them.
pub fn problem(problem: Problem) -> Markup {
    problem_as_shown(problem, None)
}

/// Draws London's balls in the colours and with the letters of `own_balls`, if there is one.
pub fn problem_as_shown(problem: Problem, own_balls: Option<&Appearance>) -> Markup {
    let board_width = PEG_WIDTH * problem.rules().pegs().len() as f32;
    let label = format!("From {} to {}", problem.start(), problem.goal());
    html! {
        svg.boards viewBox={ "0 0 " (2.0 * board_width + ARROW_WIDTH) " " (HEIGHT) } role="img"
            stroke=(INK) stroke-width="0.7" font-family="sans-serif" text-anchor="middle"
        {
            title { (label) }
            (board(problem, problem.start(), own_balls))
            path d={ "M" (board_width + 5.0) " 24h12l-4-3m4 3l-4 3" } fill="none" stroke-width="1.2" {}
            g transform={ "translate(" (board_width + ARROW_WIDTH) ")" } {
                (board(problem, problem.goal(), own_balls))
            }
        }
    }
}

fn board(problem: Problem, state: State, own_balls: Option<&Appearance>) -> Markup {
    let rules = problem.rules();
    let places_on = |peg: Peg| match rules.capacities() {
        Some(capacities) => capacities.each()[peg.index()],
        None => problem.pieces(),
    };
    let most_places = rules
        .pegs()
        .iter()
        .map(|&peg| places_on(peg))
        .max()
        .unwrap_or(1);
    let greatest = match rules.puzzle() {
        Puzzle::Hanoi => MAX_DISK_HEIGHT,
        Puzzle::London => MAX_BALL_HEIGHT,
    };
    let step = tenths(greatest.min((FLOOR - 2.0) / f32::from(most_places)));
    let middle_of = |peg: Peg| PEG_WIDTH * (peg.index() as f32 + 0.5);
    let mut frame = format!("M0 {FLOOR}h{}", PEG_WIDTH * rules.pegs().len() as f32);
    for &peg in rules.pegs() {
        frame += &format!(
            "M{} {FLOOR}v-{}",
            middle_of(peg),
            tenths(step * f32::from(places_on(peg)) + 1.0)
        );
    }
    html! {
        path d=(frame) stroke-width="1.2" {}
        @for &peg in rules.pegs() {
            @for (level, number) in state.stack(peg).into_iter().enumerate() {
                @let top = tenths(FLOOR - step * (level as f32 + 1.0));
                (piece(problem, number, [middle_of(peg), top, step], own_balls))
            }
        }
    }
}

fn piece(
    problem: Problem,
    number: u8,
    [middle, top, height]: [f32; 3],
    own_balls: Option<&Appearance>,
) -> Markup {
    let index = usize::from(number) - 1;
    if problem.rules().puzzle() == Puzzle::London {
        let fill = match own_balls.and_then(|own| own.colour_of(Puzzle::London, number)) {
            Some(Colour(own)) => Colour(own.map(|byte| byte / 2 + 128)).to_string(),
            None => BALL_FILLS[index].to_owned(),
        };
        let letter = own_balls.map_or(Some(ball_letter(number).to_string()), |own| {
            own.letter_on(number)
        });
        let centre = tenths(top + height / 2.0);
        return html! {
            circle cx=(middle) cy=(centre) r=(height / 2.0) fill=(fill) {}
            text x=(middle) y=(tenths(centre + 0.28 * height))
                font-size=(tenths(0.75 * height)) stroke="none"
            {
                (letter.unwrap_or_default())
            }
        };
    }
    let growth = (LARGEST_DISK - SMALLEST_DISK) / f32::from(problem.pieces().max(2) - 1);
    let width = tenths(SMALLEST_DISK + growth * index as f32);
    let fill = DISK_FILLS[index % DISK_FILLS.len()];
    let left = tenths(middle - width / 2.0);
    html! { rect x=(left) y=(top) width=(width) height=(height) rx="2" fill=(fill) {} }
}

/// Rounds a length, which keeps the page small.
fn tenths(length: f32) -> f32 {
    (10.0 * length).round() / 10.0
}
