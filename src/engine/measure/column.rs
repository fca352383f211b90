//! Declares each column once, with its name, type, definition and value. The tables, the codebook
//! and the manual are all made from that declaration.

use super::{Cell, ColumnInfo, ColumnType};
use crate::engine::plan::Feature;

/// A column whose value is computed from a `Source`, such as a trial. [`columns!`] declares them.
pub struct Column<Source> {
    pub name: &'static str,
    pub kind: ColumnType,
    pub definition: &'static str,
    /// The feature that a study must use to have the column. `None` if every study has it.
    pub feature: Option<Feature>,
    pub cell: for<'a> fn(&'a Source) -> Cell<'a>,
}

impl<Source> Column<Source> {
    pub fn info(&self) -> ColumnInfo {
        ColumnInfo::new(self.name, self.kind, self.definition)
    }
}

/// Declares a list of [`Column`]s, after a name for what their values are computed from:
///
/// ```text
/// columns! { score =>
///     /// Legal moves.
///     moves: Integer = score.trial.moves;
///
///     /// Hints shown.
///     hints if Hints: Integer = score.trial.hints;
/// }
/// ```
///
/// The word after `if` is a [`Feature`], the type is a [`ColumnType`], and the value is anything
/// that converts to a [`Cell`]. The doc comment is published: its lines, joined by spaces, are the
/// column's definition in the codebook.
macro_rules! columns {
    (@feature) => { None };
    (@feature $feature:ident) => { Some($crate::engine::plan::Feature::$feature) };
    (
        $source:ident =>
        $(
            $(#[doc = $line:literal])+
            $name:ident $(if $feature:ident)?: $kind:ident $(($words:expr))? = $value:expr;
        )*
    ) => {
        &[$(
            $crate::engine::measure::column::Column {
                name: stringify!($name),
                kind: $crate::engine::measure::ColumnType::$kind $(($words))?,
                // Each line of a doc comment begins with a space, so joining the lines needs no
                // separator.
                definition: concat!($($line),+).trim_ascii_start(),
                feature: columns!(@feature $($feature)?),
                cell: |$source| $value.into(),
            }
        ),*]
    };
}

pub(super) use columns;
