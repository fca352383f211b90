//! amendments.csv. It only ever gains rows.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::Amendments;
use crate::base::csv_text;
use crate::data::folder::amendment::{Amendment, AmendmentFault, COLUMNS, Subject};
use crate::data::folder::error::Error;
use crate::data::folder::file_names::AMENDMENTS;
use crate::data::folder::manifest::Manifest;
use crate::data::name::{self, MAX_VISIT};
use crate::engine::session::event::Header;
use crate::files::table::{self, Expected, Row};
use crate::files::{FileError, read_limited, replace};

const MAX_ROWS: usize = 10_000;

impl Amendments {
    /// `recorded` is the header in the folder's log.
    pub(in crate::data) fn read(folder: &Path, recorded: &Header) -> Result<Amendments, Error> {
        let path = folder.join(AMENDMENTS);
        if !path.exists() || is_the_studys_own(folder) {
            return Ok(Amendments::default());
        }
        let bytes = read_limited(&path, table::MAX_BYTES)?;
        parse(&bytes, recorded).map_err(|fault| Error::DamagedAmendments { path, fault })
    }

    /// The file as it is written.
    pub(in crate::data) fn bytes(&self) -> Vec<u8> {
        let cells = |row: &Amendment| {
            let what = row.what.to_string();
            [row.when.clone(), what, row.from.clone(), row.to.clone()]
        };
        let rows: Vec<_> = self.0.iter().map(cells).collect();
        csv_text::file_of_texts(b',', COLUMNS, &rows)
    }

    /// It is replaced whole, so that a power cut cannot tear a row.
    pub(in crate::data) fn write(&self, folder: &Path) -> Result<(), FileError> {
        replace(&folder.join(AMENDMENTS), &self.bytes())
    }
}

/// In data format 1, a study's table of trials may have this name.
pub(in crate::data) fn is_the_studys_own(folder: &Path) -> bool {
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
        return Err(AmendmentFault::MissingColumn);
    }
    let mut amendments = Amendments::default();
    for row in table.rows() {
        let amendment = read_row(&row)?;
        let current = amendments.current(amendment.what, recorded);
        if amendment.from != current {
            return Err(AmendmentFault::OutOfStep {
                row: row.number,
                what: amendment.what,
                from: amendment.from,
                current,
            });
        }
        amendments.0.push(amendment);
    }
    Ok(amendments)
}

fn read_row(row: &Row) -> Result<Amendment, AmendmentFault> {
    let cell = |column| row.get(column).unwrap_or_default().to_owned();
    let what = cell("what").to_lowercase().parse();
    let what = what.or(Err(AmendmentFault::UnknownSubject { row: row.number }))?;
    let value = |column| match what {
        // An ID is the same however its letters are composed.
        Subject::ParticipantId => cell(column).nfc().collect(),
        _ => cell(column),
    };
    let to: String = value("to");
    let is_valid = match what {
        Subject::ParticipantId => name::participant_id(&to).is_ok_and(|id| id == to),
        Subject::Visit => matches!(to.parse(), Ok(1..=MAX_VISIT)),
        Subject::Excluded | Subject::Note => true,
    };
    if !is_valid {
        let row = row.number;
        return Err(AmendmentFault::BadValue { row, what, to });
    }
    Ok(Amendment {
        when: cell("when"),
        what,
        from: value("from"),
        to,
    })
}
