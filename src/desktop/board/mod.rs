//! The pegs and pieces, and the parts that stand around them.

mod arrange;
mod backdrop;
mod geometry;
mod illustration;
mod motion;
mod paint;
mod shape;
mod widget;

pub use arrange::arranged;
use backdrop::backdrop;
pub use geometry::Geometry;
use iced::widget::{container, space, stack};
use iced::{Center, Fill, Size, Top};
pub use illustration::figure;
pub use shape::Shape;
use widget::Board;

use super::widgets::{Element, Kit, Look};
use crate::engine::language::Phrase;
use crate::engine::tower::{Move, Peg, Rules, State};

/// What a board shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scene {
    /// Pieces glide within a trial, and jump when this changes.
    pub trial: u32,
    pub rules: Rules,
    pub state: State,
    /// The peg whose top piece is in hand.
    pub held: Option<Peg>,
    pub follows_pointer: bool,
    pub cue: Option<Move>,
}

impl Scene {
    pub fn of(rules: Rules, state: State) -> Scene {
        Scene {
            trial: 0,
            rules,
            state,
            held: None,
            follows_pointer: false,
            cue: None,
        }
    }

    pub fn shape(&self, look: &Look) -> Shape {
        Shape::in_look(look, self.rules, self.state.pieces())
    }

    fn held_piece(&self) -> Option<u8> {
        self.state.top(self.held?)
    }
}

/// What stands around a board that fills the window.
pub struct Surroundings<'a, M> {
    /// Above it, in reading order.
    pub near: Element<'a, M>,
    pub middle: Element<'a, M>,
    pub far: Element<'a, M>,
    pub below: Element<'a, M>,
    /// Keeps the corners free, in units.
    pub inset: f32,
}

/// A board that fills the window.
pub fn stage<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    scene: Scene,
    around: Surroundings<'a, M>,
) -> Element<'a, M> {
    stack![
        backdrop(kit),
        surroundings(kit, around),
        board(kit, scene, None)
    ]
    .into()
}

/// The same, with the board hidden. What stands around it keeps its place.
pub fn empty_stage<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    around: Surroundings<'a, M>,
) -> Element<'a, M> {
    stack![backdrop(kit), surroundings(kit, around)].into()
}

fn surroundings<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    around: Surroundings<'a, M>,
) -> Element<'a, M> {
    let near = container(around.near).width(Fill).align_x(kit.near_side());
    let middle = container(around.middle);
    let far = container(around.far).width(Fill).align_x(kit.far_side());
    let above = kit
        .row([near.into(), middle.into(), far.into()])
        .align_y(Top)
        .height(Fill);
    let below = container(around.below)
        .center_x(Fill)
        .center_y(kit.px(84.0));
    let margins = kit.corner_margins(around.inset).bottom(kit.px(4.0));
    kit.column(0.0, [above.into(), below.into()])
        .padding(margins)
        .into()
}

/// A small, still board. Its size is in units.
pub fn picture<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    rules: Rules,
    state: State,
    width: f32,
    height: f32,
) -> Element<'a, M> {
    let size = Size::new(kit.px(width), kit.px(height));
    board(kit, Scene::of(rules, state), Some(size))
}

/// The pictures of the goal and of any subgoal, each with its label.
pub fn goals<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    rules: Rules,
    goals: Vec<(Phrase, State)>,
) -> Element<'a, M> {
    let size = size_of_goals(rules, goals.len());
    let picture = |(label, state)| framed(kit, label, rules, Some(state), size);
    kit.row(goals.into_iter().map(picture)).align_y(Top).into()
}

/// It is as wide as so many of those, so that nothing beside it moves when they come and go.
pub fn in_place_of_goals<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    rules: Rules,
    count: usize,
    content: Element<'a, M>,
) -> Element<'a, M> {
    let size = size_of_goals(rules, count);
    let frame = || {
        kit.card(space().width(kit.px(size.width)))
            .style(container::transparent)
    };
    let unseen = kit.row((0..count).map(|_| frame().into()));
    stack![
        unseen.height(kit.px(size.height)),
        container(content).center(Fill)
    ]
    .into()
}

/// Of each, in units.
fn size_of_goals(rules: Rules, count: usize) -> Size {
    let further_pegs = f32::from(rules.peg_count().get() - 3);
    let width = if count > 1 {
        205.0
    } else {
        290.0 + 50.0 * further_pegs
    };
    Size::new(width, 92.0)
}

/// A labelled picture in a frame, which without a state is empty and as large. Its size is in units.
pub fn framed<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    label: Phrase,
    rules: Rules,
    state: Option<State>,
    Size { width, height }: Size,
) -> Element<'a, M> {
    let label = kit.quiet_line(cramped(kit, 14.0), kit.say(label));
    let picture = match state {
        Some(state) => picture(kit, rules, state, width, height),
        None => space().height(kit.px(height)).into(),
    };
    let content = kit.column(0.0, [label, picture]).width(kit.px(width));
    kit.card(content.align_x(Center)).into()
}

/// Labels with their values, one to a line.
pub fn counters<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    counters: Vec<(Phrase, String)>,
) -> Element<'a, M> {
    // A fourth line has to fit in the room of three.
    let value_size = if counters.len() > 3 { 19.0 } else { 25.0 };
    let line = |(label, value)| {
        let label = kit.quiet_line(cramped(kit, 17.0), kit.say(label));
        let value = kit.text(cramped(kit, value_size), value);
        kit.row([label, value.into()]).into()
    };
    let lines = counters.into_iter().map(line);
    kit.column(0.0, lines).align_x(kit.near_side()).into()
}

/// Text above the pegs grows less than other text does, because three lines have to fit there.
fn cramped<M>(kit: &Kit<M>, size: f32) -> f32 {
    size / kit.look.appearance.text_size.sqrt()
}

fn board<'a, M>(kit: &Kit<'a, M>, scene: Scene, picture: Option<Size>) -> Element<'a, M> {
    Element::new(Board {
        scene,
        look: kit.look,
        viewport: kit.viewport,
        picture,
    })
}
