//! The setting `sounds`: what is heard at a move, and at the end of a trial.

use serde::{Deserialize, Serialize};

use crate::engine::plan::section::section;

section! {
    /// The sound of each event. By default there is none.
    struct Sounds, macro with_sounds_keys {
        /// Played when a trial is solved and passed.
        solved: Option<Effect> {
            key: "solved",
            choices: ["false" => "None", "true" => "Built-in sound"],
            format: EFFECT,
        }

        /// Played when a trial is failed.
        failed: Option<Effect> {
            key: "failed",
            choices: ["false" => "None", "true" => "Built-in sound"],
            format: EFFECT,
        }

        /// Played when a rule is broken.
        violation: Option<Effect> {
            key: "violation",
            choices: ["false" => "None", "true" => "Built-in sound"],
            format: EFFECT,
        }

        /// Played at a legal move. If the move ends the trial, a sound for the trial's end replaces
        /// it.
        legal: Option<Effect> {
            key: "legal",
            label: "Legal move",
            choices: ["false" => "None", "true" => "Built-in sound"],
            format: EFFECT,
        }
    }
}

/// The sound of one event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    BuiltIn,
    File(String),
}

impl Sounds {
    pub fn all(effect: Option<Effect>) -> Sounds {
        Sounds {
            solved: effect.clone(),
            failed: effect.clone(),
            violation: effect.clone(),
            legal: effect,
        }
    }

    pub fn by_key(&self) -> [(&'static str, &Option<Effect>); 4] {
        [
            ("solved", &self.solved),
            ("failed", &self.failed),
            ("violation", &self.violation),
            ("legal", &self.legal),
        ]
    }

    /// The names of the events that have a sound, as a session file writes them.
    pub fn events(&self) -> Vec<&'static str> {
        let with_sound = self
            .by_key()
            .into_iter()
            .filter(|(_, effect)| effect.is_some());
        with_sound.map(|(key, _)| key).collect()
    }
}
