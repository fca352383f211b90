//! Paints each frame, and hands it to the display server.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use iced::advanced::graphics::compositor::{self, Display, Information, SurfaceError, Window};
use iced::advanced::graphics::{Error, Settings, Shell, Viewport};
use iced::advanced::renderer::Headless;
use iced::{Color, Rectangle};
use raw_window_handle::RawDisplayHandle;
use softbuffer::SoftBufferError;

use super::changed_regions::{History, in_pixels};
use super::own_pixels::OwnPixels;
use super::{NEXT_OBSERVER, Observer, Presented, Renderer};
use crate::desktop::device::system::Handles;

/// The region that is sent when nothing has changed, because a compositor may leave an empty frame
/// unanswered.
const ONE_PIXEL: softbuffer::Rect = softbuffer::Rect {
    x: 0,
    y: 0,
    width: NonZeroU32::MIN,
    height: NonZeroU32::MIN,
};

/// The connection through which frames are shown.
pub struct Compositor {
    context: softbuffer::Context<Arc<dyn Display>>,
    settings: Settings,
    observer: Option<Rc<dyn Observer>>,
    /// On X11, presenting a frame only queues it. The frame is known to be handed over once its
    /// buffer has been asked for again.
    is_on_x11: bool,
}

/// A window's pixels.
pub struct Surface {
    /// The window's pixel buffers. They are `None` if the display server has gone, and the event
    /// loop then ends by itself.
    buffers: Option<softbuffer::Surface<Arc<dyn Display>, Arc<dyn Window>>>,
    /// The mask that clips drawing. It is `None` while the window has no size.
    clip_mask: Option<tiny_skia::Mask>,
    history: History,
    own_pixels: OwnPixels,
}

impl compositor::Compositor for Compositor {
    type Renderer = Renderer;
    type Surface = Surface;

    async fn with_backend(
        settings: Settings,
        display: impl Display + Clone,
        window: impl Window + Clone,
        _: Shell,
        _: Option<&str>,
    ) -> Result<Compositor, Error> {
        let kind = display.display_handle().map(|handle| handle.as_raw());
        let backend_error = |cause: SoftBufferError| Error::BackendError(cause.to_string());
        let context = softbuffer::Context::new(Arc::new(display.clone()) as Arc<dyn Display>)
            .map_err(backend_error)?;
        // This is the only place where iced lets the program refuse a display that it cannot draw
        // on, such as one with 16-bit colour.
        softbuffer::Surface::new(&context, window.clone()).map_err(backend_error)?;
        let observer = NEXT_OBSERVER.take();
        if let Some(observer) = &observer {
            observer.window_opened(Handles {
                display: Arc::new(display),
                window: Arc::new(window),
            });
        }
        Ok(Compositor {
            context,
            settings,
            observer,
            is_on_x11: matches!(
                kind,
                Ok(RawDisplayHandle::Xlib(_) | RawDisplayHandle::Xcb(_))
            ),
        })
    }

    fn create_renderer(&self) -> Renderer {
        let settings = &self.settings;
        Renderer::around(iced_tiny_skia::Renderer::new(
            settings.default_font,
            settings.default_text_size,
        ))
    }

    fn create_surface<W: Window + Clone>(&mut self, window: W, width: u32, height: u32) -> Surface {
        let window: Arc<dyn Window> = Arc::new(window);
        let mut surface = Surface {
            buffers: softbuffer::Surface::new(&self.context, window).ok(),
            clip_mask: None,
            history: History::default(),
            own_pixels: OwnPixels::default(),
        };
        self.configure_surface(&mut surface, width, height);
        surface
    }

    fn configure_surface(&mut self, surface: &mut Surface, width: u32, height: u32) {
        surface.history = History::default();
        surface.clip_mask = None;
        surface.own_pixels = OwnPixels::default();
        if let Some(buffers) = &mut surface.buffers
            && let Some(columns) = NonZeroU32::new(width)
            && let Some(rows) = NonZeroU32::new(height)
            && buffers.resize(columns, rows).is_ok()
        {
            surface.clip_mask = tiny_skia::Mask::new(width, height);
        }
    }

    fn information(&self) -> Information {
        Information {
            adapter: "CPU".into(),
            backend: "tiny-skia".into(),
        }
    }

    fn present(
        &mut self,
        renderer: &mut Renderer,
        surface: &mut Surface,
        viewport: &Viewport,
        background: Color,
        before_presenting: impl FnOnce(),
    ) -> Result<(), SurfaceError> {
        let (Some(buffers), Some(clip_mask)) = (&mut surface.buffers, &mut surface.clip_mask)
        else {
            return Err(SurfaceError::Lost);
        };
        let lost = |_: SoftBufferError| SurfaceError::Lost;
        let asked = Instant::now();
        let mut buffer = buffers.buffer_mut().map_err(lost)?;
        let mut waited = asked.elapsed();

        let window = Rectangle::with_size(viewport.logical_size());
        let history = &mut surface.history;
        history.add_frame(renderer.inner.layers(), background, window);
        let size = viewport.physical_size();
        let paint = |pixels: &mut [u32], age| {
            let bytes = bytemuck::cast_slice_mut(pixels);
            let mut pixels = tiny_skia::PixmapMut::from_bytes(bytes, size.width, size.height)?;
            let outdated = history.changed_since(age, window);
            renderer
                .inner
                .draw(&mut pixels, clip_mask, viewport, &outdated, background);
            Some(())
        };
        let age = buffer.age();
        let painted = surface.own_pixels.paint(&mut buffer, age, paint);
        painted.ok_or(SurfaceError::Outdated)?;

        let observer = self.observer.as_ref();
        let to_send = if observer.is_none_or(|observer| observer.must_send_all()) {
            vec![window]
        } else {
            history.changed_since(1, window)
        };
        let mut to_send: Vec<softbuffer::Rect> = to_send
            .into_iter()
            .filter_map(|region| in_pixels(region, viewport))
            .collect();
        if to_send.is_empty() {
            to_send.push(ONE_PIXEL);
        }
        before_presenting();
        if let Some(observer) = observer {
            observer.frame_drawn();
        }
        let from = Instant::now();
        buffer.present_with_damage(&to_send).map_err(lost)?;
        if self.is_on_x11 {
            let queued = Instant::now();
            buffers.buffer_mut().map_err(lost)?;
            waited += queued.elapsed();
        }
        let until = Instant::now();
        if let Some(observer) = observer {
            observer.frame_presented(Presented {
                from,
                until,
                waited,
            });
        }
        Ok(())
    }

    fn screenshot(
        &mut self,
        renderer: &mut Renderer,
        viewport: &Viewport,
        background: Color,
    ) -> Vec<u8> {
        let size = viewport.physical_size();
        renderer.screenshot(size, viewport.scale_factor(), background)
    }
}
