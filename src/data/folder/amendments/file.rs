//! Reads and writes amendments.csv. Amendments are added to that file, and never removed.

use std::path::Path;

use strum::VariantNames;
use unicode_normalization::UnicodeNormalization;

use super::Amendments;
use crate::base::csv_text;
use crate::data::error::{AmendmentFault, Error};
use crate::data::file_names::AMENDMENTS;
use crate::data::folder::amendment::{Amendment, Subject};
use crate::data::folder::manifest::Manifest;
use crate::data::name::MAX_VISIT;
use crate::engine::blueprint::participant_id;
use crate::engine::session::event::Header;
use crate::files::table::{self, Expected, TableRow};
use crate::files::{FileError, read_limited, replace};

const COLUMNS: [&str; 4] = ["when", "what", "from", "to"];
const MAX_ROWS: usize = 10_000;

impl Amendments {
    /// Reads a session folder's amendments. `recorded` is the header in that folder's log.
    pub(in crate::data) fn read(folder: &Path, recorded: &Header) -> Result<Amendments, Error> {
        let path = folder.join(AMENDMENTS);
        if !path.exists() || is_a_table_of_the_study(folder) {
            return Ok(Amendments::default());
        }
        Amendments::parse(&read_limited(&path, table::MAX_BYTES)?, recorded, &path)
    }

    /// Reads the contents of an amendments.csv. `path` is named in an error.
    pub(in crate::data) fn parse(
        bytes: &[u8],
        recorded: &Header,
        path: &Path,
    ) -> Result<Amendments, Error> {
        let path = path.to_owned();
        parse(bytes, recorded).map_err(|fault| Error::DamagedAmendments { path, fault })
    }

    /// Returns the contents of amendments.csv.
    pub(in crate::data) fn bytes(&self) -> Vec<u8> {
        let cells = |row: &Amendment| {
            let what = row.what.to_string();
            [row.when.clone(), what, row.from.clone(), row.to.clone()]
        };
        let rows: Vec<_> = self.0.iter().map(cells).collect();
        csv_text::file_of_texts(b',', COLUMNS, &rows)
    }

    /// Writes amendments.csv. The whole file is replaced at once, so that a power cut cannot leave
    /// half a row.
    pub(in crate::data) fn write(&self, folder: &Path) -> Result<(), FileError> {
        replace(&folder.join(AMENDMENTS), &self.bytes())
    }
}

/// Whether the folder's amendments.csv is really a copy of one of the study's own tables. Data
/// format 1 had no amendments, and allowed a table of trials to have that name.
pub(in crate::data) fn is_a_table_of_the_study(folder: &Path) -> bool {
    Manifest::read(folder).is_ok_and(|manifest| manifest.files.contains_key(AMENDMENTS))
}

fn parse(bytes: &[u8], recorded: &Header) -> Result<Amendments, AmendmentFault> {
    let expected = Expected {
        known: &COLUMNS,
        essential: &COLUMNS,
        max_rows: MAX_ROWS,
        ..Expected::PLAIN
    };
    let table = table::parse(bytes, &expected)
        .map_err(|cause| AmendmentFault::NoTable(cause.to_string()))?;
    if table.columns.len() < COLUMNS.len() {
        return Err(AmendmentFault::MissingColumn(&COLUMNS));
    }
    let mut amendments = Amendments::default();
    for row in table.rows() {
        let amendment = read_row(&row)?;
        let current = amendments.current(amendment.what, recorded);
        if amendment.from != current {
            return Err(AmendmentFault::WrongFrom {
                row: row.number,
                what: amendment.what.to_string(),
                from: amendment.from,
                current,
            });
        }
        amendments.0.push(amendment);
    }
    Ok(amendments)
}

fn read_row(row: &TableRow) -> Result<Amendment, AmendmentFault> {
    let cell = |column| row.get(column).unwrap_or_default().to_owned();
    let what = cell("what").to_lowercase().parse();
    let what = what.or(Err(AmendmentFault::UnknownSubject {
        row: row.number,
        known: Subject::VARIANTS,
    }))?;
    let value = |column| match what {
        // IDs are normalised, so that an accented letter matches however it was typed.
        Subject::ParticipantId => cell(column).nfc().collect(),
        _ => cell(column),
    };
    let to: String = value("to");
    let is_valid = match what {
        Subject::ParticipantId => participant_id(&to).is_ok_and(|id| id == to),
        Subject::Visit => matches!(to.parse(), Ok(1..=MAX_VISIT)),
        Subject::Group => !to.is_empty(),
        Subject::Excluded | Subject::Note => true,
    };
    if !is_valid {
        let row = row.number;
        return Err(AmendmentFault::BadValue {
            row,
            what: what.to_string(),
            to,
        });
    }
    Ok(Amendment {
        when: cell("when"),
        what,
        from: value("from"),
        to,
    })
}
