//! Reading, copying and tampering with files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

/// The path of a file or folder of this repository.
pub fn project_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// The named columns of each whole row, joined by commas. `columns` has spaces between the names.
pub fn rows(table: impl AsRef<Path>, columns: &str) -> Vec<String> {
    // A running program may not have made the file yet, or may be in the middle of a row.
    let bytes = fs::read(table).unwrap_or_default();
    let last_line_end = bytes.iter().rposition(|&byte| byte == b'\n');
    let whole_rows = &bytes[..last_line_end.map_or(0, |index| index + 1)];

    let mut rows = Vec::new();
    for row in csv::Reader::from_reader(whole_rows).deserialize() {
        let row: BTreeMap<String, String> = row.unwrap();
        let cells: Vec<&str> = columns.split(' ').map(|name| row[name].as_str()).collect();
        rows.push(cells.join(","));
    }
    rows
}

/// Every file under a folder, by its path from there, with its bytes.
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

/// Whatever under a folder has these words in its name or its bytes. A workbook is unzipped.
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

/// Copies a folder. The copies can be written, even of a sealed log.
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
    reason = "it is a scratch file"
)]
fn make_writable(file: &Path) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(false);
    fs::set_permissions(file, permissions).unwrap();
}

pub fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

/// Removes a session's checksum, so that its log can be edited unnoticed.
pub fn unseal(session: &Path) {
    fs::remove_file(session.join("events.sha256")).unwrap();
}
