//! Measures collecting from each kind of source, and the refusal of hostile archives.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::support::succeed;
use super::{REFUSED, hanoi, measure, measure_ending_with};

const DETAIL: usize = 13;

pub fn measure_all(folder: &Path) {
    succeed(&mut hanoi(folder, "init lockout --out collect"));
    let folder = &folder.join("collect");
    // A simulated participant reads no consent form, which a real one would have to.
    let mut study: toml::Table = fs::read_to_string(folder.join("lockout.toml"))
        .unwrap()
        .parse()
        .unwrap();
    study.remove("consent").unwrap();
    fs::write(folder.join("lockout.toml"), study.to_string()).unwrap();
    let collect_into = |source: &str, data: &str| {
        hanoi(
            folder,
            &format!("collect {source} --into lockout.toml --data {data}"),
        )
    };
    // Nothing is deleted meanwhile, because ext4 makes new files slowly just after many have gone.
    for (count, written) in [(1000, "1,000"), (10_000, "10,000")] {
        let simulate =
            format!("simulate lockout.toml --participants {count} --seed 1 --data {count}");
        succeed(&mut hanoi(folder, &simulate));
        write_archives(folder, &folder.join(count.to_string()));
        for (source, what) in [
            (&*count.to_string(), "another computer's folder"),
            ("lab.zip", "a zip of that folder"),
            ("class.zip", "a zip of handed-in files"),
            ("jatos.zip", "JATOS's results, with a piece for each row"),
        ] {
            let data = format!("{count}-from-{source}");
            measure(
                &format!("collect {written} sessions from {what}"),
                [collect_into(source, &data)],
            );
            let stored = fs::read_dir(folder.join(&data).join("lockout")).unwrap();
            assert_eq!(stored.count(), count + 1);
            measure("the same again", [collect_into(source, &data)]);
        }
    }

    let collect = |source| collect_into(source, "nothing");
    let mut bomb = archive(folder, "bomb.zip");
    add(&mut bomb, "data.txt", &[]);
    for _ in 0..2000 {
        bomb.write_all(&vec![b'0'; 1_000_000]).unwrap();
    }
    bomb.finish().unwrap();
    measure_ending_with(
        REFUSED,
        "refuse a zip of 2 GB of zeros",
        [collect("bomb.zip")],
    );
    let mut crowd = archive(folder, "crowd.zip");
    for number in 0..1_000_000 {
        add(&mut crowd, &number.to_string(), &[]);
    }
    crowd.finish().unwrap();
    measure_ending_with(
        REFUSED,
        "refuse a zip of a million files",
        [collect("crowd.zip")],
    );
}

type Archive = ZipWriter<BufWriter<File>>;

fn archive(folder: &Path, name: &str) -> Archive {
    ZipWriter::new(BufWriter::new(File::create(folder.join(name)).unwrap()))
}

fn add(archive: &mut Archive, name: &str, bytes: &[u8]) {
    archive
        .start_file(name, SimpleFileOptions::default())
        .unwrap();
    archive.write_all(bytes).unwrap();
}

/// Writes the simulated sessions in each form in which they could come back.
fn write_archives(folder: &Path, sessions: &Path) {
    let [mut lab, mut class, mut jatos] =
        ["lab.zip", "class.zip", "jatos.zip"].map(|name| archive(folder, name));
    let entries = WalkDir::new(sessions).into_iter().flatten();
    for (number, file) in entries
        .filter(|entry| entry.file_type().is_file())
        .enumerate()
    {
        let bytes = fs::read(file.path()).unwrap();
        add(
            &mut lab,
            file.path().strip_prefix(folder).unwrap().to_str().unwrap(),
            &bytes,
        );
        if file.file_name() == "events.csv" {
            add(
                &mut class,
                &format!("{number}/file.txt"),
                pieces(&bytes, "page", 100).as_bytes(),
            );
            let name = format!("study_result_{number}/comp-result_{number}/data.txt");
            add(&mut jatos, &name, pieces(&bytes, "jatos", 1).as_bytes());
        }
    }
    for archive in [lab, class, jatos] {
        archive.finish().unwrap();
    }
}

/// Turns a simulated log into the pieces that a package would have written for it.
fn pieces(log: &[u8], delivery: &str, rows_in_each: usize) -> String {
    let mut rows = Vec::from_iter(
        str::from_utf8(log)
            .unwrap()
            .split_inclusive('\n')
            .skip(1)
            .map(String::from),
    );
    let (before, quoted) = rows[0].split_once('"').unwrap();
    assert_eq!(before.matches(',').count(), DETAIL);
    let mut header: Value = serde_json::from_str(
        quoted
            .trim_end()
            .replace("\"\"", "\"")
            .strip_suffix('"')
            .unwrap(),
    )
    .unwrap();
    let fields = header.as_object_mut().unwrap();
    let groups = fields.shift_remove("groups").unwrap();
    fields.shift_remove("station");
    fields.shift_remove("features");
    let group = groups
        .as_object()
        .unwrap()
        .keys()
        .position(|name| header["group"] == **name);
    let ticket = json!({
        "study": header["study"], "version": header["session_file_sha256"].take(),
        "group": group, "latin_row": header["latin_row"].take(),
    });
    for (field, value) in [
        ("study", ""),
        ("group", ""),
        ("origin", "participant"),
        ("delivery", delivery),
    ] {
        header[field] = json!(value);
    }
    header["has_secret_seed"] = json!(true);
    rows[0] = format!(
        "{before}\"{}\"\r\n",
        header.to_string().replace('"', "\"\"")
    );
    let line = |(first, rows): (usize, &[String])| {
        let mut piece = json!({ "session": header["session_id"], "tab": "1", "first": first, "rows": rows.concat() });
        if first == 1 {
            piece["ticket"] = ticket.clone();
        }
        let check = String::from_iter(
            Sha256::digest(piece.to_string())[..6]
                .iter()
                .map(|byte| format!("{byte:02x}")),
        );
        format!(
            "{}\n",
            json!({ "hanoi_lab": 3, "piece": piece, "check": check })
        )
    };
    (1..)
        .step_by(rows_in_each)
        .zip(rows.chunks(rows_in_each))
        .map(line)
        .collect()
}
