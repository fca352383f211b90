//! What a session sends to EEG amplifiers, and what it takes from a scanner.

use super::Binding;
use super::section::section;
use crate::base::keyword::keyword_enum;
use crate::base::time::Micros;

section! {
    /// The devices that a session sends its events to, and the scanner that it listens to.
    struct Markers, macro with_markers_keys {
        /// The serial port of a trigger box, such as COM3 or /dev/ttyUSB0.
        serial: Option<String> { key: "serial", label: "Serial port", format: OrOff(PORT) }

        /// The speed of the serial port.
        baud: u32 {
            key: "baud",
            label: "Baud rate",
            shown_if: ["serial"],
            format: Whole(300..=4_000_000),
            default: 115_200,
        }

        /// How long a code stays on the port before a zero follows. With 0, each code stays until
        /// the next one.
        pulse: Micros {
            key: "pulse_ms",
            label: "Pulse length (ms)",
            shown_if: ["serial"],
            format: milliseconds(1000.0),
            default: Micros::ms(10),
            stored_as: "pulse_ms",
        }

        /// Sends the markers to a Lab Streaming Layer stream of this name.
        ///
        /// With `true` the name is `HanoiLab`.
        lsl: Option<String> {
            key: "lsl",
            label: "LSL stream",
            choices: ["false" => "None", "true" => "Named HanoiLab"],
            format: OrOff(described("`true`, a name", stream_name)),
        }

        /// Draws a patch in this corner, which is white during a trial.
        ///
        /// With `true` it is at the bottom right.
        photodiode: Option<Corner> {
            key: "photodiode",
            label: "Photodiode patch",
            choices: [
                "false" => "None",
                "top_left" => "Top left",
                "top_right" => "Top right",
                "bottom_left" => "Bottom left",
                "bottom_right" => "Bottom right",
            ],
            format: OrOff(described("`true`, a corner such as `top_left`", corner)),
        }

        /// The key that the scanner sends for each volume. It is 5 by default if a block waits for
        /// the scanner.
        scanner_key: Option<Binding> {
            key: "scanner_key",
            label: "Key of the scanner",
            format: Optional(BINDING),
        }

        /// The code that each event sends.
        codes: Codes {
            key: "codes",
            label: "Codes of the events",
            format: table(&CODES),
            default: Codes::default(),
        }
    }
}

// Each default code uses a different line of the port, so that an amplifier can tell two codes
// apart even while one changes into the other.
section! {
    /// The marker code that each event sends. An event whose code is 0 sends no marker.
    struct Codes, macro with_codes_keys {
        /// Sent when the board appears.
        trial_start: u8 { key: "trial_start", format: CODE, default: 1 }

        /// Sent when the trial ends.
        trial_end: u8 { key: "trial_end", format: CODE, default: 2 }

        /// Sent when a disk is picked up.
        pickup: u8 { key: "pickup", format: CODE, default: 4 }

        /// Sent when a legal move is made.
        legal: u8 {
            key: "legal",
            label: "Legal move",
            format: CODE,
            default: 8,
        }

        /// Sent when a rule is broken.
        violation: u8 { key: "violation", format: CODE, default: 16 }

        /// Sent when feedback on a move is given.
        feedback: u8 { key: "feedback", format: CODE, default: 0 }

        /// Sent when points are won or lost.
        points: u8 { key: "points", format: CODE, default: 0 }

        /// Sent when the subgoal is reached.
        subgoal_reached: u8 { key: "subgoal_reached", format: CODE, default: 0 }

        /// Sent when the board is put back to the start.
        reset: u8 { key: "reset", format: CODE, default: 0 }

        /// Sent when the goal is shown on request.
        goal_shown: u8 { key: "goal_shown", format: CODE, default: 0 }

        /// Sent when the goal is hidden, after a look at it or after the preview.
        goal_hidden: u8 { key: "goal_hidden", format: CODE, default: 0 }

        /// Sent when the warning of an interruption begins.
        interruption_warning: u8 { key: "interruption_warning", format: CODE, default: 0 }

        /// Sent when an interruption begins.
        interruption_start: u8 { key: "interruption_start", format: CODE, default: 0 }

        /// Sent when the board is back after an interruption.
        interruption_end: u8 { key: "interruption_end", format: CODE, default: 0 }

        /// Sent when a probe's signal is given.
        probe: u8 { key: "probe", format: CODE, default: 0 }

        /// Sent when the probe's key is pressed, as a hit or as a false alarm.
        probe_response: u8 { key: "probe_response", format: CODE, default: 0 }

        /// Sent when the time to answer a probe ends with no press.
        probe_miss: u8 { key: "probe_miss", format: CODE, default: 0 }

        /// Sent when the participant answers a counting trial.
        count: u8 { key: "count", format: CODE, default: 0 }

        /// Sent when one of the other keys to record is pressed.
        ///
        /// `keys.log` lists the keys that are recorded.
        key: u8 { key: "key", label: "Logged key", format: CODE, default: 0 }
    }
}

keyword_enum! {
    /// A corner of the screen.
    Corner { TopLeft, TopRight, BottomLeft, BottomRight }
}

impl Codes {
    /// Pairs each code with its key in the session file. The key is also the event's name in the
    /// log, or the outcome of an attempted move.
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
    /// Whether the session sends codes to any device.
    pub fn has_outputs(&self) -> bool {
        self.serial.is_some() || self.lsl.is_some()
    }
}
