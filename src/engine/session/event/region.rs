//! The parts of a trial's screen that a participant may look at, and where they are.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::tower::Peg;

/// A peg, a piece, a picture or the counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub struct Region(usize);

/// A region's x, y, width and height, in the same pixels as the pointer's positions.
pub type Bounds = [i16; 4];

/// The regions that are on the screen.
pub type Regions = BTreeMap<Region, Bounds>;

/// The regions that have appeared or moved, and with no bounds those that have gone.
pub type RegionChanges = BTreeMap<Region, Option<Bounds>>;

impl Region {
    pub const NAMES: &[&str] = &[
        "goal", "subgoal", "start", "counters", "peg_A", "peg_B", "peg_C", "peg_D", "peg_E",
        "disk_1", "disk_2", "disk_3", "disk_4", "disk_5", "disk_6", "disk_7", "disk_8", "disk_9",
        "disk_10",
    ];

    pub const GOAL: Region = Region(0);
    pub const SUBGOAL: Region = Region(1);
    /// The picture of the start in a counting trial.
    pub const START: Region = Region(2);
    pub const COUNTERS: Region = Region(3);
    const FIRST_PEG: usize = 4;
    const FIRST_PIECE: usize = Region::FIRST_PEG + Peg::ALL.len();

    pub fn all() -> impl Iterator<Item = Region> {
        (0..Region::NAMES.len()).map(Region)
    }

    pub fn of_peg(peg: Peg) -> Region {
        Region(Region::FIRST_PEG + peg.index())
    }

    pub fn of_piece(piece: u8) -> Region {
        Region(Region::FIRST_PIECE + usize::from(piece) - 1)
    }

    pub fn name(self) -> &'static str {
        Region::NAMES[self.0]
    }
}

impl TryFrom<String> for Region {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Region, &'static str> {
        let region = Region::all().find(|own| own.name() == name);
        region.ok_or("no region has this name")
    }
}

impl From<Region> for &'static str {
    fn from(region: Region) -> &'static str {
        region.name()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::tower::MAX_DISKS;

    #[test]
    fn every_peg_and_piece_has_its_own_name() {
        for &peg in Peg::ALL {
            assert_eq!(Region::of_peg(peg).name(), format!("peg_{peg}"));
        }
        for piece in 1..=MAX_DISKS {
            assert_eq!(Region::of_piece(piece).name(), format!("disk_{piece}"));
        }
    }
}
