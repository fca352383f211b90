//! The pages of consent, and the statements to tick under the last.

use super::{pages, prose};
use crate::base::time::Micros;
use crate::desktop::widgets::{Button, Element, Kit};
use crate::engine::language::{Phrase, Words};
use crate::engine::session::{Input, ShownPage};

/// The statements, each with whether it is ticked.
pub struct ConsentView {
    statements: Vec<(String, bool)>,
}

/// What a button on those pages does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Give(Input),
    /// Ticks or unticks the statement with this index.
    Tick(usize),
    /// It is no `Give`, so that the focus on Continue does not pass on to it.
    Agree,
    Decline,
}

impl ConsentView {
    pub fn new(statements: &[String]) -> ConsentView {
        let unticked = statements
            .iter()
            .map(|statement| (statement.clone(), false));
        ConsentView {
            statements: unticked.collect(),
        }
    }

    pub fn toggle(&mut self, index: usize) {
        if let Some((_, is_ticked)) = self.statements.get_mut(index) {
            *is_ticked = !*is_ticked;
        }
    }

    pub fn is_all_ticked(&self) -> bool {
        self.statements.iter().all(|(_, is_ticked)| *is_ticked)
    }

    /// `now` counts from the first page's appearance.
    pub fn view<'a>(
        &self,
        kit: &Kit<'a, Message>,
        shown: &ShownPage,
        now: Micros,
    ) -> Element<'a, Message> {
        let mut body = vec![prose::page(kit, &shown.page)];
        if shown.is_last() && !self.statements.is_empty() {
            let mut parts = vec![kit.quiet_line(17.0, kit.say(Phrase::TickAll))];
            parts.extend((0..self.statements.len()).map(|index| self.statement(kit, index)));
            let parts = kit.column(6.0, parts).align_x(kit.near_side());
            body.push(parts.max_width(kit.px(800.0)).into());
        }
        kit.page(body, self.page_buttons(shown, now, &kit.look.words))
    }

    /// Those that Tab reaches. From the last statement it leads to Agree.
    pub fn buttons(&self, shown: &ShownPage, now: Micros, words: &Words) -> Vec<Button<Message>> {
        let mut buttons = self.page_buttons(shown, now, words);
        if shown.is_last() {
            let back = usize::from(shown.count > 1);
            buttons.rotate_left(back);
            let ticks = (0..self.statements.len()).map(|index| self.tick_button(index));
            buttons.splice(..0, ticks);
        }
        buttons
    }

    fn page_buttons(&self, shown: &ShownPage, now: Micros, words: &Words) -> Vec<Button<Message>> {
        let may_leave = now >= shown.free_from;
        let onwards = if shown.is_last() {
            let agree = Button::saying(words, Phrase::Agree, Message::Agree);
            agree.enabled(may_leave && self.is_all_ticked())
        } else {
            Button::saying(words, Phrase::Continue, Message::Give(Input::Continue))
                .enabled(may_leave)
        };
        // Anybody may decline at any time.
        let decline = Button::saying(words, Phrase::Decline, Message::Decline);
        let onwards = vec![onwards.main().after_reading(), decline];
        pages::around_onwards(onwards, shown, may_leave, words, Message::Give)
    }

    fn tick_button(&self, index: usize) -> Button<Message> {
        let (statement, _) = &self.statements[index];
        Button::new(statement, Message::Tick(index))
    }

    fn statement<'a>(&self, kit: &Kit<'a, Message>, index: usize) -> Element<'a, Message> {
        let (statement, is_ticked) = &self.statements[index];
        let label = prose::statement(kit, 19.0, 700.0, statement);
        let drawn = kit.tick_box(label, *is_ticked, self.tick_button(index));
        kit.revealed(drawn, kit.is_focused_on(Message::Tick(index)))
    }
}
