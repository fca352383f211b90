//! Small pictures of boards, and the counters that stand beside them above the board.

use iced::widget::{container, space, stack};
use iced::{Center, Fill, Top};

use crate::desktop::widgets::{Element, Kit, still_drawing};
use crate::engine::language::Phrase;
use crate::engine::plan::Appearance;
use crate::engine::session::event::Region;
use crate::engine::tower::{Rules, State};
use crate::player::Styling;
use crate::player::board::{BoardLayout, Drawing, Scene, Shape};
use crate::player::geometry::{Rectangle, Size};
use crate::player::view::{Counter, Goals, TextAboveBoard, region_of_picture};

/// Draws a small board on which nothing moves. Its width and height are in units.
pub fn picture<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    rules: Rules,
    state: State,
    width: f32,
    height: f32,
) -> Element<'a, M> {
    picture_as_in(kit, None, (rules, state), Size::new(width, height))
}

/// Like `picture`, but with the colours and letters that a trial gives its pieces.
pub fn picture_as_in<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    appearance: Option<&Appearance>,
    (rules, state): (Rules, State),
    size: Size,
) -> Element<'a, M> {
    let styling = appearance.map(|own| {
        let mut styling = kit.look.styling.clone();
        styling.appearance.disk_colours = own.disk_colours.clone();
        styling.appearance.ball_colours = own.ball_colours.clone();
        styling.appearance.ball_letters = own.ball_letters.clone();
        styling
    });
    let scene = Scene::of(rules, state);
    laid_out(kit, styling, scene, size, BoardLayout::picture)
}

/// Without a styling of its own, the board has that of the screen.
fn laid_out<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    own_styling: Option<Styling>,
    scene: Scene,
    size: Size,
    lay_out: fn(Rectangle, Shape) -> BoardLayout,
) -> Element<'a, M> {
    let brush = kit.brush();
    still_drawing(
        kit.px(size.width),
        kit.px(size.height),
        move |renderer, bounds| {
            let styling = own_styling.as_ref().unwrap_or(&brush.look.styling);
            let layout = lay_out(bounds.into(), scene.shape(styling));
            let drawing = Drawing::at_rest(&scene, layout, styling);
            brush.draw(renderer, drawing.primitives, bounds);
        },
    )
}

/// Draws the pictures of the goal and of any subgoal, each with its label.
pub fn goals<'a, M: Clone + 'static>(kit: &Kit<'a, M>, goals: &Goals<M>) -> Element<'a, M> {
    let size = goals.size(&kit.look.styling);
    let picture = |&(label, state)| framed(kit, label, goals.rules, Some(state), size);
    kit.row(goals.pictures.iter().map(picture))
        .align_y(Top)
        .into()
}

/// Draws `content` in a space as wide as `count` pictures of goals, so that nothing beside it moves
/// when the pictures come and go.
pub fn in_place_of_goals<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    size: Size,
    count: usize,
    content: Element<'a, M>,
) -> Element<'a, M> {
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

/// Draws a labelled picture in a frame, whose size is in units. Without a state the frame is empty.
pub fn framed<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    label: Phrase,
    rules: Rules,
    state: Option<State>,
    Size { width, height }: Size,
) -> Element<'a, M> {
    let sizes = TextAboveBoard::new(0, &kit.look.styling);
    let region = state.map(|_| region_of_picture(label));
    let label = kit.quiet_line(sizes.goal_label, kit.say(label));
    let picture = match state {
        Some(state) => laid_out(
            kit,
            None,
            Scene::of(rules, state),
            Size::new(width, height),
            BoardLayout::goal,
        ),
        None => space().height(kit.px(height)).into(),
    };
    let content = kit.column(0.0, [label, picture]).width(kit.px(width));
    let card = kit.card(content.align_x(Center));
    match region {
        Some(region) => card.id(region.name()).into(),
        None => card.into(),
    }
}

/// Draws each counter's label and value on a line of their own.
pub fn counters<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    counters: Vec<Counter>,
) -> Element<'a, M> {
    let sizes = TextAboveBoard::new(counters.len(), &kit.look.styling);
    let line = |(label, value)| {
        let label = kit.quiet_line(sizes.counter_label, kit.say(label));
        let value = kit.text(sizes.counter_value, value);
        kit.row([label, value.into()]).into()
    };
    let lines = counters.into_iter().map(line);
    let lines = kit.column(0.0, lines).align_x(kit.near_side());
    container(lines).id(Region::COUNTERS.name()).into()
}
