use super::*;

const KNOWN: &Expected = &Expected {
    known: &["name", "start", "time_limit_s", "hints"],
    essential: &["start"],
    ignored: &[],
    decimal_columns: &["time_limit_s"],
    max_rows: 100,
};
const CLEAN: &str = "name,start,time_limit_s,hints\ncafé,AAB,1.5,yes\ntwo,CBA,20,no\n";

/// What the table means, apart from how it was spelled.
fn meaning(bytes: &[u8]) -> Vec<(String, String, f64, bool)> {
    let table = parse(bytes, KNOWN).unwrap();
    assert_eq!(table.unknown, [""; 0]);
    let read = |row: &Row| {
        let cell = |name| row.get(name).unwrap().to_owned();
        let seconds = table.decimal_mark.parse(&cell("time_limit_s")).unwrap();
        (
            cell("name"),
            cell("start"),
            seconds,
            parse_flag(&cell("hints")).unwrap(),
        )
    };
    table.rows.iter().map(read).collect()
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn workbook(sheets: usize) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Some notes").unwrap();
    for _ in 0..sheets {
        let sheet = workbook.add_worksheet();
        sheet
            .write(0, 0, "My problems")
            .unwrap()
            .write_row(2, 1, ["Name", "Start", "Time limit (s)", "Hints"])
            .unwrap();
        sheet
            .write_row(3, 1, ["café", "AAB"])
            .unwrap()
            .write(3, 3, 1.5)
            .unwrap()
            .write(3, 4, true)
            .unwrap();
        sheet
            .write_row(5, 1, ["two", "CBA"])
            .unwrap()
            .write(5, 3, 20)
            .unwrap()
            .write(5, 4, 0)
            .unwrap();
    }
    workbook.save_to_buffer().unwrap()
}

#[test]
fn tables_as_people_save_them_mean_the_same() {
    let german = CLEAN
        .replace(',', ";")
        .replace("1.5", "1,5")
        .replace("yes", "WAHR");
    let variants = [
        german.clone().into_bytes(),
        format!("sep=;\r\n{german}").into_bytes(),
        CLEAN.replace(',', "\t").into_bytes(),
        format!("\u{feff}{CLEAN}").into_bytes(),
        utf16(
            &format!("\u{feff}{}", CLEAN.replace(',', "\t")),
            u16::to_le_bytes,
        ),
        utf16(&format!("\u{feff}{CLEAN}"), u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        format!("Problems, second draft\n\n{CLEAN}").into_bytes(),
        format!(",{}", CLEAN.replace('\n', ",,\n,,,,\n\n,")).into_bytes(),
        CLEAN
            .replace("time_limit_s", " Time Limit S ")
            .replace(",AAB", ", \"AAB\" ")
            .replace("yes", "TRUE")
            .into_bytes(),
        format!("{CLEAN}\"\", \"\", \"\", \"\"\n").into_bytes(),
        workbook(1),
    ];
    let expected = [
        ("café".into(), "AAB".into(), 1.5, true),
        ("two".into(), "CBA".into(), 20.0, false),
    ];
    assert_eq!(meaning(CLEAN.as_bytes()), expected);
    for variant in variants {
        assert_eq!(
            meaning(&variant),
            expected,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn what_is_ambiguous_is_refused_with_its_place() {
    let refusal = |bytes: &[u8]| parse(bytes, KNOWN).unwrap_err();
    assert!(
        refusal(b"name,time_limit_s\n\n\na,1,5\n")
            .starts_with("row 4, column C: `5` stands under no header")
    );
    assert!(refusal(b"name,Name\n").starts_with("row 1, column B"));
    assert!(
        refusal(b"start,name\nA,\"one\nB,two\n").starts_with("row 2, column B: a quotation mark")
    );
    assert!(refusal(b"1,2\n").starts_with("no header row"));
    assert!(refusal(&workbook(2)).contains("both look like the table"));
}

#[test]
fn guarded_text_reads_back_unchanged() {
    for text in [
        "=1+1", "+a", "-", "@x", "\tx", "\rx", "'quoted", "''", "plain", "it's",
    ] {
        assert!(!write::guard(text).starts_with(['=', '+', '-', '@', '\t', '\r']));
        assert_eq!(write::unguard(&write::guard(text)), text);
    }
}

#[test]
fn damaged_tables_never_panic() {
    let marked = utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes);
    let ods = include_bytes!("../../tests/workbooks/moves.ods").to_vec();
    let xls = include_bytes!("../../tests/workbooks/moves.xls").to_vec();
    for clean in [CLEAN.as_bytes().to_vec(), marked, workbook(1), ods, xls] {
        crate::testing::for_all(200, crate::testing::damaged(clean), |bytes| {
            match parse(&bytes, KNOWN) {
                Ok(table) => assert!(table.rows.is_sorted_by_key(|row| row.number)),
                Err(message) => assert!(!message.is_empty()),
            };
        });
    }
}
