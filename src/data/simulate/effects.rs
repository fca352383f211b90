//! Differences in skill that are planted between simulated groups.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::base::english::suggestion;
use crate::engine::blueprint::Blueprint;

/// The largest effect either way, in standard deviations.
const MAX_EFFECT: f64 = 5.0;

/// How many standard deviations one group's mean skill is higher, written as `GROUP=D`.
#[derive(Clone, Debug)]
pub struct Effect {
    group: String,
    size: f64,
}

/// The effect of each group that has one, by the group's present name.
#[derive(Default)]
pub struct Effects(BTreeMap<String, f64>);

/// Why an effect cannot be planted.
#[derive(Debug, thiserror::Error)]
pub enum EffectError {
    #[error("write a group and a number from -{MAX_EFFECT} to {MAX_EFFECT}, such as trained=0.5")]
    Unreadable,
    #[error("an effect is planted in a group, and the session file has no groups")]
    NoGroups,
    #[error("an effect names the group `{group}`, but there is no such group: {advice}")]
    UnknownGroup { group: String, advice: String },
    #[error("the group `{0}` is given two effects")]
    Twice(String),
}

impl FromStr for Effect {
    type Err = EffectError;

    fn from_str(text: &str) -> Result<Effect, EffectError> {
        let (group, size) = text.rsplit_once('=').ok_or(EffectError::Unreadable)?;
        match size.trim().parse::<f64>() {
            Ok(size) if size.abs() <= MAX_EFFECT => Ok(Effect {
                group: group.trim().to_owned(),
                size,
            }),
            _ => Err(EffectError::Unreadable),
        }
    }
}

impl Effects {
    pub fn new(effects: &[Effect], study: &Blueprint) -> Result<Effects, EffectError> {
        let known = Vec::from_iter(study.groups.iter().map(|group| group.name.as_str()));
        let mut by_group = BTreeMap::new();
        for Effect { group, size } in effects {
            if known == [""] {
                return Err(EffectError::NoGroups);
            }
            let found = study
                .group(group)
                .ok_or_else(|| EffectError::UnknownGroup {
                    group: group.clone(),
                    advice: suggestion(group, &known),
                })?;
            if by_group.insert(found.name.clone(), *size).is_some() {
                return Err(EffectError::Twice(found.name.clone()));
            }
        }
        Ok(Effects(by_group))
    }

    pub fn of(&self, group: &str) -> f64 {
        self.0.get(group).copied().unwrap_or(0.0)
    }
}
