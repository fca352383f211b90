//! Reads a trial's problem. The puzzle may be set by the block or the group, so the problem is read
//! first, and checked against the puzzle's rules later.

use std::collections::HashSet;

use super::{CHOOSE_DISKS, DISKS, GOAL, MINIMUM_MOVES, START};
use crate::base::english::counted;
use crate::engine::plan::Task;
use crate::engine::tower::{MAX_BOARDS_KEPT, Problem, ProblemError, Rules, State};
use crate::study::reader::{Entries, Faults, Place};

/// A trial's problem as the session file gives it, before the puzzle's rules are known.
pub enum WrittenTask {
    Choose(Written<(u8, u8)>),
    Boards(Box<WrittenBoards>),
    Generated(Problem),
}

/// A value, and where to report a fault in it.
pub struct Written<T> {
    value: T,
    place: Place,
}

/// The keys that describe one problem. Any of them may be absent, but a trial needs `disks` or
/// `start`.
pub struct WrittenBoards {
    pieces: u8,
    start: Written<Option<State>>,
    goal: Written<Option<State>>,
    minimum: Written<Option<u32>>,
}

/// Counts the searches that a study's problems need, because their results must all fit in memory
/// together.
#[derive(Default)]
pub struct SearchBudget {
    goals: HashSet<(Rules, State)>,
    boards: usize,
}

fn written<T>(entries: Entries, key: &str, value: T) -> Written<T> {
    let place = entries.place_of(key).clone();
    Written { value, place }
}

impl WrittenTask {
    pub fn read(entries: Entries) -> Option<WrittenTask> {
        if !entries.has(CHOOSE_DISKS.name) {
            return Some(WrittenTask::Boards(WrittenBoards::read(entries)?.into()));
        }
        let others = [DISKS.name, START.name, GOAL.name, MINIMUM_MOVES.name];
        if let Some(other) = others.into_iter().find(|key| entries.has(key)) {
            let message = format!(
                "`{other}` cannot go with `choose_disks`, where the participant picks the problem"
            );
            entries.fault(other, message);
        }
        let (least, most) = entries.get(&CHOOSE_DISKS)?;
        let range = (least as u8, most as u8);
        Some(WrittenTask::Choose(written(
            entries,
            CHOOSE_DISKS.name,
            range,
        )))
    }

    /// Builds the task for a puzzle with these rules, without running any long search. If the task
    /// does not fit the rules, a fault is recorded and the result is `None`.
    pub fn under(&self, rules: Rules, faults: &Faults) -> Option<Task> {
        match self {
            WrittenTask::Choose(range) => choice(range, rules, faults),
            WrittenTask::Boards(boards) => boards.problem(rules, faults).map(Task::Fixed),
            WrittenTask::Generated(problem) => Some(Task::Fixed(*problem)),
        }
    }

    /// Checks the trial's `minimum_moves`, if it has that key, against the problem's true minimum.
    pub fn check_minimum(&self, task: Task, faults: &Faults) {
        if let (WrittenTask::Boards(boards), Task::Fixed(problem)) = (self, task)
            && let Some(stated) = boards.minimum.value
            && stated != problem.minimum()
        {
            let minimum = problem.minimum();
            let message = format!("`minimum_moves` is {stated}, but {problem} takes {minimum}");
            faults.add(&boards.minimum.place, message);
        }
    }
}

fn choice(range: &Written<(u8, u8)>, rules: Rules, faults: &Faults) -> Option<Task> {
    let (least, most) = range.value;
    let limit = *rules.piece_counts().end();
    let message = match rules {
        Rules::London(_) => "`choose_disks` is only for Hanoi: London needs `start` and `goal`",
        Rules::Hanoi(pegs) if most > limit => {
            &format!("`choose_disks` goes up to {most}, and on {pegs} pegs the limit is {limit}")
        }
        Rules::Hanoi(_) => return Some(Task::Choose(least, most)),
    };
    faults.add(&range.place, message);
    None
}

impl WrittenBoards {
    fn read(entries: Entries) -> Option<WrittenBoards> {
        let disks = entries.get(&DISKS);
        let start = entries.get(&START);
        let goal = entries.get(&GOAL);
        let minimum = entries.get(&MINIMUM_MOVES);
        let is_any_at_fault = (entries.has(DISKS.name) && disks.is_none())
            || (entries.has(START.name) && start.is_none())
            || (entries.has(GOAL.name) && goal.is_none());
        if is_any_at_fault {
            return None;
        }
        let Some(pieces) = disks.or(start.map(|start| start.pieces())) else {
            let message = "a trial needs `disks`, or `start` and `goal`, or `choose_disks`";
            entries.fault(START.name, message);
            return None;
        };
        for (key, state) in [(START.name, start), (GOAL.name, goal)] {
            if let Some(state) = state.filter(|state| state.pieces() != pieces) {
                let found = counted(state.pieces().into(), state.puzzle().noun());
                let message = format!("`{key}` {state} has {found}, but the trial has {pieces}");
                entries.fault(key, message);
                return None;
            }
        }
        Some(WrittenBoards {
            pieces,
            start: written(entries, START.name, start),
            goal: written(entries, GOAL.name, goal),
            minimum: written(entries, MINIMUM_MOVES.name, minimum),
        })
    }

    fn problem(&self, rules: Rules, faults: &Faults) -> Option<Problem> {
        let refuse = |board: &Written<_>, message: String| {
            faults.add(&board.place, message);
            None
        };
        let (start, goal) = match (rules, self.start.value, self.goal.value) {
            (Rules::Hanoi(_), start, goal) => {
                let tower = Problem::classic(self.pieces);
                (start.unwrap_or(tower.start()), goal.unwrap_or(tower.goal()))
            }
            (Rules::London(_), Some(start), Some(goal)) => (start, goal),
            (Rules::London(_), ..) => {
                let message = "a trial of London needs a `start` and a `goal`, such as \"RG/B/0\"";
                return refuse(&self.start, message.into());
            }
        };
        match Problem::new(rules, start, goal) {
            Ok(_) if start == goal => refuse(
                &self.goal,
                format!("the start and the goal are both {start}, so there is nothing to solve"),
            ),
            Ok(problem) => Some(problem),
            Err(cause @ ProblemError::Start(..)) => refuse(&self.start, format!("`start` {cause}")),
            Err(cause) => refuse(&self.goal, format!("`goal` {cause}")),
        }
    }
}

impl SearchBudget {
    /// Counts the search that this problem needs. An error says that the study now needs too many.
    pub fn admit(&mut self, problem: Problem) -> Result<(), String> {
        let rules = problem.rules();
        let boards = rules.numbers(problem.pieces());
        if rules.is_classic() || self.goals.contains(&(rules, problem.goal())) {
            return Ok(());
        }
        if self.boards + boards > MAX_BOARDS_KEPT {
            return Err(format!(
                "the study has too many different goals in large puzzles: each like that of \
                 {problem} has {boards} boards to search, and the limit is {MAX_BOARDS_KEPT} in all"
            ));
        }
        self.goals.insert((rules, problem.goal()));
        self.boards += boards;
        Ok(())
    }
}
