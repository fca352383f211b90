//! PEBL's own judgement of a trial.

/// What PEBL's summary says of a trial that has ended.
#[derive(Clone, Copy, PartialEq)]
pub struct PeblVerdict {
    pub is_solved: bool,
    /// The fewest moves that solve the problem, if PEBL knows them.
    pub minimum: Option<u32>,
}
