//! The screens of a session other than the board, and what lies over all of them.

use iced::widget::{container, space, stack};
use iced::{Color, Fill, alignment, padding};

use super::{Act, Run};
use crate::english::sentence;
use crate::language::Phrase;
use crate::protocol::Corner;
use crate::session::event::{Origin, Status};
use crate::session::{Input, Screen, Trial};
use crate::store::Error;
use crate::ui::app::Element;
use crate::ui::kit::Kit;
use crate::ui::screens::Action;

pub const PATCH: f32 = 56.0;

impl Run {
    pub(super) fn draw<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        let (session, title) = (self.session(), |phrase| kit.title(kit.say(phrase)));
        let button = |phrase, input: Input| kit.button(kit.say(phrase), input);
        let page = match (
            session.screen(),
            session.trial(),
            self.sitting.save_failure(),
        ) {
            (.., Some(cause)) => self.trouble(kit, cause),
            (Screen::Ended(status), ..) => self.farewell(kit, *status),
            _ if session.is_paused() => kit.page(
                [
                    title(Phrase::Paused),
                    kit.body(kit.say(Phrase::EndQuestion)),
                ],
                [
                    button(Phrase::GoOn, Input::Unpause).main().into(),
                    button(Phrase::EndSession, Input::End).into(),
                ],
            ),
            (screen @ Screen::Question(question), ..) => self.draft.question(kit, screen, question),
            (screen @ Screen::Choose(least, _), ..) => self.draft.choose_disks(kit, screen, *least),
            (Screen::Instructions(text), ..) => {
                let go_on = button(Phrase::Continue, Input::Continue)
                    .main()
                    .after_reading();
                kit.page([kit.prose(text)], [go_on.into()])
            }
            (Screen::Scanner, ..) => kit.page([title(Phrase::Scanner)], []),
            (Screen::Rest { .. }, ..) => kit.page([title(Phrase::Rest)], []),
            (Screen::Again, ..) => kit.page(
                [title(Phrase::AgainQuestion)],
                [
                    button(Phrase::Again, Input::Again(true)).main().into(),
                    button(Phrase::Finish, Input::Again(false)).into(),
                ],
            ),
            (Screen::Onset(shown), ..) => self.board(kit, &Trial::new((**shown).clone(), self.now)),
            (Screen::Board | Screen::Result { .. }, Some(trial), _) => self.board(kit, trial),
            (Screen::Board | Screen::Result { .. }, None, _) => kit.page([], []),
        };
        let is_trial = matches!(session.screen(), Screen::Onset(_) | Screen::Board);
        let has_board = is_trial || matches!(session.screen(), Screen::Result { .. });
        let pause =
            (self.is_open() && !has_board && !session.is_over()).then(|| self.pause_button(kit));
        let patch = session
            .plan()
            .setup
            .markers
            .photodiode
            .map(|corner| (corner, is_trial && self.is_open()));
        framed(
            kit,
            page,
            session.header().origin == Origin::Pilot,
            pause,
            patch,
        )
    }

    pub(super) fn pause_button<'a>(&self, kit: &Kit<'a>) -> Element<'a> {
        kit.button(kit.say(Phrase::Pause), Input::Pause)
            .small()
            .unfocusable()
            .into()
    }

    fn farewell<'a>(&self, kit: &Kit<'a>, status: Status) -> Element<'a> {
        let folder =
            std::path::absolute(self.sitting.folder()).unwrap_or(self.sitting.folder().to_owned());
        let body = [
            kit.title(kit.say(if status == Status::Completed {
                Phrase::Thanks
            } else {
                Phrase::Ended
            })),
            kit.quiet(16.0, kit.say(Phrase::SavedIn)).into(),
            kit.quiet(16.0, folder.to_string_lossy()).into(),
        ];
        kit.page(
            body,
            [kit.button(kit.say(Phrase::Close), Action::Leave)
                .main()
                .into()],
        )
    }

    /// The first line is for the participant, and the rest for the researcher.
    fn trouble<'a>(&self, kit: &Kit<'a>, cause: &Error) -> Element<'a> {
        let advice = "Nothing is lost while this window is open. Mend the cause and try again, or go on in this folder:";
        let body = [
            kit.body(kit.say(Phrase::StorageProblem)),
            kit.alert(15.0, sentence(&cause.to_string())),
            kit.quiet(16.0, advice).into(),
        ];
        let buttons = [
            kit.button("Try again", Act::Retry).main().into(),
            kit.button("Use that folder", Act::MoveTo(None)).into(),
            kit.button("Browse…", Act::Browse).into(),
        ];
        kit.page(body.into_iter().chain(kit.field(&self.refuge)), buttons)
    }
}

/// Adds the pilot's banner, a button in the far corner, and the photodiode's patch, lit or not.
pub fn framed<'a>(
    kit: &Kit<'a>,
    page: Element<'a>,
    is_pilot: bool,
    corner: Option<Element<'a>>,
    patch: Option<(Corner, bool)>,
) -> Element<'a> {
    use alignment::{Horizontal, Vertical};
    let palette = kit.look.palette;
    let banner = is_pilot.then(|| {
        let words = iced::widget::text("PILOT: this session does not count")
            .size(kit.px(14.0))
            .color(palette.background);
        container(words)
            .center_x(Fill)
            .center_y(kit.px(20.0))
            .style(move |_| container::background(palette.alert))
    });
    let inset = kit.px(20.0 + if patch.is_some() { PATCH } else { 0.0 });
    let corner = corner.map(|button| {
        kit.row([kit.gap(), button])
            .padding(padding::horizontal(inset).top(kit.px(24.0)))
    });
    let patch = patch.map(|(corner, is_lit)| {
        let square = container(space()).center(kit.px(PATCH)).style(move |_| {
            container::background(if is_lit { Color::WHITE } else { Color::BLACK })
        });
        let across = if matches!(corner, Corner::TopLeft | Corner::BottomLeft) {
            Horizontal::Left
        } else {
            Horizontal::Right
        };
        let down = if matches!(corner, Corner::TopLeft | Corner::TopRight) {
            Vertical::Top
        } else {
            Vertical::Bottom
        };
        container(square)
            .width(Fill)
            .height(Fill)
            .align_x(across)
            .align_y(down)
    });
    stack![page, corner, banner, patch].into()
}
