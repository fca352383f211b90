//! In Arabic the screens are mirrored, but the pegs keep their order.

use super::drawn::bounds_of;
use crate::engine::language::Phrase;
use crate::engine::measure::DataTable;
use crate::player::input::Named;
use crate::player::testing::{Participant, WINDOW};

const ENGLISH: &str = "language = 'en'";
const ARABIC: &str = "language = 'ar'";

fn x_of(participant: &Participant, text: &str) -> f32 {
    bounds_of(participant, text).center_x()
}

fn x_of_phrase(participant: &Participant, phrase: Phrase) -> f32 {
    x_of(participant, &participant.player.styling().say(phrase))
}

#[test]
fn counters_and_buttons_change_sides() {
    let middle = WINDOW.width / 2.0;
    for (language, is_mirrored) in [(ENGLISH, false), (ARABIC, true)] {
        let mut participant = Participant::playing(language, "", 2);
        assert_eq!(
            x_of_phrase(&participant, Phrase::Moves) > middle,
            is_mirrored
        );
        assert_eq!(
            x_of_phrase(&participant, Phrase::Pause) < middle,
            is_mirrored
        );

        participant.press(Named::Escape);
        let first = x_of_phrase(&participant, Phrase::GoOn);
        let second = x_of_phrase(&participant, Phrase::EndSession);
        assert_eq!(first > second, is_mirrored);
    }
}

#[test]
fn a_scale_runs_from_the_right_and_the_left_arrow_goes_up_it() {
    let mut participant = Participant::asked(ARABIC, "scale = [1, 5], labels = ['low', 'high']");
    assert!(x_of(&participant, "1") > x_of(&participant, "5"));
    assert!(x_of(&participant, "low") > x_of(&participant, "high"));

    participant.press(Named::ArrowLeft).press(Named::ArrowLeft);
    let go_on = participant.player.styling().say(Phrase::Continue);
    assert_eq!(participant.click(&go_on).answer("q"), "2");
}

#[test]
fn the_peg_keys_keep_their_pegs_and_are_listed_as_those_stand() {
    let top = format!("{ARABIC}\ntext = {{ how_keys = '{{a}} {{b}} {{c}}' }}");
    let mut participant = Participant::playing(&top, "input = 'keys'", 2);
    assert!(
        participant.sees("3 2 1"),
        "read from the right, that is 1 on the left"
    );
    participant.type_keys("13");
    assert_eq!(
        participant.rows(DataTable::Moves, "from_peg to_peg"),
        ["A,C"]
    );
}
