//! Decides how a Markdown text is laid out: which lines are centred, and how much room each picture
//! gets.

use super::{Text, TextKind};
use crate::engine::language::markdown::{self, Inline, Paragraph, Runs, without_stress};
use crate::engine::plan::{Figure, Page};
use crate::player::Styling;
use crate::player::geometry::Size;

/// How much larger a heading is than the text around it.
const HEADING: f32 = 1.48;

/// Words beside a picture that have more characters than this take the room of two pictures, and
/// wrap.
const MAX_CAPTION: usize = 20;

/// The size of the text of a study's page, in units.
const SIZE_ON_A_PAGE: f32 = 23.0;

/// The room for the pictures of one line of a study's page, in units.
const ROOM_ON_A_PAGE: Size = Size::new(800.0, 320.0);

/// The room for a picture in a line of the program's own wording, in units.
const ROOM_IN_A_LINE: Size = Size::new(200.0, 56.0);

/// The size of a board in a text, in units, if there is room for it.
const BOARD: Size = Size::new(440.0, 110.0);

/// The size of the picture of a move, which needs room for the move's path above the pegs.
const MOVE: Size = Size::new(390.0, 135.0);

/// The margin between a board in a text and its frame, in units.
pub const FIGURE_MARGIN: f32 = 8.0;

/// The gap between the words and the pictures of a line, in units.
pub const GAP_IN_A_LINE: f32 = 20.0;

/// A text as paragraphs that stand one below the other.
pub struct Typeset {
    pub lines: Vec<TypesetLine>,
    /// The gap between two paragraphs, in units.
    pub gap: f32,
    /// Whether the words of a paragraph that wraps are centred line by line.
    pub has_centred_words: bool,
}

/// One paragraph, as pieces that stand side by side.
pub struct TypesetLine {
    pub size: f32,
    pub is_heading: bool,
    /// Whether the paragraph as a whole stands in the middle. Otherwise it starts at the near side.
    pub is_centred: bool,
    pub bullet: Option<String>,
    pub pieces: Vec<Piece>,
}

/// A stretch of words, or a picture.
pub enum Piece {
    Words {
        runs: Runs,
        /// The words take all the width that the pictures beside them leave.
        fills_line: bool,
    },
    Figure {
        figure: Figure,
        /// The figure's size in units, without any frame.
        size: Size,
        description: String,
    },
}

impl Typeset {
    /// Lays out a study's page. A single paragraph is centred, and so is a line of pictures.
    pub fn page(page: &Page, styling: &Styling) -> Typeset {
        let paragraphs = markdown::parse(&page.text).paragraphs;
        let of_words: Vec<&Paragraph> = paragraphs.iter().filter(|one| !is_figure(one)).collect();
        let is_lone = matches!(of_words[..], [only] if only.bullet.is_none());
        let setter = Setter {
            size: SIZE_ON_A_PAGE,
            room: ROOM_ON_A_PAGE,
            folder: &page.folder,
            styling,
        };
        let line = |paragraph: Paragraph| {
            let is_centred = is_lone || is_figure(&paragraph);
            setter.line(paragraph, is_centred)
        };
        Typeset {
            lines: paragraphs.into_iter().map(line).collect(),
            gap: 16.0,
            has_centred_words: false,
        }
    }

    /// Lays out a prompt or a label. `room` is the space that the pictures of one line share.
    pub fn label(
        text: &str,
        size: f32,
        room: Size,
        is_centred: bool,
        styling: &Styling,
    ) -> Typeset {
        let paragraphs = markdown::parse_label(text).paragraphs;
        let has_list = paragraphs.iter().any(|one| one.bullet.is_some());
        let is_centred = is_centred && !has_list;
        let setter = Setter {
            size,
            room,
            folder: "",
            styling,
        };
        let line = |paragraph| setter.line(paragraph, is_centred);
        Typeset {
            lines: paragraphs.into_iter().map(line).collect(),
            gap: size / 3.0,
            has_centred_words: is_centred,
        }
    }

    /// Lays out a phrase of the participant's language, which a study may have reworded.
    pub fn phrase(text: &str, size: f32, styling: &Styling) -> Typeset {
        Typeset::label(text, size, ROOM_IN_A_LINE, true, styling)
    }

    /// Lays out a text of a view. It is `None` for plain words, which are shown as they are.
    pub fn of(text: &Text, styling: &Styling) -> Option<Typeset> {
        match text.kind {
            TextKind::Plain { .. } => None,
            TextKind::Phrase => Some(Typeset::phrase(&text.words, text.size, styling)),
            TextKind::Markdown { room, is_centred } => Some(Typeset::label(
                &text.words,
                text.size,
                room,
                is_centred,
                styling,
            )),
        }
    }
}

/// What all the paragraphs of one text share.
struct Setter<'a> {
    size: f32,
    room: Size,
    /// The folder that the addresses of the text's pictures start from.
    folder: &'a str,
    styling: &'a Styling,
}

impl Setter<'_> {
    fn line(&self, paragraph: Paragraph, is_centred: bool) -> TypesetLine {
        let inlines = paragraph.inlines;
        let has_neighbours = inlines.len() > 1;
        let shares: f32 = inlines.iter().map(share_of_line).sum();
        let gaps = GAP_IN_A_LINE * (inlines.len() as f32 - 1.0);
        let share = (self.room.width - gaps).max(GAP_IN_A_LINE) / shares;
        let piece = |inline: Inline| {
            let fills_line = has_neighbours && is_long(&inline);
            match inline {
                Inline::Words(runs) => Piece::Words { runs, fills_line },
                Inline::Picture {
                    address,
                    description,
                } => self.figure(&address, description, Size::new(share, self.room.height)),
            }
        };
        TypesetLine {
            size: self.size * if paragraph.is_heading { HEADING } else { 1.0 },
            is_heading: paragraph.is_heading,
            is_centred,
            bullet: paragraph.bullet,
            pieces: inlines.into_iter().map(piece).collect(),
        }
    }

    /// A figure within its room, or its description if its file is missing.
    fn figure(&self, address: &str, description: String, room: Size) -> Piece {
        let from = |folder| {
            // An address that cannot be parsed was reported when the session file was read.
            let figure = Figure::parse(address, folder).ok()?;
            let size = self.size_of(&figure, room)?;
            Some((figure, size))
        };
        // The pictures that come with `{rules}` lie beside the session file.
        match from(self.folder).or_else(|| from("")) {
            Some((figure, size)) => Piece::Figure {
                figure,
                size,
                description,
            },
            None => Piece::Words {
                runs: vec![(description, Default::default())],
                fills_line: false,
            },
        }
    }

    /// A picture file has one unit for each of its pixels, unless its room is too small for that.
    fn size_of(&self, figure: &Figure, room: Size) -> Option<Size> {
        let inside = |side: f32| (side - 2.0 * FIGURE_MARGIN).max(1.0);
        let inside_frame = Size::new(inside(room.width), inside(room.height));
        Some(match figure {
            Figure::File(name) => self.styling.picture_size(name)?.fitted_in(room),
            Figure::Board(_) => BOARD.fitted_in(inside_frame),
            Figure::Move { .. } => MOVE.fitted_in(inside_frame),
        })
    }
}

/// Whether a paragraph has pictures, and few words or none.
fn is_figure(paragraph: &Paragraph) -> bool {
    let has_long_words = paragraph.inlines.iter().any(is_long);
    paragraph.bullet.is_none() && paragraph.has_picture() && !has_long_words
}

fn is_long(inline: &Inline) -> bool {
    matches!(inline, Inline::Words(runs) if without_stress(runs).chars().count() > MAX_CAPTION)
}

fn share_of_line(inline: &Inline) -> f32 {
    match inline {
        Inline::Picture { .. } => 1.0,
        Inline::Words(_) if is_long(inline) => 2.0,
        Inline::Words(runs) => without_stress(runs).chars().count() as f32 / MAX_CAPTION as f32,
    }
}
