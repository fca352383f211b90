//! A piece of text, with its size and its emphasis.

use crate::player::geometry::Size;

/// The room for the pictures of one line of a prompt, in units. It leaves room for the answers.
const ROOM_IN_A_PROMPT: Size = Size::new(800.0, 180.0);

/// The greatest height of a picture in an option or a statement, in units.
const HEIGHT_IN_AN_OPTION: f32 = 170.0;

/// A line or a short paragraph.
#[derive(Clone, Debug)]
pub struct Text {
    pub words: String,
    pub size: f32,
    pub kind: TextKind,
    pub tone: TextTone,
}

/// How the words of a [`Text`] are read and aligned.
#[derive(Clone, Copy, Debug)]
pub enum TextKind {
    /// Words that are shown exactly as they are.
    Plain { is_centred: bool },
    /// A centred phrase of the participant's language. A study may have reworded it in Markdown,
    /// with small pictures.
    Phrase,
    /// A study's own Markdown, which may hold pictures and boards. `room` is the space that the
    /// pictures of one line share, in units.
    Markdown { room: Size, is_centred: bool },
}

/// How much a text stands out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextTone {
    Normal,
    /// The text has a weaker colour.
    Quiet,
    /// The text stands in a plain box.
    Boxed,
    /// The text stands in a box, and both have the colour of a warning.
    Alert,
}

impl Text {
    pub fn plain(size: f32, words: impl Into<String>) -> Text {
        Text::new(size, words, TextKind::Plain { is_centred: false })
    }

    /// The heading of a page for the researcher.
    pub fn title(words: impl Into<String>) -> Text {
        Text::new(32.0, words, TextKind::Plain { is_centred: true })
    }

    /// The main text of a page for the researcher.
    pub fn body(words: impl Into<String>) -> Text {
        Text::new(21.0, words, TextKind::Plain { is_centred: true })
    }

    pub fn phrase(size: f32, words: impl Into<String>) -> Text {
        Text::new(size, words, TextKind::Phrase)
    }

    /// A question's prompt, or the heading of a participant's page.
    pub fn prompt(size: f32, words: impl Into<String>) -> Text {
        let kind = TextKind::Markdown {
            room: ROOM_IN_A_PROMPT,
            is_centred: true,
        };
        Text::new(size, words, kind)
    }

    /// The centred label of an option that is `width` units wide.
    pub fn option(size: f32, width: f32, words: impl Into<String>) -> Text {
        Text::within(size, width, words, true)
    }

    /// A statement that is up to `width` units wide, and is not centred.
    pub fn statement(size: f32, width: f32, words: impl Into<String>) -> Text {
        Text::within(size, width, words, false)
    }

    pub fn in_tone(self, tone: TextTone) -> Text {
        Text { tone, ..self }
    }

    pub fn quiet(self) -> Text {
        self.in_tone(TextTone::Quiet)
    }

    pub fn alert(self) -> Text {
        self.in_tone(TextTone::Alert)
    }

    fn within(size: f32, width: f32, words: impl Into<String>, is_centred: bool) -> Text {
        let room = Size::new(width, HEIGHT_IN_AN_OPTION);
        Text::new(size, words, TextKind::Markdown { room, is_centred })
    }

    fn new(size: f32, words: impl Into<String>, kind: TextKind) -> Text {
        Text {
            words: words.into(),
            size,
            kind,
            tone: TextTone::Normal,
        }
    }
}
