//! Zip archives, as people make them and as an attacker would.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::{assert_same_as_there, collect, lab_with_sessions_there};
use crate::support::files;

fn zipped(files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (name, bytes) in files {
        zip.start_file(name.as_ref(), options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An archive of so many small files, whose list gives these sizes for each, packed and unpacked.
fn claiming(count: usize, sizes: [u32; 2]) -> Vec<u8> {
    let mut bytes = zipped((0..count).map(|number| (number.to_string(), "text")));
    for start in 0..bytes.len() {
        if bytes[start..].starts_with(b"PK\x01\x02") {
            bytes[start + 20..start + 28]
                .copy_from_slice(sizes.map(u32::to_le_bytes).as_flattened());
        }
    }
    bytes
}

#[test]
fn a_folder_is_collected_from_a_zip_inside_a_zip_and_with_backslashes() {
    let lab = lab_with_sessions_there(2);
    let with_backslashes = |(path, bytes): (std::path::PathBuf, _)| {
        (path.display().to_string().replace('/', "\\"), bytes)
    };
    let inner = zipped(files(&lab.path("there")).into_iter().map(with_backslashes));
    lab.write("download", zipped([("Lab 2: Monday/data.ZIP", inner)]));
    collect(&lab, "download").ok().says("added 2 sessions");
    assert_same_as_there(&lab);
}

#[test]
fn a_hostile_or_broken_archive_is_refused_whole_and_blocks_nothing_else() {
    let lab = lab_with_sessions_there(1);
    let whole = zipped([("a", "text")]);
    let nested = (0..4).fold(whole.clone(), |inner, _| zipped([("inner.zip", inner)]));
    for (name, bytes, reason) in [
        (
            "a.zip",
            zipped([("../outside.txt", "")]),
            "leads outside it",
        ),
        (
            "a.zip",
            zipped([("a/..\\..\\outside.txt", "")]),
            "leads outside it",
        ),
        ("a.zip", zipped([("/outside.txt", "")]), "leads outside it"),
        (
            "a.zip",
            zipped([("C:\\outside.txt", "")]),
            "leads outside it",
        ),
        (
            "a.zip",
            claiming(1, [6, 4_000_000_000]),
            "small file that unpacks to 4000 MB",
        ),
        (
            "a.zip",
            claiming(3, [20_000_000, 2_000_000_000]),
            "more than 5 GB",
        ),
        ("a.zip", nested, "inside 4 others"),
        ("a.zip", whole[..40].to_vec(), "cannot be read"),
        ("a.zip", vec![], "cannot be read"),
        ("a.7z", b"7z".to_vec(), "Unpack this one"),
    ] {
        lab.write(name, bytes);
        collect(&lab, &format!("{name} there")).fails(1, reason);
        assert_same_as_there(&lab);
    }
    assert!(!lab.path("outside.txt").exists() && !lab.path("../outside.txt").exists());
}
