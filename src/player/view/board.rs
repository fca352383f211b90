//! The description of a screen that shows boards: a trial, the demo, or a counting trial.

use super::{Button, Field, Text};
use crate::engine::language::Phrase;
use crate::engine::session::event::Region;
use crate::engine::tower::{Rules, State};
use crate::player::Styling;
use crate::player::board::{BoardLayout, Scene};
use crate::player::geometry::Size;

/// A label with its value, such as the number of moves that have been made.
pub type Counter = (Phrase, String);

/// A board that fills the screen, and all that stands around it. The near side is the one where a
/// line of text starts, and the far side is the one where it ends.
pub struct BoardView<M> {
    /// The board, or `None` while it is hidden. What stands around the board keeps its place.
    pub scene: Option<Scene>,
    /// The counters stand above the board, on the near side.
    pub counters: Vec<Counter>,
    /// A row of buttons under the counters.
    pub near_buttons: Vec<Button<M>>,
    pub goals: Goals<M>,
    /// Rows of buttons above the board, on the far side.
    pub far_buttons: Vec<Vec<Button<M>>>,
    pub below: BelowBoard<M>,
}

/// The labelled pictures of the goal and of any subgoal, in the middle above the board.
pub struct Goals<M> {
    pub rules: Rules,
    pub pictures: Vec<(Phrase, State)>,
    /// The buttons that stand in the pictures' place while those are hidden.
    pub hidden_behind: Option<Vec<Button<M>>>,
}

/// The region of the picture that has this label.
pub fn region_of_picture(label: Phrase) -> Region {
    match label {
        Phrase::Subgoal | Phrase::SubgoalReached => Region::SUBGOAL,
        Phrase::StartBoard => Region::START,
        _ => Region::GOAL,
    }
}

impl<M> Goals<M> {
    /// Pictures that are in view.
    pub fn shown(rules: Rules, pictures: Vec<(Phrase, State)>) -> Goals<M> {
        Goals {
            rules,
            pictures,
            hidden_behind: None,
        }
    }

    /// The size of each picture, in units.
    pub fn size(&self, styling: &Styling) -> Size {
        let further_pegs = f32::from(self.rules.peg_count().get() - 3);
        match self.pictures[..] {
            [(_, goal)] if styling.style.large_goal => {
                BoardLayout::size_of_large_goal(Scene::of(self.rules, goal).shape(styling))
            }
            [] | [_] => Size::new(290.0 + 50.0 * further_pegs, 92.0),
            _ => Size::new(205.0, 92.0),
        }
    }
}

/// The sizes of the texts above a board, in units.
pub struct TextAboveBoard {
    pub goal_label: f32,
    pub counter_label: f32,
    pub counter_value: f32,
}

impl TextAboveBoard {
    /// A study's `text_size` enlarges these less than other text, because three lines have to fit
    /// there. Four or five counters have to fit in the room of three.
    pub fn new(counters: usize, styling: &Styling) -> TextAboveBoard {
        let size = |usual: f32| usual / styling.appearance.text_size.sqrt();
        TextAboveBoard {
            goal_label: size(14.0),
            counter_label: size(if counters > 4 { 14.0 } else { 17.0 }),
            counter_value: size(match counters {
                ..=3 => 25.0,
                4 => 19.0,
                _ => 15.0,
            }),
        }
    }
}

/// What stands under a board.
pub enum BelowBoard<M> {
    Line(Text),
    /// A row of buttons, after a trial's result if there is one.
    Buttons {
        result: Option<Text>,
        buttons: Vec<Button<M>>,
    },
    /// Lines about a running trial, between the buttons that have no room above the board.
    Advice {
        near: Vec<Button<M>>,
        lines: Vec<Text>,
        far: Vec<Button<M>>,
    },
}

/// A counting trial: the start beside the goal, and the question how many moves lie between them.
pub struct CountView<M> {
    pub rules: Rules,
    pub start: State,
    /// The goal, or `None` while it is hidden, which leaves its frame empty.
    pub goal: Option<State>,
    pub counters: Vec<Counter>,
    pub prompt: CountPrompt,
    pub buttons: Vec<Button<M>>,
}

impl<M> CountView<M> {
    /// The labels of the start and of the goal.
    pub const LABELS: [Phrase; 2] = [Phrase::StartBoard, Phrase::Goal];

    /// The size of each of the two boards, in units.
    pub const PICTURE: Size = Size::new(390.0, 150.0);
}

/// What stands under the two boards of a counting trial.
pub enum CountPrompt {
    /// The question, above a field and a row of digits. The field's complaint takes its place.
    Question(Text, Field),
    Result(Text),
}
