//! Tests of tables that are saved as workbooks. The tests address a cell by its row and then its
//! column, both counted from 0.

use std::fs;

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};

use super::{HEADER, MOVES, check, import};
use crate::support::project_path;

/// Builds an .xlsx file with one sheet for each CSV text. Cells that hold only digits are stored as
/// numbers.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    edited_workbook(sheets, |_| {})
}

/// Builds an .xlsx file with one sheet for each CSV text, and lets `change` edit the sheets before
/// it is saved.
fn edited_workbook(sheets: &[&str], change: impl Fn(&mut [Worksheet])) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for text in sheets {
        fill_sheet(workbook.add_worksheet(), text);
    }
    change(workbook.worksheets_mut());
    workbook.save_to_buffer().unwrap()
}

fn fill_sheet(sheet: &mut Worksheet, text: &str) {
    for (row, line) in (0..).zip(text.lines()) {
        for (column, cell) in (0..).zip(line.split(',')) {
            match cell.parse::<u32>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
}

/// Reads a file from tests/workbooks. The .xlsx files there were written by openpyxl, and the
/// others by LibreOffice.
fn saved_workbook(name: &str) -> Vec<u8> {
    fs::read(project_path("tests/workbooks").join(name)).unwrap()
}

#[test]
fn a_formula_is_read_by_its_stored_value_or_named() {
    let with_result = |result: &str| {
        edited_workbook(&["disks,preview_s\n3"], |sheets| {
            sheets[0].set_formula_result_default(result);
            sheets[0].write(1, 1, Formula::new("2*60")).unwrap();
        })
    };
    check(with_result("120"))
        .accepted()
        .says("preview 120 s")
        .says("is valid");
    for placeholder in ["0", ""] {
        check(with_result(placeholder))
            .accepted()
            .says("row 2, column B: every formula is stored as 0 or as nothing");
    }
    check(saved_workbook("trials-uncalculated.xlsx"))
        .refused_for("row 2, column B: holds a formula with no stored value");
    import(saved_workbook("moves-uncalculated.xlsx"))
        .refused_for("row 3, column G: holds a formula with no stored value");
}

#[test]
fn other_sheets_are_named_and_left_unless_they_hold_more_moves() {
    let moves = format!("{HEADER}\n{MOVES}");
    let put_error_in_first_sheet = |sheets: &mut [Worksheet]| {
        let error = Formula::new("1/0").set_result("#DIV/0!");
        sheets[0].write(1, 2, error).unwrap();
    };

    let people = "participant_id,age\nP01,7";
    let with_people = edited_workbook(&[people, &moves], put_error_in_first_sheet);
    let run = import(with_people).says("not the sheet `Sheet1`");
    assert_eq!(run.moves("drop_ms"), ["2100.000", "3400.000", "4250.000"]);

    let with_hidden_draft = edited_workbook(&[&moves, &moves], |sheets| {
        sheets[1].set_hidden(true);
    });
    let run = import(with_hidden_draft).says("not the hidden sheet `Sheet2`");
    assert_eq!(run.moves("attempt").len(), 3);

    let more_rows = MOVES.replace("P01", "P02");
    import(workbook(&[&moves, &more_rows]))
        .refused_for("the sheet `Sheet2`, row 1, column A: this looks like more rows of `Sheet1`");

    let similar_table = moves.replace(",drop_ms", "");
    import(workbook(&[&moves, &similar_table])).refused_for("both look like the table");

    import(edited_workbook(&[&moves], put_error_in_first_sheet))
        .refused_for("row 2, column C: holds the error #DIV/0!");
}

#[test]
fn ods_and_xls_are_read() {
    for name in ["moves.ods", "moves.xls"] {
        let run = import(saved_workbook(name))
            .says("row 2, column `participant_id`: the ID is the number 7");
        assert_eq!(
            run.moves("group drop_ms"),
            ["größer,2100.000", "größer,3400.000", "größer,4250.500"],
            "{name}"
        );
    }
}

#[test]
fn an_id_is_read_as_it_is_shown_and_a_time_as_it_is_stored() {
    let cases = [
        ("000", "007"),
        ("\"P\"00", "P07"),
        ("\\S-0", "S-7"),
        ("0.00", "7"),
    ];
    for (number_format, id) in cases {
        let format = Format::new().set_num_format(number_format);
        let table = edited_workbook(&[&format!("{HEADER}\n,1,A,B,A,B")], |sheets| {
            sheets[0].write_with_format(1, 0, 7, &format).unwrap(); // participant_id
            sheets[0].write_with_format(1, 1, 1, &format).unwrap(); // trial
            sheets[0].write_with_format(1, 6, 2100, &format).unwrap(); // drop_ms
        });
        assert_eq!(
            import(table).moves("participant_id trial drop_ms"),
            [format!("{id},1,2100.000")]
        );
    }
}

#[test]
fn a_merged_cell_counts_in_all_its_rows_and_a_date_in_none() {
    let merged = edited_workbook(&["disks,mode\n1\n2\n3"], |sheets| {
        let plain = Format::new();
        sheets[0].merge_range(1, 1, 2, 1, "demo", &plain).unwrap();
    });
    let listing = check(merged).accepted().stdout;
    assert_eq!(listing.matches("demo").count(), 2);
    check(saved_workbook("merged.ods"))
        .accepted()
        .says("merged downwards counts only in its first row");

    let with_date_under = |column: &str| {
        edited_workbook(&[&format!("disks,{column}\n2")], |sheets| {
            let day = ExcelDateTime::from_ymd(2026, 2, 1).unwrap();
            let format = Format::new().set_num_format("d-mmm");
            sheets[0].write_with_format(1, 1, day, &format).unwrap();
        })
    };
    check(with_date_under("name")).refused_for("row 2, column B: holds a date");
    check(with_date_under("note")).accepted();
}

#[test]
fn a_possible_thousands_mark_is_never_guessed_in_silence() {
    let with_first_limit = |limit: &str| {
        edited_workbook(&["disks,time_limit_s\n2\n3,1.200"], |sheets| {
            sheets[0].write(1, 1, limit).unwrap();
        })
    };
    check(with_first_limit("30,5")).refused_for("row 3, column `time_limit_s`");
    check(with_first_limit("30"))
        .accepted()
        .says("row 3, column `time_limit_s`: `1.200` was read as 1.2, and not as 1200");

    let mixed_marks = "disks;time_limit_s\n\
                       1;2.5\n\
                       2;30,5\n\
                       3;1.200";
    check(mixed_marks).refused_for("`1.200` could be 1.2 or 1200");

    let stored_as_number = edited_workbook(&["disks,time_limit_s\n2\n3"], |sheets| {
        sheets[0].write(1, 1, "30,5").unwrap();
        sheets[0].write(2, 1, 1.125).unwrap();
    });
    check(stored_as_number)
        .accepted()
        .says("time limit 30.5 s")
        .says("time limit 1.125 s");
}
