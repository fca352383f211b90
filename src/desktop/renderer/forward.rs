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
        self.0.start_layer(bounds);
    }

    fn end_layer(&mut self) {
        self.0.end_layer();
    }

    fn start_transformation(&mut self, transformation: Transformation) {
        self.0.start_transformation(transformation);
    }

    fn end_transformation(&mut self) {
        self.0.end_transformation();
    }

    fn fill_quad(&mut self, quad: Quad, background: impl Into<Background>) {
        self.0.fill_quad(quad, background);
    }

    fn reset(&mut self, bounds: Rectangle) {
        self.0.reset(bounds);
    }

    fn allocate_image(
        &mut self,
        handle: &image::Handle,
        then: impl FnOnce(Result<image::Allocation, image::Error>) + Send + 'static,
    ) {
        self.0.allocate_image(handle, then);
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
        self.0.default_font()
    }

    fn default_size(&self) -> Pixels {
        self.0.default_size()
    }

    fn fill_paragraph(&mut self, text: &Self::Paragraph, at: Point, ink: Color, clip: Rectangle) {
        self.0.fill_paragraph(text, at, ink, clip);
    }

    fn fill_editor(&mut self, editor: &Self::Editor, at: Point, ink: Color, clip: Rectangle) {
        self.0.fill_editor(editor, at, ink, clip);
    }

    fn fill_text(&mut self, text: Text, at: Point, ink: Color, clip: Rectangle) {
        self.0.fill_text(text, at, ink, clip);
    }
}

impl image::Renderer for Renderer {
    type Handle = image::Handle;

    fn load_image(&self, handle: &image::Handle) -> Result<image::Allocation, image::Error> {
        self.0.load_image(handle)
    }

    fn measure_image(&self, handle: &image::Handle) -> Option<Size<u32>> {
        self.0.measure_image(handle)
    }

    fn draw_image(&mut self, image: image::Image, bounds: Rectangle, clip: Rectangle) {
        self.0.draw_image(image, bounds, clip);
    }
}

impl Headless for Renderer {
    async fn new(font: Font, text_size: Pixels, _: Option<&str>) -> Option<Renderer> {
        Some(Renderer(Inner::new(font, text_size)))
    }

    fn name(&self) -> String {
        self.0.name()
    }

    fn screenshot(&mut self, size: Size<u32>, scale: f32, background: Color) -> Vec<u8> {
        self.0.screenshot(size, scale, background)
    }
}
