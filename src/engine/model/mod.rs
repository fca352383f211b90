//! A model of how adults choose their moves and how long they take. Predictions, matched forms,
//! simulated participants and forecasts all use it. docs/reference/model.md gives its sources and its limits.

mod choice;
mod prediction;
mod times;
mod weights;

pub use choice::{History, MoveChoice};
pub use prediction::{BySkill, Prediction, is_validated, mean_over_skill};
pub use times::{Pace, Stage, typical_solution_time};
pub use weights::is_fitted;

#[cfg(test)]
mod tests;
