//! A scanner's pulses. They are presses of a key, which a participant may need for an answer.

use super::Screen;
use crate::base::time::Micros;
use crate::engine::plan::{Binding, Form, NamedKey, Setup};

/// Pulses that are further apart than this belong to two runs.
const MAX_INTERVAL: Micros = Micros::ms(20_000);
/// What is assumed until a run has sent two.
const USUAL_INTERVAL: Micros = Micros::ms(3000);
/// A stalled window may stamp two pulses almost alike, so no interval counts as less than this.
const MIN_INTERVAL: Micros = Micros::ms(2000);

/// The pulses since the session began or was last resumed.
#[derive(Default)]
pub struct Pulses {
    last: Option<Micros>,
    interval: Option<Micros>,
}

impl Pulses {
    pub fn note(&mut self, time: Micros) {
        let gap = self.last.map(|last| time - last);
        self.interval = gap.filter(|&gap| gap <= MAX_INTERVAL);
        self.last = Some(time);
    }

    /// When the scanner counts as having stopped, which is once two pulses have failed to come.
    pub fn expected_until(&self) -> Option<Micros> {
        let interval = self.interval.unwrap_or(USUAL_INTERVAL).max(MIN_INTERVAL);
        let patience = Micros(interval.0 * 5 / 2);
        Some(self.last? + patience)
    }
}

/// Whether an answer on this screen could need the scanner's key. It never chooses among answers,
/// because a scanner that starts early would then answer in the participant's place.
pub fn could_be_typed(setup: &Setup, screen: &Screen) -> bool {
    let character = match setup.markers.scanner_key {
        Some(Binding::Character(character)) => character,
        Some(Binding::Named(NamedKey::Space)) => ' ',
        Some(Binding::Named(_)) | None => return false,
    };
    let is_numeric = character.is_ascii_digit() || "-.,".contains(character);
    match screen {
        Screen::Question(_) | Screen::Count if !setup.keys.keyboard => false,
        Screen::Count => is_numeric,
        Screen::Question(question) => match question.form {
            Form::Text { .. } => true,
            Form::Number { .. } => is_numeric,
            Form::Choice { .. } | Form::Rating { .. } | Form::Slider(_) | Form::Multiple { .. } => {
                false
            }
        },
        Screen::Choose(..)
        | Screen::Page(_)
        | Screen::Fixation { .. }
        | Screen::Blank { .. }
        | Screen::Scanner
        | Screen::Onset(_)
        | Screen::Board
        | Screen::Return
        | Screen::Result { .. }
        | Screen::Again
        | Screen::Rest { .. }
        | Screen::Ended(_) => false,
    }
}
