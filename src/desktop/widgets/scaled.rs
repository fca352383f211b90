//! A widget that shows a whole screen at another size, and takes no input.

use iced::advanced::widget::Tree;
use iced::advanced::{Clipboard, Layout, Renderer as _, Shell, Widget, layout, renderer};
use iced::{Color, Event, Length, Rectangle, Size, Theme, Transformation, mouse, window};

use super::Element;
use crate::desktop::renderer::Renderer;

struct Scaled<'a, N> {
    screen: Element<'a, N>,
    /// The size of the window that the screen is laid out for.
    size: Size,
    zoom: f32,
    ink: Color,
    /// The screen's own layout. It begins at the origin, as a window's does.
    node: layout::Node,
}

/// Lays `screen` out for a window of `size`, and draws it `width` pixels wide.
pub fn scaled<'a, M, N: 'a>(
    screen: Element<'a, N>,
    size: Size,
    width: f32,
    ink: Color,
) -> Element<'a, M> {
    let zoom = width / size.width;
    Element::new(Scaled {
        screen,
        size,
        zoom,
        ink,
        node: layout::Node::default(),
    })
}

impl<M, N> Widget<M, Theme, Renderer> for Scaled<'_, N> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Shrink, Length::Shrink)
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.screen)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(&[&self.screen]);
    }

    fn layout(&mut self, tree: &mut Tree, renderer: &Renderer, _: &layout::Limits) -> layout::Node {
        let window = layout::Limits::new(Size::ZERO, self.size);
        self.node = self
            .screen
            .as_widget_mut()
            .layout(&mut tree.children[0], renderer, &window);
        layout::Node::new(self.size * self.zoom)
    }

    /// A button looks disabled until it has been told of a frame, so the screen gets that one event.
    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        _: Layout,
        _: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        _: &mut Shell<M>,
        _: &Rectangle,
    ) {
        if let Event::Window(window::Event::RedrawRequested(_)) = event {
            let layout = Layout::new(&self.node);
            let cursor = mouse::Cursor::Unavailable;
            let mut unheard = Vec::new();
            let shell = &mut Shell::new(&mut unheard);
            let tree = &mut tree.children[0];
            let window = &Rectangle::with_size(self.size);
            let screen = self.screen.as_widget_mut();
            screen.update(
                tree, event, layout, cursor, renderer, clipboard, shell, window,
            );
        }
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        _: &renderer::Style,
        layout: Layout,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let bounds = layout.bounds();
        let Some(visible) = bounds.intersection(viewport) else {
            return;
        };
        let about_the_corner =
            Transformation::translate(bounds.x, bounds.y) * Transformation::scale(self.zoom);
        let in_view = visible * about_the_corner.inverse();
        let style = renderer::Style {
            text_color: self.ink,
        };
        renderer.with_layer(visible, |renderer| {
            renderer.with_transformation(about_the_corner, |renderer| {
                let tree = &tree.children[0];
                let cursor = mouse::Cursor::Unavailable;
                let screen = self.screen.as_widget();
                screen.draw(
                    tree,
                    renderer,
                    theme,
                    &style,
                    Layout::new(&self.node),
                    cursor,
                    &in_view,
                );
            });
        });
    }
}
