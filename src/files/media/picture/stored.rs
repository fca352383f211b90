//! What the PNG and JPEG decoders return, and the limit on the size of a picture.

use image::DynamicImage;
use image::metadata::Orientation;

use crate::files::media::{Error, MAX_PIXELS};

/// The pixels of a PNG or JPEG file, before they are turned upright and converted to sRGB.
pub struct StoredImage {
    pub image: DynamicImage,
    pub orientation: Orientation,
    /// The file's ICC colour profile.
    pub icc: Option<Vec<u8>>,
}

/// Refuses a picture with too many pixels. Decoders call this before they decode any pixel.
pub fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::TooManyPixels { width, height });
    }
    Ok(())
}
