//! Builds up a session's scores from its log, one record at a time.

use std::collections::{BTreeMap, BTreeSet};

use super::late::LateTimes;
use super::pages::PageScore;
use super::study_column::{StudyValues, link_column};
use super::{AnswerScore, Apparatus, DataTable, Trace, TrialScore, answers};
use crate::base::time::{Micros, Timestamp};
use crate::engine::log::OrderCheck;
use crate::engine::session::event::{
    Answer, BlockEnding, Event, FrameStats, Header, ImpossibleEvent, Intervention, OnsetSource,
    Origin, Outcome, Presentation, RESUMED_WITHOUT_SOUND, Record, SOUND_LOST, SOUND_RESTORED,
    Status,
};

/// Everything that is measured of one session, as far as its records have been applied.
#[derive(Clone, Debug)]
pub struct Scores {
    pub header: Header,
    order: OrderCheck,
    /// The session's UUID, or the code that replaces it in a de-identified data set.
    pub(super) session_id: String,
    /// When the session started. `None` for an imported or a de-identified session.
    pub started: Option<Timestamp>,
    /// The session's seed. `None` for an imported or a de-identified session.
    pub(super) seed: Option<u64>,
    /// The time of the latest record, on the session's clock.
    pub length: Micros,
    pub trials: Vec<TrialScore>,
    /// How the session ended. `None` while the log has no end.
    pub ending: Option<Status>,
    pub resumes: u32,
    /// The versions of the program that have resumed the session.
    pub resumed_by: BTreeSet<String>,
    pub suspends: u32,
    /// How often the browser's tab was hidden during a trial.
    pub times_hidden: u32,
    pub faults: Vec<String>,
    /// Each of the experimenter's interventions, with the name of its block.
    pub(super) interventions: Vec<(Intervention, String)>,
    /// The block of each trial that was skipped before it began, and so has no row.
    pub(super) skipped_unseen: Vec<String>,
    /// Whether the previous record ended a trial as skipped.
    has_just_skipped: bool,
    /// What timed the next record, if the previous record has said so.
    onset_source: Option<OnsetSource>,
    /// Whether the sound output was missing at the latest record.
    is_silent: bool,
    pub notes: Vec<String>,
    /// Why the session is excluded. The reason comes from amendments.csv, and not from the log.
    pub exclusion: Option<String>,
    /// How far the log's times are ahead of the server's times of receipt, or behind them if it is
    /// negative. It is `None` if the two agree. It comes from receipts.csv, and not from the log.
    pub clock_disagreement: Option<Micros>,
    /// How many rows a browser sent after the session had gone on elsewhere. They are in stray.csv.
    pub stray_rows: usize,
    /// Whether an amendment has changed the participant's ID or the visit.
    pub is_corrected: bool,
    pub has_corrected_group: bool,
    /// Whether the visit was run more than once, and another session is used for it. This is set
    /// only when sessions are gathered into a data set.
    pub is_superseded: bool,
    pub timing: Option<FrameStats>,
    pub(super) late_times: LateTimes,
    /// The computer, the window and the sizes of the pieces at the latest record.
    pub apparatus: Apparatus,
    /// Every different apparatus that was in use when an attempt or a trial ended.
    pub apparatus_used: Vec<Apparatus>,
    /// Whether the session was resumed with another operating system, display server or monitor.
    pub(super) has_changed_computer: bool,
    /// Whether the experimenter ended the session, and it has not been resumed since.
    was_ended_by_experimenter: bool,
    pub(super) pauses: u32,
    latest_pulse: Option<Pulse>,
    /// The time of the latest scanner pulse that started a block.
    scan_start: Option<Micros>,
    pub answers: Vec<AnswerScore>,
    pub(super) pages: Vec<PageScore>,
    /// Each quiz that has ended: its block, and whether it was passed.
    pub quizzes: Vec<(String, bool)>,
    /// The names of the blocks that have started, in order.
    blocks: Vec<String>,
    /// The names of the blocks that were ended by a stopping rule or by their time limit.
    pub stopped_blocks: Vec<String>,
    /// The latest answer in each column that the study adds to the summary.
    pub study_values: StudyValues,
    /// How many settled rows each table had when the log broke off. This is empty unless the log
    /// broke off during a trial.
    rows_at_cut: BTreeMap<DataTable, usize>,
}

/// Where a scanner's pulse stands in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Pulse {
    seq: u64,
    time: Micros,
}

impl Scores {
    pub fn new(header: Header, started: Timestamp) -> Scores {
        let was_run_here = header.origin != Origin::Imported;
        Scores {
            session_id: header.session_id.to_string(),
            started: was_run_here.then_some(started),
            seed: was_run_here.then_some(header.seed),
            study_values: (header.link.iter())
                .map(|(name, value)| (link_column(name), value.clone()))
                .collect(),
            header,
            order: OrderCheck::default(),
            length: Micros::ZERO,
            trials: vec![],
            ending: None,
            resumes: 0,
            resumed_by: BTreeSet::new(),
            suspends: 0,
            times_hidden: 0,
            faults: vec![],
            interventions: vec![],
            skipped_unseen: vec![],
            has_just_skipped: false,
            onset_source: None,
            is_silent: false,
            notes: vec![],
            exclusion: None,
            clock_disagreement: None,
            stray_rows: 0,
            is_corrected: false,
            has_corrected_group: false,
            is_superseded: false,
            timing: None,
            late_times: LateTimes::default(),
            apparatus: Apparatus::default(),
            apparatus_used: vec![],
            has_changed_computer: false,
            was_ended_by_experimenter: false,
            pauses: 0,
            latest_pulse: None,
            scan_start: None,
            answers: vec![],
            pages: vec![],
            quizzes: vec![],
            blocks: vec![],
            stopped_blocks: vec![],
            rows_at_cut: BTreeMap::new(),
        }
    }

    /// Adds the log's next record to the scores. The error says why the record's event cannot have
    /// happened.
    pub fn apply(&mut self, record: &Record) -> Result<(), ImpossibleEvent> {
        self.order.accept(record)?;
        self.late_times.apply(record);
        if let Some(trial) = self.trials.last_mut()
            && trial.trial.owns(&record.event)
        {
            trial.apply(record, &self.late_times)?;
            trial.credit_onset(&record.event, self.onset_source);
            if self.is_silent {
                trial.unscore_silent_tone(record);
            }
        }
        self.update(record);
        self.has_just_skipped = matches!(
            record.event,
            Event::TrialEnd {
                outcome: Outcome::Skipped
            }
        );
        self.onset_source = match record.event {
            Event::Onset { source } => Some(source),
            _ => None,
        };
        self.apparatus.follow(&record.event);
        Ok(())
    }

    /// If the log breaks off during a trial, ends that trial just as a resume would.
    pub fn close(&mut self, last: &Record) -> Result<(), ImpossibleEvent> {
        if self.running_trial().is_some() {
            let settled = |table| (table, self.settled_rows(table));
            self.rows_at_cut = DataTable::ALL.map(settled).into();
        }
        let Some(score) = self.trials.last_mut() else {
            return Ok(());
        };
        for event in score.trial.closing_events() {
            let record = Record {
                event,
                ..last.clone()
            };
            score.apply(&record, &self.late_times)?;
        }
        Ok(())
    }

    /// How the session ended. A session whose log has no end counts as interrupted.
    pub fn status(&self) -> Status {
        self.ending.unwrap_or(Status::Interrupted)
    }

    /// Why the session is not complete, as a clause for a message. `None` if it is complete.
    pub fn why_incomplete(&self) -> Option<&'static str> {
        match self.ending {
            Some(Status::Completed) => None,
            None => Some("it was cut off, or is still running"),
            Some(Status::Interrupted) if self.was_ended_by_experimenter => {
                Some("the experimenter ended it")
            }
            Some(Status::Interrupted) => Some("it was left before its end"),
        }
    }

    pub fn is_imported(&self) -> bool {
        self.header.origin == Origin::Imported
    }

    /// How many of a table's rows can no longer change. A trial's row waits for a possible resume
    /// and for the answers to its questions. A probe's row waits for its response, and a move's row
    /// for any feedback on the move.
    pub fn settled_rows(&self, table: DataTable) -> usize {
        let has_ended = self.ending.is_some();
        let traces = || self.trials.iter().map(|trial| &trial.trace);
        match table {
            DataTable::Moves => self.trials.iter().map(TrialScore::settled_attempts).sum(),
            DataTable::Probes => self.trials.iter().map(TrialScore::settled_probes).sum(),
            DataTable::Trials => {
                let has_open_trial =
                    !has_ended && self.trials.last().is_some_and(TrialScore::may_change);
                self.trials.len() - usize::from(has_open_trial)
            }
            DataTable::Summary => usize::from(has_ended),
            DataTable::Answers => self.answers.len(),
            DataTable::Pages => self.pages.len(),
            DataTable::Pointer => traces().map(Trace::sample_count).sum(),
            DataTable::Regions => traces().map(|trace| trace.regions.len()).sum(),
        }
    }

    /// How many of a table's rows were settled when the log ended, and so were written to the
    /// session's folder. This leaves out rows that were settled only by `close`.
    pub fn logged_rows(&self, table: DataTable) -> usize {
        let at_cut = self.rows_at_cut.get(&table).copied();
        at_cut.unwrap_or_else(|| self.settled_rows(table))
    }

    fn running_trial(&self) -> Option<&TrialScore> {
        self.trials.last().filter(|trial| trial.is_running())
    }

    /// Applies what a record changes outside the running trial.
    fn update(&mut self, record: &Record) {
        self.length = record.time;
        match &record.event {
            Event::SessionEnd { status } => self.ending = Some(*status),
            Event::TrialStart(shown) => self.start_trial(shown, record),
            Event::Answer(answer) => self.add_answer(answer, record.time),
            Event::Page(view) => self.pages.push(PageScore {
                view: view.clone(),
                lateness: self.late_times.during(view.shown_ms, record.time),
            }),
            Event::Computer(computer) => {
                self.has_changed_computer |= self.apparatus.computer.differs_from(computer);
            }
            Event::Attempt(_) | Event::TrialEnd { .. }
                if !self.apparatus_used.contains(&self.apparatus) =>
            {
                self.apparatus_used.push(self.apparatus.clone());
            }
            Event::BlockEnd { block, ending } if *ending != BlockEnding::Finished => {
                self.stopped_blocks.push(block.clone());
            }
            Event::QuizEnd { block, passed, .. } => self.quizzes.push((block.clone(), *passed)),
            Event::Resume { program, .. } => {
                self.resumes += 1;
                self.resumed_by.insert(program.clone());
                self.ending = None;
                self.was_ended_by_experimenter = false;
                self.is_silent = false;
                self.scan_start = None;
            }
            Event::Wake { .. } => {
                self.suspends += 1;
                self.scan_start = None;
            }
            Event::Pause => self.pauses += 1,
            Event::Hidden if self.running_trial().is_some() => self.times_hidden += 1,
            Event::Pulse => {
                self.latest_pulse = Some(Pulse {
                    seq: record.seq,
                    time: record.time,
                });
            }
            Event::BlockStart { block } => self.start_block(block, record),
            Event::Fault { message } => self.add_fault(message),
            Event::Intervention { action, block } => {
                self.add_intervention(*action, block.clone().unwrap_or_default());
            }
            Event::Note { text } => self.notes.push(text.clone()),
            Event::Timing(sitting) => {
                let earlier = self.timing.unwrap_or_default();
                self.timing = Some(sitting.combined(earlier));
            }
            _ => {}
        }
    }

    fn start_trial(&mut self, shown: &Presentation, record: &Record) {
        let mut trial = TrialScore::new(shown.clone(), record, self.is_imported(), self.scan_start);
        trial.block_position = self.blocks.len();
        trial.onset_source = self.onset_source;
        self.trials.push(trial);
    }

    fn add_fault(&mut self, message: &str) {
        if message.starts_with(SOUND_LOST) || message.starts_with(RESUMED_WITHOUT_SOUND) {
            self.is_silent = true;
        } else if message.starts_with(SOUND_RESTORED) {
            self.is_silent = false;
        }
        self.faults.push(message.to_owned());
    }

    fn add_intervention(&mut self, action: Intervention, block: String) {
        self.was_ended_by_experimenter = action == Intervention::EndSession;
        if action == Intervention::SkipTrial && !self.has_just_skipped {
            self.skipped_unseen.push(block.clone());
        }
        self.interventions.push((action, block));
    }

    fn start_block(&mut self, name: &String, record: &Record) {
        // A resume logs the start of its block again, and that must not count as another block.
        if self.blocks.last() != Some(name) {
            self.blocks.push(name.clone());
        }
        if self.directly_follows_pulse(record) {
            self.scan_start = Some(record.time);
        }
    }

    fn add_answer(&mut self, answer: &Answer, time: Micros) {
        let trial = self.trials.last_mut().filter(|_| answer.trial().is_some());
        let questions = match trial.as_ref().map(|score| &score.shown().settings) {
            Some(settings) if answer.after_trial.is_some() => &settings.trial_questions[..],
            Some(settings) => (settings.interrupt.as_ref()).map_or(&[][..], |own| &own.questions),
            None => &self.header.questions,
        };
        let question = questions.iter().find(|asked| asked.name == answer.name);
        let Some(question) = &question.cloned() else {
            return;
        };
        let values = || answers::wide::values(question, answer.given());
        let mut move_number = None;
        match trial {
            Some(score) if answer.after_trial.is_some() => {
                score.questions_answered += 1;
                score.study_values.extend(values());
            }
            Some(score) => {
                move_number = Some(score.trial.moves);
                score.add_interruption_answer(question, answer.given());
            }
            None => self.study_values.extend(values()),
        }
        // In data format 1 an answer does not name its block. Questions then came only after a
        // block, so the latest block is the right one.
        let block = answer.block.as_ref().or(self.blocks.last());
        let latency = answer.latency_ms.unwrap_or(Micros::ZERO);
        let lateness = self.late_times.during(latency, time);
        self.answers.extend(answers::score(
            question,
            answer,
            block,
            move_number,
            lateness,
        ));
    }

    /// Whether the record just before this one is a scanner pulse with the same time. That is how
    /// to tell that a pulse started a block, which the log does not say. `session::steps::of_block`
    /// guarantees that nothing is logged between the two.
    fn directly_follows_pulse(&self, record: &Record) -> bool {
        let just_before = Pulse {
            seq: record.seq - 1,
            time: record.time,
        };
        self.latest_pulse == Some(just_before)
    }
}
