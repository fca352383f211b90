//! PNG and JPEG pictures.

use std::io::Cursor;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::colour::Coloured;
use super::jpeg;
use super::stored::{StoredImage, check_size};
use crate::files::media::{Defect, Error};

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
    let StoredImage {
        image,
        orientation,
        icc,
    } = match format {
        ImageFormat::Jpeg => jpeg::decode(bytes)?,
        _ => decode_png(bytes)?,
    };
    Ok(Decoded {
        in_srgb: Coloured { bytes, format, icc }.in_srgb(&image),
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
