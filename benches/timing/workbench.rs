//! Measures how soon the start screen and the editor show the result of a click or a key press.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rustix::fs::{CWD, Mode, mkfifoat};
use statrs::statistics::{Data, Max, OrderStatistics};

use crate::board::full_hd_desktop;
use crate::colours;
use crate::desktop::{Area, Desktop, MouseButton, Place, Process, sleep_ms, watch_until};
use crate::support::{HANOI, study_with_a_long_forecast, succeed};

const SESSIONS: usize = 5000;
const TRIALS: usize = 1000;
const ROUNDS: usize = 10;

/// The time between clicks. The program ignores a second click at the same place if it comes sooner
/// after a change of page.
const BETWEEN_CLICKS_MS: u64 = 550;
const BETWEEN_KEYS_MS: u64 = 120;

/// A blinking text cursor changes fewer pixels than this, and a typed letter changes more.
const PIXELS_OF_A_CURSOR: usize = 36;

// Positions in pixels, for a window at the top left of the screen.
const TABS_Y: i16 = 100;
const VIEWS_Y: i16 = 46;
const RUN_TAB: i16 = 240;
const DESIGN_TAB: i16 = 294;
const SESSIONS_TAB: i16 = 364;
const RESULTS_TAB: i16 = 450;
const BACK_BUTTON: (i16, i16) = (45, 46);
const FIRST_BLOCK: (i16, i16) = (90, 435);
/// This is the consent page, in the outline of the study with many trials.
const CONSENT_PAGE: (i16, i16) = (90, 211);
const LONG_BLOCK: (i16, i16) = (90, 323);
const FORM_VIEW: i16 = 772;
const OVERVIEW: i16 = 838;
const TEXT_VIEW: (i16, i16) = (934, 46);
const NOTE_BUTTON: (i16, i16) = (620, 1048);
const FIRST_LINE: Area = Area::rows(90..112, 900);
const NOTE_BOX: Area = Area::rows(540..575, 1000);
const ID_BOX: Area = Area::rows(195..222, 600);
const SEARCH_BOX: Area = Area::rows(188..212, 600);
const NAME_BOX: Area = Area::rows(208..232, 700);
const PAGE_BOX: Area = Area::rows(208..232, 700);
const LIVE_PREVIEW: Area = Area::rectangle(1340..1540, 375..415);
const PAGE_OF_A_SESSION: Area = Area::rectangle(860..1060, 430..620);

pub fn print() {
    let scratch = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let lab = scratch.path();
    succeed(&mut hanoi(lab, "init lockout"));
    succeed(&mut hanoi(
        lab,
        &format!("simulate lockout.toml --participants {SESSIONS} --seed 1"),
    ));
    succeed(&mut Command::new("sync"));

    println!("\n| workbench | median ms | slowest ms |\n|---|---|---|");
    let desktop = full_hd_desktop();
    let program = open_editor(&desktop, lab, "lockout.toml");
    click(&desktop, FIRST_BLOCK);
    sleep_ms(1000);
    print_row("typing in the editor's form", typing(&desktop, NAME_BOX));
    click(&desktop, TEXT_VIEW);
    sleep_ms(1000);
    print_row("typing in its Text view", typing(&desktop, FIRST_LINE));
    leave_editor(&desktop);
    print_row("changing tab, with 5,000 sessions", changing_tab(&desktop));
    print_row("typing an ID", typing(&desktop, ID_BOX));
    show_tab(&desktop, SESSIONS_TAB);
    print_row("searching them", typing(&desktop, SEARCH_BOX));
    desktop.keys("down");
    sleep_ms(1000);
    click(&desktop, NOTE_BUTTON);
    sleep_ms(1000);
    print_row("typing a note on one", typing(&desktop, NOTE_BOX));
    drop(program);

    print_long_study(&desktop, lab);
    print_row(
        "changing tab, while a long forecast is worked out",
        changing_tab_during_forecasts(&desktop, lab),
    );

    // A named pipe that nobody writes to makes the data folder hang, because opening the pipe never
    // returns.
    let stuck = lab.join("data/lockout/stuck");
    fs::create_dir(&stuck).unwrap();
    mkfifoat(CWD, stuck.join("events.csv"), Mode::RWXU).unwrap();
    let _program = open_editor(&desktop, lab, "lockout.toml");
    leave_editor(&desktop);
    print_row(
        "changing tab, with a data folder that hangs",
        changing_tab(&desktop),
    );
    print_row("typing an ID there", typing(&desktop, ID_BOX));
}

/// Measures a study whose trials are listed one by one. It shares the folder of the 5,000 sessions.
fn print_long_study(desktop: &Desktop, lab: &Path) {
    let trial = |number: usize| {
        let board = |code: usize| {
            String::from_iter([1, 3, 9, 27].map(|place| ['A', 'B', 'C'][code / place % 3]))
        };
        format!(
            "{{ start = '{}', goal = '{}' }},\n",
            board(number),
            board(number + 1 + number / 81)
        )
    };
    let trials = String::from_iter((0..TRIALS).map(trial));
    let study = format!(
        "study = 'lockout'\nconsent = \"I agree\"\n[[block]]\nname = \"long\"\ntrials = [\n{trials}]\n"
    );
    fs::write(lab.join("long.toml"), study).unwrap();
    let _program = open_editor(desktop, lab, "long.toml");
    click(desktop, CONSENT_PAGE);
    sleep_ms(1000);
    print_row(
        "typing a page, with 1,000 trials",
        typing(desktop, PAGE_BOX),
    );
    print_row(
        "the same, until the live preview has it",
        typing(desktop, LIVE_PREVIEW),
    );
    click(desktop, LONG_BLOCK);
    sleep_ms(1000);
    print_row(
        "typing in the form of their block",
        typing(desktop, NAME_BOX),
    );
    let views = [OVERVIEW, FORM_VIEW].repeat(2 * ROUNDS).into_iter();
    print_row(
        "changing the editor's tab there",
        views.map(|x| show_tab_at(desktop, (x, VIEWS_Y))).collect(),
    );
    leave_editor(desktop);
    print_row(
        "changing tab, with 1,000 trials and 5,000 sessions",
        changing_tab(desktop),
    );
    print_row(
        "starting a session there",
        (0..ROUNDS).map(|round| starting(desktop, round)).collect(),
    );
}

/// Returns the milliseconds from Enter until the consent page is shown, and from agreeing until the
/// stored session's first page is shown, together. Then ends the session.
fn starting(desktop: &Desktop, round: usize) -> f64 {
    let until_changed = |key: &str| {
        sleep_ms(1500);
        let before = desktop.pixels(PAGE_OF_A_SESSION);
        let began = Instant::now();
        desktop.keys(key);
        watch_until("the next page", || {
            let now = desktop.pixels(PAGE_OF_A_SESSION);
            now != before && now.contains(&colours::INK)
        });
        began.elapsed().as_secs_f64() * 1e3
    };
    desktop.keys(&format!("p {round}"));
    let milliseconds = until_changed("enter") + until_changed("enter");
    for keys in ["escape", "tab enter", "ctrl+shift+e"] {
        sleep_ms(1000);
        desktop.keys(keys);
    }
    sleep_ms(2000);
    milliseconds
}

fn hanoi(lab: &Path, arguments: &str) -> Command {
    let mut command = Command::new(HANOI);
    command
        .args(arguments.split(' '))
        .current_dir(lab)
        .env("XDG_CONFIG_HOME", lab);
    command
}

fn open_editor(desktop: &Desktop, lab: &Path, file: &str) -> Process {
    let program = desktop.open(hanoi(lab, &format!("edit {file}")).stderr(Stdio::null()));
    desktop.resize_window(1920, 1056);
    sleep_ms(3000);
    program
}

fn leave_editor(desktop: &Desktop) {
    click(desktop, BACK_BUTTON);
    sleep_ms(3000);
}

fn click(desktop: &Desktop, (x, y): (i16, i16)) -> Instant {
    desktop.point_at(Place::new(f32::from(x) / 1920.0, f32::from(y) / 1080.0));
    desktop.press_button(MouseButton::Left);
    sleep_ms(50);
    let released = Instant::now();
    desktop.release_button(MouseButton::Left);
    released
}

/// Clicks a tab, and returns the milliseconds until it is shown. A tab and its content are drawn in
/// the same frame, so it is enough to watch the tab's colour.
fn show_tab(desktop: &Desktop, x: i16) -> f64 {
    show_tab_at(desktop, (x, TABS_Y))
}

fn show_tab_at(desktop: &Desktop, (x, y): (i16, i16)) -> f64 {
    let is_chosen = || desktop.shows(colours::CHOSEN_ANSWER, Area::pixel(x, y));
    assert!(!is_chosen());
    let began = click(desktop, (x, y));
    watch_until("the tab", is_chosen);
    let milliseconds = began.elapsed().as_secs_f64() * 1e3;
    sleep_ms(BETWEEN_CLICKS_MS);
    milliseconds
}

fn changing_tab(desktop: &Desktop) -> Vec<f64> {
    let tabs = [SESSIONS_TAB, DESIGN_TAB, RESULTS_TAB, RUN_TAB].repeat(ROUNDS);
    tabs.into_iter().map(|tab| show_tab(desktop, tab)).collect()
}

/// Each visit to the Design tab begins a forecast, which is still running at the next click.
fn changing_tab_during_forecasts(desktop: &Desktop, lab: &Path) -> Vec<f64> {
    fs::write(lab.join("endless.toml"), study_with_a_long_forecast()).unwrap();
    let _program = open_editor(desktop, lab, "endless.toml");
    leave_editor(desktop);
    let tabs = [DESIGN_TAB, RUN_TAB].repeat(2 * ROUNDS);
    tabs.into_iter().map(|tab| show_tab(desktop, tab)).collect()
}

/// Types and deletes letters in a text box, and returns the milliseconds until each change is
/// shown. The box ends up with the text that it had before.
fn typing(desktop: &Desktop, area: Area) -> Vec<f64> {
    desktop.keys("right");
    sleep_ms(BETWEEN_CLICKS_MS);
    let press = |key: &str| {
        let before = desktop.pixels(area);
        let began = Instant::now();
        desktop.keys(key);
        watch_until("the letter", || {
            let pairs = desktop.pixels(area).into_iter().zip(&before);
            pairs.filter(|(now, before)| now != *before).count() > PIXELS_OF_A_CURSOR
        });
        let milliseconds = began.elapsed().as_secs_f64() * 1e3;
        sleep_ms(BETWEEN_KEYS_MS);
        milliseconds
    };
    ["m", "0", "backspace", "backspace"]
        .repeat(ROUNDS)
        .into_iter()
        .map(press)
        .collect()
}

fn print_row(task: &str, times_ms: Vec<f64>) {
    let mut times = Data::new(times_ms);
    println!("| {task} | {:.0} | {:.0} |", times.median(), times.max());
}
