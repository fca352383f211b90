//! A small picture of a participant's screen, painted by the code that paints the real one.

use iced::widget::container;
use iced::{Border, Center};

use crate::base::time::Timestamp;
use crate::data::preview::{Excerpt, Glimpse};
use crate::desktop::widgets::desk::{self, COLOURS, quiet};
use crate::desktop::widgets::{Element, Kit, Look, Viewport, scaled};
use crate::desktop::{board, paint};
use crate::engine::plan::TrialPlan;
use crate::engine::session::{Consent, Session};
use crate::player::geometry::Size;
use crate::player::screens::Still;

/// The participant's screen is laid out for a window of this size.
const WINDOW: Size = Size::new(1024.0, 640.0);

/// The height of a miniature, as a share of its width.
pub const ASPECT: f32 = WINDOW.height / WINDOW.width;

/// One screen of a study, with the look that it has there.
pub struct Miniature {
    still: Still,
    look: Look,
    viewport: Viewport,
    /// The trials of the block whose board is shown.
    pub trials: Vec<TrialPlan>,
}

impl Miniature {
    /// The study's pictures are prepared for a miniature that is `pixels` of the monitor wide.
    /// Returns `None` if one of the study's fonts cannot be loaded.
    pub fn new(glimpse: Glimpse, pixels: f32) -> Option<Miniature> {
        let Excerpt { plan, header } = glimpse.excerpt;
        let font = |name: &str| Some(&*glimpse.fonts.iter().find(|(own, _)| own == name)?.1);
        let mut look = Look::loaded(&plan, glimpse.assets, font).ok()?;
        look.restyle(&plan.style);
        let still = match Consent::of(&plan, header.clone()) {
            Some(consent) => Still::of_consent(consent),
            None => Still::Session(
                Box::new(Session::start(plan, header, Timestamp::default())),
                glimpse.place,
            ),
        };
        if let Some(style) = still.style() {
            look.restyle(style);
        }
        // A miniature gets no frames, so a piece that glided from the last one's place would stay there.
        look.styling.appearance.animation = false;
        let viewport = Viewport {
            size: WINDOW,
            scale: pixels / WINDOW.width,
            has_shown_end: true,
            ..Viewport::default()
        };
        Some(Miniature {
            still,
            look,
            viewport,
            trials: glimpse.trials,
        })
    }

    pub fn view<'a, M: 'a>(&'a self, width: f32) -> Element<'a, M> {
        let kit = Kit::new(&self.look, &self.viewport, None);
        let screen = paint::view(&kit, self.still.view(&self.look.styling));
        let size = iced::Size::new(WINDOW.width, WINDOW.height);
        self.framed(scaled(screen, size, width - 2.0, self.look.palette.ink))
    }

    /// Draws a trial's start and goal in the study's own colours.
    pub fn boards<'a, M: Clone + PartialEq + 'static>(
        &'a self,
        trial: &TrialPlan,
    ) -> Element<'a, M> {
        let kit = Kit::new(&self.look, &self.viewport, None);
        let problem = trial.hardest();
        let picture = |state| board::picture(&kit, problem.rules(), state, 76.0, 44.0);
        let arrow = quiet("→").color(self.look.palette.quiet_ink);
        let parts = [
            picture(problem.start()),
            arrow.into(),
            picture(problem.goal()),
        ];
        self.framed(
            desk::row(parts)
                .spacing(2)
                .padding(2)
                .align_y(Center)
                .into(),
        )
    }

    fn framed<'a, M: 'a>(&self, content: Element<'a, M>) -> Element<'a, M> {
        let frame = Border::default().color(COLOURS.line).width(1);
        let style = container::background(self.look.palette.background).border(frame);
        container(content).padding(1).style(move |_| style).into()
    }
}
