//! Plays each sound that a log records, learns when it begins, and stops speech when its screen goes.

use std::time::Duration;

use super::host::{Outputs, SoundReceipt};
use super::time::HostTime;
use crate::engine::session::event::{Event, Record, SoundCause};

/// An output that has not said after this long when a sound will play is never going to. A working
/// one takes 10 to 20 ms.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// How far the sounds of one log have been played.
pub struct Sounds {
    records_played: usize,
    /// The number of the screen that any speech belongs to.
    screen: Option<usize>,
    /// The sounds whose onsets have not been taken yet.
    untimed: Vec<AskedSound>,
    /// The latest tone of a second task, unless there was nothing to play it on.
    tone: Option<AskedSound>,
}

/// A sound that the output has been asked for.
#[derive(Clone)]
pub struct AskedSound {
    /// The number of the record that called for the sound.
    pub seq: u64,
    pub cause: SoundCause,
    asked: HostTime,
    receipt: SoundReceipt,
}

/// What is known of the latest tone of a second task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ToneOnset {
    /// There was nothing to play the tone on, or the output has frozen.
    Never,
    Unknown,
    At(HostTime),
}

impl AskedSound {
    fn is_overdue(&self, now: HostTime) -> bool {
        self.receipt.onset().is_none() && now - self.asked > LONGEST_WAIT
    }
}

impl Sounds {
    /// Leaves out the sounds of the log's first `records`, which have been heard already.
    pub fn after(records: usize) -> Sounds {
        Sounds {
            records_played: records,
            screen: None,
            untimed: vec![],
            tone: None,
        }
    }

    /// Plays the sounds of the new records. `screen` is the number of the screen that is in view,
    /// and `None` while a pause hides it.
    pub fn follow(
        &mut self,
        records: &[Record],
        screen: Option<usize>,
        now: HostTime,
        outputs: &mut dyn Outputs,
    ) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            outputs.stop_speech();
        }
        for record in &records[self.records_played..] {
            let Event::Sound { cause, ref file } = record.event else {
                continue;
            };
            let receipt = outputs.play(cause, file.as_deref());
            let sound = receipt.map(|receipt| AskedSound {
                seq: record.seq,
                cause,
                asked: now,
                receipt,
            });
            if cause == SoundCause::Probe {
                self.tone.clone_from(&sound);
            }
            self.untimed.extend(sound);
        }
        self.records_played = records.len();
    }

    /// Returns each sound whose onset has become known since the last call, with that onset.
    pub fn take_onsets(&mut self) -> Vec<(AskedSound, HostTime)> {
        let has_onset = |sound: &mut AskedSound| sound.receipt.onset().is_some();
        let timed = self.untimed.extract_if(.., has_onset);
        let with_onset = |sound: AskedSound| sound.receipt.onset().map(|onset| (sound, onset));
        timed.filter_map(with_onset).collect()
    }

    pub fn tone_onset(&self, now: HostTime) -> ToneOnset {
        match self.tone.as_ref().filter(|tone| !tone.is_overdue(now)) {
            Some(tone) => tone
                .receipt
                .onset()
                .map_or(ToneOnset::Unknown, ToneOnset::At),
            None => ToneOnset::Never,
        }
    }

    /// Gives up the latest tone if the output should have begun it by now, and says whether it has.
    pub fn give_up_overdue_tone(&mut self, now: HostTime) -> bool {
        self.tone.take_if(|tone| tone.is_overdue(now)).is_some()
    }
}
