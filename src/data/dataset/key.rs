//! The key to a de-identified data set: a table that says which participant each code stands for.
//!
//! The codes are computed from a secret in that table, and not looked up in its rows. They
//! therefore stay the same even if a spreadsheet has turned 007 into 7, or somebody's rows have
//! been deleted.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use uuid::Uuid;

use super::member::Member;
use crate::base::csv_text;
use crate::base::random::Random;
use crate::data::roster::withdrawn::Withdrawn;
use crate::engine::measure::IdCodes;
use crate::files::encoding;
use crate::files::table::{self, Expected};
use crate::files::{FileError, OnPath, ReadError, create_parent, read_limited, replace, rewrite};

const COLUMNS: [&str; 7] = [
    "participant_code",
    "participant_id",
    "study",
    "visit",
    "session_code",
    "session_id",
    "secret",
];

const EXPECTED: Expected = Expected {
    known: &COLUMNS,
    essential: &["secret"],
    max_rows: 500_000,
    max_bytes: 100_000_000,
    ..Expected::PLAIN
};

/// With codes of this length, the chance that any two of 10,000 people share a code is 1 in
/// 200,000.
const PARTICIPANT_CODE_LENGTH: usize = 10;
const SESSION_CODE_LENGTH: usize = 12;

/// Why a file cannot serve as a key.
#[derive(Clone, Debug, thiserror::Error)]
pub enum KeyError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    #[error("{key} is not a key: {cause}. For a new key, name a file that does not exist")]
    NotAKey { key: PathBuf, cause: String },
    #[error(
        "{key}, row {row}: its session_code does not match its session_id and the key's secret, \
         so the key has been edited or merged with another. Use a backup of the key"
    )]
    Edited { key: PathBuf, row: usize },
    #[error(
        "{key} needs new rows, and rewriting it would lose a column of yours. Move that column to \
         another file: {complaint}"
    )]
    OwnColumn { key: PathBuf, complaint: String },
    #[error("the key {key} would be shared along with {out}: keep it somewhere else")]
    InOutput { key: PathBuf, out: PathBuf },
}

/// One row of the key, with a cell for each of [`COLUMNS`].
type Row = [String; 7];

struct Key {
    secret: String,
    /// If somebody has added a column to the key, this is the message that names it. Rewriting the
    /// key would lose that column.
    own_column: Option<String>,
    /// The key's rows, by participant code and session code. A session whose participant ID was
    /// corrected has two rows.
    rows: BTreeMap<(String, String), Row>,
}

/// Replaces each session's participant ID with a code, and adds new sessions to the key. The key is
/// created if it does not exist.
pub fn give_codes(
    path: &Path,
    mut members: Vec<&mut Member>,
    withdrawn: &Withdrawn,
) -> Result<(), KeyError> {
    let is_new = !path.exists();
    let mut key = if is_new { Key::new() } else { Key::read(path)? };
    let rows_before = key.rows.len();
    members.sort_by(|one, other| one.sort_key().cmp(&other.sort_key()));
    for sessions in members.chunk_by_mut(|one, next| one.person() == next.person()) {
        let code = key.participant_code(sessions, withdrawn);
        for member in sessions {
            let codes = key.enter(member, code.clone());
            member.deidentify(codes);
        }
    }
    if is_new {
        create(path, &key.bytes())?;
    } else if key.rows.len() > rows_before {
        if let Some(complaint) = key.own_column {
            let key = path.to_owned();
            return Err(KeyError::OwnColumn { key, complaint });
        }
        rewrite(path, &key.bytes())?;
    }
    Ok(())
}

/// Creates a key file, which is either complete or absent afterwards. If two exports create the
/// same key at once, one of them fails.
fn create(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    create_parent(path)?;
    File::create_new(path).cannot("create", path)?;
    replace(path, bytes).or_else(|cause| {
        fs::remove_file(path).cannot("remove", path)?;
        Err(cause)
    })
}

/// Whether a file begins like a key. A file that cannot be read is taken not to be one.
pub fn is_key(path: &Path) -> bool {
    // In UTF-16, these bytes hold the byte-order mark and 32 characters.
    let mut start = [0; 66];
    let is_read = File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok());
    let start: String = encoding::decode(&start).text.chars().take(32).collect();
    is_read && start.contains(COLUMNS[0])
}

impl Key {
    fn new() -> Key {
        Key {
            secret: Uuid::new_v4().to_string(),
            own_column: None,
            rows: BTreeMap::new(),
        }
    }

    fn read(path: &Path) -> Result<Key, KeyError> {
        let not_a_key = |cause: String| KeyError::NotAKey {
            key: path.to_owned(),
            cause,
        };
        let bytes = read_limited(path, EXPECTED.max_bytes)?;
        let table =
            table::parse(&bytes, &EXPECTED).map_err(|cause| not_a_key(cause.to_string()))?;
        let Some(secret) = table
            .rows()
            .find_map(|row| row.get("secret").map(String::from))
        else {
            return Err(not_a_key("it has no `secret`".into()));
        };

        let mut key = Key {
            secret,
            own_column: table.unknown.first().cloned(),
            rows: BTreeMap::new(),
        };
        for row in table.rows() {
            let cell = |column| row.get(column).unwrap_or_default().to_owned();
            if cell("session_code") != key.session_code(&cell("session_id")) {
                return Err(KeyError::Edited {
                    key: path.to_owned(),
                    row: row.number,
                });
            }
            let codes = (cell("participant_code"), cell("session_code"));
            key.rows.insert(codes, COLUMNS.map(cell));
        }
        Ok(key)
    }

    /// Returns the code for the person whose sessions these are. Each ID has a series of codes, and
    /// moves to the next code whenever a holder of that ID withdraws, so that a later holder is not
    /// confused with them. A person who is already in the key keeps their code.
    fn participant_code(&self, sessions: &[&mut Member], withdrawn: &Withdrawn) -> String {
        let person = sessions[0].person();
        let code_at = |place: usize| {
            let number = place.to_string();
            let mut whom = vec![person.study, person.cohort.into(), person.id];
            whom.extend((place > 0).then_some(number.as_str()));
            self.code(&whom, PARTICIPANT_CODE_LENGTH)
        };
        let marks = withdrawn.marks_of(person.cohort, person.id);
        let recorded = sessions.iter().find_map(|member| member.withdrawn_before);
        let first = recorded.unwrap_or(marks);
        if marks == 0 {
            return code_at(first);
        }
        let is_theirs = |id: Uuid| {
            sessions
                .iter()
                .any(|member| member.identity.session_id == id)
        };
        let last = first.max(marks);
        let own = (0..=last)
            .map(code_at)
            .find(|code| self.sessions_of(code).any(is_theirs));
        // A computer that did not know of a withdrawal may have given the ID out again, so a code
        // that a withdrawn session has had is skipped.
        let is_free = |code: &String| !self.sessions_of(code).any(|id| withdrawn.has_session(id));
        own.or_else(|| (first..last).map(code_at).find(is_free))
            .unwrap_or_else(|| code_at(last))
    }

    /// The sessions that the key lists under a participant's code.
    fn sessions_of(&self, code: &str) -> impl Iterator<Item = Uuid> {
        let from_code = self.rows.range((code.to_owned(), String::new())..);
        let rows = from_code.take_while(move |((own, _), _)| own == code);
        rows.filter_map(|(_, [.., session_id, _secret])| session_id.parse().ok())
    }

    fn enter(&mut self, member: &Member, participant: String) -> IdCodes {
        let session_id = member.identity.session_id.to_string();
        let session = self.session_code(&session_id);
        let row = [
            participant.clone(),
            member.participant.clone(),
            member.study.clone(),
            member.visit.to_string(),
            session.clone(),
            session_id,
            self.secret.clone(),
        ];
        self.rows
            .insert((participant.clone(), session.clone()), row);
        IdCodes {
            participant,
            session,
        }
    }

    fn session_code(&self, session_id: &str) -> String {
        self.code(&[session_id], SESSION_CODE_LENGTH).to_lowercase()
    }

    /// Computes a code from the key's secret. This must never change, because existing keys depend
    /// on it.
    fn code(&self, subject: &[&str], length: usize) -> String {
        let purpose = [&[self.secret.as_str()], subject].concat();
        Random::new(0, &purpose).consonants(length)
    }

    fn bytes(&self) -> Vec<u8> {
        csv_text::file_of_texts(b',', COLUMNS, self.rows.values())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_recognised_after_a_spreadsheet_has_saved_it_as_utf_16() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key.txt");
        let is_key_with = |columns: &[&str]| {
            let header = format!("\u{feff}{}\r\n", columns.join("\t"));
            let bytes = Vec::from_iter(header.encode_utf16().flat_map(u16::to_le_bytes));
            fs::write(&path, bytes).unwrap();
            is_key(&path)
        };
        assert!(is_key_with(&COLUMNS));
        assert!(!is_key_with(&COLUMNS[1..]));
    }

    #[test]
    fn a_secret_gives_the_same_codes_for_ever() {
        let key = Key {
            secret: "a secret".into(),
            ..Key::new()
        };
        let code = key.code(&["study", "participant", "P01"], PARTICIPANT_CODE_LENGTH);
        assert_eq!(code, "PZQWZWBMRC");
    }
}
