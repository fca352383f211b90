//! Somebody who works through any study in a tab, clumsily, by seeded choices.

use serde_json::json;

use super::site::Answers;
use super::tab::Tab;
use crate::base::random::Random;
use crate::engine::session::event::Event;
use crate::engine::tower::Peg;

const TEXTS: [&str; 5] = ["3", "25", "7", "1", "=1+1, \"<b>\" 汉字\nü"];
const KEYS: [&str; 12] = [
    "1",
    "2",
    "3",
    "5",
    "h",
    "f",
    "v",
    " ",
    "ArrowRight",
    "Tab",
    "Escape",
    "t",
];

/// Somebody's choices.
pub struct Player(pub Random);

impl Player {
    pub fn new(seed: u64) -> Player {
        Player(Random::new(seed, &["player"]))
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.0.below(chances) == 0
    }

    /// Plays until the last page shows.
    #[track_caller]
    pub fn finish(&mut self, tab: &mut Tab, site: &dyn Answers) {
        for step in 0..20_000 {
            if tab.sees("The session is complete") {
                return;
            }
            self.step(tab);
            if step % 8 == 0 {
                tab.exchange(site);
            }
        }
        panic!("stuck at {}", tab.html);
    }

    /// Does one thing, after a while.
    pub fn step(&mut self, tab: &mut Tab) {
        tab.wait(150.0 + self.0.below(600_000) as f64 / 1e3);
        if self.one_in(12) {
            self.fumble(tab);
        } else if tab.sees("class=\"peg\"") && !tab.sees("class=\"result\"") {
            self.make_move(tab);
        } else {
            self.answer(tab);
        }
    }

    fn fumble(&mut self, tab: &mut Tab) {
        match self.0.below(8) {
            0 => {
                tab.set_visible(false);
                tab.wait(900.0);
                tab.set_visible(true);
            }
            1 => {
                for is_focused in [false, true] {
                    tab.tell(json!({ "kind": "focus", "is_focused": is_focused }));
                }
            }
            2 | 3 => {
                let [x, y] = [1024, 600].map(|side| self.0.below(side) as f32 + 0.3);
                self.point(tab, "down", [x, y]);
                let phase = *self.0.pick(&["up", "cancel"]);
                self.point(tab, phase, [x, y]);
            }
            // An arrow would lead to the button that declines, or that ends the session.
            _ if tab.sees("I do not agree") || tab.sees("End the session") => {}
            _ => {
                let key = *self.0.pick(&KEYS);
                tab.tell_after(self.delay(), json!({ "kind": "key", "key": key }));
            }
        }
    }

    /// How long an input waits for a busy page.
    fn delay(&mut self) -> f64 {
        self.0.below(90_000) as f64 / 1e3
    }

    fn point(&mut self, tab: &mut Tab, phase: &str, [x, y]: [f32; 2]) {
        let news = json!({
            "kind": "pointer", "phase": phase, "finger": 1, "x": x, "y": y, "is_on_control": false,
        });
        tab.tell_after(self.delay(), news);
    }

    fn make_move(&mut self, tab: &mut Tab) {
        let records = tab.latest_trial();
        let Some(Event::TrialStart(shown)) = records.first().map(|record| &record.event) else {
            return;
        };
        let mut state = shown.problem.start();
        let mut is_holding = false;
        for record in &records {
            match record.event {
                Event::Attempt(attempt) => (state, is_holding) = (attempt.state, false),
                Event::Reset => state = shown.problem.start(),
                Event::Pickup(_) => is_holding = true,
                _ => {}
            }
        }
        let Some((best, _)) = shown.problem.best_move(state) else {
            return;
        };
        let pegs = shown.problem.rules().pegs().len();
        let top_of = |peg: Peg| [1024.0 * (peg.index() as f32 + 0.5) / pegs as f32, 160.0];
        if !is_holding && self.one_in(2) {
            self.point(tab, "down", top_of(best.from));
            tab.wait(180.0);
            self.point(tab, "move", top_of(best.to));
            return self.point(tab, "up", top_of(best.to));
        }
        let peg = if is_holding { best.to } else { best.from };
        let first_peg = tab.control_with("class=\"peg\"").unwrap();
        self.click(tab, first_peg + peg.index());
    }

    fn answer(&mut self, tab: &mut Tab) {
        tab.tell(json!({ "kind": "end_shown" }));
        if tab.sees("Waiting for the scanner") {
            tab.key("5");
        }
        if tab.sees("class=\"field\"") {
            tab.tell(json!({ "kind": "type", "text": self.0.pick(&TEXTS) }));
        }
        // Only the first few options are taken, which keeps a chosen tower low.
        let mut in_group = 0;
        let mut group = String::new();
        for (control, html) in tab.controls() {
            let tag = html.split('>').next().unwrap();
            let name = tag
                .split("name=")
                .nth(1)
                .unwrap_or_default()
                .split(' ')
                .next()
                .unwrap();
            in_group = if name == group { in_group + 1 } else { 0 };
            group = name.into();
            if tag.contains("\"range\"") {
                let share = self.0.below(100) as f32 / 99.0;
                tab.tell(json!({ "kind": "slide", "control": control, "share": share }));
            } else if tag.contains("\"radio\"") && in_group < 3 && self.one_in(in_group + 1)
                || tag.contains("\"checkbox\"") && !tag.contains(" checked")
            {
                self.click(tab, control);
            }
        }
        let buttons = [">Finish<", "button main", ">Continue<", ">Go on<"];
        if let Some(control) = buttons.iter().find_map(|html| tab.control_with(html)) {
            self.click(tab, control);
        }
    }

    fn click(&mut self, tab: &mut Tab, control: usize) {
        tab.tell_after(self.delay(), json!({ "kind": "click", "control": control }));
    }
}
