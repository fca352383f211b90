//! Paints buttons, options and fields as the browser's own controls.

use maud::{Markup, html};

use super::Painter;
use crate::engine::language::Phrase;
use crate::engine::plan::{MAX_ANSWER_LENGTH, MAX_LONG_ANSWER_LENGTH};
use crate::player::view::{Button, ButtonAction, Emphasis, Field, KeySet};

/// What one of the painted controls does. A `place` is the row or the choice that keys should act on
/// while the control has the focus.
pub enum Control<M> {
    /// A button, which has no action while it is disabled.
    Button(Option<ButtonAction<M>>),
    /// A radio button or a tick box.
    Choice {
        action: Option<ButtonAction<M>>,
        place: Option<usize>,
    },
    Slider {
        steps: usize,
        on_mark: Box<dyn Fn(usize) -> M>,
        place: Option<usize>,
    },
}

impl<M: 'static> Control<M> {
    pub fn action(&self) -> Option<&ButtonAction<M>> {
        match self {
            Control::Button(action) | Control::Choice { action, .. } => action.as_ref(),
            Control::Slider { .. } => None,
        }
    }

    pub fn place(&self) -> Option<usize> {
        match self {
            Control::Choice { place, .. } | Control::Slider { place, .. } => *place,
            Control::Button(_) => None,
        }
    }

    pub(super) fn embed<N: 'static>(self, wrap: fn(M) -> N) -> Control<N> {
        let embed = |action: Option<ButtonAction<M>>| Some(action?.map(wrap));
        match self {
            Control::Button(action) => Control::Button(embed(action)),
            Control::Choice { action, place } => Control::Choice {
                action: embed(action),
                place,
            },
            Control::Slider {
                steps,
                on_mark,
                place,
            } => Control::Slider {
                steps,
                on_mark: Box::new(move |step| wrap(on_mark(step))),
                place,
            },
        }
    }
}

/// A radio button or a tick box, with what it shows.
pub struct Choice<M> {
    pub button: Button<M>,
    pub label: Markup,
    /// A name for a screen reader, if the label has no words.
    pub name: Option<String>,
    /// The name that the radio buttons of one question share. A tick box has none.
    pub group: Option<usize>,
    pub is_checked: bool,
    pub is_revealed: bool,
    pub place: Option<usize>,
}

impl<M: Clone + PartialEq> Painter<'_, M> {
    /// Adds a control, and returns its number.
    pub(super) fn add(&mut self, control: Control<M>) -> usize {
        self.painted.controls.push(control);
        self.painted.controls.len() - 1
    }

    pub(super) fn buttons(&mut self, buttons: Vec<Button<M>>) -> Markup {
        html! { @for button in buttons { (self.button(button)) } }
    }

    pub(super) fn button(&mut self, button: Button<M>) -> Markup {
        let styling = self.surface.styling;
        let action = button.action(self.surface.has_shown_end);
        let is_arrow = action == Some(ButtonAction::ReadOn);
        let is_disabled = action.is_none();
        let style = button.style;
        let label = match button.typeset(styling) {
            Some(typeset) => self.typeset(&typeset),
            None => html! { bdi { (button.label) } },
        };
        html! {
            button .button .main[button.is_main()] .chosen[style.emphasis == Emphasis::Chosen]
                .arrow[is_arrow] type="button" data-control=(self.add(Control::Button(action)))
                style={ "--size:" (style.text_size()) ";--height:" (style.height()) }
                disabled[is_disabled] aria-label=[is_arrow.then(|| styling.say(Phrase::ReadOn))] {
                (label)
            }
        }
    }

    pub(super) fn choice(&mut self, choice: Choice<M>) -> Markup {
        let style = choice.button.style;
        let control = self.add(Control::Choice {
            action: choice.button.action(true),
            place: choice.place,
        });
        let is_in_cursors_row = self.item.is_some_and(|(_, has_cursor)| has_cursor);
        let is_first_of_row = choice.group == Some(control);
        if choice.is_revealed || (is_in_cursors_row && (choice.is_checked || is_first_of_row)) {
            self.painted.current = Some(control);
        }
        let kind = if choice.group.is_some() {
            "radio"
        } else {
            "checkbox"
        };
        html! {
            label .button .choice .(kind) .chosen[choice.is_checked] .ringed[style.has_ring]
                .at-top[style.has_label_at_top] data-reveal[choice.is_revealed]
                style={ "--height:" (style.height()) } {
                input type=(kind) name=[choice.group] checked[choice.is_checked]
                    aria-label=[choice.name] data-control=(control);
                (choice.label)
            }
        }
    }

    /// The box of a field. `has_keys` says that the keys on the screen are showing, so that a phone
    /// need not cover them with its own.
    pub(super) fn input(&mut self, field: &Field, has_keys: bool) -> Markup {
        let mode = has_keys.then_some("none");
        let is_invalid = field.complaint.is_some().then_some("true");
        html! {
            @if field.has_several_lines() {
                textarea .field rows=(field.lines) maxlength=(MAX_LONG_ANSWER_LENGTH) dir="auto"
                    inputmode=[mode] readonly[!field.takes_keys()] autocomplete="off"
                    aria-label=(self.prompt) aria-invalid=[is_invalid] data-text=(field.text) {}
            } @else {
                input .field type="text" maxlength=(MAX_ANSWER_LENGTH) dir="auto"
                    inputmode=[mode] readonly[!field.takes_keys()] autocomplete="off"
                    autocapitalize="off" autocorrect="off" spellcheck="false"
                    aria-label=(self.prompt) aria-invalid=[is_invalid] data-text=(field.text);
            }
        }
    }

    /// The keys on the screen. They are not mirrored in a right-to-left language.
    pub(super) fn keys(&mut self, set: KeySet, field: &Field) -> Markup {
        html! {
            .keys dir="ltr" {
                @for row in set.rows(field, &self.surface.styling.words) {
                    .row { @for key in row { (self.button(key.small())) } }
                }
            }
        }
    }
}
