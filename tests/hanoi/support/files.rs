//! Helpers that read, copy and tamper with files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

/// The path of a file or folder of this repository.
pub fn project_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Reads a CSV table, and returns the named columns of each complete row, joined by commas. The
/// names in `columns` are separated by spaces.
pub fn rows(table: impl AsRef<Path>, columns: &str) -> Vec<String> {
    // A running program may not have made the file yet, or may be in the middle of a row.
    let bytes = fs::read(table).unwrap_or_default();
    let last_line_end = bytes.iter().rposition(|&byte| byte == b'\n');
    let whole_rows = &bytes[..last_line_end.map_or(0, |index| index + 1)];

    let mut reader = csv::Reader::from_reader(whole_rows);
    let header = reader.headers().unwrap().clone();
    let find = |name| (name, header.iter().position(|own| own == name));
    let columns: Vec<_> = columns.split(' ').map(find).collect();

    let mut rows = Vec::new();
    for row in reader.records() {
        let row = row.unwrap();
        let cell = |&(name, index): &(&str, Option<usize>)| {
            &row[index.unwrap_or_else(|| panic!("there is no column `{name}`"))]
        };
        rows.push(Vec::from_iter(columns.iter().map(cell)).join(","));
    }
    rows
}

/// Returns the bytes of every file under a folder, keyed by the file's path relative to the folder.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap();
            files.insert(name.to_owned(), fs::read(entry.path()).unwrap());
        }
    }
    files
}

/// Returns every file and folder under `folder` that has `words` in its name or its contents. An
/// Excel workbook is unzipped before it is searched.
pub fn traces_of(words: &str, folder: &Path) -> Vec<PathBuf> {
    let mut traces = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        let mut bytes = path.file_name().unwrap().as_encoded_bytes().to_vec();
        if path.extension().is_some_and(|ending| ending == "xlsx") {
            let mut workbook = zip::ZipArchive::new(fs::File::open(&path).unwrap()).unwrap();
            for index in 0..workbook.len() {
                io::copy(&mut workbook.by_index(index).unwrap(), &mut bytes).unwrap();
            }
        } else if path.is_file() {
            bytes.extend(fs::read(&path).unwrap());
        }
        if String::from_utf8_lossy(&bytes).contains(words) {
            traces.push(path);
        }
    }
    traces
}

/// Copies a folder. Every copied file is writable, even if its original is a read-only log.
pub fn copy(from: &Path, to: &Path) {
    for (name, bytes) in files(from) {
        let target = to.join(name);
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::write(target, bytes).unwrap();
    }
}

/// Changes a file's text, even if the file is read-only.
pub fn edit(file: &Path, change: impl Fn(String) -> String) {
    let changed = change(fs::read_to_string(file).unwrap());
    make_writable(file);
    fs::write(file, changed).unwrap();
}

/// Deletes a session's folder, although its log is read-only.
pub fn remove_session(session: &Path) {
    make_writable(&session.join("events.csv"));
    fs::remove_dir_all(session).unwrap();
}

#[expect(
    clippy::permissions_set_readonly_false,
    reason = "the file belongs to a test's scratch folder"
)]
fn make_writable(file: &Path) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(false);
    fs::set_permissions(file, permissions).unwrap();
}

pub fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

/// Removes a session's checksum, so that the program will not notice an edit to its log.
pub fn unseal(session: &Path) {
    fs::remove_file(session.join("events.sha256")).unwrap();
}

/// Returns the names of a CSV file's columns.
pub fn header(table: impl AsRef<Path>) -> Vec<String> {
    let mut reader = csv::Reader::from_path(table).unwrap();
    reader.headers().unwrap().iter().map(String::from).collect()
}

/// Returns those of the columns that a CSV file has. The names are separated by spaces.
pub fn present(table: impl AsRef<Path>, columns: &str) -> String {
    let header = header(table);
    let kept = columns
        .split(' ')
        .filter(|name| header.iter().any(|own| own == name));
    Vec::from_iter(kept).join(" ")
}

/// Makes a session's log say nothing about its features, as a log of data format 2 does.
pub fn forget_features(session: &Path) {
    unseal(session);
    edit(&session.join("events.csv"), |log| {
        log.replace(r#"""features"""#, r#"""unknown"""#)
    });
}
