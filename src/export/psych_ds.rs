//! Psych-DS: the three tables under data/, and a schema.org description of their columns.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::delimited::{CSV, Dialect, Tables};
use super::output;
use crate::error::Result;
use crate::measure::{ColumnInfo, DataTable};
use crate::store::Collection;

pub fn tables<'a>(folder: &Path, collection: &'a Collection) -> Result<Tables<'a>> {
    let mut uses = BTreeMap::<String, Vec<(DataTable, ColumnInfo)>>::new();
    for table in DataTable::ALL {
        for about in collection.layout.columns(table) {
            uses.entry(about.name.to_string())
                .or_default()
                .push((table, about));
        }
    }
    let description = json!({
        "@context": "https://schema.org/",
        "@type": "Dataset",
        "name": super::title(collection),
        "description": format!("Moves, trials and session scores, exported by Hanoi Lab {}.", crate::VERSION),
        "variableMeasured": Vec::from_iter(uses.iter().map(|(name, uses)| variable(name, uses))),
    });
    output::write_json(&folder.join("dataset_description.json"), &description)?;
    let paths = DataTable::ALL.map(|table| {
        (
            table,
            folder.join(format!("data/task-hanoi_description-{table}_data.csv")),
        )
    });
    // A validator could take a byte-order mark for part of the first column's name.
    Tables::new(
        paths,
        &collection.layout,
        Dialect {
            has_bom: false,
            ..CSV
        },
    )
}

/// A name is listed once, even where it means something else in each table.
fn variable(name: &str, uses: &[(DataTable, ColumnInfo)]) -> Value {
    let first = &uses[0].1;
    let description = if uses.iter().all(|(_, about)| about == first) {
        first.definition.to_string()
    } else {
        Vec::from_iter(
            uses.iter()
                .map(|(table, about)| format!("In {table}: {}", about.definition)),
        )
        .join(" ")
    };
    let mut variable =
        json!({ "@type": "PropertyValue", "name": name, "description": description });
    if !first.unit().is_empty() {
        variable["unitText"] = first.unit().into();
    }
    variable
}
