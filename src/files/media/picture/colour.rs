//! Converts a picture's colours to sRGB, using the colour profile in its file.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage, RgbaImage};
use moxcms::{
    Chromaticity, ColorPrimaries, ColorProfile, DataColorSpace, Layout, TransformOptions, XyY,
    curve_from_gamma,
};

use super::jpeg;
use crate::files::media::PictureFault;

/// Many programs describe sRGB as a gamma of 2.2, so a PNG whose gamma is this close to 2.2 is
/// treated as sRGB.
const GAMMA_TOLERANCE: f32 = 0.05;
const USUAL_GAMMA: f32 = 2.2;

/// A PNG or JPEG file, and the ICC profile that it holds.
pub struct ColourSource<'a> {
    pub bytes: &'a [u8],
    pub format: ImageFormat,
    pub icc: Option<Vec<u8>>,
}

impl ColourSource<'_> {
    /// Converts the file's pixels to sRGB. Returns `None` if the file names no colour space, in
    /// which case its pixels count as sRGB already.
    pub fn in_srgb(&self, image: &DynamicImage) -> Result<Option<DynamicImage>, PictureFault> {
        let profile = match &self.icc {
            Some(icc) => {
                ColorProfile::new_from_slice(icc).map_err(|_| PictureFault::ColourProfile)?
            }
            None if self.format == ImageFormat::Png => match png_profile(self.bytes) {
                Some(profile) => profile,
                None => return Ok(None),
            },
            None => return Ok(None),
        };
        let converted = self.converted(image, &profile);
        converted.map(Some).ok_or(PictureFault::ColourProfile)
    }

    fn converted(&self, image: &DynamicImage, profile: &ColorProfile) -> Option<DynamicImage> {
        let (layout, samples) = match profile.color_space {
            // moxcms takes the four CMYK values in its RGBA layout.
            DataColorSpace::Cmyk => (Layout::Rgba, jpeg::cmyk_values(self.bytes)?),
            DataColorSpace::Gray if image.color().has_color() && !is_grey(image) => return None,
            DataColorSpace::Gray => (Layout::GrayAlpha, image.to_luma_alpha8().into_raw()),
            _ => (Layout::Rgba, image.to_rgba8().into_raw()),
        };
        let target = if image.has_alpha() {
            Layout::Rgba
        } else {
            Layout::Rgb
        };
        let srgb = ColorProfile::new_srgb();
        let options = TransformOptions::default();
        let transform = profile.create_transform_8bit(layout, &srgb, target, options);
        let mut pixels = vec![0; samples.len() / layout.channels() * target.channels()];
        transform.ok()?.transform(&samples, &mut pixels).ok()?;
        Some(match target {
            Layout::Rgba => RgbaImage::from_raw(image.width(), image.height(), pixels)?.into(),
            _ => RgbImage::from_raw(image.width(), image.height(), pixels)?.into(),
        })
    }
}

/// Whether every pixel is grey. A PNG with a palette is decoded as a colour image even if the
/// palette holds only greys.
fn is_grey(image: &DynamicImage) -> bool {
    let pixels = image.to_rgb8();
    let mut colours = pixels.pixels().map(|pixel| pixel.0);
    colours.all(|[red, green, blue]| red == green && green == blue)
}

/// Builds a colour profile from the gamma and the primary colours that a PNG may state in place of
/// an ICC profile.
fn png_profile(png: &[u8]) -> Option<ColorProfile> {
    let reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let info = reader.info();
    let gamma = info.gama_chunk.filter(|_| info.srgb.is_none())?;
    let gamma = 1.0 / gamma.into_value();
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    if (gamma - USUAL_GAMMA).abs() > GAMMA_TOLERANCE {
        profile.red_trc = Some(curve_from_gamma(gamma));
        profile.green_trc = Some(curve_from_gamma(gamma));
        profile.blue_trc = Some(curve_from_gamma(gamma));
    }
    if let Some(given) = info.chrm_chunk {
        let point = |(x, y): (png::ScaledFloat, png::ScaledFloat)| {
            Chromaticity::new(x.into_value(), y.into_value())
        };
        let primaries = ColorPrimaries {
            red: point(given.red),
            green: point(given.green),
            blue: point(given.blue),
        };
        let white = point(given.white);
        let white = XyY::new(white.x.into(), white.y.into(), 1.0);
        profile.update_rgb_colorimetry(white, primaries);
    }
    Some(profile)
}
