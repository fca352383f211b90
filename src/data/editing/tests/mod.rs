//! Tests of opening and saving a session file.

mod model;
mod random_edits;

use std::fs;

use tempfile::tempdir;

use super::{Saving, SessionFile};
use crate::data::load_protocol;
use crate::study::draft::{Address, Draft, DraftChange};
use crate::study::templates;

fn saved(file: &SessionFile, text: &str) -> SessionFile {
    match file.save(text).unwrap() {
        Saving::Done(file) => file,
        Saving::Conflict(_) => panic!("nobody else has changed it"),
    }
}

#[test]
fn saving_changes_no_byte_but_those_of_an_edit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("s.toml");
    let as_saved: [(&[u8], &[u8]); 4] = [
        (b"seed=1 # x", b"seed=2 # x\n"),
        (
            b"\xEF\xBB\xBFseed = 1\r\n\r\n# x\r\n",
            b"\xEF\xBB\xBFseed = 2\r\n\r\n# x\r\n",
        ),
        (b"seed = 1 # Gr\xF6\xDFe\n", "seed = 2 # Größe\n".as_bytes()),
        (b"\xFF\xFEs\0e\0e\0d\0=\x001\0\n\0", b"seed=2\n"),
    ];
    for (before, after) in as_saved {
        fs::write(&path, before).unwrap();
        let file = SessionFile::open(&path).unwrap();
        let mut draft = Draft::new(file.text());
        let typing = DraftChange::Type(Address::TOP.key("seed"), "2".into());
        draft.change(&typing).unwrap();
        draft.undo();
        saved(&file, draft.text());
        assert_eq!(fs::read(&path).unwrap(), before);
        draft.redo();
        saved(&file, draft.text());
        assert_eq!(fs::read(&path).unwrap(), after);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_outside_edit_is_never_written_over_unasked() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("not yet/s.toml");
    let new = SessionFile::open(&path).unwrap();
    let mine = saved(&new, "seed = 1\n");
    fs::write(&path, "seed = 2\n").unwrap();
    for file in [new, mine] {
        let Saving::Conflict(theirs) = file.save("seed = 3\n").unwrap() else {
            panic!("it was written over");
        };
        assert_eq!(theirs.text(), "seed = 2\n");
        assert_eq!(fs::read_to_string(&path).unwrap(), theirs.text());
    }
}

#[test]
fn every_design_makes_a_study_that_keeps_its_data_beside_it() {
    let parent = tempdir().unwrap();
    for design in templates::ALL {
        let name = format!("../My \"{}\"", design.name);
        let path = SessionFile::create(design, &name, parent.path()).unwrap();
        assert_eq!(path.ancestors().nth(2), Some(parent.path()));
        let protocol = load_protocol(&path).unwrap();
        assert_eq!(protocol.study, name);
        assert_eq!(protocol.data_dir, Some(path.with_file_name("data")));
        let again = SessionFile::create(design, &name, parent.path()).unwrap_err();
        assert!(again.to_string().contains("exists already"));
    }
}
