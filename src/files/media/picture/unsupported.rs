//! Finds the parts of an SVG picture that a drawing program or a browser can draw but this program
//! cannot.

use resvg::usvg::roxmltree::Node;

use crate::files::media::PictureFault;

/// A style sheet that hides the link "Text is not SVG". draw.io adds that link for every program
/// that cannot draw HTML, even if the program can draw all of the diagram's text.
pub const HIDDEN_NOTICES: &str = "switch > g[requiredFeatures] + a { display: none }";

/// The CSS colour functions that resvg does not know, and would draw as black.
const BROWSER_COLOURS: [&str; 9] = [
    "light-dark",
    "var",
    "color",
    "color-mix",
    "hwb",
    "lab",
    "lch",
    "oklab",
    "oklch",
];

pub fn fault_of(node: Node) -> Option<PictureFault> {
    let is_foreign = |own: Node| own.has_tag_name("foreignObject");
    if node.ancestors().any(is_hidden) || node.ancestors().skip(1).any(is_foreign) {
        return None;
    }
    match node.tag_name().name() {
        "foreignObject" | "flowRoot" | "textArea" => foreign_content(node),
        "style" => browser_colour(declarations(node.text()?)),
        _ => browser_colour(properties(node)),
    }
}

fn is_hidden(node: Node) -> bool {
    properties(node).any(|property| property == ("display", "none"))
}

/// Lists the names and values of a node's attributes, and of the declarations in its `style`.
fn properties<'a>(node: Node<'a, '_>) -> impl Iterator<Item = (&'a str, &'a str)> {
    let attributes = node.attributes().map(|own| (own.name(), own.value()));
    attributes.chain(declarations(node.attribute("style").unwrap_or_default()))
}

fn declarations(css: &str) -> impl Iterator<Item = (&str, &str)> {
    let pairs = css
        .split([';', '{', '}'])
        .filter_map(|own| own.split_once(':'));
    pairs.map(|(name, value)| (name.trim(), value.trim()))
}

/// Returns a fault for HTML or flowed text, unless an enclosing `switch` offers the same words as
/// plain text or as a picture.
fn foreign_content(node: Node) -> Option<PictureFault> {
    let text = text_in(node);
    let letters = |text: &str| text.replace(char::is_whitespace, "");
    let is_in_switch = node.parent()?.has_tag_name("switch");
    let fallback = node.next_sibling_element().filter(|_| is_in_switch);
    let is_drawn_otherwise = fallback
        .is_some_and(|own| own.has_tag_name("image") || letters(&text_in(own)) == letters(&text));
    let words: Vec<&str> = text.split_whitespace().collect();
    if fallback.is_none() && node.descendants().any(|own| own.has_tag_name("img")) {
        return Some(PictureFault::UnsupportedPicture("HTML".to_owned()));
    }
    (!words.is_empty() && !is_drawn_otherwise)
        .then(|| PictureFault::UnsupportedText(words.join(" ")))
}

fn text_in(node: Node) -> String {
    let is_shown = |text: &Node| {
        let parent = text.parent_element();
        text.is_text() && !parent.is_some_and(|parent| parent.has_tag_name("style"))
    };
    let texts = node.descendants().filter(is_shown);
    texts.filter_map(|text| text.text()).collect()
}

fn browser_colour<'a>(
    mut properties: impl Iterator<Item = (&'a str, &'a str)>,
) -> Option<PictureFault> {
    let (_, paint) = properties.find(|&(name, value)| {
        let function = value.split_once('(').map(|(function, _)| function);
        matches!(name, "fill" | "stroke" | "stop-color")
            && function.is_some_and(|own| BROWSER_COLOURS.contains(&own))
    })?;
    Some(PictureFault::BrowserOnlyColour(paint.to_owned()))
}
