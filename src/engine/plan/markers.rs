//! What a session sends to EEG amplifiers, and what it takes from a scanner.

use super::Binding;
use super::section::section;
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;

section! {
    /// The devices that a session sends its events to, and the scanner that it listens to.
    struct Markers, macro with_markers_keys {
        /// A trigger box's port, such as `"COM3"` or `"/dev/ttyUSB0"`.
        serial: Option<String> { key: "serial", format: OrOff(PATH) }

        /// The speed of that port.
        baud: u32 { key: "baud", format: Whole(300..=4_000_000), default: 115_200 }

        /// How long a code stays before a zero follows. With 0, it stays until the next.
        pulse: Micros {
            key: "pulse_ms",
            format: milliseconds(1000.0),
            default: Micros::ms(10),
            stored_as: "pulse_ms",
        }

        /// Opens a Lab Streaming Layer stream. With `true` it is named `HanoiLab`.
        lsl: Option<String> { key: "lsl", format: OrOff(described("`true`, a name", stream_name)) }

        /// Draws a patch that is white during a trial. With `true` it is at the bottom right.
        photodiode: Option<Corner> {
            key: "photodiode",
            format: OrOff(described("`true`, a corner such as `top_left`", corner)),
        }

        /// The key that the scanner sends. It is `5` by default if a block waits for the scanner.
        scanner_key: Option<Binding> { key: "scanner_key", format: Optional(BINDING) }

        /// The code that each event sends.
        codes: Codes { key: "codes", format: table(&CODES), default: Codes::default() }
    }
}

// The defaults take one line of the port each, so that an amplifier can tell codes apart even while
// they change.
section! {
    /// The code that each event sends. With 0 it sends none.
    struct Codes, macro with_codes_keys {
        /// The board appears.
        trial_start: u8 { key: "trial_start", format: CODE, default: 1 }

        /// The trial ends.
        trial_end: u8 { key: "trial_end", format: CODE, default: 2 }

        /// A disk is picked up.
        pickup: u8 { key: "pickup", format: CODE, default: 4 }

        /// A legal move is made.
        legal: u8 { key: "legal", format: CODE, default: 8 }

        /// A rule is broken.
        violation: u8 { key: "violation", format: CODE, default: 16 }

        /// Feedback on a move is given.
        feedback: u8 { key: "feedback", format: CODE, default: 0 }

        /// Points are won or lost.
        points: u8 { key: "points", format: CODE, default: 0 }

        /// The subgoal is reached.
        subgoal_reached: u8 { key: "subgoal_reached", format: CODE, default: 0 }

        /// The board is put back to the start.
        reset: u8 { key: "reset", format: CODE, default: 0 }

        /// The goal is shown on request.
        goal_shown: u8 { key: "goal_shown", format: CODE, default: 0 }

        /// The goal is hidden, after a look or the preview.
        goal_hidden: u8 { key: "goal_hidden", format: CODE, default: 0 }

        /// The warning of an interruption begins.
        interruption_warning: u8 { key: "interruption_warning", format: CODE, default: 0 }

        /// An interruption begins.
        interruption_start: u8 { key: "interruption_start", format: CODE, default: 0 }

        /// The board is back after an interruption.
        interruption_end: u8 { key: "interruption_end", format: CODE, default: 0 }

        /// A probe's signal is given.
        probe: u8 { key: "probe", format: CODE, default: 0 }

        /// The probe's key is pressed, as a hit or a false alarm.
        probe_response: u8 { key: "probe_response", format: CODE, default: 0 }

        /// A probe's window ends with no press.
        probe_miss: u8 { key: "probe_miss", format: CODE, default: 0 }

        /// A count is given.
        count: u8 { key: "count", format: CODE, default: 0 }

        /// A key is logged.
        key: u8 { key: "key", format: CODE, default: 0 }
    }
}

keyword_enum! {
    /// A corner of the screen.
    Corner { TopLeft, TopRight, BottomLeft, BottomRight }
}

impl Codes {
    /// Each code with its key, which is its event's name in the log or else an attempt's outcome.
    ///
    /// Each code takes one byte, so the compiler refuses a list that leaves one out.
    pub fn by_key(&self) -> [(&'static str, u8); size_of::<Codes>()] {
        [
            ("trial_start", self.trial_start),
            ("pickup", self.pickup),
            ("legal", self.legal),
            ("violation", self.violation),
            ("feedback", self.feedback),
            ("points", self.points),
            ("subgoal_reached", self.subgoal_reached),
            ("reset", self.reset),
            ("goal_shown", self.goal_shown),
            ("goal_hidden", self.goal_hidden),
            ("interruption_warning", self.interruption_warning),
            ("interruption_start", self.interruption_start),
            ("interruption_end", self.interruption_end),
            ("probe", self.probe),
            ("probe_response", self.probe_response),
            ("probe_miss", self.probe_miss),
            ("count", self.count),
            ("key", self.key),
            ("trial_end", self.trial_end),
        ]
    }
}

impl Markers {
    /// Whether any code leaves the computer.
    pub fn has_outputs(&self) -> bool {
        self.serial.is_some() || self.lsl.is_some()
    }
}
