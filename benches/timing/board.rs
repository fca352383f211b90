//! Plays on the board of Hanoi Lab or of PsychoPy, by dragging the smallest of ten disks back and
//! forth.

use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::colours;
use crate::desktop::{Area, Colour, Desktop, MouseButton, Place, watch_until};

/// How many drags are measured. Each drag gives two times: a press and a release.
pub const DRAGS: usize = 100;

const SMALLEST_DISK: Colour = colours::DISKS[0];
const PEG_A: Place = Place::new(0.167, 0.25);
const PEG_C: Place = Place::new(0.833, 0.25);
const THROUGH_THE_TOWER: Area = Area::column(280, 0..1080);
const MID_AIR: Place = Place::new(0.33, 0.5);
const ON_A_DISK_IN_MID_AIR: Area = Area::pixel(660, 540);

/// How the pointer moves during a drag.
#[derive(Clone, Copy)]
pub enum Pointer {
    /// The pointer jumps to its target in one step, so that the program has almost nothing to draw.
    Jumps,
    /// The pointer reports its position this many times a second, as a real mouse does.
    ReportsAtHz(u32),
}

/// Starts a desktop of 1920 × 1080 pixels, the size that the positions in this file assume.
pub fn full_hd_desktop() -> Desktop {
    Desktop::new(1920, 1080)
}

pub fn wait_for_board(desktop: &Desktop) {
    watch_until("the board", || {
        desktop.shows(SMALLEST_DISK, THROUGH_THE_TOWER)
    });
}

/// Makes one unmeasured drag, and waits for the disk to be drawn under the pointer. This shows that
/// the program really draws while it is measured.
pub fn check_that_it_draws(desktop: &Desktop) {
    wait_for_board(desktop);
    sleep(Duration::from_secs(1));
    desktop.point_at(PEG_A);
    desktop.press_button(MouseButton::Left);
    desktop.point_at(MID_AIR);
    watch_until("the dragged disk", || {
        desktop.shows(SMALLEST_DISK, ON_A_DISK_IN_MID_AIR)
    });
    desktop.point_at(PEG_A);
    desktop.release_button(MouseButton::Left);
}

/// Drags the smallest disk back and forth. Returns the time of each press and release, in
/// milliseconds since 1970.
pub fn inject_drags(desktop: &Desktop, pointer: Pointer) -> Vec<f64> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut times = Vec::new();
    let mut from = PEG_A;
    let mut to = PEG_C;
    for _ in 0..DRAGS {
        let pause = match pointer {
            Pointer::Jumps => random_duration(&mut random, 120, 140),
            Pointer::ReportsAtHz(_) => random_duration(&mut random, 30, 120),
        };
        sleep(pause);
        times.push(wall_ms());
        desktop.press_button(MouseButton::Left);
        let length = random_duration(&mut random, 70, 130);
        move_pointer(desktop, pointer, from, to, length);
        times.push(wall_ms());
        desktop.release_button(MouseButton::Left);
        std::mem::swap(&mut from, &mut to);
    }
    times
}

/// Moves the pointer along a horizontal line, and returns once `length` has passed.
fn move_pointer(desktop: &Desktop, pointer: Pointer, from: Place, to: Place, length: Duration) {
    let began = Instant::now();
    match pointer {
        Pointer::Jumps => {
            sleep(length / 3);
            desktop.point_at(to);
        }
        Pointer::ReportsAtHz(rate) => {
            let report_times = (1..).map(|count| Duration::from_secs(count) / rate);
            for due in report_times.take_while(|&due| due < length) {
                sleep(due.saturating_sub(began.elapsed()));
                let x = from.x + (to.x - from.x) * due.div_duration_f32(length);
                desktop.point_at(Place::new(x, from.y));
            }
        }
    }
    sleep(length.saturating_sub(began.elapsed()));
}

/// Returns a random duration between the two limits, with a resolution of one microsecond.
pub fn random_duration(random: &mut ChaCha8Rng, least_ms: u32, most_ms: u32) -> Duration {
    let span = 1000 * (most_ms - least_ms);
    let microseconds = 1000 * least_ms + random.next_u32() % span;
    Duration::from_micros(microseconds.into())
}

/// Returns the time in milliseconds since 1970. The wall clock differs from the monotonic clock
/// only by a constant, unless somebody sets it during the run.
pub fn wall_ms() -> f64 {
    let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    since_1970.as_secs_f64() * 1e3
}
