//! Boards and moves that stand in a text.

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Widget, layout, renderer};
use iced::{Color, Length, Point, Rectangle, Size, Theme, mouse};

use super::paint::Painter;
use super::{Geometry, Scene, picture};
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Element, Kit, Look, Viewport, around, fitted, mark};
use crate::engine::plan::Figure;
use crate::engine::tower::{Peg, Rules, State};

/// In units, where there is room. A move needs some above the pegs.
const BOARD: Size = Size::new(440.0, 110.0);
const MOVE: Size = Size::new(390.0, 135.0);

const MARGIN: f32 = 8.0;

/// The share of a move's height that the board takes.
const BOARD_IN_A_MOVE: f32 = 0.72;
const DOTS_IN_A_PATH: u8 = 13;

/// Draws any figure within so many units. `None` for a file that is missing.
pub fn figure<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    figure: &Figure,
    room: Size,
) -> Option<Element<'a, M>> {
    let inside_card = Size::new(room.width - 2.0 * MARGIN, room.height - 2.0 * MARGIN);
    let inside_card = inside_card.max(Size::UNIT);
    let drawing = match *figure {
        Figure::File(_) => return kit.picture(figure, room),
        Figure::Board(board) => {
            let Size { width, height } = fitted(BOARD, inside_card);
            let rules = board.rules(kit.look.style.rules);
            picture(kit, rules, board.state, width, height)
        }
        Figure::Move { board, from, to } => Element::new(ShownMove {
            rules: board.rules(kit.look.style.rules),
            state: board.state,
            from,
            to,
            look: kit.look,
            viewport: kit.viewport,
            size: fitted(MOVE, inside_card) * kit.px(1.0),
        }),
    };
    // Without frames, two boards side by side would look like one of six pegs.
    Some(kit.card(drawing).padding(kit.px(MARGIN)).into())
}

/// A piece where it has been put, the way that it came, and a tick or a cross.
struct ShownMove<'a> {
    rules: Rules,
    /// Before the move.
    state: State,
    from: Peg,
    to: Peg,
    look: &'a Look,
    viewport: &'a Viewport,
    size: Size,
}

impl ShownMove<'_> {
    fn paint(&self, renderer: &mut Renderer, bounds: Rectangle, moved: u8) {
        let ShownMove {
            rules, state, look, ..
        } = *self;
        let palette = look.palette;
        let headroom = bounds.height * (1.0 - BOARD_IN_A_MOVE);
        let board = Rectangle {
            y: bounds.y + headroom,
            height: bounds.height - headroom,
            ..bounds
        };
        let scene = Scene::of(rules, state);
        let geometry = Geometry::picture(board, scene.shape(look));
        let origin = geometry.resting(state, moved);
        let destination = geometry.landing(state, moved, self.to);
        let centre_of = |piece| {
            if piece == moved {
                destination
            } else {
                geometry.resting(state, piece)
            }
        };
        let mut painter = Painter {
            renderer,
            look,
            viewport: self.viewport,
            geometry,
            is_stage: false,
        };
        painter.scene(&scene, bounds, centre_of);
        let outline = geometry.thickness() / 2.5;
        painter.figure(moved, origin, Color::TRANSPARENT, palette.line, outline);

        let highest = geometry.holder(self.from).y.min(geometry.holder(self.to).y);
        let tip = highest - geometry.thickness() * 1.5;
        let rise = tip - bounds.y - geometry.thickness();
        for dot in 0..=DOTS_IN_A_PATH {
            let share = f32::from(dot) / f32::from(DOTS_IN_A_PATH);
            let x = origin.x + share * (destination.x - origin.x);
            let y = tip - rise * 4.0 * share * (1.0 - share);
            // The dots grow on their way, which shows its direction.
            let width = geometry.thickness() * (0.7 + 1.1 * share);
            mark::dot(renderer, Point::new(x, y), width, palette.quiet_ink);
        }

        let (verdict, colour) = match rules.judge(state, self.from, self.to) {
            Ok(_) => (mark::TICK, palette.accent),
            Err(_) => (mark::CROSS, palette.alert),
        };
        let beyond = (destination.x - origin.x).signum() * headroom;
        let centre = Point::new(destination.x + beyond, bounds.y + headroom * 0.7);
        verdict.draw(
            renderer,
            around(centre, Size::new(headroom, headroom)),
            colour,
        );
    }
}

impl<M> Widget<M, Theme, Renderer> for ShownMove<'_> {
    fn size(&self) -> Size<Length> {
        Size::new(self.size.width.into(), self.size.height.into())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, self.size.width, self.size.height)
    }

    fn draw(
        &self,
        _: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        if let Some(moved) = self.state.top(self.from) {
            self.paint(renderer, layout.bounds(), moved);
        }
    }
}
