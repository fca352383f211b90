use super::*;
use crate::base::csv_text;
use crate::testing::{damaged, for_all};

const KNOWN: &Expected = &Expected {
    known: &["name", "start", "time_limit_s", "hints"],
    essential: &["start"],
    decimal_columns: &["time_limit_s"],
    max_rows: 100,
    ..Expected::PLAIN
};
const CLEAN: &str = "name,start,time_limit_s,hints\ncafé,AAB,1.5,yes\ntwo,CBA,20,no\n";

/// The values in a row, regardless of how the file spelled them.
#[derive(Debug, PartialEq)]
struct Meaning {
    name: String,
    start: String,
    time_limit_s: f64,
    hints: bool,
}

fn meaning(bytes: &[u8]) -> Vec<Meaning> {
    let table = parse(bytes, KNOWN).unwrap();
    assert_eq!(table.unknown, Vec::<String>::new());
    let row_meaning = |row: TableRow| {
        let text = |column| row.get(column).unwrap();
        Meaning {
            name: text("name").to_owned(),
            start: text("start").to_owned(),
            time_limit_s: table.decimal_mark.parse(text("time_limit_s")).unwrap(),
            hints: parse_flag(text("hints")).unwrap(),
        }
    };
    table.rows().map(row_meaning).collect()
}

#[track_caller]
fn refusal(bytes: &[u8]) -> String {
    parse(bytes, KNOWN).err().unwrap().to_string()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// Builds a workbook with a sheet of notes, followed by `table_sheets` copies of the table. Each
/// copy has a title above it and an empty row in it.
fn workbook(table_sheets: usize) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Some notes").unwrap();
    for _ in 0..table_sheets {
        let sheet = workbook.add_worksheet();
        sheet.write(0, 0, "My problems").unwrap();

        let header = ["Name", "Start", "Time limit (s)", "Hints"];
        sheet.write_row(2, 1, header).unwrap();

        sheet.write_row(3, 1, ["café", "AAB"]).unwrap();
        sheet.write(3, 3, 1.5).unwrap();
        sheet.write(3, 4, true).unwrap();

        sheet.write_row(5, 1, ["two", "CBA"]).unwrap();
        sheet.write(5, 3, 20).unwrap();
        sheet.write(5, 4, 0).unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn tables_as_people_save_them_mean_the_same() {
    let german = CLEAN
        .replace(',', ";")
        .replace("1.5", "1,5")
        .replace("yes", "WAHR");
    let tabbed = CLEAN.replace(',', "\t");
    let with_empty_cells = format!(",{}", CLEAN.replace('\n', ",,\n,,,,\n\n,"));
    let loosely_typed = CLEAN
        .replace("time_limit_s", " Time Limit S ")
        .replace(",AAB", ", \"AAB\" ")
        .replace("yes", "TRUE");
    let (windows_1252, _, _) = encoding_rs::WINDOWS_1252.encode(CLEAN);
    let variants = [
        // Separators.
        german.clone().into_bytes(),
        format!("sep=;\r\n{german}").into_bytes(),
        tabbed.clone().into_bytes(),
        // Encodings.
        format!("\u{feff}{CLEAN}").into_bytes(),
        utf16(&format!("\u{feff}{tabbed}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        windows_1252.into_owned(),
        // Line ends.
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        // Layouts.
        format!("Problems, second draft\n\n{CLEAN}").into_bytes(),
        with_empty_cells.into_bytes(),
        loosely_typed.into_bytes(),
        format!("{CLEAN}\"\", \"\", \"\", \"\"\n").into_bytes(),
        workbook(1),
    ];
    let expected = [
        Meaning {
            name: "café".into(),
            start: "AAB".into(),
            time_limit_s: 1.5,
            hints: true,
        },
        Meaning {
            name: "two".into(),
            start: "CBA".into(),
            time_limit_s: 20.0,
            hints: false,
        },
    ];
    assert_eq!(meaning(CLEAN.as_bytes()), expected);
    for variant in variants {
        let text = String::from_utf8_lossy(&variant);
        assert_eq!(meaning(&variant), expected, "{text}");
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_place() {
    let cases = [
        (
            "name,time_limit_s\n\n\na,1,5\n",
            "row 4, column C: `5` is in a column that has no title",
        ),
        ("name,Name\n", "row 1, column B"),
        (
            "start,name\nA,\"one\nB,two\n",
            "row 2, column B: a quotation mark",
        ),
        ("1,2\n", "no header row"),
    ];
    for (text, beginning) in cases {
        let message = refusal(text.as_bytes());
        assert!(message.starts_with(beginning), "{message}");
    }
    assert!(refusal(&workbook(2)).contains("both look like the table"));
}

#[test]
fn guarded_text_reads_back_unchanged() {
    let texts = [
        "=1+1", "+a", "-", "@x", "\tx", "\rx", "'quoted", "''", "plain", "it's",
    ];
    for text in texts {
        let guarded = csv_text::guard(text);
        assert!(!guarded.starts_with(['=', '+', '-', '@', '\t', '\r']));
        assert_eq!(csv_text::unguard(&guarded), text);
    }
}

#[test]
fn damaged_tables_never_panic() {
    let files = [
        CLEAN.as_bytes().to_vec(),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes),
        workbook(1),
        include_bytes!("../../../tests/workbooks/moves.ods").to_vec(),
        include_bytes!("../../../tests/workbooks/moves.xls").to_vec(),
    ];
    for file in files {
        for_all(200, damaged(file), |bytes| match parse(&bytes, KNOWN) {
            Ok(table) => assert!(table.rows().is_sorted_by_key(|row| row.number)),
            Err(error) => assert!(!error.to_string().is_empty()),
        });
    }
}
