//! Checks that no key of the keyboard has two jobs, and that each key can do its job.

use super::{BINDINGS, MARKERS};
use crate::engine::blueprint::Group;
use crate::engine::plan::{Binding, Control, DEFAULT_PEG_KEYS, Mode, NamedKey, Offer, Setup};
use crate::engine::tower::Puzzle;
use crate::study::reader::{Entries, Place};

const DEFAULT_SCANNER_KEY: Binding = Binding::Character('5');

/// On some keyboard layouts these are dead keys, which only put an accent on the next letter.
const ACCENT_KEYS: [char; 5] = ['^', '`', '´', '¨', '~'];

/// Gives the scanner and any fourth or fifth peg their default keys, and then checks all the keys.
/// The blocks must have been read first.
pub fn assign_and_check(top: Entries, setup: &mut Setup, groups: &[Group]) {
    let mut blocks = groups.iter().flat_map(|group| &group.blocks);
    if blocks.any(|block| block.wait_for_scanner) {
        setup.markers.scanner_key.get_or_insert(DEFAULT_SCANNER_KEY);
    }
    if !setup.keys.keyboard && setup.keys.go_on.is_none() {
        let message = "`keyboard = false` needs a key of the button box as `continue`";
        top.fault(BINDINGS.name, message);
    }
    let continuing = [NamedKey::Space, NamedKey::Enter].map(Binding::Named);
    if let Some(key) = setup.keys.log.iter().find(|key| continuing.contains(key)) {
        let message =
            format!("`log` cannot have `{key}`, because that key continues from every page");
        top.fault(BINDINGS.name, message);
    }
    give_each_peg_a_key(top, setup, groups);
    check_one_job_each(top, setup);
    check_keys_of_trials(top, setup, groups);
    check_counts_in_scanner(top, setup, groups);
    warn_of_accents(top, setup, groups);
    warn_of_ball_letters(top, setup, groups);
}

fn give_each_peg_a_key(top: Entries, setup: &mut Setup, groups: &[Group]) {
    let trials = groups.iter().flat_map(Group::trials);
    let by_keys = trials
        .map(|trial| &trial.settings)
        .filter(|settings| settings.mode.has_own_moves() && settings.allows(Control::Keys));
    let needed = by_keys.map(|settings| settings.rules().pegs().len()).max();
    let listed = setup.keys.pegs.len();
    let Some(needed) = needed.filter(|&needed| needed > listed) else {
        return;
    };
    if setup.keys.pegs == DEFAULT_PEG_KEYS[..listed] {
        setup.keys.pegs = DEFAULT_PEG_KEYS[..needed].to_vec();
    } else {
        let message = format!(
            "`keys.pegs` lists {listed} keys, but a trial has {needed} pegs: list one for each, or \
             leave `keys` out of its `input`"
        );
        top.fault(BINDINGS.name, message);
    }
}

fn check_one_job_each(top: Entries, setup: &Setup) {
    let bindings = bindings_of(setup);
    let jobs_of = |binding: &Binding| bindings.iter().filter(|&other| other == binding).count();
    let Some(twice) = bindings.iter().find(|binding| jobs_of(binding) > 1) else {
        return;
    };
    let table = if top.has(BINDINGS.name) {
        BINDINGS
    } else {
        MARKERS
    };
    let message = format!(
        "the key `{twice}` has two jobs: the pegs, `continue`, `hint` (h by default), `give_up` (g), \
         `scanner_key` (5) and those in `log` each need their own"
    );
    top.fault(table.name, message);
}

/// Checks the keys that have a job only in some trials. Such a key may be the same as `continue`,
/// because a button box has few keys and `continue` does nothing while a board is shown.
fn check_keys_of_trials(top: Entries, setup: &Setup, groups: &[Group]) {
    let mut on_every_board = bindings_of(setup);
    on_every_board.retain(|&key| Some(key) != setup.keys.go_on);
    for trial in groups.iter().flat_map(Group::trials) {
        let mut taken = on_every_board.clone();
        for (job, key) in setup.keys.of_trial(&trial.settings) {
            if taken.contains(&key) {
                let message =
                    format!("the key `{key}` has two jobs: choose another key for `{job}`");
                top.faults.add(place_of_job(top, &job), message);
            }
            taken.push(key);
        }
    }
}

/// Refuses typed counts in a scanner that sends a digit. While its pulses arrive, that digit cannot
/// be typed, so an answer of 15 would be recorded as 1.
fn check_counts_in_scanner(top: Entries, setup: &Setup, groups: &[Group]) {
    let Some(Binding::Character(digit @ '0'..='9')) = setup.markers.scanner_key else {
        return;
    };
    let blocks = groups.iter().flat_map(|group| &group.blocks);
    let scanned = blocks.filter(|block| block.wait_for_scanner);
    let mut trials = scanned.flat_map(|block| &block.trials);
    if setup.keys.keyboard && trials.any(|trial| trial.settings.mode == Mode::Count) {
        let message = format!(
            "a count cannot be typed while the scanner sends `{digit}`: set `scanner_key` to a \
             letter, or `keyboard = false` for a button box"
        );
        top.faults
            .add(top.place_within("wait_for_scanner"), message);
    }
}

/// Warns if the key for giving up or for a reset is also the letter of a ball. A participant may
/// well press G to move the ball G, and so give up the trial by mistake.
fn warn_of_ball_letters(top: Entries, setup: &Setup, groups: &[Group]) {
    let trials = groups.iter().flat_map(Group::trials);
    for trial in trials.filter(|trial| trial.settings.puzzle == Puzzle::London) {
        let appearance = trial
            .settings
            .appearance
            .as_ref()
            .unwrap_or(&setup.appearance);
        let letters = (1..=trial.hardest().pieces()).filter_map(|ball| appearance.letter_on(ball));
        let keys: Vec<Binding> = letters
            .filter_map(|letter| letter.to_lowercase().try_into().ok())
            .collect();
        for offer in [Offer::GiveUp, Offer::Reset] {
            let key = setup.keys.of_offer(offer);
            if trial.settings.offers(offer) && keys.contains(&key) {
                let message = format!(
                    "`{key}` is the key of `{offer}` and the letter of a ball, and so may be pressed \
                     by mistake: choose another key for `keys.{offer}`"
                );
                top.faults.warn(top.place_within(offer.into()), message);
            }
        }
    }
}

fn warn_of_accents(top: Entries, setup: &Setup, groups: &[Group]) {
    let is_accent = |binding: &Binding| ACCENT_KEYS.map(Binding::Character).contains(binding);
    let warning = |binding: Binding| {
        format!(
            "the key `{binding}` is an accent on some keyboard layouts, such as German, and never \
             arrives there: try it in a pilot on the lab's computer"
        )
    };
    for binding in bindings_of(setup).into_iter().filter(is_accent) {
        let is_scanner_key = setup.markers.scanner_key == Some(binding);
        let table = if is_scanner_key { MARKERS } else { BINDINGS };
        top.warn(table.name, warning(binding));
    }
    let trials = groups.iter().flat_map(Group::trials);
    let jobs = trials.flat_map(|trial| setup.keys.of_trial(&trial.settings));
    for (job, binding) in jobs.filter(|(_, binding)| is_accent(binding)) {
        top.faults.warn(place_of_job(top, &job), warning(binding));
    }
}

/// Lists the keys that have a job throughout the study. A key appears once for each of its jobs.
fn bindings_of(setup: &Setup) -> Vec<Binding> {
    let mut bindings = setup.keys.pegs.clone();
    bindings.extend(setup.keys.go_on);
    bindings.extend([setup.keys.hint, setup.keys.give_up]);
    bindings.extend(setup.markers.scanner_key);
    bindings.extend(&setup.keys.log);
    bindings
}

/// Where to report a fault in a job such as `probe.key`: at the table that the name begins with.
fn place_of_job<'a>(top: Entries<'a>, job: &str) -> &'a Place {
    top.place_within(job.split('.').next().unwrap_or(job))
}
