//! Tables as people make them. Each gives the right value, or a message that names the cell.

use std::fs;

use encoding_rs::{GBK, MACINTOSH, WINDOWS_1251, WINDOWS_1252};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use crate::support::{Lab, PROJECT, Ran, rows};

const HEADER: &str = "participant_id,trial,start,goal,from_peg,to_peg,drop_ms";
const MOVES: &str = "P01,1,AA,BB,A,C,2100\nP01,1,AA,BB,A,B,3400\nP01,1,AA,BB,C,B,4250";

/// What a command said of a table, and the lab that it ran in.
struct Reading {
    ran: Ran,
    lab: Lab,
}

fn import(table: impl AsRef<[u8]>) -> Reading {
    let lab = Lab::new();
    let ran = lab.write("table", table).hanoi("import table");
    Reading { ran, lab }
}

fn check(table: impl AsRef<[u8]>) -> Reading {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "[[block]]\ntime_limit_s = 99\ntrials_file = 'table'",
    );
    let ran = lab.write("table", table).hanoi("check s.toml");
    Reading { ran, lab }
}

impl Reading {
    /// The imported moves, after a run that said `note`.
    #[track_caller]
    fn moves(self, note: &str, columns: &str) -> Vec<String> {
        self.ran.ok().says(note);
        self.lab
            .sessions("data")
            .iter()
            .flat_map(|session| rows(session.join("moves.csv"), columns))
            .collect()
    }

    #[track_caller]
    fn refused_for(self, cause: &str) {
        self.ran.fails(2, cause);
        assert!(!self.lab.path("data").exists());
    }
}

/// A workbook with a sheet for each CSV text, in which digits are numbers. `change` then edits the sheets.
fn workbook(sheets: &[&str], change: impl Fn(&mut [Worksheet])) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for text in sheets {
        let sheet = workbook.add_worksheet();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<u32>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    change(workbook.worksheets_mut());
    workbook.save_to_buffer().unwrap()
}

/// The .xlsx files there were written by openpyxl, and the others by LibreOffice.
fn saved(name: &str) -> Vec<u8> {
    fs::read(format!("{PROJECT}/tests/workbooks/{name}")).unwrap()
}

fn moves_table() -> String {
    format!("{HEADER}\n{MOVES}")
}

#[test]
fn a_legacy_encoding_is_found_and_named_with_a_word() {
    let table = |group: &str| {
        format!("participant_id,group,trial,start,goal,from_peg,to_peg\nP1,{group},1,A,B,A,B")
    };
    let russian = import(WINDOWS_1251.encode(&table("контрольная группа")).0);
    assert_eq!(
        russian.moves("windows-1251, so that line 2 has `контрольная`", "group"),
        ["контрольная группа"]
    );
    let chinese = check(GBK.encode("disks,name\n2,请解决问题").0);
    chinese
        .ran
        .ok()
        .says("1  请解决问题: AA to BB")
        .says("read as GBK");
    // No detector knows this one, so all that can be done is to show the word.
    import(MACINTOSH.encode(&table("âgés")).0)
        .ran
        .ok()
        .says("it is not Unicode")
        .says("line 2 has `");
    assert_eq!(import(table("âgés")).ran.ok().err, "");
    // The first word is right in the encoding that is guessed here, and the second is not.
    import(WINDOWS_1252.encode(&table("You’ll get £10")).0)
        .ran
        .ok()
        .says("line 2 has `You’ll`, line 2 has `");
    let unmarked: Vec<u8> = table("a")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    import(unmarked).refused_for("UTF-16 with no byte-order mark");
}

#[test]
fn a_stray_quotation_mark_refused_for_and_a_cell_of_several_lines_is_not() {
    let noted = |first: &str, last: &str| {
        format!("{HEADER},notes\nP1,1,AA,BB,A,C,,{first}\nP1,1,AA,BB,A,B,,{last}\nP1,1,AA,BB,C,B,,")
    };
    import(noted("\"I think so", "done, she said\""))
        .refused_for("row 2, column H: a quotation mark");
    assert_eq!(
        import(noted("\"Slow, then\nquick, I think\"", "")).moves("", "attempt"),
        ["1", "2", "3"]
    );
    check("name,disks\n\"easy,2\nhard\",3").refused_for("row 2, column A: a quotation mark");
    check("start,goal,note\naa,cc,\"\nab,cc,\"\nbb,cc,")
        .refused_for("row 2, column C: a quotation mark takes");
    check("disks,note,time_limit_s\n4,\"hard,90")
        .refused_for("row 2, column B: a quotation mark is opened");
    let prose = "disks,instructions,hints,note\n2,\"Count:\n1, 2, 3, go\",yes,\n3,\"Go.\nOK, now\",no,\n4,,,a 5\" disk";
    check(prose).ran.ok().says("3 trials");
}

#[test]
fn a_formula_is_read_by_its_stored_value_or_named() {
    let with_result = |result: &'static str| {
        workbook(&["disks,preview_s\n3"], move |sheets| {
            sheets[0]
                .set_formula_result_default(result)
                .write(1, 1, Formula::new("2*60"))
                .unwrap();
        })
    };
    check(with_result("120"))
        .ran
        .ok()
        .says("preview 120 s")
        .says("is valid");
    for placeholder in ["0", ""] {
        check(with_result(placeholder))
            .ran
            .ok()
            .says("row 2, column B: every formula is stored as 0 or as nothing");
    }
    check(saved("trials-uncalculated.xlsx"))
        .refused_for("row 2, column B: holds a formula with no stored value");
    import(saved("moves-uncalculated.xlsx"))
        .refused_for("row 3, column G: holds a formula with no stored value");
}

#[test]
fn other_sheets_are_named_and_left_unless_they_hold_more_moves() {
    let table = moves_table();
    let error = |sheets: &mut [Worksheet]| {
        _ = sheets[0].write(1, 2, Formula::new("1/0").set_result("#DIV/0!"))
    };
    let with_people = import(workbook(&["participant_id,age\nP01,7", &table], error));
    assert_eq!(
        with_people.moves("not the sheet `Sheet1`", "drop_ms"),
        ["2100.000", "3400.000", "4250.000"]
    );
    let with_draft = import(workbook(&[&table, &table], |sheets| {
        _ = sheets[1].set_hidden(true)
    }));
    assert_eq!(
        with_draft
            .moves("not the hidden sheet `Sheet2`", "attempt")
            .len(),
        3
    );
    import(workbook(&[&table, &MOVES.replace("P01", "P02")], |_| {}))
        .refused_for("the sheet `Sheet2`, row 1, column A: this looks like more rows of `Sheet1`");
    import(workbook(&[&table, &table.replace(",drop_ms", "")], |_| {}))
        .refused_for("both look like the table");
    import(workbook(&[&table], error)).refused_for("row 2, column C: holds the error #DIV/0!");
}

#[test]
fn ods_and_xls_are_read() {
    for kind in ["ods", "xls"] {
        let reading = import(saved(&format!("moves.{kind}")));
        let moves = reading.moves(
            "row 2, column `participant_id`: the ID is the number 7",
            "group drop_ms",
        );
        assert_eq!(
            moves,
            ["größer,2100.000", "größer,3400.000", "größer,4250.500"],
            "{kind}"
        );
    }
}

#[test]
fn an_id_is_read_as_it_is_shown_and_a_time_as_it_is_stored() {
    for (format, id) in [
        ("000", "007"),
        ("\"P\"00", "P07"),
        ("\\S-0", "S-7"),
        ("0.00", "7"),
    ] {
        let format = Format::new().set_num_format(format);
        let table = workbook(&[&format!("{HEADER}\n,1,A,B,A,B")], |sheets| {
            sheets[0]
                .write_row_with_format(1, 0, [7, 1], &format)
                .unwrap();
            sheets[0].write_with_format(1, 6, 2100, &format).unwrap();
        });
        assert_eq!(
            import(table).moves("", "participant_id trial drop_ms"),
            [format!("{id},1,2100.000")]
        );
    }
}

#[test]
fn a_merged_cell_counts_in_all_its_rows_and_a_date_in_none() {
    let merged = workbook(&["disks,mode\n1\n2\n3"], |sheets| {
        sheets[0]
            .merge_range(1, 1, 2, 1, "demo", &Format::new())
            .unwrap();
    });
    assert_eq!(check(merged).ran.ok().out.matches("demo").count(), 2);
    check(saved("merged.ods"))
        .ran
        .ok()
        .says("merged downwards counts only in its first row");
    let dated = |header: &str| {
        workbook(&[&format!("disks,{header}\n2")], |sheets| {
            let day = ExcelDateTime::from_ymd(2026, 2, 1).unwrap();
            sheets[0]
                .write_with_format(1, 1, day, &Format::new().set_num_format("d-mmm"))
                .unwrap();
        })
    };
    check(dated("name")).refused_for("row 2, column B: holds a date");
    check(dated("note")).ran.ok();
}

#[test]
fn a_possible_thousands_mark_is_never_guessed_in_silence() {
    let limits = |first: &'static str| {
        workbook(&["disks,time_limit_s\n2\n3,1.200"], move |sheets| {
            _ = sheets[0].write(1, 1, first).unwrap()
        })
    };
    check(limits("30,5")).refused_for("row 3, column `time_limit_s`");
    check(limits("30"))
        .ran
        .ok()
        .says("row 3, column `time_limit_s`: `1.200` was read as 1.2, and not as 1200");
    check("disks;time_limit_s\n1;2.5\n2;30,5\n3;1.200").refused_for("`1.200` could be 1.2 or 1200");
    let stored = workbook(&["disks,time_limit_s\n2\n3"], |sheets| {
        sheets[0]
            .write(1, 1, "30,5")
            .unwrap()
            .write(2, 1, 1.125)
            .unwrap();
    });
    check(stored)
        .ran
        .ok()
        .says("time limit 30.5 s")
        .says("time limit 1.125 s");
}

#[test]
fn groups_and_ids_are_spelled_one_way() {
    let table =
        |rows: &str| format!("participant_id,visit,group,trial,start,goal,from_peg,to_peg\n{rows}");
    let Reading { ran, lab } = import(table("P1,1,Control,1,A,B,A,B\nP2,1,control,1,A,B,A,B"));
    ran.ok()
        .says("row 3, column `group`: `control` is taken for `Control`");
    let ran = lab
        .write("later", table("p1,2,CONTROL,1,A,B,A,B"))
        .hanoi("import later");
    let stored = Reading { ran, lab }.moves("p1 is taken for P1", "participant_id visit group");
    assert_eq!(stored, ["P1,1,Control", "P1,2,Control", "P2,1,Control"]);
    let accents = import(table(
        "P1,1,les âgés,1,A,B,A,B\nP2,1,les\u{a0} a\u{302}ge\u{301}s,1,A,B,A,B",
    ));
    assert_eq!(accents.moves("", "group"), ["les âgés"; 2]);
}

#[test]
fn seconds_do_not_pass_for_milliseconds() {
    let in_seconds = MOVES
        .replace("2100", "2.1")
        .replace("3400", "3.4")
        .replace("4250", "4.25");
    import(format!("{HEADER}\n{in_seconds}")).refused_for("row 2, column `drop_ms`");
    import(format!("{HEADER}\nP01,1,A,B,A,B,12")).refused_for("If these are seconds");
    let others = format!(
        "{}\n{}",
        MOVES.replace(",1,", ",2,"),
        MOVES.replace(",1,", ",3,")
    );
    import(format!("{HEADER}\n{others}\n{in_seconds}")).refused_for("row 8, column `drop_ms`");
    assert_eq!(
        import(format!("{HEADER}\n{MOVES}\nP01,2,A,B,A,B,60"))
            .moves("", "too_fast")
            .concat(),
        "0001"
    );
    let quick = MOVES.replace("3400", "2160").replace("4250", "2240");
    assert_eq!(
        import(format!("{HEADER}\n{quick}"))
            .moves("", "too_fast")
            .concat(),
        "011"
    );
}

#[test]
fn a_range_is_no_fraction_and_false_lifts_a_limit() {
    check("choose_disks\n2.5")
        .refused_for("row 2, column `choose_disks`: `choose_disks` must be a whole number");
    assert_eq!(
        check("choose_disks\n2-5\n2..5\n\"[2, 5]\"")
            .ran
            .ok()
            .out
            .matches("2 to 5 disks")
            .count(),
        3
    );
    let listing = check("disks,time_limit_s,advance_s\n1,FALSE,0\n2,FALSCH,no")
        .ran
        .ok()
        .out;
    assert!(
        listing.ends_with("minimum 1, advance after 0 s\n    2  AA to BB, minimum 3\n"),
        "{listing}"
    );
}

#[test]
fn rows_past_the_limit_are_refused_unread() {
    // Reading the last row would give another fault.
    check(format!("disks\n{}1,2", "1\n".repeat(20_000)))
        .refused_for("more than the limit of 10000 rows");
    check(format!("disks\n{}", "1\n".repeat(10_001)))
        .refused_for("more than the limit of 10000 rows");
    check(format!("A title\ndisks\n{}", "1\n\n".repeat(10_000)))
        .ran
        .ok();
}
