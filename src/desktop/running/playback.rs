//! Plays the sounds that a session logs.

use crate::desktop::device::{NoSound, Receipt, Speaker, Tone, Track};
use crate::engine::session::Consent;
use crate::engine::session::event::{Event, Record, SoundCause};
use crate::study::Assets;

/// A study's sounds, and the speaker for them. A study with none has no speaker.
#[derive(Default)]
pub struct Playback {
    speaker: Option<Speaker>,
    assets: Assets,
    records_played: usize,
    /// The screen that any speech belongs to.
    screen: Option<usize>,
    /// The receipt for the latest tone of a second task.
    probe: Option<Receipt>,
}

impl Playback {
    pub fn open(assets: Assets) -> Result<Playback, NoSound> {
        Ok(Playback {
            speaker: Some(Speaker::open()?),
            assets,
            ..Playback::default()
        })
    }

    /// From now on it follows another log, from this record.
    pub fn start_at(&mut self, record: usize) {
        self.records_played = record;
        self.hush_unless_on(None);
    }

    /// Plays each new sound of the log. `screen` tells which is in view, if any.
    pub fn follow(&mut self, records: &[Record], screen: Option<usize>) {
        self.hush_unless_on(screen);
        for record in &records[self.records_played..] {
            if let Event::Sound { cause, file } = &record.event {
                self.play(*cause, file.as_deref());
            }
        }
        self.records_played = records.len();
    }

    pub fn follow_consent(&mut self, consent: &Consent) {
        self.follow(consent.records(), Some(consent.screens_shown()));
    }

    /// Why the output has been lost, once. `is_probe_over` says that the latest tone of a second
    /// task should have been heard by now, which also shows an output that has only frozen.
    pub fn take_loss(&mut self, is_probe_over: bool) -> Option<String> {
        let is_unplayed = is_probe_over && self.probe.as_ref().is_some_and(Receipt::is_overdue);
        let told = self.speaker.as_ref()?.loss();
        let cause = told.or(is_unplayed.then(|| "a tone was not played".to_owned()))?;
        self.speaker = None;
        self.probe = None;
        Some(cause)
    }

    /// Opens an output in place of one that was lost.
    pub fn reopen(&mut self) -> Result<(), NoSound> {
        self.speaker = Some(Speaker::open()?);
        Ok(())
    }

    fn hush_unless_on(&mut self, screen: Option<usize>) {
        if self.screen != screen
            && let Some(speaker) = &self.speaker
        {
            speaker.hush();
        }
        self.screen = screen;
    }

    fn play(&mut self, cause: SoundCause, file: Option<&str>) {
        let Some(speaker) = &self.speaker else { return };
        let track = match file {
            // It is missing only after a resume without it, which has been logged as a fault.
            Some(name) => self.assets.sound(name).cloned().map(Track::File),
            None => built_in(cause).map(Track::BuiltIn),
        };
        match track {
            Some(Track::File(sound)) if cause.is_speech() => speaker.speak(sound),
            Some(track) => {
                let receipt = speaker.play(track);
                if cause == SoundCause::Probe {
                    self.probe = Some(receipt);
                }
            }
            None => {}
        }
    }
}

fn built_in(cause: SoundCause) -> Option<Tone> {
    match cause {
        SoundCause::Solved => Some(Tone::Solved),
        SoundCause::Failed => Some(Tone::Failed),
        SoundCause::Violation => Some(Tone::Violation),
        SoundCause::Legal => Some(Tone::Legal),
        SoundCause::Probe => Some(Tone::Probe),
        SoundCause::Shown | SoundCause::Replay | SoundCause::Unpause => None,
    }
}
