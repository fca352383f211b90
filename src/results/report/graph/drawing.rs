//! Draws a state graph, and the moves that were made on it, as SVG. Lengths are in pixels.

use std::collections::BTreeMap;
use std::fmt::Write;

use maud::{Markup, html};
use plotters::style::RGBColor;

use super::arrangement::{Arrangement, Position, WIDTH};
use super::{Edge, Paths};
use crate::engine::tower::{Problem, State};
use crate::results::report::chart::{BLUE, INK, VERMILION};

const OPTIMAL_PATH: RGBColor = RGBColor(0xF7, 0xE9, 0xA0);
const OUTLINE: RGBColor = RGBColor(0xB4, 0xBC, 0xC6);
const CLOSER: RGBColor = BLUE;
const WRONG: RGBColor = VERMILION;

/// The number of different line widths in which moves are drawn.
const WEIGHTS: f64 = 8.0;
/// A move that was made fewer times than this is never drawn at full width.
const MIN_USES_FOR_FULL_WIDTH: usize = 3;
const MIN_MOVE_WIDTH: f64 = 0.8;
/// The gap between a move's coloured line and the middle of the graph's grey line.
const MOVE_CLEARANCE: f64 = 0.4;

/// How far a curved line within a row sags, as a share of its length. It never sags by more than
/// [`MAX_SAG`] pixels.
const SAG: f64 = 0.25;
const MAX_SAG: f64 = 22.0;

/// The look of a move's line. Moves with the same look share one SVG path. Wrong moves sort last,
/// so that they are drawn on top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stroke {
    is_wrong: bool,
    /// The line's width, in steps from 1 to [`WEIGHTS`].
    weight: u32,
}

pub fn svg(paths: &Paths, arrangement: &dyn Arrangement) -> String {
    let full_width = (arrangement.edge_length() / 5.0).clamp(2.0, 6.0);
    let band_width = 2.0 * full_width + 7.0;
    let steps = paths.problem.shortest_steps().into_iter();
    let optimal = steps.map(|(from, to)| Edge { from, to }).collect();
    let optimal = path_data(arrangement, optimal, 0.0);
    let outline = path_data(arrangement, arrangement.outline(), 0.0);
    let height = arrangement.height();
    let mut named = arrangement.named();
    named.extend([paths.problem.start(), paths.problem.goal()]);
    let drawing = html! {
        svg xmlns="http://www.w3.org/2000/svg"
            width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            role="img" aria-label="State graph"
            fill="none" stroke-linecap="round" font-family="sans-serif" font-size="12"
        {
            rect width="100%" height="100%" fill="white" {}
            path d=(optimal) stroke=(hex(OPTIMAL_PATH)) stroke-width=(band_width) {}
            path d=(outline) stroke=(hex(OUTLINE)) stroke-width="0.8" {}
            @for (stroke, edges) in strokes(paths) {
                (moves(arrangement, &stroke, edges, full_width))
            }
            (dots(arrangement))
            (violations(paths, arrangement))
            @for state in named {
                (state_label(paths.problem, state, arrangement))
            }
            (legend(height))
        }
    };
    drawing.into_string()
}

/// Returns SVG path data with a line for each edge whose boards are both drawn. Each line is
/// shifted by `to_the_right` pixels, as seen in the direction of its move.
fn path_data(arrangement: &dyn Arrangement, edges: Vec<Edge>, to_the_right: f64) -> String {
    let mut data = String::new();
    for edge in edges {
        let Some((from, to)) = arrangement
            .position(edge.from)
            .zip(arrangement.position(edge.to))
        else {
            continue;
        };
        let across = to.x - from.x;
        let down = to.y - from.y;
        let shift = to_the_right / across.hypot(down);
        let x = from.x - down * shift;
        let y = from.y + across * shift;
        let line = if arrangement.has_rows() && down == 0.0 {
            let sag = (across.abs() * SAG)
                .min(MAX_SAG)
                .min(arrangement.edge_length());
            format!("q{:.1} {sag:.1} {across:.1} 0", across / 2.0)
        } else {
            format!("l{across:.1} {down:.1}")
        };
        write!(data, "M{x:.1} {y:.1}{line}").expect("a string takes any text");
    }
    data
}

fn strokes(paths: &Paths) -> BTreeMap<Stroke, Vec<Edge>> {
    let counts = paths.uses.values().copied();
    let uses_at_full_width = counts.fold(MIN_USES_FOR_FULL_WIDTH, usize::max);
    let mut strokes = BTreeMap::<Stroke, Vec<Edge>>::new();
    for (&edge, &count) in &paths.uses {
        let share = count as f64 / uses_at_full_width as f64;
        let stroke = Stroke {
            is_wrong: paths.is_wrong(edge),
            weight: (WEIGHTS * share.sqrt()).ceil() as u32,
        };
        strokes.entry(stroke).or_default().push(edge);
    }
    strokes
}

fn moves(
    arrangement: &dyn Arrangement,
    stroke: &Stroke,
    edges: Vec<Edge>,
    full_width: f64,
) -> Markup {
    let class = if stroke.is_wrong { "wrong" } else { "closer" };
    let colour = if stroke.is_wrong { WRONG } else { CLOSER };
    let width = full_width * f64::from(stroke.weight) / WEIGHTS;
    // Each move is drawn to the right of its direction, so that a move and its reverse both show.
    let data = path_data(arrangement, edges, width / 2.0 + MOVE_CLEARANCE);
    html! {
        path class=(class) stroke=(hex(colour)) stroke-width=(width.max(MIN_MOVE_WIDTH)) d=(data) {}
    }
}

fn dots(arrangement: &dyn Arrangement) -> Markup {
    // SVG draws a line of zero length with round ends as a dot.
    let dot = |Position { x, y }| format!("M{x:.1} {y:.1}h0");
    let data: String = arrangement.dots().into_iter().map(dot).collect();
    html! {
        @if !data.is_empty() {
            path stroke=(hex(INK)) stroke-width=(tenths(arrangement.edge_length().sqrt())) d=(data) {}
        }
    }
}

fn violations(paths: &Paths, arrangement: &dyn Arrangement) -> Markup {
    let arm = (arrangement.edge_length() / 4.0).clamp(2.5, 5.0);
    let crosses: String = paths
        .violations
        .iter()
        .filter_map(|&state| Some(cross_data(arrangement.position(state)?, arm)))
        .collect();
    html! {
        path.violations stroke=(hex(INK)) stroke-width=(arm / 2.5) d=(crosses) {}
    }
}

/// Draws a board's name. The start and the goal also get a ring, and the word "start" or "goal".
fn state_label(problem: Problem, state: State, arrangement: &dyn Arrangement) -> Markup {
    let Some(Position { x, y }) = arrangement.position(state) else {
        return html! {};
    };
    let is_under = arrangement.is_in_last_row(state);
    let name_y = if is_under { y + 20.0 } else { y - 11.0 };
    let role_y = if is_under { y + 33.0 } else { y - 24.0 };
    let role = |word: &str, fill: &str| {
        html! {
            circle cx=(tenths(x)) cy=(tenths(y)) r="6"
                stroke=(hex(INK)) stroke-width="2" fill=(fill) {}
            (text(word, Position { x, y: role_y }, Font::Bold))
        }
    };
    html! {
        (text(&state.to_string(), Position { x, y: name_y }, Font::Small))
        @if state == problem.start() {
            (role("start", "none"))
        } @else if state == problem.goal() {
            (role("goal", &hex(INK)))
        }
    }
}

#[derive(PartialEq)]
enum Font {
    Small,
    Bold,
}

/// Draws centred text with a white outline, which keeps it legible over lines.
fn text(words: &str, position: Position, font: Font) -> Markup {
    let is_bold = font == Font::Bold;
    let size = if is_bold { 12 } else { 10 };
    html! {
        text x=(tenths(position.x)) y=(tenths(position.y)) text-anchor="middle"
            fill=(hex(INK)) stroke="white" stroke-width="3" paint-order="stroke"
            font-size=(size) font-weight=[is_bold.then_some("bold")]
        {
            (words)
        }
    }
}

fn legend(height: f64) -> Markup {
    const NAME_INDENT: f64 = 23.0;
    let sample_y = height - 12.0;
    let name = |x: f64, words: &str| {
        html! {
            text x=(x + NAME_INDENT) y=(sample_y + 4.0) fill=(hex(INK)) { (words) }
        }
    };
    let line_entry = |x: f64, words: &str, colour: RGBColor, width: u32| {
        html! {
            path stroke=(hex(colour)) stroke-width=(width) d=(format!("M{x} {sample_y}h14")) {}
            (name(x, words))
        }
    };
    let cross_entry = |x: f64, words: &str| {
        let centre = Position {
            x: x + 11.0,
            y: sample_y,
        };
        html! {
            path stroke=(hex(INK)) stroke-width="2" d=(cross_data(centre, 4.0)) {}
            (name(x, words))
        }
    };
    html! {
        (line_entry(20.0, "optimal path", OPTIMAL_PATH, 11))
        (line_entry(128.0, "closer", CLOSER, 3))
        (line_entry(202.0, "level or further", WRONG, 3))
        (cross_entry(330.0, "violation"))
    }
}

/// Returns the SVG path data of a cross (×).
fn cross_data(centre: Position, arm: f64) -> String {
    let left = centre.x - arm;
    let top = centre.y - arm;
    let size = tenths(2.0 * arm);
    format!("M{left:.1} {top:.1}l{size} {size}m0 -{size}l-{size} {size}")
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

fn hex(RGBColor(red, green, blue): RGBColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
