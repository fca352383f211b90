//! Moves the keyboard's focus among the widgets of the start screen and the editor. The focus moves
//! as the key arrives, so that whatever is typed straight after Tab goes to the right box.

use iced::advanced::widget::operation::scrollable::AbsoluteOffset;
use iced::advanced::widget::operation::{Focusable, Scrollable, TextInput};
use iced::advanced::widget::{Id, Operation};
use iced::{Rectangle, Vector};

use crate::desktop::widgets::desk::{DIALOG, FIRST};

/// How many pixels are kept in view around the focused widget, for a field's help and its faults.
const MARGIN: f32 = 60.0;

/// Where the focus should go.
#[derive(Clone, Copy)]
pub enum Target {
    /// The widget that a new page starts on. If the page names none, no widget has the focus.
    First,
    /// The widget that lies so many places after the focused one. The last is followed by the
    /// first.
    By(isize),
}

/// An operation that lists every widget that can have the focus.
#[derive(Default)]
pub struct Survey {
    widgets: Vec<Candidate>,
    /// The index of the first widget that can be reached. Earlier widgets lie under a dialog.
    first_reachable: usize,
    areas_seen: usize,
    /// The scrolled area whose content the operation will visit next.
    announced: Option<Area>,
    /// The scrolled area whose content the operation is visiting.
    within: Option<Area>,
}

struct Candidate {
    bounds: Rectangle,
    is_first: bool,
    is_focused: bool,
    within: Option<Area>,
}

#[derive(Clone, Copy)]
struct Area {
    number: usize,
    view: Rectangle,
    offset: f32,
}

/// An operation that gives one widget the focus, and scrolls it into view.
#[derive(Default)]
pub struct Move {
    widget: Option<usize>,
    bounds: Option<Rectangle>,
    /// The number of the area that has to be scrolled, and its new offset.
    scroll: Option<(usize, f32)>,
    widgets_seen: usize,
    areas_seen: usize,
}

/// An operation that selects the text of the box with these bounds.
pub struct SelectAll(Option<Rectangle>);

impl Survey {
    pub fn move_to(&self, target: Target) -> Move {
        let reachable = &self.widgets[self.first_reachable..];
        let focused = reachable.iter().position(|widget| widget.is_focused);
        let count = reachable.len() as isize;
        let chosen = match (target, focused) {
            (Target::First, _) => reachable.iter().position(|widget| widget.is_first),
            (Target::By(_), _) if count == 0 => None,
            (Target::By(step), Some(place)) => {
                Some((place as isize + step).rem_euclid(count) as usize)
            }
            (Target::By(step), None) => Some(step.min(0).rem_euclid(count) as usize),
        };
        let is_moved = matches!(target, Target::By(_));
        Move {
            widget: chosen.map(|place| self.first_reachable + place),
            bounds: chosen.map(|place| reachable[place].bounds),
            scroll: chosen
                .filter(|_| is_moved)
                .and_then(|place| reachable[place].scroll()),
            ..Move::default()
        }
    }
}

impl Move {
    /// The operation that selects the text of the newly focused box, so that typing replaces it.
    pub fn selection(&self) -> SelectAll {
        SelectAll(self.bounds)
    }
}

impl Candidate {
    fn scroll(&self) -> Option<(usize, f32)> {
        let area = self.within?;
        let top = self.bounds.y - area.view.y;
        let least = top + self.bounds.height + MARGIN - area.view.height;
        Some((
            area.number,
            area.offset.max(least).min(top - MARGIN).max(0.0),
        ))
    }
}

impl Operation for Survey {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        let outer = self.within;
        self.within = self.announced.take().or(outer);
        operate(self);
        self.within = outer;
    }

    fn container(&mut self, id: Option<&Id>, _: Rectangle) {
        if id == Some(&Id::new(DIALOG)) {
            self.first_reachable = self.widgets.len();
        }
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        view: Rectangle,
        _: Rectangle,
        offset: Vector,
        _: &mut dyn Scrollable,
    ) {
        self.announced = Some(Area {
            number: self.areas_seen,
            view,
            offset: offset.y,
        });
        self.areas_seen += 1;
    }

    fn focusable(&mut self, id: Option<&Id>, bounds: Rectangle, state: &mut dyn Focusable) {
        self.widgets.push(Candidate {
            bounds,
            is_first: id == Some(&Id::new(FIRST)),
            is_focused: state.is_focused(),
            within: self.within,
        });
    }
}

impl Operation for Move {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn scrollable(
        &mut self,
        _: Option<&Id>,
        _: Rectangle,
        _: Rectangle,
        _: Vector,
        state: &mut dyn Scrollable,
    ) {
        if let Some((number, offset)) = self.scroll
            && number == self.areas_seen
        {
            state.scroll_to(AbsoluteOffset {
                x: None,
                y: Some(offset),
            });
        }
        self.areas_seen += 1;
    }

    fn focusable(&mut self, _: Option<&Id>, _: Rectangle, state: &mut dyn Focusable) {
        if self.widget == Some(self.widgets_seen) {
            state.focus();
        } else {
            state.unfocus();
        }
        self.widgets_seen += 1;
    }
}

impl Operation for SelectAll {
    fn traverse(&mut self, operate: &mut dyn FnMut(&mut dyn Operation)) {
        operate(self);
    }

    fn text_input(&mut self, _: Option<&Id>, bounds: Rectangle, state: &mut dyn TextInput) {
        if self.0 == Some(bounds) {
            state.select_all();
        }
    }
}
