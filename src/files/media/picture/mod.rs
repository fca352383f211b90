//! Pictures, which are decoded once and can then be drawn at any size.

mod colour;
mod fonts;
mod jpeg;
mod raster;
mod stored;
mod svg;
#[cfg(test)]
mod tests;
mod unsupported;

use std::fmt;
use std::sync::Arc;

use image::ImageFormat;

use super::{Error, MAX_PICTURE_BYTES, PictureFault, catching_panics, check_length};
pub use fonts::is_whole_font;
use raster::Raster;
use svg::Svg;

/// A PNG, JPEG or SVG picture. Cloning a picture is cheap.
#[derive(Clone)]
pub struct Picture(Kind);

#[derive(Clone)]
enum Kind {
    Raster(Arc<Raster>),
    Svg(Arc<Svg>),
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Result<Picture, Error> {
        check_length(bytes, MAX_PICTURE_BYTES)?;
        let kind = catching_panics(|| match raster_format(bytes) {
            Some(format) => Ok(Kind::Raster(Raster::decode(bytes, format)?.into())),
            None => Ok(Kind::Svg(Svg::decode(bytes)?.into())),
        })?;
        Ok(Picture(kind))
    }

    pub fn fault(&self) -> Option<&PictureFault> {
        match &self.0 {
            Kind::Raster(raster) => raster.fault.as_ref(),
            Kind::Svg(svg) => svg.fault.as_ref(),
        }
    }

    /// The picture's own width and height in pixels, after it has been turned upright.
    pub fn size(&self) -> (f32, f32) {
        match &self.0 {
            Kind::Raster(raster) => raster.size(),
            Kind::Svg(svg) => svg.size(),
        }
    }

    /// Draws the picture stretched to exactly this size, as sRGB pixels in RGBA order with alpha
    /// not premultiplied. A width or height of 0 counts as 1.
    pub fn pixels(&self, width: u32, height: u32) -> Vec<u8> {
        let width = width.max(1);
        let height = height.max(1);
        let mut pixels = match &self.0 {
            Kind::Raster(raster) => raster.premultiplied(width, height),
            Kind::Svg(svg) => svg.premultiplied(width, height),
        };
        demultiply(&mut pixels);
        pixels
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Picture").field(&self.size()).finish()
    }
}

fn raster_format(bytes: &[u8]) -> Option<ImageFormat> {
    match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => Some(format),
        _ => None,
    }
}

fn demultiply(pixels: &mut [u8]) {
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        if *alpha == 0 || *alpha == u8::MAX {
            continue;
        }
        let opacity = f32::from(*alpha) / 255.0;
        for colour in [red, green, blue] {
            // Resizing can leave a colour above its alpha, so the cast must saturate at 255.
            *colour = (f32::from(*colour) / opacity).round() as u8;
        }
    }
}
