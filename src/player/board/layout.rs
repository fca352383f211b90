//! Where the pegs and pieces are. Drawing and hit testing both use these measures.

use super::Shape;
use crate::engine::session::Spot;
use crate::engine::session::event::PieceSizes;
use crate::engine::tower::{Peg, State};
use crate::player::geometry::{Point, Rectangle, Size, is_narrow, unit};

/// The greatest height of a disk's place on the board that is played on, in units.
const DISK_STEP: f32 = 48.0;
/// The greatest height of any other piece's place on that board, in units.
const ROUND_STEP: f32 = 100.0;
/// The greatest height of a stacked piece's place in a narrow window, as a share of its column.
const NARROW_STEP: f32 = 0.27;
/// The thickness of the base and the poles, as a share of the board's width.
const THICKNESS: f32 = 1.0 / 96.0;
/// The width of a plate's rim, in places.
const RIM: f32 = 0.14;
/// The width of a board that stands beneath a goal of its own size, in units.
const WIDTH_BENEATH_GOAL: f32 = 430.0;
/// The height that such a board and its goal have together, in units.
const HEIGHT_WITH_GOAL: f32 = 400.0;
/// The free height above a full peg in the picture of such a goal, in places.
const HEADROOM_OF_GOAL: f32 = 0.6;

/// The measures of one board, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardLayout {
    /// The space above the base, up to the greatest height that a piece is lifted to.
    area: Rectangle,
    pub shape: Shape,
    /// The height of a place in a stack or on a plate.
    pub step: f32,
    /// This is the large board that is played on, and not a small picture of one.
    pub is_stage: bool,
}

impl BoardLayout {
    /// Lays out the board that is played on, in a window of this size.
    pub fn stage(window: Size, shape: Shape) -> BoardLayout {
        let (headroom, greatest) = room_on_stage(shape);
        let mut area = area_of_stage(window);
        if shape.has_large_goal {
            let step = step_beneath_goal(shape) * unit(window);
            let width = WIDTH_BENEATH_GOAL * unit(window);
            let height = step * (f32::from(shape.places().0) + headroom);
            area = Rectangle {
                x: (window.width - width) / 2.0,
                y: area.y + area.height - height,
                width,
                height,
            };
            return BoardLayout {
                area,
                shape,
                step,
                is_stage: true,
            };
        }
        let mut greatest = greatest * unit(window);
        if is_narrow(window) && !shape.is_round() {
            let column = area.width / shape.rules.pegs().len() as f32;
            greatest = greatest.min(NARROW_STEP * column);
        }
        BoardLayout {
            is_stage: true,
            ..BoardLayout::fitted(area, shape, headroom, greatest)
        }
    }

    /// The size of the picture of a goal that is as large as the board, in units.
    pub fn size_of_large_goal(shape: Shape) -> Size {
        let places = f32::from(shape.places().0) + HEADROOM_OF_GOAL;
        let height = step_beneath_goal(shape) * places + WIDTH_BENEATH_GOAL * THICKNESS;
        Size::new(WIDTH_BENEATH_GOAL, height)
    }

    /// Lays out the picture of a goal. A large goal has the measures of the board beneath it.
    pub fn goal(bounds: Rectangle, shape: Shape) -> BoardLayout {
        if !shape.has_large_goal {
            return BoardLayout::picture(bounds, shape);
        }
        let area = Rectangle {
            height: bounds.height - bounds.width * THICKNESS,
            ..bounds
        };
        let step = step_beneath_goal(shape) * bounds.width / WIDTH_BENEATH_GOAL;
        BoardLayout {
            area,
            shape,
            step,
            is_stage: false,
        }
    }

    /// Lays out a small picture of a board, in which no piece is lifted.
    pub fn picture(bounds: Rectangle, shape: Shape) -> BoardLayout {
        let area = Rectangle {
            height: bounds.height * 0.95,
            ..bounds
        };
        let greatest = area.width / if shape.has_disks() { 17.0 } else { 7.0 };
        let headroom = if shape.rules.capacities().is_some() {
            0.1
        } else {
            0.5
        };
        BoardLayout::fitted(area, shape, headroom, greatest)
    }

    /// Makes the pieces as large as the area allows, with `headroom` places free above a full peg.
    fn fitted(area: Rectangle, shape: Shape, headroom: f32, greatest_step: f32) -> BoardLayout {
        let mut layout = BoardLayout {
            area,
            shape,
            step: greatest_step,
            is_stage: false,
        };
        let (high, wide) = shape.places();
        let by_height = area.height / (f32::from(high) + headroom);
        let by_width = 0.92 * layout.column() / (f32::from(wide) + 2.0 * RIM);
        layout.step = greatest_step.min(by_height).min(by_width);
        layout
    }

    pub fn pegs(self) -> &'static [Peg] {
        self.shape.rules.pegs()
    }

    /// The width of a peg's share of the board.
    fn column(self) -> f32 {
        self.area.width / self.pegs().len() as f32
    }

    fn middle(self, peg: Peg) -> f32 {
        self.area.x + self.column() * (peg.index() as f32 + 0.5)
    }

    fn floor(self) -> f32 {
        self.area.y + self.area.height
    }

    pub fn base(self) -> Rectangle {
        let margin = self.area.width / 100.0;
        Rectangle {
            x: self.area.x + margin,
            y: self.floor(),
            width: self.area.width - 2.0 * margin,
            height: self.thickness(),
        }
    }

    pub fn thickness(self) -> f32 {
        self.area.width * THICKNESS
    }

    pub fn pole_or_plate(self, peg: Peg) -> Rectangle {
        if self.shape.has_plates() {
            let (rows, _) = self.shape.places();
            let height = self.step * (f32::from(rows) + 2.0 * RIM);
            let centre = Point::new(self.middle(peg), self.floor() - height / 2.0);
            return Rectangle::around(centre, Size::new(0.92 * self.column(), height));
        }
        let height = (self.step * self.shape.pole(peg)).min(self.area.height);
        let width = self.thickness();
        Rectangle {
            x: self.middle(peg) - width / 2.0,
            y: self.floor() - height,
            width,
            height: height + width / 2.0,
        }
    }

    pub fn size(self, piece: u8) -> Size {
        self.shape.size(piece, self.column(), self.step)
    }

    /// The range of the pieces' sizes in the monitor's pixels, of which there are `scale` to one of
    /// the window's.
    pub fn piece_sizes(self, scale: f32) -> PieceSizes {
        let range = |side: fn(Size) -> f32| {
            let in_pixels = |piece| (side(self.size(piece)) * scale).round() as u32;
            let lengths = || (1..=self.shape.pieces).map(in_pixels);
            [lengths().min(), lengths().max()].map(Option::unwrap_or_default)
        };
        PieceSizes {
            width_px: range(|size| size.width),
            height_px: range(|size| size.height),
        }
    }

    /// The centre of a piece that lies at this level of a peg. Level 0 is the bottom.
    pub fn place(self, piece: u8, peg: Peg, level: usize) -> Point {
        if self.shape.has_plates() {
            return self.pole_or_plate(peg).centre() + self.shape.place_on_plate(piece) * self.step;
        }
        // A picture may be less tall than its place, and then stands at the bottom of the place.
        let height = if self.shape.has_picture(piece) {
            self.size(piece).height
        } else {
            self.step
        };
        let bottom = self.floor() - self.step * level as f32;
        Point::new(self.middle(peg), bottom - height / 2.0)
    }

    pub fn resting(self, state: State, piece: u8) -> Point {
        let peg = state.peg_of(piece).unwrap_or(Peg::A);
        self.place(piece, peg, state.level_of(piece))
    }

    /// Where a piece would come to lie on another peg.
    pub fn landing(self, state: State, piece: u8, to: Peg) -> Point {
        self.place(piece, to, state.height(to))
    }

    /// The centre of a piece that has been lifted: on the tip of its pole, or over its plate.
    pub fn lifted(self, peg: Peg) -> Point {
        // A ball must not look as if the peg had room for it there.
        let above = if self.shape.rules.capacities().is_some() {
            0.9
        } else {
            0.45
        };
        Point::new(self.middle(peg), self.pole_or_plate(peg).y) - Point::new(0.0, self.step * above)
    }

    /// A peg's share of the board, from the base up.
    pub fn column_of(self, peg: Peg) -> Rectangle {
        Rectangle {
            x: self.middle(peg) - self.column() / 2.0,
            width: self.column(),
            ..self.area
        }
    }

    /// The height at which a piece clears every peg.
    pub fn clearance(self) -> f32 {
        let tips = self.pegs().iter().map(|&peg| self.lifted(peg).y);
        tips.fold(self.floor(), f32::min)
    }

    /// The peg whose column contains the point. The outer columns reach to the window's edges.
    pub fn peg_at(self, at: Point) -> Peg {
        let index = ((at.x - self.area.x) / self.column()).max(0.0) as usize;
        self.pegs()[index.min(self.pegs().len() - 1)]
    }

    /// Whether the point lies lower than the base and the pegs' labels.
    pub fn is_below(self, at: Point) -> bool {
        at.y > self.floor() + 4.0 * self.thickness()
    }

    /// What a press at this point aims at.
    pub fn spot(self, at: Point) -> Spot {
        let mut spot = Spot::of_peg(self.peg_at(at));
        let height = self.floor() - at.y;
        if self.shape.has_plates() {
            let piece = self.nearest_place_on_plate(spot.peg, at);
            spot.reaches[usize::from(piece) - 1] = true;
        } else if height >= 0.0 {
            let level = (height / self.step) as usize;
            spot.level = Some(level);
            for (piece, reaches) in (1..=self.shape.pieces).zip(&mut spot.reaches) {
                *reaches = self.is_on(piece, at - self.place(piece, spot.peg, level));
            }
        }
        spot
    }

    /// The piece whose place on a plate is nearest to the point. A press that just misses a large
    /// piece then aims at that piece, and does not lift the smallest, which may lie far away.
    fn nearest_place_on_plate(self, plate: Peg, at: Point) -> u8 {
        let distance = |&piece: &u8| at.distance(self.place(piece, plate, 0));
        let pieces = 1..=self.shape.pieces;
        let nearest = pieces.min_by(|one, other| distance(one).total_cmp(&distance(other)));
        nearest.unwrap_or(1)
    }

    /// Whether a point at this offset from a piece's centre is on the piece. The slit between two
    /// disks counts as part of them.
    fn is_on(self, piece: u8, offset: Point) -> bool {
        let half = self.size(piece) * 0.5;
        match self.shape {
            shape if shape.has_disks() => offset.x.abs() <= half.width,
            shape if shape.has_picture(piece) || !shape.is_round() => {
                offset.x.abs() <= half.width && offset.y.abs() <= half.height
            }
            _ => offset.x.hypot(offset.y) <= half.width,
        }
    }
}

/// How many places stay free above a full peg of the board that is played on, and the greatest height
/// of a place in units.
fn room_on_stage(shape: Shape) -> (f32, f32) {
    match shape {
        _ if shape.has_disks() => (1.7, DISK_STEP),
        _ if shape.has_plates() => (1.3, ROUND_STEP),
        _ => (1.6, ROUND_STEP),
    }
}

/// The height of a place, in units, on a board and on a goal of the same size.
fn step_beneath_goal(shape: Shape) -> f32 {
    let (headroom, greatest) = room_on_stage(shape);
    let both = Rectangle {
        width: WIDTH_BENEATH_GOAL,
        height: HEIGHT_WITH_GOAL,
        ..Rectangle::default()
    };
    let greatest = if shape.has_disks() {
        greatest * 0.6
    } else {
        greatest
    };
    let second_board = f32::from(shape.places().0) + HEADROOM_OF_GOAL;
    BoardLayout::fitted(both, shape, headroom + second_board, greatest).step
}

/// The area for the board that is played on, between the counters above and the messages below.
fn area_of_stage(window: Size) -> Rectangle {
    let unit = unit(window);
    let width = window.width.min(2.0 * window.height);
    let [above, below] = if is_narrow(window) {
        [290.0, 170.0]
    } else {
        [158.0, 132.0]
    };
    let room = window.height - (above + below) * unit;
    let height = room.clamp(1.0, 420.0 * unit);
    Rectangle {
        x: (window.width - width) / 2.0,
        y: above * unit + (room - height) / 2.0,
        width,
        height,
    }
}

/// The area that a study's background picture covers: all of any board, down to its base.
pub fn behind_stage(window: Size) -> Rectangle {
    let area = area_of_stage(window);
    Rectangle {
        height: area.height + area.width * THICKNESS,
        ..area
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::Skin;
    use crate::engine::tower::{Problem, Rules};

    const WINDOWS: [Size; 7] = [
        Size::new(1024.0, 600.0),
        Size::new(360.0, 620.0),
        Size::new(844.0, 340.0),
        Size::new(1920.0, 1080.0),
        Size::new(3840.0, 2160.0),
        Size::new(800.0, 1280.0),
        Size::new(3440.0, 1440.0),
    ];

    /// Returns a full board of every size and skin.
    fn every_board() -> Vec<(Shape, State)> {
        let mut boards = Vec::new();
        for pegs in ["3", "4", "5"] {
            let rules = Rules::Hanoi(pegs.parse().unwrap());
            let last_peg = *rules.pegs().last().unwrap();
            for skin in [Skin::Disks, Skin::Reversed, Skin::Plates, Skin::Pictures] {
                for disks in rules.piece_counts() {
                    let shape = Shape::new(rules, disks, skin);
                    boards.push((shape, State::tower(disks, last_peg)));
                }
            }
        }
        for (capacities, balls) in [
            ("3 2 1", 3),
            ("5 4 3", 5),
            ("1 1 1 1 1", 4),
            ("1 2 5 2 1", 5),
        ] {
            let rules = Rules::London(capacities.parse().unwrap());
            let start = Problem::example(rules, balls).unwrap().start();
            boards.push((Shape::new(rules, balls, Skin::Disks), start));
        }
        boards
    }

    #[test]
    fn a_press_names_the_piece_that_is_drawn_there_and_forgives_a_miss_only_on_a_plate() {
        for window in WINDOWS {
            for (shape, state) in every_board() {
                let layout = BoardLayout::stage(window, shape);
                for piece in 1..=shape.pieces {
                    let pressed = |beyond_edge: f32| {
                        let across = layout.size(piece).width / 2.0 + beyond_edge;
                        let at = layout.resting(state, piece) + Point::new(across, 0.0);
                        layout.spot(at).piece(state)
                    };
                    assert_eq!(pressed(-1.0), Some(piece), "{shape:?} in {window:?}");
                    let near_miss = shape.has_plates().then_some(piece);
                    assert_eq!(pressed(1.0), near_miss, "{shape:?} in {window:?}");
                }
            }
        }
    }

    #[test]
    fn every_piece_stays_in_its_column_and_under_the_counters() {
        for window in WINDOWS {
            for (shape, state) in every_board() {
                let layout = BoardLayout::stage(window, shape);
                for piece in 1..=shape.pieces {
                    let drawn = Rectangle::around(layout.resting(state, piece), layout.size(piece));
                    for x in [drawn.x, drawn.x + drawn.width] {
                        let peg = layout.peg_at(Point::new(x, 0.0));
                        assert_eq!(Some(peg), state.peg_of(piece), "{shape:?}");
                    }
                    let top = layout.clearance() - drawn.height / 2.0;
                    assert!(top >= layout.area.y, "{shape:?} in {window:?}");
                }
            }
        }
    }

    #[test]
    fn a_large_goal_has_the_pieces_of_its_board_and_stands_clear_of_it() {
        for window in WINDOWS {
            for (mut shape, _) in every_board() {
                shape.has_large_goal = true;
                let stage = BoardLayout::stage(window, shape);
                let size = BoardLayout::size_of_large_goal(shape) * unit(window);
                let goal = BoardLayout::goal(Rectangle::around(Point::default(), size), shape);
                let [on_stage, in_goal] = [stage, goal].map(|layout| layout.size(1));
                assert!((on_stage.width - in_goal.width).abs() < 0.01, "{shape:?}");
                assert!((on_stage.height - in_goal.height).abs() < 0.01, "{shape:?}");
                let above_picture = 60.0 * unit(window);
                assert!(
                    above_picture + size.height <= stage.area.y,
                    "{shape:?} in {window:?}"
                );
            }
        }
    }

    #[test]
    fn a_peg_of_london_is_as_tall_as_its_capacity() {
        let rules = Rules::London("5 2 1 3".parse().unwrap());
        let layout = BoardLayout::stage(WINDOWS[0], Shape::new(rules, 3, Skin::Disks));
        let places = |&peg| (layout.floor() - layout.pole_or_plate(peg).y) / layout.step;
        let heights: Vec<String> = rules
            .pegs()
            .iter()
            .map(|peg| format!("{:.2}", places(peg)))
            .collect();
        assert_eq!(heights, ["5.00", "2.00", "1.00", "3.00"]);
    }

    #[test]
    fn a_column_is_a_third_of_a_wide_window() {
        let shape = Shape::new(Rules::CLASSIC, 3, Skin::Disks);
        let layout = BoardLayout::stage(Size::new(1920.0, 1080.0), shape);
        let pegs =
            [0.0, 639.0, 641.0, 1279.0, 1281.0, 1919.0].map(|x| layout.peg_at(Point::new(x, 5.0)));
        assert_eq!(pegs, [Peg::A, Peg::A, Peg::B, Peg::B, Peg::C, Peg::C]);
    }
}
