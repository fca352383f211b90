//! Paints the player's views with iced's widgets. It decides nothing but their layout.

mod overlay;
mod parts;
#[cfg(test)]
mod tests;
mod text;
mod trial;

use iced::Fill;
use iced::widget::{container, space, stack};

use super::widgets::{Element, Kit};
use crate::player::view::{Content, FIXATION, View};

pub fn view<'a, M: Clone + 'static>(kit: &Kit<'a, M>, view: View<M>) -> Element<'a, M> {
    let content = match view.content {
        Content::Page { body, buttons } => {
            let body = body.into_iter().flat_map(|part| parts::part(kit, part));
            kit.page(body, buttons)
        }
        Content::Board(board) => trial::board(kit, *board, view.overlay.inset()),
        Content::Count(count) => trial::count(kit, *count),
        Content::Fixation => fixation_cross(kit),
        Content::Blank => space().width(Fill).height(Fill).into(),
    };
    overlay::on_top_of(kit, content, view.overlay)
}

fn fixation_cross<'a, M: Clone + 'static>(kit: &Kit<'a, M>) -> Element<'a, M> {
    // Both lengths are even numbers of pixels, so that the bars cross at their very middles.
    let [length, thickness] = FIXATION.map(|units| 2.0 * kit.px(units / 2.0).round());
    let ink = kit.look.palette.ink;
    let bar = |width: f32, height: f32| {
        let bar = container(space().width(width).height(height));
        container(bar.style(move |_| container::background(ink))).center(Fill)
    };
    stack![bar(length, thickness), bar(thickness, length)].into()
}
