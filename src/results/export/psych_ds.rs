//! Exports to the Psych-DS standard: the tables go under data/, beside a schema.org description of
//! their columns.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::Error;
use super::delimited::{CSV, CsvTables, Dialect};
use super::write;
use crate::data::{DataSet, DataSetOutcome, Progress};
use crate::engine::measure::{ColumnInfo, DataTable, Layout};

/// CSV without a byte-order mark, which a validator could take for part of the first column's name.
const DIALECT: Dialect = Dialect {
    has_bom: false,
    ..CSV
};

/// A column, and one of the tables that have it.
struct Occurrence {
    table: DataTable,
    column: ColumnInfo,
}

pub fn write(
    folder: &Path,
    data_set: &DataSet,
    progress: Progress,
) -> Result<DataSetOutcome, Error> {
    let summary = format!(
        "Moves, trials and session scores, exported by Hanoi Lab {}.",
        crate::VERSION
    );
    let description = json!({
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": super::title(data_set),
        "description": summary,
        "variableMeasured": variables(&data_set.layout),
    });
    write::json(&folder.join("dataset_description.json"), &description)?;
    let tables = CsvTables::all(&data_set.layout, DIALECT);
    let name = |table| format!("data/task-hanoi_description-{table}_data.csv");
    let files = tables.start(|table| folder.join(name(table)))?;
    tables.fill(files, data_set, progress)
}

/// Describes every column. Each name is listed once, even if its meaning differs between tables.
fn variables(layout: &Layout) -> Vec<Value> {
    let mut by_name = BTreeMap::<String, Vec<Occurrence>>::new();
    for table in layout.tables() {
        for column in layout.columns(table) {
            let occurrences = by_name.entry(column.name.to_string()).or_default();
            occurrences.push(Occurrence { table, column });
        }
    }
    by_name
        .iter()
        .map(|(name, occurrences)| variable(name, occurrences))
        .collect()
}

fn variable(name: &str, occurrences: &[Occurrence]) -> Value {
    let mut variable = json!({
        "@type": "PropertyValue",
        "name": name,
        "description": definition(occurrences),
    });
    let unit = occurrences[0].column.unit();
    if !unit.is_empty() {
        variable["unitText"] = unit.into();
    }
    variable
}

/// Returns a column's definition if all tables share it, and otherwise each table's definition in
/// turn.
fn definition(occurrences: &[Occurrence]) -> String {
    let first = &occurrences[0].column;
    if occurrences.iter().all(|other| other.column == *first) {
        return first.definition.to_string();
    }
    let definitions: Vec<String> = occurrences
        .iter()
        .map(|Occurrence { table, column }| format!("In {table}: {}", column.definition))
        .collect();
    definitions.join(" ")
}
