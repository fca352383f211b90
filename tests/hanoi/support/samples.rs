//! Data that tests of several files start from.

use super::Lab;

pub const FORMATS: [&str; 6] = ["csv", "csv2", "xlsx", "bids", "psych-ds", "wide"];

/// Four participants' untimed moves on a wooden tower, with awkward IDs and names of problems.
pub const WOODEN_MOVES: &str = "\
participant_id,trial,start,goal,from_peg,to_peg,outcome,problem
007,1,A,B,A,B,,=2+3
P_01,1,A,B,A,B,,<b>&
P-01,1,A,B,A,C,unfinished,8:12
被试,1,A,B,A,B,,
";

/// A lab with simulated sessions of the lockout template.
pub fn simulated_lockout_study(participants: u32) -> Lab {
    let lab = Lab::new();
    lab.hanoi("init lockout").ok();
    let simulate = format!("simulate lockout.toml --participants {participants} --seed 1");
    lab.hanoi(&simulate).ok();
    lab
}
