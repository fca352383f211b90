//! Decodes PNG and JPEG pictures, and keeps them at a reduced size.

use std::io::Cursor;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::colour::ColourSource;
use super::jpeg;
use super::stored::{StoredImage, check_size};
use crate::files::media::{Error, PictureFault};

/// A larger picture is reduced to this width and height, so that a study with many photographs fits
/// in memory.
const KEPT_WIDTH: u32 = 1600;
const KEPT_HEIGHT: u32 = 640;
const FILTER: FilterType = FilterType::CatmullRom;

/// A decoded PNG or JPEG picture.
pub struct Raster {
    /// The width and height of the picture in the file, after it has been turned upright.
    size: (u32, u32),
    /// The pixels, turned upright and reduced in size. Alpha is premultiplied, so that transparent
    /// pixels do not tint their neighbours when the picture is resized.
    kept: DynamicImage,
    pub fault: Option<PictureFault>,
}

/// The pixels of a PNG or JPEG file at their full size, not yet turned upright.
pub struct FullImage {
    pub image: DynamicImage,
    pub orientation: Orientation,
    /// The pixels converted to sRGB, or `None` if the file names no colour space.
    pub in_srgb: Result<Option<DynamicImage>, PictureFault>,
}

impl Raster {
    pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Raster, Error> {
        let FullImage {
            image,
            orientation,
            in_srgb,
        } = read(bytes, format)?;
        let fault = in_srgb.as_ref().err().cloned();
        let mut image = in_srgb.unwrap_or_default().unwrap_or(image);
        let is_on_its_side = matches!(
            orientation,
            Orientation::Rotate90
                | Orientation::Rotate270
                | Orientation::Rotate90FlipH
                | Orientation::Rotate270FlipH
        );
        let turned = |width, height| match is_on_its_side {
            true => (height, width),
            false => (width, height),
        };
        let size = turned(image.width(), image.height());
        if image.has_alpha() {
            image = premultiply(image);
        }
        // The picture is turned after it has been reduced, when there are fewer pixels to move.
        let (max_width, max_height) = turned(KEPT_WIDTH, KEPT_HEIGHT);
        if image.width() > max_width || image.height() > max_height {
            image = image.resize(max_width, max_height, FILTER);
        }
        image.apply_orientation(orientation);
        let kept = image.into_rgba8().into();
        Ok(Raster { size, kept, fault })
    }

    pub fn size(&self) -> (f32, f32) {
        let (width, height) = self.size;
        (width as f32, height as f32)
    }

    pub fn premultiplied(&self, width: u32, height: u32) -> Vec<u8> {
        self.kept.resize_exact(width, height, FILTER).into_bytes()
    }
}

pub fn read(bytes: &[u8], format: ImageFormat) -> Result<FullImage, Error> {
    let StoredImage {
        image,
        orientation,
        icc,
    } = match format {
        ImageFormat::Jpeg => jpeg::decode(bytes)?,
        _ => decode_png(bytes)?,
    };
    Ok(FullImage {
        in_srgb: ColourSource { bytes, format, icc }.in_srgb(&image),
        image,
        orientation,
    })
}

fn decode_png(bytes: &[u8]) -> Result<StoredImage, Error> {
    // The decoder stops after the last pixel, so it does not notice that the end marker is missing.
    if !bytes.windows(4).rev().any(|marker| marker == b"IEND") {
        return Err(Error::CutOff);
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let mut decoder = reader.into_decoder().map_err(Error::damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    Ok(StoredImage {
        orientation: decoder.orientation().map_err(Error::damaged)?,
        icc: decoder.icc_profile().map_err(Error::damaged)?,
        image: DynamicImage::from_decoder(decoder).map_err(Error::damaged)?,
    })
}

fn premultiply(image: DynamicImage) -> DynamicImage {
    let mut pixels = image.into_rgba8();
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        if *alpha == u8::MAX {
            continue;
        }
        let opacity = f32::from(*alpha) / 255.0;
        for colour in [red, green, blue] {
            *colour = (f32::from(*colour) * opacity).round() as u8;
        }
    }
    pixels.into()
}
