//! The XML files of a workbook, as the standard ECMA-376 describes them.

use std::fmt::Write;

use crate::engine::measure::Cell;
use crate::files::table::column_letters;

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>"#;
const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const CONTENT_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/// The three styles of cells: the usual one, the text format, and bold text. The text format stops
/// Excel from turning 007 into 7 when the cell is edited.
const STYLES: &str = r#"
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
"#;
const START_OF_TEXT: &str = r#"<c s="1" t="inlineStr"><is>"#;
const START_OF_BOLD_TEXT: &str = r#"<c s="2" t="inlineStr"><is>"#;

/// Keeps the header row in view when the sheet is scrolled.
const FROZEN_HEADER: &str = r#"<sheetViews><sheetView workbookViewId="0">
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
</sheetView></sheetViews>"#;
const COLUMN_PADDING: usize = 2;

pub const END_OF_SHEET: &str = "</sheetData></worksheet>";

pub fn sheet_path(number: usize) -> String {
    format!("xl/worksheets/sheet{number}.xml")
}

/// Returns the path and the text of each file other than the sheets, which have these names.
pub fn files_around(sheet_names: &[&str]) -> [(&'static str, String); 5] {
    let content_type = |path: &str, kind| {
        format!(r#"<Override PartName="/{path}" ContentType="{CONTENT_TYPE}.{kind}+xml"/>"#)
    };
    let relationship = |id: &str, kind, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIP}/{kind}" Target="{target}"/>"#)
    };
    let mut types = r#"<Default Extension="xml" ContentType="application/xml"/>
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#
        .to_owned();
    types += &content_type("xl/workbook.xml", "sheet.main");
    types += &content_type("xl/styles.xml", "styles");
    let mut parts = relationship("styles", "styles", "styles.xml");
    let mut sheets = String::new();
    for (number, name) in (1..).zip(sheet_names) {
        let path = sheet_path(number);
        types += &content_type(&path, "worksheet");
        parts += &relationship(
            &format!("rId{number}"),
            "worksheet",
            path.trim_start_matches("xl/"),
        );
        sheets += &format!(r#"<sheet name="{name}" sheetId="{number}" r:id="rId{number}"/>"#);
    }
    let root = relationship("rId1", "officeDocument", "xl/workbook.xml");
    let relationships =
        |list: &str| document("Relationships", &format!("{PACKAGE}/relationships"), list);
    let workbook = format!(
        r#"{DECLARATION}<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONSHIP}">
<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>"#
    );
    [
        (
            "[Content_Types].xml",
            document("Types", &format!("{PACKAGE}/content-types"), &types),
        ),
        ("_rels/.rels", relationships(&root)),
        ("xl/workbook.xml", workbook),
        ("xl/_rels/workbook.xml.rels", relationships(&parts)),
        ("xl/styles.xml", document("styleSheet", SPREADSHEET, STYLES)),
    ]
}

fn document(root: &str, namespace: &str, content: &str) -> String {
    format!(r#"{DECLARATION}<{root} xmlns="{namespace}">{content}</{root}>"#)
}

/// Returns a sheet's XML up to the end of its header row. `widths` are in characters.
pub fn start_of_sheet(header: &[String], widths: &[usize], row_count: usize) -> String {
    let last_cell = format!("{}{}", column_letters(header.len()), row_count + 1);
    let mut xml = format!(r#"{DECLARATION}<worksheet xmlns="{SPREADSHEET}">"#);
    xml += &format!(r#"<dimension ref="A1:{last_cell}"/>{FROZEN_HEADER}<cols>"#);
    for (number, width) in (1..).zip(widths) {
        let width = width + COLUMN_PADDING;
        xml += &format!(r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#);
    }
    xml += "</cols><sheetData><row>";
    for title in header {
        write_text(START_OF_BOLD_TEXT, title, &mut xml);
    }
    xml + "</row>"
}

/// Appends a row. Neither the row nor its cells give their own places, which the standard allows,
/// so a row can be written before it is known how many come before it.
pub fn write_row(cells: &[Cell], xml: &mut String) {
    xml.push_str("<row>");
    for cell in cells {
        match cell {
            Cell::Empty => xml.push_str("<c/>"),
            Cell::Integer(_) | Cell::Number(_) | Cell::Time(_) => {
                xml.push_str("<c><v>");
                cell.write(xml);
                xml.push_str("</v></c>");
            }
            // Excel never runs a text cell as a formula, so the text needs no apostrophe in front.
            Cell::Text(text) => write_text(START_OF_TEXT, text, xml),
            // Timestamps are written as text too, because Excel's dates have no UTC offset and no
            // microseconds.
            Cell::State(_) | Cell::Timestamp(_) => {
                xml.push_str(START_OF_TEXT);
                xml.push_str("<t>");
                cell.write(xml);
                xml.push_str("</t></is></c>");
            }
        }
    }
    xml.push_str("</row>");
}

fn write_text(start_of_cell: &str, text: &str, xml: &mut String) {
    xml.push_str(start_of_cell);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-./".contains(&byte);
    if text.bytes().all(is_plain) && !text.contains("_x") {
        xml.push_str("<t>");
        xml.push_str(text);
    } else {
        xml.push_str(r#"<t xml:space="preserve">"#);
        write_escaped(text, xml);
    }
    xml.push_str("</t></is></c>");
}

/// A character that XML cannot hold is written as its code, as in `_x0007_`. So is the underscore of
/// a text that would itself be read as such a code.
fn write_escaped(text: &str, xml: &mut String) {
    let looks_like_code = |rest: &[u8]| match rest {
        [b'_', b'x', digits @ .., b'_'] => digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    };
    for (place, character) in text.char_indices() {
        let needs_code = match character {
            '_' => text
                .as_bytes()
                .get(place..place + "_x0000_".len())
                .is_some_and(looks_like_code),
            '\t' | '\n' | '\r' => false,
            other => other < ' ' || other == '\u{FFFE}' || other == '\u{FFFF}',
        };
        match character {
            _ if needs_code => {
                write!(xml, "_x{:04X}_", u32::from(character)).expect("a string takes any text");
            }
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '\r' => xml.push_str("&#13;"),
            other => xml.push(other),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_stays_that_text() {
        let mut xml = String::new();
        write_escaped("<a> & \u{7}_x0041_ _xy_ 被\r\n", &mut xml);
        assert_eq!(xml, "&lt;a&gt; &amp; _x0007__x005F_x0041_ _xy_ 被&#13;\n");
    }
}
