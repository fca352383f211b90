//! Decodes JPEG files with zune-jpeg.
//!
//! The image crate uses the same decoder, but fills the missing part of a cut-off file with grey,
//! and does not give the CMYK values that a printer's colour profile needs.

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, RgbImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::stored::{StoredImage, check_size};
use crate::files::media::Error;

pub fn decode(bytes: &[u8]) -> Result<StoredImage, Error> {
    let mut decoder = decoder(bytes, ColorSpace::RGB);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().ok_or(Error::CutOff)?;
    let (width, height) = (width as u32, height as u32);
    check_size(width, height)?;
    let image: Option<DynamicImage> = if decoder.input_colorspace() == Some(ColorSpace::Luma) {
        GrayImage::from_raw(width, height, samples(bytes, ColorSpace::Luma)?).map(Into::into)
    } else {
        RgbImage::from_raw(width, height, samples(bytes, ColorSpace::RGB)?).map(Into::into)
    };
    let orientation = decoder
        .exif()
        .and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok(StoredImage {
        image: image.ok_or(Error::CutOff)?,
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        icc: decoder.icc_profile(),
    })
}

/// Returns the cyan, magenta, yellow and black of each pixel, or `None` if the file is not CMYK.
pub fn cmyk_values(bytes: &[u8]) -> Option<Vec<u8>> {
    let stored = samples(bytes, ColorSpace::CMYK).ok()?;
    // A JPEG file stores 255 for no ink.
    Some(stored.into_iter().map(|sample| u8::MAX - sample).collect())
}

fn samples(bytes: &[u8], colours: ColorSpace) -> Result<Vec<u8>, Error> {
    decoder(bytes, colours).decode().map_err(damaged)
}

fn decoder(bytes: &[u8], colours: ColorSpace) -> JpegDecoder<ZCursor<&[u8]>> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(colours);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    // Incremental mode reports a cut-off file. Strict mode would also refuse harmless
    // irregularities.
    decoder.set_incremental_mode(true);
    decoder
}

fn damaged(cause: DecodeErrors) -> Error {
    if cause.is_recoverable_eof() {
        return Error::CutOff;
    }
    // zune-jpeg ends some of its messages with a line break.
    Error::damaged(cause.to_string().trim())
}
