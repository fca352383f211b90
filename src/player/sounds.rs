//! Plays each sound that a log records, and stops speech when its screen goes.

use super::host::Outputs;
use crate::engine::session::event::{Event, Record};

/// How far the sounds of one log have been played.
pub struct Sounds {
    records_played: usize,
    /// The number of the screen that any speech belongs to.
    screen: Option<usize>,
}

impl Sounds {
    /// Leaves out the sounds of the log's first `records`, which have been heard already.
    pub fn after(records: usize) -> Sounds {
        Sounds {
            records_played: records,
            screen: None,
        }
    }

    /// Plays the sounds of the new records. `screen` is the number of the screen that is in view,
    /// and `None` while a pause hides it.
    pub fn follow(&mut self, records: &[Record], screen: Option<usize>, outputs: &mut dyn Outputs) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            outputs.stop_speech();
        }
        for record in &records[self.records_played..] {
            if let Event::Sound { cause, file } = &record.event {
                outputs.play(*cause, file.as_deref());
            }
        }
        self.records_played = records.len();
    }
}
