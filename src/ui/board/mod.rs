//! The board as a widget of plain quads, which the software renderer repaints only where they change.

mod geometry;
mod motion;
mod paint;

use std::time::Instant;

pub use geometry::Geometry;
use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::widget::stack;
use iced::{
    Center, Event, Fill, Length, Point, Rectangle, Renderer, Size, Theme, mouse, padding, window,
};
use motion::Glide;

use super::app::{Element, Message};
use super::input::{FRAME, Sensors};
use super::kit::{Kit, Look};
use crate::language::Phrase;
use crate::puzzle::{Move, Peg, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// Disks glide only while this stays the same.
    pub take: u32,
    pub state: State,
    /// The peg whose top disk is in hand.
    pub held: Option<Peg>,
    pub follows_pointer: bool,
    pub cue: Option<Move>,
}

impl Scene {
    pub fn of(state: State) -> Scene {
        Scene {
            take: 0,
            state,
            held: None,
            follows_pointer: false,
            cue: None,
        }
    }

    fn held_disk(&self) -> Option<u8> {
        self.state.top(self.held?)
    }
}

struct Board<'a> {
    scene: Scene,
    look: &'a Look,
    sensors: &'a Sensors,
    /// The size of a still picture. The stage fills the window.
    picture: Option<Size>,
}

/// Each disk's glide, smallest first, and what they were made for.
struct Motion {
    setting: (u32, Geometry),
    glides: Vec<Glide>,
    now: Instant,
    was_carried: Option<u8>,
}

impl<'a> Kit<'a> {
    pub fn picture(&self, state: State, width: f32, height: f32) -> Element<'a> {
        self.board(
            Scene::of(state),
            Some(Size::new(self.px(width), self.px(height))),
        )
    }

    pub fn goal(&self, goal: State) -> Element<'a> {
        let label = self
            .quiet(
                14.0 / self.look.appearance.text_size.sqrt(),
                self.say(Phrase::Goal),
            )
            .into();
        self.card(
            self.column(0.0, [label, self.picture(goal, 290.0, 92.0)])
                .align_x(Center),
        )
        .into()
    }

    pub fn counters(&self, counters: impl Iterator<Item = (Phrase, String)>) -> Element<'a> {
        // Three lines have to fit above the pegs, whatever the size of text.
        let scale = self.look.appearance.text_size.sqrt();
        let line = |(label, value)| {
            self.row([
                self.quiet(17.0 / scale, self.say(label)).into(),
                self.text(25.0 / scale, value).into(),
            ])
            .into()
        };
        self.column(0.0, counters.map(line))
            .align_x(self.near_side())
            .into()
    }

    /// The board, with three things above it and one below. `inset` keeps the corners free.
    pub fn stage(
        &self,
        scene: Scene,
        above: [Element<'a>; 3],
        below: Element<'a>,
        inset: f32,
    ) -> Element<'a> {
        let [near, middle, far] = above.map(iced::widget::container);
        let (near, far) = (
            near.width(Fill).align_x(self.near_side()),
            far.width(Fill).align_x(self.far_side()),
        );
        let above = self
            .row([near.into(), middle.into(), far.into()])
            .align_y(iced::Top)
            .height(Fill);
        let below = iced::widget::container(below)
            .center_x(Fill)
            .center_y(self.px(84.0));
        let margin = self.px(20.0 + inset);
        let around = self.column(0.0, [above.into(), below.into()]).padding(
            padding::horizontal(margin)
                .top(self.px(24.0))
                .bottom(self.px(4.0)),
        );
        stack![around, self.board(scene, None)].into()
    }

    fn board(&self, scene: Scene, picture: Option<Size>) -> Element<'a> {
        Element::new(Board {
            scene,
            look: self.look,
            sensors: &self.context.sensors,
            picture,
        })
    }
}

impl Board<'_> {
    fn geometry(&self, bounds: Rectangle) -> Geometry {
        let disks = self.scene.state.disks();
        if self.picture.is_some() {
            Geometry::picture(bounds, disks)
        } else {
            Geometry::stage(bounds.size(), disks)
        }
    }

    /// A disk is on its peg, on its peg's tip or at the pointer, and never anywhere else for long.
    fn target(&self, disk: u8, bounds: Rectangle) -> Point {
        let (geometry, pointer) = (self.geometry(bounds), self.sensors.pointer.get());
        match self
            .scene
            .held
            .filter(|_| self.scene.held_disk() == Some(disk))
        {
            Some(_) if self.scene.follows_pointer => Point::new(
                pointer.x.clamp(0.0, bounds.width),
                pointer.y.clamp(0.0, bounds.height),
            ),
            Some(peg) => geometry.lifted(peg),
            None => geometry.resting(self.scene.state, disk),
        }
    }

    fn advance(&self, motion: &mut Option<Motion>, bounds: Rectangle, now: Instant) {
        let (geometry, carried) = (
            self.geometry(bounds),
            self.scene
                .held_disk()
                .filter(|_| self.scene.follows_pointer),
        );
        let setting = (self.scene.take, geometry);
        let earlier = motion.take().filter(|earlier| earlier.setting == setting);
        let glide = |disk: u8| match &earlier {
            Some(earlier) if carried != Some(disk) => {
                let over = (earlier.was_carried != Some(disk)).then(|| geometry.lifted(Peg::A).y);
                earlier.glides[usize::from(disk) - 1].towards(self.target(disk, bounds), over, now)
            }
            _ => Glide::still(self.target(disk, bounds), now),
        };
        *motion = Some(Motion {
            setting,
            glides: (1..=self.scene.state.disks()).map(glide).collect(),
            now,
            was_carried: carried,
        });
    }
}

impl Widget<Message, Theme, Renderer> for Board<'_> {
    fn size(&self) -> Size<Length> {
        self.picture.map_or(Size::new(Fill, Fill), |size| {
            Size::new(size.width.into(), size.height.into())
        })
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Option<Motion>>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(None::<Motion>)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, self.size().width, self.size().height)
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        _: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<Message>,
        _: &Rectangle,
    ) {
        let (motion, Event::Window(window::Event::RedrawRequested(now))) =
            (tree.state.downcast_mut::<Option<Motion>>(), event)
        else {
            return;
        };
        if self.picture.is_some() || !self.look.appearance.animation {
            *motion = None;
            return;
        }
        self.advance(motion, layout.bounds(), *now);
        if motion
            .iter()
            .flat_map(|motion| &motion.glides)
            .any(|glide| glide.is_moving(*now))
        {
            shell.request_redraw_at(*now + FRAME);
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let (bounds, motion) = (
            layout.bounds(),
            tree.state.downcast_ref::<Option<Motion>>().as_ref(),
        );
        let gliding = |disk: u8| Some(motion?.glides.get(usize::from(disk) - 1)?.at(motion?.now));
        let mut painter = paint::Painter {
            renderer,
            look: self.look,
            geometry: self.geometry(bounds),
            is_stage: self.picture.is_none(),
        };
        painter.scene(&self.scene, bounds, |disk| {
            gliding(disk).unwrap_or_else(|| self.target(disk, bounds))
        });
    }
}
