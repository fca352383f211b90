//! What one participant will do.

pub use crate::study::sections::question::column_name;
pub use crate::study::sections::tags::{Tags, tag_column};
pub use crate::study::{
    Appearance, Binding, Bindings, Block, Codes, Control, Corner, DiskColours, Effect, Feedback,
    Figure, Form, Imported, Interrupt, Item, MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH, MAX_MOVES,
    Markers, Mode, MoveFeedback, MoveLimit, NamedKey, Offer, Order, Page, Pages, Part, Pass, Pick,
    Plan, Points, Probe, ProbeSignal, Question, Rejection, Repeat, SessionSeed, Settings, Setup,
    ShowGoal, Skin, Slider, Style, TICKED, Task, Theme, Ticks, TimeRange, TrialPlan, instructions,
    name_of, typed_count,
};
