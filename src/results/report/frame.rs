//! What every page has around its content: its head, its styles and its footer.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::results::written::signature::signature;

/// `class` is the CSS class of the page's body.
pub fn page(title: &str, class: &str, is_deidentified: bool, content: &Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(signature(is_deidentified));
                meta name="viewport" content="width=device-width, initial-scale=1";
                link rel="icon" href="data:,";
                title { "Hanoi Lab: " (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body class=(class) {
                (content)
                footer { "Made by Hanoi Lab " (crate::VERSION) " from the sessions' logs." }
            }
        }
    }
}
