//! Sample data that the tests in several files share.

use super::Lab;

pub const FORMATS: [&str; 6] = ["csv", "csv2", "xlsx", "bids", "psych-ds", "wide"];

/// A table to import: four participants' untimed moves on a wooden tower. Its IDs and problem names
/// have characters that spreadsheets, HTML and file names treat specially.
pub const WOODEN_MOVES: &str = "\
participant_id,trial,start,goal,from_peg,to_peg,outcome,problem
007,1,A,B,A,B,,=2+3
P_01,1,A,B,A,B,,<b>&
P-01,1,A,B,A,C,unfinished,8:12
被试,1,A,B,A,B,,
";

/// Creates a lab that holds simulated sessions of the `lockout` template.
pub fn simulated_lockout_study(participants: u32) -> Lab {
    let lab = Lab::new();
    lab.hanoi("init lockout").ok();
    let simulate = format!("simulate lockout.toml --participants {participants} --seed 1");
    lab.hanoi(&simulate).ok();
    lab
}
