//! Pages to read or to listen to: instructions, consent and the debrief.

use serde::{Deserialize, Serialize};

use crate::base::time::Micros;

/// One screen of Markdown. The help of the keys in `study/sections/page.rs` explains each field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Page {
    pub text: String,
    /// The folder of the file that the text came from, in which its pictures are looked up. It is
    /// empty or ends in `/`.
    pub folder: String,
    pub audio: Option<String>,
    #[serde(rename = "min_ms")]
    pub min_time: Micros,
    #[serde(rename = "max_ms")]
    pub max_time: Option<Micros>,
}

/// Pages that are read in order. There may be none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredPages")]
pub struct Pages(pub Vec<Page>);

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredPages {
    /// Data format 1 stored a single page as plain text.
    Text(String),
    List(Vec<Page>),
}

impl Page {
    pub fn of(text: impl Into<String>) -> Page {
        Page {
            text: text.into(),
            ..Page::default()
        }
    }

    /// Whether the page has nothing to see, to hear or to wait for.
    pub fn is_empty(&self) -> bool {
        let is_timed = self.min_time > Micros::ZERO || self.max_time.is_some();
        self.text.trim().is_empty() && self.audio.is_none() && !is_timed
    }
}

impl Pages {
    /// One page that shows the standard rules, or the study's own wording of them.
    pub fn rules() -> Pages {
        Pages(vec![Page::of("{rules}")])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Page> {
        self.0.iter()
    }
}

impl From<StoredPages> for Pages {
    fn from(stored: StoredPages) -> Pages {
        match stored {
            StoredPages::Text(text) => Pages(vec![Page::of(text)]),
            StoredPages::List(pages) => Pages(pages),
        }
    }
}
