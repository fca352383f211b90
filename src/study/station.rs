//! A station: one of several lab computers that run a study and share no drive.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Error, MAX_BYTES};
use crate::base::random::Random;
use crate::files::{encoding, read_limited};

/// The file beside a session file that makes its folder a station's.
pub const STATION_FILE: &str = "hanoi-station.json";

/// The contents of hanoi-station.json.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Station {
    /// The station's name, with which each of its participant IDs begins.
    pub name: String,
    /// The station's position among all the study's stations, from 0, and how many there are.
    pub index: usize,
    pub count: std::num::NonZeroUsize,
    /// The secret seed that all the study's stations share.
    pub seed: u64,
}

impl Station {
    /// Reads the station whose folder this is, if it is one's.
    pub fn in_folder(folder: &Path) -> Result<Option<Station>, Error> {
        let path = folder.join(STATION_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let text = encoding::decode(&read_limited(&path, MAX_BYTES)?).text;
        serde_json::from_str(&text).map_err(|cause| Error::DamagedStation(path, cause.to_string()))
    }

    /// Returns the index of one of the least used groups or rows, given how many of this station's
    /// people each has.
    ///
    /// In each round every station has the same random order, but begins at another place in it. So
    /// stations that have run equally many people leave different groups short.
    pub fn least_used(&self, counts: &[usize], purpose: &str) -> Option<usize> {
        let round = counts.iter().min()?.to_string();
        let mut order = Vec::from_iter(0..counts.len());
        Random::new(self.seed, &[purpose, &round]).shuffle(&mut order);
        order.rotate_left((self.index % self.count).saturating_mul(counts.len()) / self.count);
        order.into_iter().min_by_key(|&index| counts[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stations_that_have_run_equally_many_differ_by_at_most_one_overall() {
        for (count, groups) in (1..8).flat_map(|count| (1..8).map(move |groups| (count, groups))) {
            let mut own = vec![vec![0; groups]; count];
            for _ in 0..3 * groups {
                for (index, counts) in own.iter_mut().enumerate() {
                    let station = Station {
                        name: String::new(),
                        index,
                        count: count.try_into().unwrap(),
                        seed: 7,
                    };
                    let group = station.least_used(counts, "group").unwrap();
                    counts[group] += 1;
                }
                let total = |group: usize| own.iter().map(|counts| counts[group]).sum::<usize>();
                let totals = Vec::from_iter((0..groups).map(total));
                let spread = totals.iter().max().unwrap() - totals.iter().min().unwrap();
                assert!(spread <= 1, "{count} stations have {totals:?}");
            }
        }
    }
}
