//! Tests `record_pointer` against a known path, and against the screen's own pixels.

use std::collections::BTreeMap;
use std::fs;

use super::driver::colours::{BACKGROUND, DISKS};
use super::driver::places::{SCREEN_HEIGHT, SCREEN_WIDTH, WHOLE_SCREEN};
use super::driver::{App, System, sleep_ms, wait_until};

const TRACED: &str = "\
    [[block]]
    instructions = ''
    record_pointer = true
    trials = [{ disks = 3 }]";

/// A path's legs, each as a number of steps and one step's x and y.
type Legs = &'static [(i16, [i16; 2])];

/// This path goes from (770, 390) to (170, 240), which is on peg A.
const THINKING: Legs = &[(150, [-1, -1]), (450, [-1, 0])];

/// This path goes on to (510, 240), which is on peg B. Its slanting steps are each 5 pixels long, so
/// it is 200 + 100 + 50 + 210 = 560 long. It rises 120 above its ends, and turns twice.
const DRAG: Legs = &[(40, [4, -3]), (20, [-3, 4]), (10, [3, 4]), (210, [1, 0])];

/// Moves the pointer along a path at up to 1,000 steps a second, and adds each place to `path`.
fn walk(app: &App, legs: Legs, path: &mut Vec<[i16; 2]>) {
    for &(steps, [right, down]) in legs {
        for _ in 0..steps {
            let [x, y] = *path.last().unwrap();
            path.push([x + right, y + down]);
            app.point_at_pixel([x + right, y + down]);
            sleep_ms(1);
        }
    }
}

fn numbers(row: &str) -> Vec<f64> {
    row.split(',').map(|cell| cell.parse().unwrap()).collect()
}

fn trace_a_known_path(system: System) -> App {
    let mut app = App::on(system, TRACED);
    app.open_session();
    app.wait_for_board("AAA");
    let mut path = vec![[770, 390]];
    app.point_at_pixel(path[0]);
    walk(&app, THINKING, &mut path);
    app.press_mouse();
    walk(&app, DRAG, &mut path);
    app.release_mouse();
    app.wait_for_board("BAA");
    // No move follows this position, which must reach the disk by itself.
    app.point_at_pixel([20, 500]);
    wait_until("the last position", || {
        app.rows("pointer.csv", "attempt x y")
            .contains(&"2,20,500".into())
    });
    app.kill();

    let recorded = app.rows("pointer.csv", "x y");
    let mut rest = recorded.iter();
    let mut is_next = |[x, y]: &&[i16; 2]| {
        let mut later = rest.clone();
        let is_found = later.any(|row| *row == format!("{x},{y}"));
        if is_found {
            rest = later;
        }
        is_found
    };
    let found = path.iter().filter(|place| is_next(place)).count();
    assert!(100 * found >= 99 * path.len(), "{found} of {}", path.len());
    let measures = "path_length_px path_deviation_px direction_changes";
    assert_eq!(app.rows("moves.csv", measures), ["560,120,2"]);

    let rows = app.rows("pointer.csv", "time_ms pressed");
    let rows = Vec::from_iter(rows.iter().map(|row| numbers(row)));
    assert!(rows.is_sorted_by_key(|row| row[0]));
    let press = rows.iter().position(|row| row[1] == 1.0).unwrap();
    let release = rows.iter().rposition(|row| row[1] == 1.0).unwrap() + 1;
    let times = numbers(&app.rows("moves.csv", "pickup_ms drop_ms")[0]);
    assert_eq!(times, [rows[press][0], rows[release][0]]);
    app.lab.hanoi("verify data").ok();
    app
}

#[test]
#[ignore = "needs Xvfb"]
fn a_known_path_comes_back_after_a_kill_and_reaches_every_export() {
    let mut app = trace_a_known_path(System::X11);
    let before = app.rows("pointer.csv", "time_ms x y");
    app.open("resume data");
    app.keys("enter");
    app.look_at_resumed_trial();
    app.keys("1 3 2 3 1 2 3 1 3 2 1 2");
    app.wait_for_scored_trial();
    app.end_by_signal();
    app.lab.hanoi("verify data").ok();
    let after = app.rows("pointer.csv", "time_ms x y");
    assert!(after.starts_with(&before));
    for (format, file) in [
        ("csv", "pointer.csv"),
        ("xlsx", "pointer.csv"),
        ("bids", "sourcedata/pointer.csv"),
        ("psych-ds", "data/task-hanoi_description-pointer_data.csv"),
    ] {
        app.lab
            .hanoi(&format!("export data --format {format} --out {format}"))
            .ok();
        assert_eq!(
            app.lab.rows(&format!("{format}/{file}"), "time_ms x y"),
            after
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_resting_pointer_gets_no_place_from_before_the_window_grew() {
    let mut app = App::new(TRACED);
    app.point_at_pixel([801, 301]);
    app.open_session();
    app.keys("1 3");
    app.end_by_signal();
    let rows = app.rows("pointer.csv", "x y");
    assert!(rows.iter().all(|row| row == "801,301"), "{rows:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_subgoal_keeps_its_own_region_once_it_has_been_reached() {
    let mut app = App::new(&format!("{TRACED}\nsubgoal = true"));
    app.open_session();
    app.keys("1 2 1 3 2 3 1 2");
    app.wait_for_event("subgoal_reached");
    app.end_by_signal();
    let mut rows = app.rows("regions.csv", "region to_ms");
    rows.retain(|row| row.contains("goal"));
    let end = &app.rows("trials.csv", "duration_ms")[0];
    assert_eq!(rows, [format!("goal,{end}"), format!("subgoal,{end}")]);
}

#[test]
#[ignore = "needs Xvfb and Weston"]
fn a_known_path_comes_back_under_wayland() {
    trace_a_known_path(System::Wayland);
}

/// The left, top, right and bottom edges of something in the window.
type Edges = [i16; 4];

/// A region's edges may lie this far from its pixels', because a piece has a dark outline.
const SLACK: i16 = 4;

/// A screenshot, whose places count from the window's top left corner.
struct Shot {
    pixels: Vec<[u8; 3]>,
    origin: [i16; 2],
}

impl Shot {
    /// The edges of all the pixels within `area` that `is_wanted` accepts by their place and colour.
    fn edges_of(&self, area: Edges, is_wanted: impl Fn(i16, i16, [u8; 3]) -> bool) -> Edges {
        let mut edges = [i16::MAX, i16::MAX, 0, 0];
        for (index, &colour) in self.pixels.iter().enumerate() {
            let width = SCREEN_WIDTH as usize;
            let x = (index % width) as i16 - self.origin[0];
            let y = (index / width) as i16 - self.origin[1];
            if holds(area, x, y) && is_wanted(x, y, colour) {
                let [left, top, right, bottom] = edges;
                edges = [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)];
            }
        }
        edges
    }

    /// The edges of all that is drawn within this area.
    fn edges_of_ink(&self, area: Edges) -> Edges {
        self.edges_of(area, |_, _, colour| colour != BACKGROUND)
    }
}

fn holds([left, top, right, bottom]: Edges, x: i16, y: i16) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

fn widened([left, top, right, bottom]: Edges, by: i16) -> Edges {
    [left - by, top - by, right + by, bottom + by]
}

#[track_caller]
fn assert_near(drawn: &[i16], logged: &[i16], what: &str) {
    let is_near = drawn
        .iter()
        .zip(logged)
        .all(|(one, other)| (one - other).abs() <= SLACK);
    assert!(
        is_near,
        "{what} is drawn at {drawn:?}, and logged at {logged:?}"
    );
}

/// Checks the regions that were showing just before a pause, against a screenshot from then.
fn check_regions(app: &App, case: &str) {
    app.look();
    let shot = Shot {
        pixels: app.picture(WHOLE_SCREEN),
        origin: app.window_origin(),
    };
    let earlier_rows = app.rows("regions.csv", "region").len();
    app.keys("escape");
    app.keys("escape");
    let mut regions = BTreeMap::new();
    for row in &app.rows("regions.csv", "region x y width height")[earlier_rows..] {
        let (name, bounds) = row.split_once(',').unwrap();
        let [x, y, width, height] = numbers(bounds)[..] else {
            panic!("{row}")
        };
        regions.insert(
            name.to_owned(),
            [x, y, x + width, y + height].map(|edge| edge as i16),
        );
    }
    let names = Vec::from_iter(regions.keys().cloned()).join(" ");
    assert_eq!(
        names, "counters disk_1 disk_2 disk_3 goal peg_A peg_B peg_C",
        "{case}"
    );

    let goal = regions["goal"];
    assert_near(
        &shot.edges_of_ink(widened(goal, 8)),
        &goal,
        &format!("{case}: the goal"),
    );
    let counters = regions["counters"];
    let [left, top, right, bottom] = shot.edges_of_ink(widened(counters, 6));
    assert_near(
        &[left, right],
        &[counters[0], counters[2]],
        &format!("{case}: the counters"),
    );
    assert!(
        counters[1] <= top && bottom <= counters[3],
        "{case}: the counters"
    );
    for (number, own) in (1..=3).zip(DISKS) {
        let window = [0, 0, SCREEN_WIDTH, SCREEN_HEIGHT];
        let drawn = shot.edges_of(window, |x, y, colour| colour == own && !holds(goal, x, y));
        let name = format!("disk_{number}");
        assert_near(&drawn, &regions[&name], &format!("{case}: {name}"));
    }
    for name in ["peg_A", "peg_B", "peg_C"] {
        let peg = regions[name];
        let [left, top, right, _] =
            shot.edges_of_ink([peg[0] - 8, peg[1] - 8, peg[2] + 8, peg[3] - 2]);
        let logged = [i16::midpoint(peg[0], peg[2]), peg[1]];
        assert_near(
            &[i16::midpoint(left, right), top],
            &logged,
            &format!("{case}: {name}"),
        );
        assert!(
            peg[0] - SLACK <= left && right <= peg[2] + SLACK,
            "{case}: {name}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn regions_are_where_their_pixels_are_in_every_skin_and_after_a_resize() {
    for skin in [
        "'disks'",
        "'reversed'",
        "'plates'",
        "'pictures', pictures = ['0.svg', '1.svg', '2.svg']",
    ] {
        let mut app = App::new(&format!("appearance = {{ skin = {skin} }}\n{TRACED}"));
        for (index, [red, green, blue]) in DISKS[..3].iter().enumerate() {
            let picture = format!(
                "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='40'>\
                 <rect width='90' height='40' fill='rgb({red},{green},{blue})'/></svg>"
            );
            fs::write(app.lab.path(format!("{index}.svg")), picture).unwrap();
        }
        app.open("run s.toml --participant P1 --windowed");
        app.wait_for_event("trial_start");
        app.keys("1 3");
        check_regions(&app, skin);
        app.resize_window(820, 500);
        check_regions(&app, &format!("{skin}, resized"));
        app.end_by_signal();
        app.lab.hanoi("verify data").ok();
    }
}
