//! Passes all drawing on to iced's renderer.

use iced::advanced::graphics::compositor;
use iced::advanced::renderer::{self, Headless, Quad};
use iced::advanced::{Text, image, text};
use iced::{Background, Color, Font, Pixels, Point, Rectangle, Size, Transformation};
use iced_tiny_skia::Renderer as Inner;

use super::Renderer;

impl compositor::Default for Renderer {
    type Compositor = super::compositor::Compositor;
}

impl renderer::Renderer for Renderer {
    fn start_layer(&mut self, bounds: Rectangle) {
        self.inner.start_layer(bounds);
    }

    fn end_layer(&mut self) {
        self.inner.end_layer();
    }

    fn start_transformation(&mut self, transformation: Transformation) {
        self.scales.push(transformation.scale_factor());
        self.inner.start_transformation(transformation);
    }

    fn end_transformation(&mut self) {
        self.scales.pop();
        self.inner.end_transformation();
    }

    /// iced scales only a quad's bounds, so a small picture of a square tick box would show a ring.
    fn fill_quad(&mut self, mut quad: Quad, background: impl Into<Background>) {
        let scale: f32 = self.scales.iter().product();
        quad.border.width *= scale;
        quad.border.radius = quad.border.radius * scale;
        self.inner.fill_quad(quad, background);
    }

    fn reset(&mut self, bounds: Rectangle) {
        self.inner.reset(bounds);
    }

    fn allocate_image(
        &mut self,
        handle: &image::Handle,
        then: impl FnOnce(Result<image::Allocation, image::Error>) + Send + 'static,
    ) {
        self.inner.allocate_image(handle, then);
    }
}

impl text::Renderer for Renderer {
    type Font = Font;
    type Paragraph = <Inner as text::Renderer>::Paragraph;
    type Editor = <Inner as text::Renderer>::Editor;

    const ICON_FONT: Font = Inner::ICON_FONT;
    const CHECKMARK_ICON: char = Inner::CHECKMARK_ICON;
    const ARROW_DOWN_ICON: char = Inner::ARROW_DOWN_ICON;
    const ICED_LOGO: char = Inner::ICED_LOGO;
    const SCROLL_UP_ICON: char = Inner::SCROLL_UP_ICON;
    const SCROLL_DOWN_ICON: char = Inner::SCROLL_DOWN_ICON;
    const SCROLL_LEFT_ICON: char = Inner::SCROLL_LEFT_ICON;
    const SCROLL_RIGHT_ICON: char = Inner::SCROLL_RIGHT_ICON;

    fn default_font(&self) -> Font {
        self.inner.default_font()
    }

    fn default_size(&self) -> Pixels {
        self.inner.default_size()
    }

    fn fill_paragraph(&mut self, text: &Self::Paragraph, at: Point, ink: Color, clip: Rectangle) {
        self.inner.fill_paragraph(text, at, ink, clip);
    }

    fn fill_editor(&mut self, editor: &Self::Editor, at: Point, ink: Color, clip: Rectangle) {
        self.inner.fill_editor(editor, at, ink, clip);
    }

    fn fill_text(&mut self, text: Text, at: Point, ink: Color, clip: Rectangle) {
        self.inner.fill_text(text, at, ink, clip);
    }
}

impl image::Renderer for Renderer {
    type Handle = image::Handle;

    fn load_image(&self, handle: &image::Handle) -> Result<image::Allocation, image::Error> {
        self.inner.load_image(handle)
    }

    fn measure_image(&self, handle: &image::Handle) -> Option<Size<u32>> {
        self.inner.measure_image(handle)
    }

    fn draw_image(&mut self, image: image::Image, bounds: Rectangle, clip: Rectangle) {
        self.inner.draw_image(image, bounds, clip);
    }
}

impl Headless for Renderer {
    async fn new(font: Font, text_size: Pixels, _: Option<&str>) -> Option<Renderer> {
        Some(Renderer::around(Inner::new(font, text_size)))
    }

    fn name(&self) -> String {
        self.inner.name()
    }

    fn screenshot(&mut self, size: Size<u32>, scale: f32, background: Color) -> Vec<u8> {
        self.inner.screenshot(size, scale, background)
    }
}
