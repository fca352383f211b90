//! Tests that give a session random input, and store it as it runs.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;

use proptest::collection;
use proptest::prelude::any;
use proptest::sample::Index;
use tempfile::tempdir;

use super::support::assert_verifies;
use crate::base::time::Micros;
use crate::data::simulate;
use crate::data::{Recorder, Stored};
use crate::engine::measure::{Scores, TrialScore};
use crate::engine::session::event::{Event, Intervention, Reason, Record, Status};
use crate::engine::session::event::{Position, Region};
use crate::engine::session::{Input, Screen, Session, Trial, check_against_plan};
use crate::engine::session::{Observation, PointerState};
use crate::study::Protocol;
use crate::testing::{Script, any_input, for_all, noon, protocol, start};

const STUDY_OF_MANY_RULES: &str = "
    [settings]
    RULES

    [[block]]
    repeat = 2
    hints = true
    give_up = true
    tries = 2
    demo_after_failure = true
    block_time_limit_s = 25
    rest_s = 1
    questions = { name = 'q', type = 'text' }
    trials = [
        { SHORT, time_limit_s = 4, preview_s = 0.5 },
        { CHOSEN, input = 'drag', move_limit = 4 },
    ]

    [[block]]
    repeat = 'ask'
    lockout_ms = 150
    advance_s = 0.2
    trials = [{ SHORT, mode = 'follow' }, { LONG, input = ['click', 'keys'] }]";

const STUDY_OF_EVERY_MANIPULATION: &str = "
    keys.log = 'x'

    [settings]
    RULES
    hints = true
    give_up = true
    tries = 2
    move_limit = 8
    violations_count = true
    record_pointer = true
    reset = true
    subgoal = true
    advance_s = 0.1
    probe = { every_s = [0.5, 0.9], signal = 'flash', window_ms = 450 }
    interrupt = { after_move = [1, 2], questions = { name = 'q', type = 'text' } }

    [settings.points]
    closer = 2
    other = -3
    violation = -5
    hint = -7
    feedback = -11
    subgoal = 13
    solved = 17
    spare_move = 19
    by_try = [23, 29]

    [[block]]
    repeat = 9
    order = 'random'
    block_time_limit_s = 90
    trials = [
        { SHORT, move_feedback = 'on_request', show_goal = 'on_request', probe.signal = 'tone' },
        { SHORT, move_feedback = 'always', time_limit_s = 9, interrupt = { warning_ms = 400, duration_s = [0.5, 2] } },
        { LONG, move_feedback = 'on_request', show_goal = 'preview', preview_s = 0.3, \
          lockout_ms = 100, interrupt.page = 'Wait' },
        { SHORT, mode = 'count', demo_after_failure = true, sounds = true },
    ]";

/// The texts that replace RULES, SHORT, LONG and CHOSEN in the studies above, for one kind of
/// tower. A short problem takes 3 moves.
struct Tower {
    rules: &'static str,
    short: &'static str,
    long: &'static str,
    chosen: &'static str,
    /// The violation that is specific to this tower. Pulling at a covered piece is a violation in
    /// every tower.
    violation: Reason,
}

const fn hanoi(rules: &'static str) -> Tower {
    Tower {
        rules,
        short: "disks = 2",
        long: "disks = 3",
        chosen: "choose_disks = 2",
        violation: Reason::LargerOnSmaller,
    }
}

const fn london(rules: &'static str, short: &'static str, long: &'static str) -> Tower {
    Tower {
        rules,
        short,
        long,
        chosen: short,
        violation: Reason::PegFull,
    }
}

const TOWERS: [Tower; 6] = [
    hanoi(""),
    hanoi("pegs = 4\n appearance.skin = 'plates'"),
    hanoi("pegs = 5\n appearance.skin = 'reversed'"),
    london(
        "puzzle = 'london'",
        "start = 'RG/B/0', goal = 'RB/G/0'",
        "start = 'RG/B/0', goal = 'GR/0/B'",
    ),
    london(
        "puzzle = 'london'\n capacities = [2, 1, 3, 1]",
        "start = 'RG/B/Y/0', goal = 'RB/G/Y/0'",
        "start = 'RG/B/Y/0', goal = 'GR/0/Y/B'",
    ),
    london(
        "puzzle = 'london'\n capacities = [2, 1, 2, 1, 2]",
        "start = 'RG/B/Y/P/0', goal = 'RB/G/Y/P/0'",
        "start = 'RG/B/Y/P/0', goal = 'GR/0/Y/P/B'",
    ),
];

impl Tower {
    fn study(&self, text: &str) -> Protocol {
        let text = text
            .replace("RULES", self.rules)
            .replace("SHORT", self.short)
            .replace("LONG", self.long)
            .replace("CHOSEN", self.chosen);
        protocol(&text).unwrap()
    }

    /// How many random cases to try. The default tower gets the most.
    fn cases(&self) -> u32 {
        if self.rules.is_empty() { 40 } else { 12 }
    }
}

/// Asserts that one input has made at most one legal move or one reset, unless a new trial has
/// begun.
fn assert_legal_step(before: &Trial, after: &Trial) {
    let is_new_trial = before.shown.number != after.shown.number;
    let is_unchanged = before.state == after.state;
    let is_reset = after.resets == before.resets + 1 && after.state == after.shown.problem.start();
    let is_one_move = before
        .rules()
        .neighbours(before.state)
        .any(|(_, next)| next == after.state);
    assert!(is_new_trial || is_unchanged || is_reset || is_one_move);
}

/// Handles an input, and asserts that the board is still a legal one.
fn handle_and_check(session: &mut Session, time: Micros, input: Input) {
    let before = session.trial().cloned();
    let puts_the_disk_back = matches!(input, Input::Focus(false) | Input::Pause);
    let is_of_second_task = matches!(input, Input::Key(_) | Input::Shown | Input::Tick);
    session.handle(time, input);
    let (Some(before), Some(after)) = (before, session.trial()) else {
        return;
    };
    assert_legal_step(&before, after);
    if after.held.is_some() {
        assert_eq!(session.screen(), &Screen::Board);
        assert!(!session.is_paused());
        assert!(!puts_the_disk_back);
        assert!(!after.goal.hides_board());
    }
    let goes_on = after.outcome.is_none() && after.shown.number == before.shown.number;
    if is_of_second_task && goes_on {
        assert_eq!(after.held.is_some(), before.held.is_some());
    }
}

/// Tells the session of a pointer and a region that keep changing, both before and after this time.
fn observe_around(now_ms: i64, session: &mut Session) {
    for time in [now_ms - 40, now_ms, now_ms + 25] {
        let place = (time % 500) as i16;
        let observation = match time % 7 {
            0 => Observation::PointerGone,
            1 => Observation::Regions([(Region::GOAL, [place, 0, 9, 9])].into()),
            kind => Observation::Pointer(PointerState {
                at: Position { x: place, y: 3 },
                is_pressed: kind > 3,
            }),
        };
        session.observe(Micros::ms(time), observation);
    }
    session.log_trace(Micros::ms(now_ms - 20));
}

/// Plays a session, giving each input after its wait in milliseconds. Asserts that the tables
/// written during the session equal those rebuilt from its log.
fn play(study: &Protocol, participant: &str, inputs: Vec<(i64, Input)>) -> Session {
    let data = tempdir().unwrap();
    let mut session = start(study, participant);
    let mut recorder = Recorder::create(data.path(), &session, Some(&study.source)).unwrap();
    let mut now_ms = 0;
    for (wait_ms, input) in inputs.into_iter().chain([(1, Input::End)]) {
        now_ms += wait_ms;
        observe_around(now_ms, &mut session);
        handle_and_check(&mut session, Micros::ms(now_ms), input);
        recorder.save(session.records()).unwrap();
    }
    let stored = Stored::open_one(recorder.folder()).unwrap();
    assert_eq!(stored.records, session.records());
    assert_verifies(recorder.folder());
    session
}

/// The waits between inputs. A wait may be negative, because an input's time stamp may be a little
/// earlier than the previous one.
const ANY_WAIT_MS: Range<i64> = -30..400;

#[test]
fn random_input_keeps_the_board_legal_and_the_live_tables_equal_to_the_rebuilt_ones() {
    for tower in TOWERS {
        let study = tower.study(STUDY_OF_MANY_RULES);
        let reasons_met = RefCell::new(BTreeSet::new());
        let any_inputs = collection::vec((ANY_WAIT_MS, any_input()), 1..400);
        for_all(tower.cases(), any_inputs, |inputs| {
            for record in play(&study, "P1", inputs).records() {
                if let Event::Attempt(attempt) = record.event {
                    reasons_met.borrow_mut().extend(attempt.reason);
                }
            }
        });
        let mut violations = reasons_met.into_inner();
        violations.retain(|reason| reason.is_violation());
        let expected = BTreeSet::from([tower.violation, Reason::CoveredDisk]);
        assert_eq!(violations, expected, "{}", tower.rules);
    }
}

#[test]
fn every_manipulation_at_once_adds_up_and_resumes_from_any_row() {
    let events_met = RefCell::new(BTreeSet::new());
    for tower in TOWERS {
        let study = tower.study(STUDY_OF_EVERY_MANIPULATION);
        let any_inputs = collection::vec((ANY_WAIT_MS, any_input()), 200..600);
        let any_case = (1..1000, any_inputs, any::<Index>());
        for_all(tower.cases(), any_case, |(person, mut inputs, cut)| {
            // Skipping the block would end this one-block study before much had happened.
            inputs.retain(|(_, input)| *input != Input::Intervene(Intervention::SkipBlock));
            // Each person has the trials in another order.
            let session = play(&study, &format!("P{person}"), inputs);
            let mut records = session.records().to_vec();
            let names = records.iter().map(|record| record.event.name());
            events_met.borrow_mut().extend(names);
            let mut script = Script { session, now: 0 };
            assert_adds_up(&script.scores(), &records);

            records.truncate(1 + cut.index(records.len() - 1));
            script.resume_from(records, noon());
            simulate::play(&mut script.session);
            assert_eq!(script.scores().status(), Status::Completed);
            assert_adds_up(&script.scores(), script.session.records());
            let resumed = &script.session;
            check_against_plan(resumed.plan(), resumed.header(), resumed.records()).unwrap();
        });
    }
    let expected = "count feedback goal_hidden goal_shown interruption_end interruption_start \
                    interruption_warning key pointer points probe probe_miss probe_response regions reset \
                    subgoal_reached";
    for name in expected.split_whitespace() {
        assert!(events_met.borrow().contains(name), "no case had a {name}");
    }
}

fn assert_adds_up(scores: &Scores, records: &[Record]) {
    for score in &scores.trials {
        let number = Some(score.shown().number);
        let own: Vec<&Record> = records
            .iter()
            .filter(|record| record.trial == number)
            .collect();
        assert_points_add_up(score, &own);
        assert_times_add_up(score, &own);
    }
}

/// Asserts that a trial's points equal the sum of its `points` events, and also the points for its
/// moves less the costs of its hints and feedback.
fn assert_points_add_up(score: &TrialScore, records: &[&Record]) {
    let announced = records.iter().map(|record| match record.event {
        Event::Points { points, .. } => points,
        _ => 0,
    });
    assert_eq!(score.points().unwrap_or(0), announced.sum::<i64>());
    if score.trial.count.is_none() {
        let of_moves: i64 = score
            .attempts
            .iter()
            .filter_map(|scored| scored.points)
            .sum();
        let costs = 7 * score.trial.hints + 11 * score.feedback_requests().unwrap_or(0);
        assert_eq!(score.points().unwrap_or(0), of_moves - i64::from(costs));
    }
}

/// Checks a trial's durations independently of the scoring code, by counting each gap between two
/// records as paused, interrupted or spent on the board.
fn assert_times_add_up(score: &TrialScore, records: &[&Record]) {
    let mut is_paused = false;
    let mut is_interrupted = false;
    let mut in_view = Micros::ZERO;
    let mut interrupted = Micros::ZERO;
    for (record, next) in records.iter().zip(&records[1..]) {
        match record.event {
            Event::Pause | Event::Unpause => is_paused = record.event == Event::Pause,
            Event::TrialEnd { .. } => is_paused = true,
            Event::TrialResume => {
                is_paused = false;
                is_interrupted = false;
            }
            Event::InterruptionStart => is_interrupted = true,
            Event::InterruptionEnd => is_interrupted = false,
            Event::Probe { .. } | Event::Pickup(_) => assert!(!is_paused && !is_interrupted),
            _ => {}
        }
        match (is_paused, is_interrupted) {
            (false, false) => in_view += next.time - record.time,
            (false, true) => interrupted += next.time - record.time,
            (true, _) => {}
        }
    }
    assert_eq!(score.duration(), Some(in_view));
    assert_eq!(score.time_interrupted().unwrap_or_default(), interrupted);
    let free_latencies = score
        .attempts
        .iter()
        .filter_map(|scored| scored.free_latency());
    assert!(free_latencies.fold(Micros::ZERO, |sum, own| sum + own) <= in_view);
    assert!(
        score
            .probe_latencies()
            .all(|latency| latency < Micros::ms(450))
    );
}
