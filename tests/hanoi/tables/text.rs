//! Tests of tables that are saved as text, and of the values in their cells.

use encoding_rs::{Encoding, GBK, MACINTOSH, WINDOWS_1251, WINDOWS_1252};

use super::{HEADER, MOVES, check, import, stored_moves};
use crate::support::Lab;

fn encoded(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, ..) = encoding.encode(text);
    bytes.into_owned()
}

#[test]
fn a_legacy_encoding_is_found_and_named_with_a_word() {
    let with_group = |group: &str| {
        format!(
            "participant_id,group,trial,start,goal,from_peg,to_peg\n\
             P1,{group},1,A,B,A,B"
        )
    };
    let russian = import(encoded(WINDOWS_1251, &with_group("контрольная группа")))
        .says("windows-1251, so that line 2 has `контрольная`");
    assert_eq!(russian.moves("group"), ["контрольная группа"]);

    check(encoded(GBK, "disks,name\n2,请解决问题"))
        .accepted()
        .says("1  请解决问题: AA to BB")
        .says("read as GBK");

    // chardetng cannot detect Mac Roman, so the program can only quote the word for the user to
    // check.
    import(encoded(MACINTOSH, &with_group("âgés")))
        .accepted()
        .says("it is not Unicode")
        .says("line 2 has `");
    assert_eq!(import(with_group("âgés")).accepted().stderr, "");

    // The guessed encoding gets the first word right and the second wrong, so the warning must
    // quote both.
    import(encoded(WINDOWS_1252, &with_group("You’ll get £10")))
        .accepted()
        .says("line 2 has `You’ll`, line 2 has `");

    let unmarked: Vec<u8> = with_group("a")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    import(unmarked).refused_for("UTF-16 with no byte-order mark");
}

#[test]
fn a_stray_quotation_mark_is_refused_and_a_cell_of_several_lines_is_not() {
    let with_notes = |first: &str, second: &str| {
        format!(
            "{HEADER},notes\n\
             P1,1,AA,BB,A,C,,{first}\n\
             P1,1,AA,BB,A,B,,{second}\n\
             P1,1,AA,BB,C,B,,"
        )
    };
    import(with_notes("\"I think so", "done, she said\""))
        .refused_for("row 2, column H: a quotation mark");
    let two_lines = import(with_notes("\"Slow, then\nquick, I think\"", ""));
    assert_eq!(two_lines.moves("attempt"), ["1", "2", "3"]);

    check("name,disks\n\"easy,2\nhard\",3").refused_for("row 2, column A: a quotation mark");
    check("start,goal,note\naa,cc,\"\nab,cc,\"\nbb,cc,")
        .refused_for("row 2, column C: a quotation mark takes");
    check("disks,note,time_limit_s\n4,\"hard,90")
        .refused_for("row 2, column B: a quotation mark is opened");

    let prose = "disks,instructions,hints,note\n\
                 2,\"Count:\n1, 2, 3, go\",yes,\n\
                 3,\"Go.\nOK, now\",no,\n\
                 4,,,a 5\" disk";
    check(prose).accepted().says("3 trials");
}

#[test]
fn groups_and_ids_are_spelled_one_way() {
    let header = "participant_id,visit,group,trial,start,goal,from_peg,to_peg";
    let lab = Lab::new();
    let first_visits = format!(
        "{header}\n\
         P1,1,Control,1,A,B,A,B\n\
         P2,1,control,1,A,B,A,B"
    );
    lab.write("table", first_visits);
    lab.hanoi("import table")
        .ok()
        .says("row 3, column `group`: `control` is taken for `Control`");
    lab.write("later", format!("{header}\np1,2,CONTROL,1,A,B,A,B"));
    lab.hanoi("import later").ok().says("p1 is taken for P1");
    assert_eq!(
        stored_moves(&lab, "participant_id visit group"),
        ["P1,1,Control", "P1,2,Control", "P2,1,Control"]
    );

    let accents = import(format!(
        "{header}\n\
         P1,1,les âgés,1,A,B,A,B\n\
         P2,1,les\u{a0} a\u{302}ge\u{301}s,1,A,B,A,B"
    ));
    assert_eq!(accents.moves("group"), ["les âgés"; 2]);
}

#[test]
fn seconds_do_not_pass_for_milliseconds() {
    let in_seconds = MOVES
        .replace("2100", "2.1")
        .replace("3400", "3.4")
        .replace("4250", "4.25");
    import(format!("{HEADER}\n{in_seconds}")).refused_for("row 2, column `drop_ms`");
    import(format!("{HEADER}\nP01,1,A,B,A,B,12")).refused_for("If these are seconds");

    let trial_2 = MOVES.replace(",1,", ",2,");
    let trial_3 = MOVES.replace(",1,", ",3,");
    import(format!("{HEADER}\n{trial_2}\n{trial_3}\n{in_seconds}"))
        .refused_for("row 8, column `drop_ms`");

    let one_quick_trial = import(format!("{HEADER}\n{MOVES}\nP01,2,A,B,A,B,60"));
    assert_eq!(one_quick_trial.moves("too_fast"), ["0", "0", "0", "1"]);

    let quick = MOVES.replace("3400", "2160").replace("4250", "2240");
    let two_quick_moves = import(format!("{HEADER}\n{quick}"));
    assert_eq!(two_quick_moves.moves("too_fast"), ["0", "1", "1"]);
}

#[test]
fn a_range_is_no_fraction_and_false_lifts_a_limit() {
    check("choose_disks\n2.5")
        .refused_for("row 2, column `choose_disks`: `choose_disks` must be a whole number");

    let ranges = "choose_disks\n\
                  2-5\n\
                  2..5\n\
                  \"[2, 5]\"";
    let listing = check(ranges).accepted().stdout;
    assert_eq!(listing.matches("2 to 5 disks").count(), 3);

    let no_limits = "disks,time_limit_s,advance_s\n\
                     1,FALSE,0\n\
                     2,FALSCH,no";
    let listing = check(no_limits).accepted().stdout;
    assert!(
        listing.contains("minimum 1, advance after 0 s\n    2  AA to BB, minimum 3\n\nForecast\n"),
        "{listing}"
    );
}

#[test]
fn rows_past_the_limit_are_refused_unread() {
    // The last row has a fault of its own, which would be reported if that row were read.
    check(format!("disks\n{}1,2", "1\n".repeat(20_000)))
        .refused_for("more than the limit of 10000 rows");
    check(format!("disks\n{}", "1\n".repeat(10_001)))
        .refused_for("more than the limit of 10000 rows");
    check(format!("A title\ndisks\n{}", "1\n\n".repeat(10_000))).accepted();
}
