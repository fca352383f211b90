//! PNG and JPEG pictures.

use std::io::Cursor;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::colour::Coloured;
use crate::files::media::{Defect, Error, MAX_PIXELS};

/// No more than this is kept, so that a study of many photographs fits in memory.
const KEPT_WIDTH: u32 = 1600;
const KEPT_HEIGHT: u32 = 640;
const FILTER: FilterType = FilterType::CatmullRom;

/// A decoded PNG or JPEG picture.
pub struct Raster {
    /// Of the file, when it is upright.
    size: (u32, u32),
    /// Upright and reduced. It is premultiplied, so that what is transparent tints nothing.
    kept: DynamicImage,
    pub defect: Option<Defect>,
}

/// A file's pixels as they are stored.
pub struct Decoded {
    pub image: DynamicImage,
    pub orientation: Orientation,
    /// The pixels converted to sRGB, if the file names a colour space.
    pub in_srgb: Result<Option<DynamicImage>, Defect>,
}

impl Raster {
    pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Raster, Error> {
        let Decoded {
            image,
            orientation,
            in_srgb,
        } = read(bytes, format)?;
        let defect = in_srgb.as_ref().err().cloned();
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
        // Turning comes last, when there are fewer pixels to move.
        let (max_width, max_height) = turned(KEPT_WIDTH, KEPT_HEIGHT);
        if image.width() > max_width || image.height() > max_height {
            image = image.resize(max_width, max_height, FILTER);
        }
        image.apply_orientation(orientation);
        let kept = image.into_rgba8().into();
        Ok(Raster { size, kept, defect })
    }

    pub fn size(&self) -> (f32, f32) {
        let (width, height) = self.size;
        (width as f32, height as f32)
    }

    pub fn premultiplied(&self, width: u32, height: u32) -> Vec<u8> {
        self.kept.resize_exact(width, height, FILTER).into_bytes()
    }
}

pub fn read(bytes: &[u8], format: ImageFormat) -> Result<Decoded, Error> {
    let has_its_end = match format {
        ImageFormat::Jpeg => jpeg_has_its_end(bytes),
        _ => contains(bytes, b"IEND"),
    };
    if !has_its_end {
        return Err(Error::CutOff);
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::TooManyPixels { width, height });
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let icc = decoder.icc_profile().map_err(damaged)?;
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    Ok(Decoded {
        in_srgb: Coloured { bytes, format, icc }.in_srgb(&image),
        image,
        orientation,
    })
}

fn damaged(cause: ImageError) -> Error {
    // The JPEG decoder ends some of its messages with a line break.
    Error::damaged(cause.to_string().trim())
}

/// The decoder would fill in what is missing with grey. The segments before the first scan are
/// stepped over, because a thumbnail in one has an end of its own.
fn jpeg_has_its_end(mut rest: &[u8]) -> bool {
    const START_OF_IMAGE: u8 = 0xD8;
    const END_OF_IMAGE: u8 = 0xD9;
    const START_OF_SCAN: u8 = 0xDA;
    loop {
        let step = match *rest {
            [] => return false,
            [0xFF, START_OF_SCAN, ..] => return contains(rest, &[0xFF, END_OF_IMAGE]),
            [0xFF, START_OF_IMAGE | 0x00 | 0xFF, ..] => 1,
            [0xFF, _, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => 1,
        };
        rest = rest.get(step..).unwrap_or_default();
    }
}

/// An end mark need not come last, because cameras and editors add data after it.
fn contains(bytes: &[u8], mark: &[u8]) -> bool {
    bytes.windows(mark.len()).rev().any(|found| found == mark)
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
