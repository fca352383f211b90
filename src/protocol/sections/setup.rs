//! What a whole study shares: language, appearance, keys and markers.

use serde::{Deserialize, Serialize};

use super::appearance::{self, Appearance};
use super::bindings::{Binding, Bindings, NamedKey, USUAL_PEG_KEYS};
use super::group::Group;
use super::markers::{self, Markers};
use super::study::{APPEARANCE, BINDINGS, KIOSK, LANGUAGE, MARKERS, TEXT};
use super::text;
use crate::language::{Wordings, Words};
use crate::protocol::reader::{Entries, Section, names};
use crate::protocol::source::Source;
use crate::protocol::{Control, Mode, Offer};
use crate::tower::{Puzzle, ball_letter};

const USUAL_SCANNER_KEY: Binding = Binding::Character('5');

/// On some layouts these keys only put an accent on the next letter.
const ACCENT_KEYS: [char; 5] = ['^', '`', '´', '¨', '~'];

/// All of a session that is not its blocks or its questions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub language: String,
    pub text: Wordings,
    pub appearance: Appearance,
    pub keys: Bindings,
    pub markers: Markers,
    pub kiosk: bool,
}

impl Setup {
    pub fn words(&self) -> Words {
        Words::new(&self.language, &self.text)
    }

    /// Every key of the keyboard that has a job, once for each job.
    fn bindings(&self) -> Vec<Binding> {
        let mut bindings = self.keys.pegs.clone();
        bindings.extend(self.keys.go_on);
        bindings.extend([self.keys.hint, self.keys.give_up]);
        bindings.extend(self.markers.scanner_key);
        bindings.extend(&self.keys.log);
        bindings
    }
}

pub fn read(top: Entries, source: &mut Source) -> Setup {
    let mut setup = Setup {
        language: top.get(&LANGUAGE),
        text: text::read(top, TEXT.name, source).unwrap_or_default(),
        keys: Bindings::read_under(top, BINDINGS.name),
        kiosk: top.get(&KIOSK),
        ..Setup::default()
    };
    if let Some(overrides) = appearance::read(top, APPEARANCE.name, source) {
        setup.appearance = overrides.over(&setup.appearance);
    }
    if let Some(entries) = top.table(MARKERS.name, &names(&[Markers::KEYS])) {
        setup.markers = markers::read(entries);
    }
    setup
}

/// Once the blocks are known, gives the scanner and any further pegs their keys, and checks all the keys.
pub fn settle_keys(top: Entries, setup: &mut Setup, groups: &[Group]) {
    let mut blocks = groups.iter().flat_map(|group| &group.blocks);
    if blocks.any(|block| block.wait_for_scanner) {
        setup.markers.scanner_key.get_or_insert(USUAL_SCANNER_KEY);
    }
    if !setup.keys.keyboard && setup.keys.go_on.is_none() {
        let message = "`keyboard = false` needs a key of the button box as `continue`";
        top.fault(BINDINGS.name, message);
    }
    let continuing = [NamedKey::Space, NamedKey::Enter].map(Binding::Named);
    if let Some(key) = setup.keys.log.iter().find(|key| continuing.contains(key)) {
        let message = format!("`log` cannot have `{key}`, which goes on from every page");
        top.fault(BINDINGS.name, message);
    }
    give_each_peg_a_key(top, setup, groups);
    check_one_job_each(top, setup);
    check_keys_of_trials(top, setup, groups);
    check_counts_in_scanner(top, setup, groups);
    warn_of_accents(top, setup);
    warn_of_ball_letters(top, setup, groups);
}

fn give_each_peg_a_key(top: Entries, setup: &mut Setup, groups: &[Group]) {
    let trials = groups.iter().flat_map(Group::trials);
    let by_keys = trials.map(|trial| &trial.settings).filter(|settings| {
        let has_own_moves = matches!(settings.mode, Mode::Play | Mode::Follow);
        has_own_moves && settings.allows(Control::Keys)
    });
    let needed = by_keys.map(|settings| settings.rules().pegs().len()).max();
    let listed = setup.keys.pegs.len();
    let Some(needed) = needed.filter(|&needed| needed > listed) else {
        return;
    };
    if setup.keys.pegs == USUAL_PEG_KEYS[..listed] {
        setup.keys.pegs = USUAL_PEG_KEYS[..needed].to_vec();
    } else {
        let message = format!(
            "`keys.pegs` lists {listed} keys, but a trial has {needed} pegs: list one for each, or \
             leave `keys` out of its `input`"
        );
        top.fault(BINDINGS.name, message);
    }
}

fn check_one_job_each(top: Entries, setup: &Setup) {
    let bindings = setup.bindings();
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

/// These may share `continue`, which has no job on a board, since a button box has few keys.
fn check_keys_of_trials(top: Entries, setup: &Setup, groups: &[Group]) {
    let mut on_every_board = setup.bindings();
    on_every_board.retain(|&key| Some(key) != setup.keys.go_on);
    for trial in groups.iter().flat_map(Group::trials) {
        let mut taken = on_every_board.clone();
        for (job, key) in setup.keys.of_trial(&trial.settings) {
            if taken.contains(&key) {
                let table = job.split('.').next().unwrap_or(&job);
                let message = format!("the key `{key}` has two jobs: give `{job}` another");
                top.faults.add(top.place_within(table), message);
            }
            taken.push(key);
        }
    }
}

/// While pulses arrive, their key types nothing, so that 15 would be taken for 1.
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

/// Somebody may well try to move the ball G by its letter, and give the trial up.
fn warn_of_ball_letters(top: Entries, setup: &Setup, groups: &[Group]) {
    let trials = groups.iter().flat_map(Group::trials);
    for trial in trials.filter(|trial| trial.settings.puzzle == Puzzle::London) {
        let letters = (1..=trial.hardest().pieces()).map(ball_letter);
        let keys: Vec<Binding> = letters
            .map(|letter| Binding::Character(letter.to_ascii_lowercase()))
            .collect();
        for offer in [Offer::GiveUp, Offer::Reset] {
            let key = setup.keys.of_offer(offer);
            if trial.settings.offers(offer) && keys.contains(&key) {
                let message = format!(
                    "`{key}` is the key of `{offer}` and the letter of a ball, and so may be pressed \
                     by mistake: give `keys.{offer}` another"
                );
                top.faults.warn(top.place_within(offer.into()), message);
            }
        }
    }
}

fn warn_of_accents(top: Entries, setup: &Setup) {
    for binding in setup.bindings() {
        if !ACCENT_KEYS.map(Binding::Character).contains(&binding) {
            continue;
        }
        let is_the_scanners = setup.markers.scanner_key == Some(binding);
        let table = if is_the_scanners { MARKERS } else { BINDINGS };
        let message = format!(
            "the key `{binding}` is an accent on some keyboard layouts, such as German, and never \
             arrives there: try it in a pilot on the lab's computer"
        );
        top.warn(table.name, message);
    }
}
