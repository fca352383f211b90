//! Which tables a study has, and which columns each of them has.

mod deidentified;
mod stored;

use std::collections::BTreeSet;

use super::column::Column;
use super::study_column::{self, StudyColumn};
use super::tracing::{pointer, regions};
use super::{ColumnInfo, ColumnType, DataTable, answers, moves, pages, probes, summary, trials};
use crate::engine::plan::{Feature, Interrupt, Question};
use crate::engine::session::event::Header;

/// The program's columns always keep their names. A study's column whose name is already taken gets
/// this prefix, as often as it takes to make the name unique.
const CLASH_PREFIX: &str = "field_";

/// Which tables a session or a data set has, and the columns that the study adds at their ends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub answers: Vec<StudyColumn>,
    pub trial_answers: Vec<StudyColumn>,
    pub(super) tags: Vec<StudyColumn>,
    /// The parameters of the link that the study records. Each has a column in the summary.
    pub links: Vec<StudyColumn>,
    /// The different minima of the counting trials. Each has a column of accuracy in the summary.
    pub(super) count_minima: BTreeSet<u32>,
    has_pages: bool,
    has_probes: bool,
    features: BTreeSet<Feature>,
    /// Whether some session does not say which features it uses. Every feature's columns are then
    /// written.
    has_unknown_features: bool,
    /// Whether the data set is de-identified. That changes the definitions of some columns, but
    /// none of their names.
    pub is_deidentified: bool,
}

impl Layout {
    pub fn of(header: &Header) -> Layout {
        let tags = header.tags.iter();
        Layout {
            answers: answer_columns(&header.questions),
            trial_answers: answer_columns(&header.trial_questions),
            tags: tags
                .map(|(tag, levels)| StudyColumn::of_tag(tag, levels))
                .collect(),
            links: Vec::from_iter(header.link.keys().map(|name| StudyColumn::of_link(name))),
            has_pages: header.has_own_pages,
            has_probes: header.has_probes,
            features: header.features.clone().unwrap_or_default(),
            has_unknown_features: header.features.is_none(),
            count_minima: header.count_minima.clone(),
            is_deidentified: false,
        }
    }

    /// Adds the tables and columns that another session needs.
    pub fn widen(&mut self, other: &Layout) {
        study_column::merge(&mut self.answers, &other.answers);
        study_column::merge(&mut self.trial_answers, &other.trial_answers);
        study_column::merge(&mut self.tags, &other.tags);
        study_column::merge(&mut self.links, &other.links);
        self.has_pages |= other.has_pages;
        self.has_probes |= other.has_probes;
        self.features.extend(&other.features);
        self.has_unknown_features |= other.has_unknown_features;
        self.count_minima.extend(&other.count_minima);
    }

    /// The tables that are written. Those for answers, pages, probes and tracing exist only if the
    /// study uses them.
    pub fn tables(&self) -> Vec<DataTable> {
        let mut tables = vec![DataTable::Moves, DataTable::Trials, DataTable::Summary];
        if !self.answers.is_empty() || !self.trial_answers.is_empty() {
            tables.push(DataTable::Answers);
        }
        if self.has_pages {
            tables.push(DataTable::Pages);
        }
        if self.has_probes {
            tables.push(DataTable::Probes);
        }
        if self.features.contains(&Feature::Tracing) {
            tables.extend([DataTable::Pointer, DataTable::Regions]);
        }
        tables
    }

    /// A table's columns: first the program's, and then those that the study adds.
    pub fn columns(&self, table: DataTable) -> Vec<ColumnInfo> {
        let mut columns = self.program_columns(table);
        // The names of unused features' columns are taken too, so that a study's column keeps its
        // name when the study begins to use one.
        let with_every_feature = Layout {
            has_unknown_features: true,
            count_minima: self.count_minima.clone(),
            ..Layout::default()
        };
        let reserved = with_every_feature.program_columns(table).into_iter();
        let mut taken = BTreeSet::from_iter(reserved.map(|column| column.name.into_owned()));
        for column in self.study_columns_of(table) {
            let mut info = self.describe_study_column(table, column);
            while !taken.insert(info.name.to_string()) {
                info.name.to_mut().insert_str(0, CLASH_PREFIX);
            }
            columns.push(info);
        }
        columns
    }

    /// The program's columns in the order of their use: whose row it is, which trial it is from,
    /// the table's own columns, and then the rest about the trial and the session. `Scores::rows`
    /// follows the same order.
    fn program_columns(&self, table: DataTable) -> Vec<ColumnInfo> {
        let within_trial = |own| {
            [
                self.describe(trials::WHICH),
                own,
                self.describe(trials::CONTEXT),
            ]
            .concat()
        };
        let own = match table {
            DataTable::Moves => within_trial(self.describe(moves::COLUMNS)),
            DataTable::Trials => within_trial(self.describe(trials::COLUMNS)),
            DataTable::Probes => within_trial(self.describe(probes::COLUMNS)),
            DataTable::Regions => within_trial(self.describe(regions::COLUMNS)),
            DataTable::Pointer => self.describe(pointer::COLUMNS),
            DataTable::Answers => self.describe(answers::COLUMNS),
            DataTable::Pages => self.describe(pages::COLUMNS),
            DataTable::Summary => self.describe(summary::COLUMNS),
        };
        let mut columns = [
            self.describe(summary::WHO),
            own,
            self.describe(summary::SESSION),
        ]
        .concat();
        if table == DataTable::Summary {
            let minima = self.count_minima.iter().copied();
            columns.extend(minima.map(summary::count_accuracy_column));
        }
        columns
    }

    /// How many columns at the summary's end come from the study's counting trials, links and
    /// questions.
    pub fn own_summary_columns(&self) -> usize {
        self.count_minima.len() + self.study_columns_of(DataTable::Summary).len()
    }

    /// Leaves out the columns of the features that are not used.
    pub(super) fn written<'a, Source>(
        &'a self,
        columns: &'a [Column<Source>],
    ) -> impl Iterator<Item = &'a Column<Source>> {
        let is_used = |feature| self.has_unknown_features || self.features.contains(&feature);
        columns
            .iter()
            .filter(move |column| column.feature.is_none_or(is_used))
    }

    /// The answers, tags and links that the study adds to a table, under the names that the study gave
    /// them.
    fn study_columns_of(&self, table: DataTable) -> Vec<&StudyColumn> {
        match table {
            DataTable::Moves | DataTable::Probes | DataTable::Regions => self.tags.iter().collect(),
            DataTable::Trials => self.tags.iter().chain(&self.trial_answers).collect(),
            DataTable::Summary => self.links.iter().chain(&self.answers).collect(),
            DataTable::Answers | DataTable::Pages | DataTable::Pointer => vec![],
        }
    }

    fn describe<Source>(&self, columns: &[Column<Source>]) -> Vec<ColumnInfo> {
        let mut described: Vec<ColumnInfo> = self.written(columns).map(Column::info).collect();
        if self.is_deidentified {
            described.iter_mut().for_each(deidentified::redefine);
        }
        described
    }

    fn describe_study_column(&self, table: DataTable, column: &StudyColumn) -> ColumnInfo {
        let mut info = column.info();
        let may_be_repeated =
            table == DataTable::Trials && self.features.contains(&Feature::RepeatedInterruption);
        if may_be_repeated && column.name.starts_with(Interrupt::PREFIX) {
            *info.definition.to_mut() += if column.kind == ColumnType::Number {
                info.options.clear();
                " With interrupt.every, this is the trial's mean, and answers.csv has each answer."
            } else {
                " With interrupt.every, this is empty, and answers.csv has each answer."
            };
        }
        if self.withholds(column) {
            info.definition = deidentified::EMPTIED.into();
        }
        info
    }

    pub fn names(&self, table: DataTable) -> Vec<String> {
        self.columns(table)
            .into_iter()
            .map(|column| column.name.into_owned())
            .collect()
    }
}

fn answer_columns(questions: &[Question]) -> Vec<StudyColumn> {
    let mut columns = Vec::new();
    for question in questions {
        study_column::merge(&mut columns, &answers::wide::columns(question));
    }
    columns
}
