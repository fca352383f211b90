//! The editor's board, on which a researcher arranges a problem. Any piece can be taken, even from
//! under others, and each peg sorts itself so that the board stays legal.

use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Fill, Length, Point, Rectangle, Size, Theme, mouse, touch};

use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Action, Brush, Element, Kit};
use crate::engine::tower::State;
use crate::player::board::{BoardLayout, Drawing, Scene, Shape};

/// A release within so many pixels of its press is a click, after which the piece stays in hand.
const CLICK_REACH: f32 = 6.0;

struct Arranged<'a, M> {
    shape: Shape,
    state: State,
    brush: Brush<'a>,
    height: f32,
    on_change: Box<dyn Fn(State) -> M + 'a>,
}

#[derive(Clone, Copy)]
struct Hand {
    piece: u8,
    taken_at: Point,
}

pub fn arranged<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    shape: Shape,
    state: State,
    height: f32,
    on_change: impl Fn(State) -> M + 'a,
) -> Element<'a, M> {
    Element::new(Arranged {
        shape,
        state,
        brush: kit.brush(),
        height,
        on_change: Box::new(on_change),
    })
}

impl<M> Arranged<'_, M> {
    fn board(&self, layout: Layout) -> BoardLayout {
        BoardLayout::picture(layout.bounds().into(), self.shape)
    }

    /// The piece under the pointer, or else the one at the pointer's height, or else the top one.
    fn piece_at(&self, at: Point, layout: Layout) -> Option<u8> {
        let spot = self.board(layout).spot(at.into());
        let stack = self.state.stack(spot.peg);
        let at_height = spot.level.and_then(|level| stack.get(level));
        spot.piece(self.state)
            .or(at_height.or(stack.last()).copied())
    }

    /// The board with the piece put on the peg at this point. It is `None` if that changes nothing,
    /// or the peg has no room.
    fn with_piece_at(&self, piece: u8, at: Point, layout: Layout) -> Option<State> {
        let state = self
            .state
            .rearranged(piece, self.board(layout).peg_at(at.into()));
        (state != self.state && self.shape.rules.check(state).is_ok()).then_some(state)
    }
}

impl<M> Widget<Action<M>, Theme, Renderer> for Arranged<'_, M> {
    fn size(&self) -> Size<Length> {
        Size::new(Fill, self.height.into())
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Option<Hand>>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(None::<Hand>)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, self.height)
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<Action<M>>,
        _: &Rectangle,
    ) {
        let hand = tree.state.downcast_mut::<Option<Hand>>();
        let at = cursor.position_over(layout.bounds());
        let is_press = matches!(
            event,
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
                | Event::Touch(touch::Event::FingerPressed { .. })
        );
        let is_release = matches!(
            event,
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
                | Event::Touch(touch::Event::FingerLifted { .. })
        );
        let Some(Hand { piece, taken_at }) = *hand else {
            if let Some(taken_at) = at.filter(|_| is_press) {
                *hand = self
                    .piece_at(taken_at, layout)
                    .map(|piece| Hand { piece, taken_at });
                shell.capture_event();
                shell.request_redraw();
            }
            return;
        };
        let is_click = at.is_some_and(|at| at.distance(taken_at) < CLICK_REACH);
        if is_press || (is_release && !is_click) {
            *hand = None;
            if let Some(state) = at.and_then(|at| self.with_piece_at(piece, at, layout)) {
                shell.publish(Action::Screen((self.on_change)(state)));
            }
        }
        if matches!(event, Event::Mouse(_) | Event::Touch(_)) {
            shell.request_redraw();
        }
    }

    fn mouse_interaction(
        &self,
        _: &Tree,
        layout: Layout,
        cursor: mouse::Cursor,
        _: &Rectangle,
        _: &Renderer,
    ) -> mouse::Interaction {
        if cursor.is_over(layout.bounds()) {
            mouse::Interaction::Grab
        } else {
            mouse::Interaction::None
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout,
        cursor: mouse::Cursor,
        _: &Rectangle,
    ) {
        let hand = tree.state.downcast_ref::<Option<Hand>>();
        let board = self.board(layout);
        let centre_of = |piece| match (hand, cursor.position_over(layout.bounds())) {
            (Some(hand), Some(at)) if hand.piece == piece => at.into(),
            _ => board.resting(self.state, piece),
        };
        let scene = Scene::of(self.shape.rules, self.state);
        let drawing = Drawing::of(&scene, board, &self.brush.look.styling, centre_of);
        self.brush
            .draw(renderer, drawing.primitives, layout.bounds());
    }
}
