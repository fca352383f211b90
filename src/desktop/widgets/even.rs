//! A grid whose cells all have the size of the largest, so that no option stands out.

use iced::advanced::widget::{Id, Operation, Tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Length, Point, Rectangle, Size, Theme, mouse};

use super::{Element, Kit, REVEALED};
use crate::desktop::renderer::Renderer;

struct EvenGrid<'a, M> {
    cells: Vec<iced::Element<'a, M, Theme, Renderer>>,
    columns: usize,
    gap: f32,
    is_right_to_left: bool,
    /// The cell that is scrolled into view.
    revealed: Option<usize>,
}

impl<'a, M: Clone + 'static> Kit<'a, M> {
    /// Draws a grid across the whole width, which is filled in reading order. `gap` is in units.
    pub fn even_grid(
        &self,
        cells: Vec<Element<'a, M>>,
        columns: usize,
        gap: f32,
        revealed: Option<usize>,
    ) -> Element<'a, M> {
        Element::new(EvenGrid {
            cells,
            columns,
            gap: self.px(gap).round(),
            is_right_to_left: self.look.styling.is_right_to_left,
            revealed,
        })
    }
}

impl<M> Widget<M, Theme, Renderer> for EvenGrid<'_, M> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Shrink)
    }

    fn children(&self) -> Vec<Tree> {
        self.cells.iter().map(Tree::new).collect()
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(&self.cells);
    }

    /// The cells are laid out twice: to find the tallest, and then at its height.
    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let EvenGrid { columns, gap, .. } = *self;
        let whole_width = limits.max().width;
        // Each cell is a whole number of pixels wide, so that rounding cannot make one larger.
        let width = ((whole_width + gap) / columns as f32 - gap)
            .floor()
            .max(1.0);
        let margin = (whole_width + gap - (width + gap) * columns as f32) / 2.0;
        let mut lay_out_all = |least: f32, most: f32| -> Vec<layout::Node> {
            let limits = layout::Limits::new(Size::new(width, least), Size::new(width, most));
            let cells = self.cells.iter_mut().zip(&mut tree.children);
            cells
                .map(|(cell, tree)| cell.as_widget_mut().layout(tree, renderer, &limits))
                .collect()
        };
        let natural = lay_out_all(0.0, f32::INFINITY);
        let heights = natural.iter().map(|node| node.size().height);
        let height = heights.fold(0.0, f32::max).ceil();
        let mut nodes = lay_out_all(height, height);

        for (index, node) in nodes.iter_mut().enumerate() {
            let mut column = index % columns;
            if self.is_right_to_left {
                column = columns - 1 - column;
            }
            let x = margin + column as f32 * (width + gap);
            let y = (index / columns) as f32 * (height + gap);
            node.move_to_mut(Point::new(x, y));
        }
        let rows = nodes.len().div_ceil(columns) as f32;
        let size = Size::new(whole_width, rows * (height + gap) - gap);
        layout::Node::with_children(size, nodes)
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        if let Some(cell) = self.revealed.and_then(|index| layout.children().nth(index)) {
            operation.container(Some(&Id::new(REVEALED)), cell.bounds());
        }
        operation.traverse(&mut |operation| {
            let cells = self.cells.iter_mut().zip(&mut tree.children);
            for ((cell, tree), layout) in cells.zip(layout.children()) {
                cell.as_widget_mut()
                    .operate(tree, layout, renderer, operation);
            }
        });
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        cursor: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<M>,
        viewport: &Rectangle,
    ) {
        let cells = self.cells.iter_mut().zip(&mut tree.children);
        for ((cell, tree), layout) in cells.zip(layout.children()) {
            let cell = cell.as_widget_mut();
            cell.update(
                tree, event, layout, cursor, renderer, clipboard, shell, viewport,
            );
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
        if layout.children().any(|cell| cursor.is_over(cell.bounds())) {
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
        style: &renderer::Style,
        layout: Layout,
        cursor: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let cells = self.cells.iter().zip(&tree.children);
        for ((cell, tree), layout) in cells.zip(layout.children()) {
            let cell = cell.as_widget();
            cell.draw(tree, renderer, theme, style, layout, cursor, viewport);
        }
    }
}
