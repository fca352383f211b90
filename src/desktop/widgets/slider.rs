//! A line to put a mark on. iced's slider always has a handle, which would bias the answer.

use iced::advanced::renderer::{self, Quad};
use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout};
use iced::{Color, Event, Fill, Length, Rectangle, Size, Theme, mouse, touch};

use super::{Action, Element, Kit, primitives};
use crate::desktop::renderer::Renderer;
use crate::player::geometry::{self, Point};
use crate::player::palette::Palette;
use crate::player::view::slider_step;

/// The height of the strip that takes a press, in units.
const HEIGHT: f32 = 44.0;
const HANDLE_WIDTH: f32 = 28.0;
const LINE_WIDTH: f32 = 4.0;

struct Slider<'a, M> {
    steps: usize,
    /// The marked step, from 0 to `steps`.
    marked: Option<usize>,
    /// How many strokes cross the line, those at its ends included.
    notches: usize,
    on_mark: Box<dyn Fn(usize) -> M + 'a>,
    is_right_to_left: bool,
    palette: Palette<Color>,
    unit: f32,
}

/// Whether a press that began on the slider is still down.
#[derive(Default)]
struct IsHeld(bool);

impl<'a, M: Clone + 'static> Kit<'a, M> {
    pub fn slider(
        &self,
        steps: usize,
        marked: Option<usize>,
        notches: usize,
        on_mark: impl Fn(usize) -> M + 'a,
    ) -> Element<'a, M> {
        Element::new(Slider {
            steps,
            marked,
            notches,
            on_mark: Box::new(move |step| Action::Screen(on_mark(step))),
            is_right_to_left: self.look.styling.is_right_to_left,
            palette: self.look.palette,
            unit: self.px(1.0),
        })
    }
}

impl<M> Slider<'_, M> {
    /// Where the line starts and ends, in reading order. There is room for the handle beyond
    /// both ends.
    fn ends(&self, bounds: Rectangle) -> (f32, f32) {
        let margin = self.unit * HANDLE_WIDTH / 2.0;
        let left = bounds.x + margin;
        let right = bounds.x + bounds.width - margin;
        if self.is_right_to_left {
            (right, left)
        } else {
            (left, right)
        }
    }

    fn point_at(&self, share: f32, bounds: Rectangle) -> Point {
        let (start, end) = self.ends(bounds);
        Point::new(start + share * (end - start), bounds.center_y())
    }

    fn step_at(&self, x: f32, bounds: Rectangle) -> usize {
        let (start, end) = self.ends(bounds);
        slider_step(self.steps, (x - start) / (end - start))
    }

    fn stroke(&self, renderer: &mut Renderer, centre: Point, size: Size) {
        let quad = Quad {
            bounds: geometry::Rectangle::around(centre, size.into()).into(),
            snap: true,
            ..Quad::default()
        };
        renderer.fill_quad(quad, self.palette.line);
    }
}

impl<M> Widget<M, Theme, Renderer> for Slider<'_, M> {
    fn size(&self) -> Size<Length> {
        Size::new(Fill, (self.unit * HEIGHT).into())
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<IsHeld>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(IsHeld::default())
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, self.unit * HEIGHT)
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        cursor: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<M>,
        _: &Rectangle,
    ) {
        let IsHeld(is_held) = tree.state.downcast_mut();
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. }) => {
                *is_held = cursor.is_over(layout.bounds());
            }
            Event::Mouse(mouse::Event::CursorMoved { .. })
            | Event::Touch(touch::Event::FingerMoved { .. }) => {}
            // The release never comes once another window has the pointer.
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            | Event::Touch(_)
            | Event::Window(iced::window::Event::Unfocused) => *is_held = false,
            _ => return,
        }
        if *is_held && let Some(at) = cursor.land().position() {
            let step = self.step_at(at.x, layout.bounds());
            if self.marked != Some(step) {
                self.marked = Some(step);
                shell.publish((self.on_mark)(step));
            }
            shell.capture_event();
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
            mouse::Interaction::Pointer
        } else {
            mouse::Interaction::None
        }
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
        let bounds = layout.bounds();
        let (start, end) = self.ends(bounds);
        let thickness = (self.unit * LINE_WIDTH).round();
        self.stroke(
            renderer,
            bounds.center().into(),
            Size::new((end - start).abs(), thickness),
        );
        for notch in 0..self.notches {
            let centre = self.point_at(notch as f32 / (self.notches - 1) as f32, bounds);
            self.stroke(renderer, centre, Size::new(thickness, 6.0 * thickness));
        }
        if let Some(step) = self.marked {
            let centre = self.point_at(step as f32 / self.steps as f32, bounds);
            primitives::dot(
                renderer,
                centre,
                self.unit * HANDLE_WIDTH,
                self.palette.accent,
            );
        }
    }
}
