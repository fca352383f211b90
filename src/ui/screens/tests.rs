use super::replay::reel::Reel;
use crate::drive::simulate;
use crate::measure::DataTable;
use crate::protocol::{Protocol, templates};
use crate::testing::{Script, start};

#[test]
fn the_replays_board_after_each_step_is_state_after() {
    let mut session = start(
        &Protocol::built_in(templates::find("ladder").unwrap()).unwrap(),
        "P1",
    );
    simulate::play(&mut session);
    let script = Script { session, now: 0 };
    let rows = script.rows(DataTable::Moves, "trial state_after");
    assert!(
        script
            .rows(DataTable::Moves, "outcome")
            .contains(&"violation".into())
    );
    let mut reel = Reel::new(script.scores().trials).unwrap();
    let shown = |reel: &Reel| format!("{},{}", reel.trial().shown().number, reel.scene().state);
    for (index, row) in rows.iter().enumerate() {
        reel.step(true);
        if reel.made == 0 {
            assert_eq!(reel.scene().state, reel.trial().problem().start());
            reel.step(true);
        }
        assert_eq!(shown(&reel), *row);
        reel.seek(reel.time);
        assert_eq!(
            (shown(&reel), reel.scene().held),
            (row.clone(), None),
            "seeking to row {index}"
        );
    }
    for row in rows.iter().rev() {
        if reel.made == 0 {
            reel.step(false);
        }
        assert_eq!(shown(&reel), *row);
        reel.step(false);
    }
}
