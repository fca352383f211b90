//! Parses SVG pictures, and draws them afresh at each size.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use image::{DynamicImage, ImageFormat};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};

use super::{fonts, raster, raster_format, unsupported};
use crate::files::encoding;
use crate::files::media::{Error, PictureFault, catching_panics};

/// How deeply elements may be nested. Parsing and drawing are recursive, and a stack overflow would
/// end the program.
const MAX_DEPTH: usize = 100;
const TRIAL_SIDE: u32 = 32;

/// A parsed SVG picture, whose text has been converted to outlines.
pub struct Svg {
    tree: Tree,
    pub fault: Option<PictureFault>,
}

impl Svg {
    pub fn decode(bytes: &[u8]) -> Result<Svg, Error> {
        let decoded = encoding::decode(bytes);
        let document = parse(decoded.text.trim_start())?;
        if let Some(link) = document.descendants().find_map(link_to_file) {
            return Err(Error::LinksToFile(link.to_owned()));
        }
        let fault = OnceLock::new();
        if decoded.warning.is_some() && document.descendants().any(is_drawn_text_beyond_ascii) {
            fault.get_or_init(|| PictureFault::NotUnicode);
        }
        let tree = tree_of(&document, &fault)?;
        let mut unsupported = document.descendants().filter_map(unsupported::fault_of);
        let fault = unsupported.next().or(fault.into_inner());
        let svg = Svg { tree, fault };
        // The picture is drawn once now, so that one that cannot be drawn is refused before a
        // session starts.
        svg.draw(TRIAL_SIDE, TRIAL_SIDE)?;
        Ok(svg)
    }

    pub fn size(&self) -> (f32, f32) {
        let size = self.tree.size();
        (size.width(), size.height())
    }

    /// Draws the picture as RGBA pixels with premultiplied alpha. The pixels are transparent if
    /// drawing fails at this particular size.
    pub fn premultiplied(&self, width: u32, height: u32) -> Vec<u8> {
        let drawn = catching_panics(|| self.draw(width, height));
        drawn.unwrap_or_else(|_failure| vec![0; 4 * width as usize * height as usize])
    }

    fn draw(&self, width: u32, height: u32) -> Result<Vec<u8>, Error> {
        let mut pixmap =
            Pixmap::new(width, height).ok_or(Error::TooManyPixels { width, height })?;
        let (own_width, own_height) = self.size();
        let scale = Transform::from_scale(width as f32 / own_width, height as f32 / own_height);
        resvg::render(&self.tree, scale, &mut pixmap.as_mut());
        Ok(pixmap.take())
    }
}

/// Whether the node is text that will be drawn and whose meaning depends on the file's encoding.
fn is_drawn_text_beyond_ascii(node: Node) -> bool {
    let is_drawn = node.is_text() && node.ancestors().any(|above| above.has_tag_name("text"));
    is_drawn && node.text().is_some_and(|text| !text.is_ascii())
}

fn parse(text: &str) -> Result<Document<'_>, Error> {
    let looks_like_svg = text.starts_with('<') && (text.contains("<svg") || text.contains(":svg"));
    if !looks_like_svg {
        return Err(Error::NotAPicture);
    }
    if depth(text) > MAX_DEPTH {
        return Err(Error::TooDeep);
    }
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(Error::damaged)?;
    if document.root_element().tag_name().name() != "svg" {
        return Err(Error::NotAPicture);
    }
    Ok(document)
}

/// Estimates how deeply the elements are nested. This runs before the XML parser, which would
/// overflow the stack on a very deep file.
fn depth(text: &str) -> usize {
    let mut open = 0_usize;
    let mut deepest = 0;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            open = open.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !tag.contains("/>") {
            open += 1;
        }
        deepest = deepest.max(open);
    }
    deepest
}

/// Returns the name of another file that the node needs in order to be drawn, if there is one.
fn link_to_file<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    if node.pi().is_some_and(|pi| pi.target == "xml-stylesheet") {
        return Some("a style sheet");
    }
    if !matches!(node.tag_name().name(), "image" | "feImage" | "use") {
        return None;
    }
    node.attributes()
        .filter(|attribute| attribute.name() == "href")
        .map(|attribute| attribute.value().trim())
        .find(|link| !(link.is_empty() || link.starts_with('#') || link.starts_with("data:")))
}

/// Builds the tree that resvg draws. Embedded pictures must meet the same limits as any other
/// picture, and their colours are converted to sRGB.
fn tree_of(document: &Document, fault: &OnceLock<PictureFault>) -> Result<Tree, Error> {
    let first_error = OnceLock::new();
    let embed = ImageHrefResolver::default_data_resolver();
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|mime, bytes, options| {
            let decoded = raster_format(&bytes).map(|format| raster::read(&bytes, format));
            match decoded.map(|decoded| Ok(decoded?.in_srgb)) {
                Some(Ok(Ok(Some(converted)))) => return as_png(&converted),
                Some(Ok(Err(own))) => drop(fault.set(own)),
                Some(Err(error)) => drop(first_error.set(error)),
                Some(Ok(Ok(None))) | None => {}
            }
            let embedded = embed(mime, bytes, options);
            if embedded.is_none() {
                fault.get_or_init(|| PictureFault::UnsupportedPicture(mime.to_owned()));
            }
            embedded
        }),
        resolve_string: Box::new(|_link, _options| None),
    };
    let options = Options {
        image_href_resolver,
        font_resolver: fonts::resolver(fault),
        style_sheet: Some(unsupported::HIDDEN_NOTICES.to_owned()),
        ..Options::default()
    };
    let tree = Tree::from_xmltree(document, &options).map_err(Error::damaged)?;
    match first_error.get() {
        Some(error) => Err(Error::Embedded(Box::new(Error::clone(error)))),
        None => Ok(tree),
    }
}

fn as_png(image: &DynamicImage) -> Option<ImageKind> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).ok()?;
    Some(ImageKind::PNG(Arc::new(file.into_inner())))
}
