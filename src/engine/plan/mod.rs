//! A plan: what one participant will do, with every setting resolved. The plan is stored with the
//! session, so resuming needs no session file.

mod appearance;
mod bindings;
mod block;
mod colour;
mod contents;
mod feature;
mod figure;
pub mod instructions;
mod markers;
mod offer;
mod page;
mod question;
mod section;
mod seed;
mod settings;
mod setup;
mod style;
mod time_range;
mod trial;

pub(crate) use appearance::with_appearance_keys;
pub use appearance::{Appearance, DiskColours, Skin, Theme};
pub(crate) use bindings::with_bindings_keys;
pub use bindings::{Binding, Bindings, DEFAULT_PEG_KEYS, NamedKey};
pub use block::{Block, DEFAULT_QUIZ_TRIES, Order, Repeat};
pub use colour::{Colour, NAMED_COLOURS};
pub use feature::Feature;
pub use figure::Figure;
pub use markers::{Codes, Corner, Markers};
pub(crate) use markers::{with_codes_keys, with_markers_keys};
pub use offer::Offer;
pub use page::{Page, Pages};
pub use question::{
    AskedOf, Form, Item, MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH, Part, Question, Slider, TICKED,
    Ticks, column_name, name_of,
};
pub use seed::SessionSeed;
use serde::{Deserialize, Serialize};
pub use settings::{
    Control, Effect, Feedback, Interrupt, MAX_MOVES, Mode, MoveFeedback, MoveLimit, Pass, Pick,
    Points, Probe, ProbeSignal, Settings, ShowGoal, Sounds, Subgoal, TAG_PREFIX, Tags, tag_column,
};
pub(crate) use settings::{
    with_interrupt_keys, with_points_keys, with_probe_keys, with_settings_keys, with_sounds_keys,
};
pub use setup::Setup;
pub use style::Style;
pub use time_range::TimeRange;
pub use trial::{Imported, Task, TrialPlan};

/// One participant's whole session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub consent: Option<Pages>,
    #[serde(default)]
    pub consent_items: Vec<String>,
    pub fields: Vec<Question>,
    pub blocks: Vec<Block>,
    #[serde(default)]
    pub debrief: Pages,
    pub setup: Setup,
    /// How the screens look that belong to no block, such as the consent and the debrief.
    #[serde(default)]
    pub style: Style,
}
