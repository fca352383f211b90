//! An answer in the making: a question's, or the number of disks.

use iced::Fill;
use iced::widget::container;

use super::Act;
use crate::language::{Phrase, Words};
use crate::protocol::{Form, Question};
use crate::puzzle::{Peg, State};
use crate::session::{Input, Screen};
use crate::ui::app::Element;
use crate::ui::input::Key;
use crate::ui::kit::{Field, Kit, Look};

const USUAL_DISKS: u8 = 3;

#[derive(Default)]
pub struct Draft {
    pub field: Field,
    /// An index into the options.
    selected: Option<usize>,
}

fn options(screen: &Screen) -> Vec<String> {
    match screen {
        Screen::Question(question) => question.options(),
        Screen::Choose(least, most) => (*least..=*most).map(|disks| disks.to_string()).collect(),
        _ => vec![],
    }
}

impl Draft {
    pub fn select(&mut self, index: usize) {
        (self.selected, self.field.complaint) = (Some(index), None);
    }

    /// No rating is ever chosen beforehand, because that would lean on the answer.
    fn selection(&self, screen: &Screen) -> Option<usize> {
        let &Screen::Choose(least, most) = screen else {
            return self.selected;
        };
        self.selected.or(Some(usize::from(
            USUAL_DISKS.clamp(least, most.max(least)) - least,
        )))
    }

    /// Returns whether the key was one that selects.
    pub fn select_by_key(&mut self, key: &Key, screen: &Screen, look: &Look) -> bool {
        let options = options(screen);
        let step = match key.name() {
            _ if options.is_empty() || key.continues(&look.keys) => return false,
            // On a question these scroll.
            "up" if matches!(screen, Screen::Choose(..)) => Some(1),
            "down" if matches!(screen, Screen::Choose(..)) => Some(-1),
            _ => key.step(look),
        };
        let stepped = step.map(|step| {
            let from_either_end = if step < 0 { options.len() - 1 } else { 0 };
            self.selection(screen).map_or(from_either_end, |at| {
                at.saturating_add_signed(step as isize)
                    .min(options.len() - 1)
            })
        });
        let typed = key.digit().and_then(|digit| {
            let named = |number: u8| {
                options
                    .iter()
                    .position(|option| *option == number.to_string())
            };
            let is_numbered = options.iter().any(|option| option.parse::<u32>().is_ok());
            let counted = usize::from(digit)
                .checked_sub(1)
                .filter(|&index| !is_numbered && index < options.len());
            named(digit)
                .or(named(10).filter(|_| digit == 0))
                .or(counted)
        });
        stepped.or(typed).map(|index| self.select(index)).is_some()
    }

    pub fn submit(&mut self, screen: &Screen, words: &Words) -> Option<Input> {
        let chosen = self
            .selection(screen)
            .and_then(|index| options(screen).into_iter().nth(index));
        let Screen::Question(question) = screen else {
            return chosen?.parse().ok().map(Input::Choose);
        };
        let accepted = question.accept(chosen.as_ref().unwrap_or(&self.field.text), words);
        self.field.complaint = accepted.as_ref().err().map(|why| why.explain(words));
        accepted.ok().map(Input::Answer)
    }

    fn buttons<'a>(&self, kit: &Kit<'a>, screen: &Screen, per_row: usize) -> Element<'a> {
        let options: Vec<(usize, String)> = options(screen).into_iter().enumerate().collect();
        let button = |(index, option): &(usize, String)| {
            let is_chosen = self.selection(screen) == Some(*index);
            kit.revealed(
                kit.button(option, Act::Select(*index))
                    .wide()
                    .chosen(is_chosen)
                    .unfocusable()
                    .into(),
                is_chosen,
            )
        };
        kit.column(
            10.0,
            options
                .chunks(per_row)
                .map(|row| kit.row(row.iter().map(button)).into()),
        )
        .into()
    }

    pub fn choose_disks<'a>(&self, kit: &Kit<'a>, screen: &Screen, least: u8) -> Element<'a> {
        let tower = State::tower(least + self.selection(screen).unwrap_or(0) as u8, Peg::A);
        let body = [
            kit.title(kit.say(Phrase::ChooseDisks)),
            kit.picture(tower, 560.0, 190.0),
            self.buttons(kit, screen, 10),
        ];
        kit.page(
            body,
            [kit.button(kit.say(Phrase::Start), Act::Submit)
                .main()
                .into()],
        )
    }

    pub fn question<'a>(&self, kit: &Kit<'a>, screen: &Screen, question: &Question) -> Element<'a> {
        let mut body = vec![kit.centred(27.0, &question.prompt).into()];
        match &question.form {
            Form::Text => body.extend(kit.field(&self.field)),
            Form::Number { .. } => body.extend([
                container(kit.input(&self.field, ""))
                    .width(kit.px(260.0))
                    .into(),
                kit.keypad(),
            ]),
            Form::Choice { choices } => {
                let is_wordy = choices.iter().any(|choice| choice.chars().count() > 18);
                body.push(self.buttons(
                    kit,
                    screen,
                    if is_wordy {
                        choices.len().div_ceil(6).min(2)
                    } else {
                        choices.len().min(4)
                    },
                ));
            }
            Form::Rating { labels, .. } => {
                body.push(self.buttons(kit, screen, 11));
                body.extend(labels.as_ref().map(|[low, high]| {
                    kit.row([
                        kit.quiet(19.0, low).into(),
                        kit.gap(),
                        kit.quiet(19.0, high).into(),
                    ])
                    .width(Fill)
                    .into()
                }));
            }
        }
        body.extend(
            kit.complaint(&self.field)
                .filter(|_| question.form != Form::Text),
        );
        let go_on = kit
            .button(kit.say(Phrase::Continue), Act::Submit)
            .main()
            .into();
        kit.page(
            body,
            [go_on].into_iter().chain(
                (!question.required).then(|| kit.button(kit.say(Phrase::Skip), Act::Skip).into()),
            ),
        )
    }
}
