//! Measures the regions of a frame, by going through its widgets.

use std::any::Any;

use iced::Vector;
use iced::advanced::widget::operation::Scrollable;
use iced::advanced::widget::{Id, Operation};

use crate::engine::session::event::Region;
use crate::player::geometry::Rectangle;

/// The operation that finds the containers which are named after regions, and the board's regions.
#[derive(Default)]
pub struct RegionSurvey {
    pub parts: Vec<(Region, Rectangle)>,
    /// How far the widgets that are being gone through have been scrolled.
    scrolled: Vector,
    /// How much further the children of the latest widget have been scrolled.
    children_scrolled: Vector,
}

impl Operation for RegionSurvey {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        let outer = self.scrolled;
        self.scrolled += std::mem::take(&mut self.children_scrolled);
        operate(self);
        self.scrolled = outer;
    }

    fn container(&mut self, id: Option<&Id>, bounds: iced::Rectangle) {
        let named = |id| Region::all().find(|region| &Id::new(region.name()) == id);
        if let Some(region) = id.and_then(named) {
            self.parts.push((region, (bounds - self.scrolled).into()));
        }
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        _: iced::Rectangle,
        _: iced::Rectangle,
        offset: Vector,
        _: &mut dyn Scrollable,
    ) {
        self.children_scrolled = offset;
    }

    fn custom(&mut self, _: Option<&Id>, _: iced::Rectangle, state: &mut dyn Any) {
        if let Some(of_board) = state.downcast_mut::<Vec<(Region, Rectangle)>>() {
            self.parts.append(of_board);
        }
    }
}
