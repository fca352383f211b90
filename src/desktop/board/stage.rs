//! The board that fills the window, with its background picture and all that stands around it.

use iced::widget::{container, stack};
use iced::{Fill, Top};

use super::widget::Board;
use crate::desktop::widgets::{Element, Kit, still_drawing};
use crate::player::board::{Scene, behind_stage};

/// What stands around a board that fills the window. The first three stand above it, in reading
/// order.
pub struct Surroundings<'a, M> {
    pub near: Element<'a, M>,
    pub middle: Element<'a, M>,
    pub far: Element<'a, M>,
    pub below: Element<'a, M>,
    /// How many units at each side must stay free.
    pub inset: f32,
}

/// Draws the board that fills the window. Without a scene the board is hidden, and what stands
/// around it keeps its place.
pub fn stage<'a, M: Clone + 'static>(
    kit: &Kit<'a, M>,
    scene: Option<Scene>,
    around: Surroundings<'a, M>,
) -> Element<'a, M> {
    let brush = kit.brush();
    let board = scene.map(|scene| Element::new(Board { scene, brush }));
    stack![background(kit), surroundings(kit, around), board].into()
}

/// The study's own picture behind the pegs, if it has one. It lies behind no text, so that every
/// text keeps its contrast.
fn background<'a, M>(kit: &Kit<'a, M>) -> Option<Element<'a, M>> {
    let Kit { look, viewport, .. } = *kit;
    let name = look.styling.appearance.background.as_ref()?;
    Some(still_drawing(Fill, Fill, move |renderer, window| {
        let bounds = behind_stage(window.size().into()).into();
        look.gallery().cover(renderer, viewport, name, bounds);
    }))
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
