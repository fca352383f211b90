//! The reference for the test of random edits: a study as plain values, which are read by the
//! `toml` crate and changed without the editor's code.

use toml::{Table, Value};

use crate::study::draft::{Address, Step};

/// A study in a canonical form: every list is an array, every shorthand is written out, and nothing
/// is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Model(Value);

impl Model {
    pub fn read(text: &str) -> Model {
        let value = toml::from_str(text).unwrap_or_else(|cause| panic!("{cause} in:\n{text}"));
        Model(spelt_out(value, &Address::TOP))
    }

    /// Applies `change` to the value at an address. A missing value is created first.
    pub fn change(&mut self, address: &Address, change: impl FnOnce(&mut Value)) {
        let mut value = &mut self.0;
        for (depth, step) in address.steps().iter().enumerate() {
            value = match *step {
                Step::Index(index) => &mut value[index],
                Step::Key(name) => {
                    let empty = match address.first(depth + 1).list_kind() {
                        Some(_) => Value::Array(vec![]),
                        None => Value::Table(Table::new()),
                    };
                    value.as_table_mut().unwrap().entry(name).or_insert(empty)
                }
            };
        }
        change(value);
        self.0 = spelt_out(self.0.clone(), &Address::TOP);
    }

    pub fn change_list(&mut self, list: &Address, change: impl FnOnce(&mut Vec<Value>)) {
        self.change(list, |parts| change(parts.as_array_mut().unwrap()));
    }
}

fn spelt_out(value: Value, address: &Address) -> Value {
    if address.list_kind().is_some() {
        let parts = match value {
            Value::Array(parts) => parts,
            lone => vec![lone],
        };
        return Value::Array(
            parts
                .into_iter()
                .map(|part| spelt_out(part, &address.at(0)))
                .collect(),
        );
    }
    let Some(kind) = address.table_kind() else {
        return value;
    };
    let written = match value {
        Value::Table(table) => table,
        lone => kind
            .shorthand
            .iter()
            .map(|&name| (name.to_owned(), lone.clone()))
            .collect(),
    };
    let mut table = Table::new();
    for key in address.keys() {
        let name = key.name().unwrap();
        let inner = written
            .get(name)
            .map(|inner| spelt_out(inner.clone(), &key));
        table.extend(
            inner
                .filter(|inner| !is_empty(inner))
                .map(|inner| (name.to_owned(), inner)),
        );
    }
    let is_declared = |name: &String| address.keys().iter().any(|key| key.name() == Some(name));
    assert!(written.keys().all(is_declared), "{written} at {address:?}");
    Value::Table(table)
}

fn is_empty(value: &Value) -> bool {
    value.as_str() == Some("")
        || value.as_array().is_some_and(Vec::is_empty)
        || value.as_table().is_some_and(Table::is_empty)
}
