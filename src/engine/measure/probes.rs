//! The rows and columns of probes.csv.

use strum::VariantNames;

use super::Cell;
use super::column::{Column, columns};
use super::late::{Lateness, is_late};
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;
use crate::engine::plan::ProbeSignal;
use crate::engine::session::Trial;
use crate::engine::session::event::{OnsetSource, StampSource};
use crate::engine::tower::State;

keyword_enum! {
    /// The result of a probe's signal, or of a press of the probe's key when there was no signal.
    ProbeOutcome { Hit, Miss, FalseAlarm }
}

/// A probe's signal with any response to it, or else a false alarm. The times are on the session's
/// clock.
#[derive(Clone, Debug)]
pub struct ProbeScore {
    /// The tone or flash. `None` for a false alarm.
    pub signal: Option<Signal>,
    /// What timed the signal's onset.
    pub onset_source: Option<OnsetSource>,
    pub response: Option<Response>,
    /// The probe's result. `None` while its response window is open, and if the window was cut
    /// short before any press.
    pub outcome: Option<ProbeOutcome>,
    /// Whether the board stayed on the screen for the whole response window. `None` until that is
    /// known.
    pub is_window_whole: Option<bool>,
    pub lateness: Lateness,
    /// This field and the next three describe the trial at the signal, or at the false alarm.
    since_trial_onset: Micros,
    state: State,
    move_number: u32,
    is_disk_in_hand: bool,
}

/// One tone or flash.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    /// The signal's number in its trial, from 1.
    pub number: u32,
    pub kind: ProbeSignal,
    pub onset: Micros,
    pub window_end: Micros,
    pub wait: Micros,
}

/// One press of the probe's key.
#[derive(Clone, Copy, Debug)]
pub struct Response {
    pub time: Micros,
    pub source: Option<StampSource>,
}

impl ProbeScore {
    /// A probe at this moment of a trial, which has neither a signal nor a response yet.
    pub fn at(time: Micros, trial: &Trial) -> ProbeScore {
        ProbeScore {
            signal: None,
            onset_source: None,
            response: None,
            outcome: None,
            is_window_whole: None,
            lateness: None,
            since_trial_onset: time - trial.onset,
            state: trial.state,
            move_number: trial.moves,
            is_disk_in_hand: trial.held.is_some(),
        }
    }

    /// The time from the signal to the response. `None` unless the response was a hit.
    pub fn latency(&self) -> Option<Micros> {
        let response = self.response.filter(|_| self.is_hit())?;
        Some(response.time - self.signal?.onset)
    }

    pub fn is_tone(&self) -> bool {
        self.signal
            .is_some_and(|signal| signal.kind == ProbeSignal::Tone)
    }

    pub fn is_hit(&self) -> bool {
        self.outcome == Some(ProbeOutcome::Hit)
    }
}

/// The columns of probes.csv that are about the signal or the false alarm.
pub const COLUMNS: &[Column<ProbeScore>] = columns! { score =>
    /// The signal's number in the trial, from 1. Empty for a false alarm.
    probe: Integer = score.signal.map(|signal| signal.number);

    /// A tone or a flash. Empty for a false alarm.
    signal: Category(ProbeSignal::VARIANTS) = Cell::word(score.signal.map(|signal| signal.kind));

    /// A press within the signal's window, none, or a press outside any window. Empty if the
    /// trial's end, a pause or an interruption cut the window short before any press, and for a tone
    /// that had no output to play on.
    outcome: Category(ProbeOutcome::VARIANTS) = Cell::word(score.outcome);

    /// The signal was given, and nothing cut its window short. Take rates and latencies from these rows only, since
    /// any other can be a quick hit but never a miss. Empty for a false alarm.
    whole_window: Flag = score.is_window_whole;

    /// Hits: from onset_ms to the press.
    latency_ms: Milliseconds = score.latency();

    /// From the trial's onset until then, to set beside pickup_ms and drop_ms.
    trial_ms: Milliseconds = score.since_trial_onset;

    /// The board at the signal, or at the false alarm.
    state: Text = score.state;

    /// Count of legal moves in the trial by then.
    move_number: Integer = score.move_number;

    /// A disk was in hand then.
    disk_in_hand: Flag = score.is_disk_in_hand;

    /// The wait that was set or drawn before the signal.
    wait_ms: Milliseconds = score.signal.map(|signal| signal.wait);

    /// The signal's onset on the session's clock: the frame that first showed the flash, or the
    /// moment when the tone began to play. Empty for a false alarm.
    onset_ms: Milliseconds = score.signal.map(|signal| signal.onset);

    /// What timed the onset: sound_output for a tone, and for a flash the same as in trials.csv. It is
    /// empty if the tone had no output, in a simulation, and before data format 3. A tone's onset is
    /// then when the tone was asked for, which is some tens of milliseconds before it is heard.
    onset_source: Category(OnsetSource::VARIANTS) = Cell::word(score.onset_source);

    /// The press on the session's clock.
    response_ms: Milliseconds = score.response.map(|response| response.time);

    /// What timed the press, as in pickup_stamp.
    response_stamp: Category(StampSource::VARIANTS) =
        Cell::word(score.response.and_then(|response| response.source));

    /// The program stalled at the signal, at the press or between them. Empty as in moves.csv.
    maybe_late: Flag = is_late(score.lateness);
};
