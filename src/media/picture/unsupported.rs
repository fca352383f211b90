//! Finds the parts of an SVG picture that its editor or a browser draws, and this program cannot.

use resvg::usvg::roxmltree::Node;

use crate::media::Defect;

/// draw.io adds a link that says "Text is not SVG" for any program that draws no HTML, even if that
/// program draws all its text.
pub const HIDDEN_NOTICES: &str = "switch > g[requiredFeatures] + a { display: none }";

/// CSS functions that give a colour.
const BROWSER_COLOURS: [&str; 2] = ["light-dark(", "var(--"];

pub fn defect_of(node: Node) -> Option<Defect> {
    match node.tag_name().name() {
        "foreignObject" | "flowRoot" => foreign_text(node),
        _ if node
            .ancestors()
            .any(|own| own.has_tag_name("foreignObject")) =>
        {
            None
        }
        _ => browser_colour(node),
    }
}

/// A `switch` may offer the same words as plain text, or a picture of them.
fn foreign_text(node: Node) -> Option<Defect> {
    let text = text_in(node);
    let letters = |text: &str| text.replace(char::is_whitespace, "");
    let is_in_switch = node.parent()?.has_tag_name("switch");
    let fallback = node.next_sibling_element().filter(|_| is_in_switch);
    let is_drawn_otherwise = fallback
        .is_some_and(|own| own.has_tag_name("image") || letters(&text_in(own)) == letters(&text));
    let words: Vec<&str> = text.split_whitespace().collect();
    (!words.is_empty() && !is_drawn_otherwise).then(|| Defect::ForeignText(words.join(" ")))
}

fn text_in(node: Node) -> String {
    let is_shown = |text: &Node| {
        let parent = text.parent_element();
        text.is_text() && !parent.is_some_and(|parent| parent.has_tag_name("style"))
    };
    let texts = node.descendants().filter(is_shown);
    texts.filter_map(|text| text.text()).collect()
}

fn browser_colour(node: Node) -> Option<Defect> {
    let declarations = node.attribute("style").unwrap_or_default().split(';');
    let styles = declarations.filter_map(|declaration| declaration.split_once(':'));
    let attributes = node.attributes().map(|own| (own.name(), own.value()));
    let mut paints = styles
        .chain(attributes)
        .filter(|(name, _)| matches!(name.trim(), "fill" | "stroke" | "stop-color"));
    let (_, paint) =
        paints.find(|(_, paint)| BROWSER_COLOURS.iter().any(|own| paint.contains(own)))?;
    Some(Defect::BrowserColour(paint.trim().to_owned()))
}
