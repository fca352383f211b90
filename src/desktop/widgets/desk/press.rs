//! A button that can take the keyboard focus, which iced's own button cannot.

use iced::advanced::widget::operation::Focusable;
use iced::advanced::widget::{Id, Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::keyboard::key::Named;
use iced::widget::container;
use iced::widget::text::Wrapping;
use iced::{Border, Color, Event, Length, Rectangle, Size, Theme, keyboard, mouse, padding, touch};

use super::{COLOURS, FIRST, HAIRLINE, outline, text};
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Action, Element};

/// A button or a list row that can be pressed with the pointer, Space or Enter.
#[must_use]
pub struct Press<'a, M> {
    content: Element<'a, M>,
    /// What a press does. It is `None` while the button is disabled.
    action: Option<Action<M>>,
    style: PressStyle,
    id: Option<Id>,
    takes_focus: bool,
}

/// How a button looks.
#[derive(Clone, Copy, PartialEq)]
pub enum PressStyle {
    Plain,
    /// The main action of a page.
    Main,
    Danger,
    /// A minor action, which is only coloured text.
    Link,
    /// A picture or a few lines that lead somewhere, or that can be chosen.
    Card {
        is_chosen: bool,
    },
    Tab {
        is_chosen: bool,
    },
    /// A row of a list.
    Row {
        is_chosen: bool,
    },
}

#[derive(Default)]
struct State {
    is_down: bool,
    is_hovered: bool,
    is_focused: bool,
}

impl<'a, M: Clone + 'a> Press<'a, M> {
    pub fn labelled(label: impl ToString, message: M) -> Press<'a, M> {
        Press::doing(label, Action::Screen(message))
    }

    pub(super) fn doing(label: impl ToString, action: Action<M>) -> Press<'a, M> {
        let label = container(text(label).wrapping(Wrapping::None));
        Press {
            content: label.padding(padding::vertical(6).horizontal(12)).into(),
            action: Some(action),
            style: PressStyle::Plain,
            id: None,
            takes_focus: true,
        }
    }

    pub fn link(label: impl ToString, message: M) -> Press<'a, M> {
        let label = text(label).size(13).wrapping(Wrapping::None);
        Press::row(container(label).padding([3, 4]), false, message).style(PressStyle::Link)
    }

    /// Makes a list row that can be pressed. The row is as large as its content, and has no frame.
    pub fn row(content: impl Into<Element<'a, M>>, is_chosen: bool, message: M) -> Press<'a, M> {
        Press {
            content: content.into(),
            style: PressStyle::Row { is_chosen },
            ..Press::labelled("", message)
        }
    }

    pub fn style(self, style: PressStyle) -> Press<'a, M> {
        Press { style, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Press<'a, M> {
        let action = self.action.filter(|_| is_enabled);
        Press { action, ..self }
    }

    /// Gives this button the keyboard focus when its page appears.
    pub fn first(self) -> Press<'a, M> {
        let id = Some(FIRST.into());
        Press { id, ..self }
    }

    /// Leaves this button out of the Tab order, because the keyboard reaches it in another way.
    pub fn without_focus(self) -> Press<'a, M> {
        Press {
            takes_focus: false,
            ..self
        }
    }

    /// Returns the button's background colour, text colour and border.
    fn colours(&self, state: &State) -> (Color, Color, Border) {
        let hover = if state.is_hovered {
            COLOURS.ink.scale_alpha(0.07)
        } else {
            Color::TRANSPARENT
        };
        let unframed = outline(Color::TRANSPARENT, 0.0);
        let frame = outline(
            if state.is_hovered {
                COLOURS.ink
            } else {
                COLOURS.line
            },
            1.0,
        );
        match self.style {
            _ if self.action.is_none() => {
                (Color::TRANSPARENT, COLOURS.line, outline(HAIRLINE, 1.0))
            }
            PressStyle::Main => (COLOURS.accent, COLOURS.card, unframed),
            PressStyle::Danger => (COLOURS.alert, COLOURS.card, unframed),
            PressStyle::Link => (hover, COLOURS.accent, unframed),
            PressStyle::Plain | PressStyle::Card { is_chosen: false } => {
                (COLOURS.card, COLOURS.ink, frame)
            }
            PressStyle::Card { is_chosen: true } => {
                (COLOURS.highlight, COLOURS.ink, outline(COLOURS.accent, 2.0))
            }
            PressStyle::Tab { is_chosen: true } => (
                COLOURS.highlight,
                COLOURS.accent,
                outline(COLOURS.accent, 2.0),
            ),
            PressStyle::Row { is_chosen: true } => {
                (COLOURS.highlight, COLOURS.ink, outline(COLOURS.accent, 1.0))
            }
            PressStyle::Tab { is_chosen: false } | PressStyle::Row { is_chosen: false } => {
                (hover, COLOURS.ink, unframed)
            }
        }
    }
}

impl State {
    /// Returns whether the event presses the button.
    fn follow(&mut self, event: &Event) -> bool {
        match event {
            Event::Mouse(mouse::Event::ButtonPressed(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerPressed { .. }) => {
                self.is_down = self.is_hovered;
                self.is_focused = false;
                false
            }
            Event::Mouse(mouse::Event::ButtonReleased(mouse::Button::Left))
            | Event::Touch(touch::Event::FingerLifted { .. }) => {
                std::mem::take(&mut self.is_down) && self.is_hovered
            }
            Event::Keyboard(keyboard::Event::KeyPressed {
                key: keyboard::Key::Named(Named::Enter | Named::Space),
                repeat: false,
                ..
            }) => self.is_focused,
            _ => false,
        }
    }
}

impl Focusable for State {
    fn is_focused(&self) -> bool {
        self.is_focused
    }

    fn focus(&mut self) {
        self.is_focused = true;
    }

    fn unfocus(&mut self) {
        self.is_focused = false;
    }
}

impl<'a, M: Clone + 'a> Widget<Action<M>, Theme, Renderer> for Press<'a, M> {
    fn size(&self) -> Size<Length> {
        self.content.as_widget().size()
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State::default())
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(&[&self.content]);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        self.content
            .as_widget_mut()
            .layout(&mut tree.children[0], renderer, limits)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let state = tree.state.downcast_mut::<State>();
        if self.takes_focus && self.action.is_some() {
            operation.focusable(self.id.as_ref(), layout.bounds(), state);
        } else {
            state.unfocus();
        }
        self.content
            .as_widget_mut()
            .operate(&mut tree.children[0], layout, renderer, operation);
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
        let state = tree.state.downcast_mut::<State>();
        let before = (state.is_hovered, state.is_focused);
        state.is_hovered = cursor.is_over(layout.bounds());
        if state.follow(event)
            && let Some(action) = &self.action
        {
            shell.publish(action.clone());
        }
        if before != (state.is_hovered, state.is_focused) {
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
        if self.action.is_some() && cursor.is_over(layout.bounds()) {
            mouse::Interaction::Pointer
        } else {
            mouse::Interaction::None
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let state = tree.state.downcast_ref::<State>();
        let (fill, text_color, mut border) = self.colours(state);
        if state.is_focused {
            border = outline(COLOURS.ink, 3.0);
        }
        let quad = renderer::Quad {
            bounds: layout.bounds(),
            border,
            snap: true,
            ..renderer::Quad::default()
        };
        // An invisible rectangle is skipped, because painting it takes as long as painting a
        // visible one.
        if fill != Color::TRANSPARENT || border.width > 0.0 {
            renderer.fill_quad(quad, fill);
        }
        let style = renderer::Style { text_color };
        self.content.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            &style,
            layout,
            cursor,
            viewport,
        );
    }
}

impl<'a, M: Clone + 'a> From<Press<'a, M>> for Element<'a, M> {
    fn from(press: Press<'a, M>) -> Element<'a, M> {
        Element::new(press)
    }
}
