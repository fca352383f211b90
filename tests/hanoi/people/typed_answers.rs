//! Tests of which typed answers a de-identified data set keeps.

use crate::support::Lab;

const COLUMNS: &str = "age year student_number phone street answer_guess";

/// Exports with these flags, and returns for each of `COLUMNS` whether it has a value.
fn kept_with(lab: &Lab, flags: &str) -> Vec<bool> {
    lab.hanoi(&format!(
        "export data --out open --deidentify key.csv {flags}"
    ))
    .ok();
    let (of_summary, of_trials) = COLUMNS.rsplit_once(' ').unwrap();
    let rows = [
        lab.rows("open/summary.csv", of_summary),
        lab.rows("open/trials.csv", of_trials),
    ];
    let kept: Vec<bool> = rows
        .concat()
        .join(",")
        .split(',')
        .map(|cell| !cell.is_empty())
        .collect();
    let answers = lab.rows("open/answers.csv", "value text");
    assert_eq!(
        Vec::from_iter(answers.iter().map(|answer| answer != ",")),
        kept
    );
    kept
}

#[test]
fn a_number_is_kept_only_within_narrow_limits_or_by_name() {
    let lab = Lab::new();
    lab.write(
        "s.toml",
        "field = [
             { name = 'age', min = 18, max = 99 },
             { name = 'year', min = 1100, max = 2100 },
             { name = 'student_number', type = 'number' },
             { name = 'phone', min = 0, max = 1001 },
             { name = 'street' },
         ]
         block = { trials.disks = 1, trial_questions = { name = 'guess', type = 'number', min = 0 } }",
    );
    lab.hanoi("simulate s.toml --participants 1 --seed 1").ok();
    assert_eq!(
        kept_with(&lab, ""),
        [true, true, false, false, false, false]
    );
    assert_eq!(
        kept_with(&lab, "--keep street --keep answer_guess"),
        [true, true, false, false, true, true]
    );
    lab.hanoi("export data --out open --deidentify key.csv --keep stret")
        .fails(2, "did you mean `street`");
    lab.hanoi("export data --out plain --keep street")
        .fails(2, "--deidentify");
}
