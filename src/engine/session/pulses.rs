//! Tracks a scanner's pulses. They arrive as presses of a key, which a participant may also need
//! for typing an answer.

use super::Screen;
use crate::base::time::Micros;
use crate::engine::plan::{Binding, Form, NamedKey, Setup};

/// Pulses that are further apart than this belong to different runs of the scanner.
const MAX_INTERVAL: Micros = Micros::ms(20_000);
/// The interval that is assumed until a run has sent two pulses.
const USUAL_INTERVAL: Micros = Micros::ms(3000);
/// No interval counts as shorter than this, because a stalled window may give two pulses almost the
/// same time.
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

    /// When the scanner will count as having stopped, which is once two pulses in a row have failed
    /// to come. `None` before the first pulse.
    pub fn expected_until(&self) -> Option<Micros> {
        let interval = self.interval.unwrap_or(USUAL_INTERVAL).max(MIN_INTERVAL);
        let patience = Micros(interval.0 * 5 / 2);
        Some(self.last? + patience)
    }
}

/// Whether an answer on this screen could need the scanner's key. The key never selects a choice or
/// a rating, because a scanner that starts early would then answer for the participant.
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
