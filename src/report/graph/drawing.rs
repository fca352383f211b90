//! Paths within a region, as SVG. Lengths are in pixels.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use maud::{Markup, html};
use plotters::style::RGBColor;

use super::region::{Point, Region};
use super::{Edge, Paths};
use crate::puzzle::{Peg, Problem, State};
use crate::report::chart::{BLUE, INK, VERMILION};

const WIDTH: u32 = 440;
const HEIGHT: u32 = 408;
/// Only the triangle's bottom row lies lower than this.
const ABOVE_BOTTOM_ROW: f64 = 335.0;

const OPTIMAL_PATH: RGBColor = RGBColor(0xF7, 0xE9, 0xA0);
const OUTLINE: RGBColor = RGBColor(0xB4, 0xBC, 0xC6);
const CLOSER: RGBColor = BLUE;
const WRONG: RGBColor = VERMILION;

/// Moves are drawn in this many widths.
const WEIGHTS: f64 = 8.0;
/// A move that was made less often than this is never drawn at full width.
const MIN_USES_FOR_FULL_WIDTH: usize = 3;
const MIN_MOVE_WIDTH: f64 = 0.8;
/// Between a move's line and the middle of its edge.
const MOVE_CLEARANCE: f64 = 0.4;

// Only a small triangle with short names has room to name every state.
const MAX_DISKS_TO_NAME_ALL: u8 = 3;
const MAX_LETTERS_TO_NAME_ALL: u8 = 5;

/// Moves that look the same, and so share one SVG path. Wrong ones sort last, to be drawn on top.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stroke {
    is_wrong: bool,
    /// From 1 to [`WEIGHTS`].
    weight: u32,
}

pub fn svg(paths: &Paths, region: Region) -> String {
    let full_width = (region.edge_length() / 5.0).clamp(2.0, 6.0);
    let band_width = 2.0 * full_width + 7.0;
    let optimal = path_data(region, optimal_path(paths.problem), 0.0);
    let outline = path_data(region, region.outline(), 0.0);
    let drawing = html! {
        svg xmlns="http://www.w3.org/2000/svg"
            width=(WIDTH) height=(HEIGHT) viewBox={ "0 0 " (WIDTH) " " (HEIGHT) }
            role="img" aria-label="State graph"
            fill="none" stroke-linecap="round" font-family="sans-serif" font-size="12"
        {
            rect width="100%" height="100%" fill="white" {}
            path d=(optimal) stroke=(hex(OPTIMAL_PATH)) stroke-width=(band_width) {}
            path d=(outline) stroke=(hex(OUTLINE)) stroke-width="0.8" {}
            @for (stroke, edges) in strokes(paths) {
                (moves(region, &stroke, edges, full_width))
            }
            (violations(paths, region))
            @for state in named_states(paths.problem, region) {
                (state_label(paths.problem, state, region.place(state)))
            }
            (legend())
        }
    };
    drawing.into_string()
}

fn optimal_path(problem: Problem) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut from = problem.start();
    for (_, to) in problem.path() {
        edges.push(Edge { from, to });
        from = to;
    }
    edges
}

/// A line for each edge that lies in the region, `to_the_right` of its direction.
fn path_data(region: Region, edges: Vec<Edge>, to_the_right: f64) -> String {
    let shift = to_the_right / region.edge_length();
    let mut data = String::new();
    for edge in edges {
        if !region.holds(edge.from) || !region.holds(edge.to) {
            continue;
        }
        let from = region.place(edge.from);
        let to = region.place(edge.to);
        let across = to.x - from.x;
        let down = to.y - from.y;
        let x = from.x - down * shift;
        let y = from.y + across * shift;
        write!(data, "M{x:.1} {y:.1}l{across:.1} {down:.1}").expect("a string takes any text");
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

fn moves(region: Region, stroke: &Stroke, edges: Vec<Edge>, full_width: f64) -> Markup {
    let class = if stroke.is_wrong { "wrong" } else { "closer" };
    let colour = if stroke.is_wrong { WRONG } else { CLOSER };
    let width = full_width * f64::from(stroke.weight) / WEIGHTS;
    // Each move keeps to its own right, so that going and coming back both show.
    let data = path_data(region, edges, width / 2.0 + MOVE_CLEARANCE);
    html! {
        path class=(class) stroke=(hex(colour)) stroke-width=(width.max(MIN_MOVE_WIDTH)) d=(data) {}
    }
}

fn violations(paths: &Paths, region: Region) -> Markup {
    let arm = (region.edge_length() / 4.0).clamp(2.5, 5.0);
    let crosses: String = paths
        .violations
        .iter()
        .filter(|&&state| region.holds(state))
        .map(|&state| cross_data(region.place(state), arm))
        .collect();
    html! {
        path.violations stroke=(hex(INK)) stroke-width=(arm / 2.5) d=(crosses) {}
    }
}

/// The corners, the start and the goal, and all the others where there is room.
fn named_states(problem: Problem, region: Region) -> BTreeSet<State> {
    let mut named = BTreeSet::from(Peg::ALL.map(|peg| region.corner(peg)));
    if region.disks <= MAX_DISKS_TO_NAME_ALL && problem.disks() <= MAX_LETTERS_TO_NAME_ALL {
        named.extend(region.states());
    }
    for state in [problem.start(), problem.goal()] {
        if region.holds(state) {
            named.insert(state);
        }
    }
    named
}

/// A state's name. The start and the goal also get a ring, and their role beyond the name.
fn state_label(problem: Problem, state: State, place: Point) -> Markup {
    let Point { x, y } = place;
    // Labels of the bottom row go under it.
    let is_under = y > ABOVE_BOTTOM_ROW;
    let name_y = if is_under { y + 20.0 } else { y - 11.0 };
    let role_y = if is_under { y + 33.0 } else { y - 24.0 };
    let role = |word: &str, fill: &str| {
        html! {
            circle cx=(tenths(x)) cy=(tenths(y)) r="6"
                stroke=(hex(INK)) stroke-width="2" fill=(fill) {}
            (text(word, Point { x, y: role_y }, Font::Bold))
        }
    };
    html! {
        (text(&state.to_string(), Point { x, y: name_y }, Font::Small))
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

/// Centred words with a white rim, which keeps them legible over lines.
fn text(words: &str, place: Point, font: Font) -> Markup {
    let is_bold = font == Font::Bold;
    let size = if is_bold { 12 } else { 10 };
    html! {
        text x=(tenths(place.x)) y=(tenths(place.y)) text-anchor="middle"
            fill=(hex(INK)) stroke="white" stroke-width="3" paint-order="stroke"
            font-size=(size) font-weight=[is_bold.then_some("bold")]
        {
            (words)
        }
    }
}

fn legend() -> Markup {
    const SAMPLE_Y: f64 = 396.0;
    const NAME_INDENT: f64 = 23.0;
    let name = |x: f64, words: &str| {
        html! {
            text x=(x + NAME_INDENT) y="400" fill=(hex(INK)) { (words) }
        }
    };
    let line_entry = |x: f64, words: &str, colour: RGBColor, width: u32| {
        html! {
            path stroke=(hex(colour)) stroke-width=(width) d=(format!("M{x} {SAMPLE_Y}h14")) {}
            (name(x, words))
        }
    };
    let cross_entry = |x: f64, words: &str| {
        let centre = Point {
            x: x + 11.0,
            y: SAMPLE_Y,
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

/// The path data of an ×.
fn cross_data(centre: Point, arm: f64) -> String {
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
