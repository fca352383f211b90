//! Paints the screens that show boards: a trial or the demo, and a counting trial.

use maud::{Markup, html};

use super::text::words_of;
use super::{Control, Painter, Surface, svg};
use crate::engine::language::Phrase;
use crate::engine::session::Input;
use crate::engine::session::event::Region;
use crate::engine::tower::{Peg, Rules, State};
use crate::player::board::{BoardLayout, Drawing, Motion, Scene, Shape, behind_stage};
use crate::player::geometry::{Point, Rectangle, Size};
use crate::player::screens::Message;
use crate::player::time::HostTime;
use crate::player::view::{
    BelowBoard, BoardView, ButtonAction, CountPrompt, CountView, Counter, Goals, KeySet, Text,
    TextAboveBoard, TextTone, region_of_picture,
};

/// The button that stands for a peg does what that peg's key does.
pub fn press_peg(peg: Peg) -> Message {
    Message::Give(Input::PegKey(peg))
}

/// Paints the board that is played on, as it is in the frame at `now`, and returns its regions too.
pub fn stage(
    scene: Option<Scene>,
    surface: Surface,
    pointer: Point,
    now: HostTime,
    motion: &mut Option<Motion>,
) -> (String, Vec<(Region, Rectangle)>) {
    let earlier = motion.take();
    let Some(scene) = scene else {
        return Default::default();
    };
    let styling = surface.styling;
    let layout = BoardLayout::stage(surface.window, scene.shape(styling));
    let target_of = |piece| Motion::target(&scene, layout, piece, pointer, surface.window);
    if styling.appearance.animation {
        *motion = Some(Motion::after(earlier, &scene, layout, now, target_of));
    }
    let drawing = Drawing::in_motion(&scene, layout, styling, motion.as_ref(), target_of);
    let regions = layout.regions(&scene, motion.as_ref(), target_of);
    let svg = html! { svg { (svg::shapes(&drawing.primitives, surface)) } };
    (svg.into_string(), regions)
}

fn placed(bounds: Rectangle) -> String {
    let Rectangle {
        x,
        y,
        width,
        height,
    } = bounds;
    format!("left:{x:.1}px;top:{y:.1}px;width:{width:.1}px;height:{height:.1}px")
}

impl<M: Clone + PartialEq> Painter<'_, M> {
    pub(super) fn board(&mut self, view: BoardView<M>) -> Markup {
        let Surface {
            styling,
            library,
            window,
            ..
        } = self.surface;
        self.painted.scene = view.scene;
        if let Some(scene) = view.scene {
            self.tell(&scene.news(styling));
        }
        let background = styling.appearance.background.as_ref();
        html! {
            .trial tabindex="-1" {
                img .background src=[background.and_then(|name| library.url_of(name))] alt=""
                    hidden[background.is_none()] style=(placed(behind_stage(window)));
                .near { (self.counters(view.counters)) .row { (self.buttons(view.near_buttons)) } }
                .goals { (self.goals(view.goals)) }
                .pegs { @if let Some(scene) = &view.scene { (self.pegs(scene)) } }
                .far { @for row in view.far_buttons { .row { (self.buttons(row)) } } }
                .below { (self.below_board(view.below)) }
            }
        }
    }

    /// A button over each peg, which only a screen reader or Tab can reach.
    fn pegs(&mut self, scene: &Scene) -> Markup {
        let styling = self.surface.styling;
        let layout = BoardLayout::stage(self.surface.window, scene.shape(styling));
        html! {
            @if let Some(legend) = scene.legend(styling) { p .unseen { (legend) } }
            @for &peg in layout.pegs() {
                @let words = scene.peg_in_words(peg, styling);
                @match self.press_peg {
                    Some(press) => {
                        @let action = Some(ButtonAction::Send(press(peg)));
                        button .peg type="button" aria-label=(words)
                            data-control=(self.add(Control::Button(action)))
                            style=(placed(layout.column_of(peg))) {}
                    }
                    None => p .unseen { (words) },
                }
            }
        }
    }

    fn counters(&mut self, counters: Vec<Counter>) -> Markup {
        let styling = self.surface.styling;
        let sizes = TextAboveBoard::new(counters.len(), styling);
        html! {
            @for (label, value) in counters {
                .counter data-region=(Region::COUNTERS.name()) {
                    (self.text(&Text::phrase(sizes.counter_label, styling.say(label)).quiet()))
                    (self.text(&Text::plain(sizes.counter_value, value)))
                }
            }
        }
    }

    fn goals(&mut self, goals: Goals<M>) -> Markup {
        let size = goals.size(self.surface.styling);
        let is_hidden = goals.hidden_behind.is_some();
        html! {
            .row .unshown[is_hidden] {
                @for (label, state) in goals.pictures {
                    (self.framed(label, goals.rules, (!is_hidden).then_some(state), size))
                }
            }
            .row .instead { (self.buttons(goals.hidden_behind.unwrap_or_default())) }
        }
    }

    /// A labelled picture in a frame. Without a state the frame is empty.
    fn framed(&mut self, label: Phrase, rules: Rules, state: Option<State>, size: Size) -> Markup {
        let styling = self.surface.styling;
        let label_size = TextAboveBoard::new(0, styling).goal_label;
        html! {
            .card .framed data-region=[state.map(|_| region_of_picture(label).name())] {
                (self.text(&Text::phrase(label_size, styling.say(label)).quiet()))
                @match state {
                    Some(state) => (self.laid_out(Scene::of(rules, state), size, BoardLayout::goal)),
                    None => (svg::picture(size, "–", self.surface, |_| vec![])),
                }
            }
        }
    }

    /// A small board on which nothing moves. Its size is in units.
    pub(super) fn picture(&self, rules: Rules, state: State, size: Size) -> Markup {
        self.laid_out(Scene::of(rules, state), size, BoardLayout::picture)
    }

    fn laid_out(
        &self,
        scene: Scene,
        size: Size,
        lay_out: fn(Rectangle, Shape) -> BoardLayout,
    ) -> Markup {
        let styling = self.surface.styling;
        svg::picture(size, &scene.in_words(styling), self.surface, |bounds| {
            let layout = lay_out(bounds, scene.shape(styling));
            Drawing::at_rest(&scene, layout, styling).primitives
        })
    }

    fn below_board(&mut self, below: BelowBoard<M>) -> Markup {
        let (near, lines, far) = match below {
            BelowBoard::Line(line) => (vec![], vec![line], vec![]),
            BelowBoard::Buttons { result, buttons } => {
                let lines = self.lines(&Vec::from_iter(result));
                return html! { .result { (lines) .row { (self.buttons(buttons)) } } };
            }
            BelowBoard::Advice { near, lines, far } => (near, lines, far),
        };
        html! {
            .row { (self.buttons(near)) }
            (self.lines(&lines))
            .row { (self.buttons(far)) }
        }
    }

    /// A screen reader says each line that is not the standing advice on how to move.
    fn lines(&mut self, lines: &[Text]) -> Markup {
        for line in lines {
            if matches!(line.tone, TextTone::Normal | TextTone::Boxed) {
                self.tell(&words_of(line));
            }
        }
        html! { .lines { @for line in lines { (self.text(line)) } } }
    }

    pub(super) fn count(&mut self, view: CountView<M>) -> Markup {
        let [start, goal] = CountView::<M>::LABELS;
        let size = CountView::<M>::PICTURE;
        let body = html! {
            .boards {
                (self.framed(start, view.rules, Some(view.start), size))
                (self.framed(goal, view.rules, view.goal, size))
            }
            .prompt { (self.count_prompt(view.prompt)) }
        };
        html! {
            .count {
                .counters { (self.counters(view.counters)) }
                (self.page(body, view.buttons))
            }
        }
    }

    fn count_prompt(&mut self, prompt: CountPrompt) -> Markup {
        let (question, field) = match prompt {
            CountPrompt::Question(question, field) => (question, field),
            CountPrompt::Result(result) => return self.lines(&[result]),
        };
        let question = self.prompt(&question);
        html! {
            .question {
                @match &field.complaint {
                    Some(complaint) => (self.complaint(complaint)),
                    None => (question),
                }
            }
            .short { (self.input(&field, true)) }
            (self.keys(KeySet::WholeNumber, &field))
        }
    }
}
