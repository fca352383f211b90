//! Lays out the editor: the toolbar, the current view and the status bar.

use iced::widget::container;
use iced::{Fill, Font, Top};

use super::saving::{self, Afterwards};
use super::{Editor, Message, View};
use crate::base::english::counted;
use crate::desktop::widgets::desk::{self, COLOURS, FIRST, Notice, Press, PressStyle, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::study::Role;
use crate::study::draft::words;

const VIEWS: [View; 3] = [View::Form, View::Overview, View::Text];

/// The height of the status bar. It is fixed, so that nothing moves when a fault appears.
const STATUS_HEIGHT: f32 = 42.0;

/// Returns the widths of the outline and of the live preview, in a window of this width. The form
/// gets the rest.
pub fn widths(window: f32) -> (f32, f32) {
    let outline = (0.2 * window).clamp(220.0, 280.0);
    let form = (0.43 * window).min(680.0);
    (outline, (window - outline - form).max(160.0))
}

impl Editor {
    pub(super) fn frame<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let sessions = self.checking.sessions;
        let has_data = (sessions > 0).then(|| {
            let sessions = counted(sessions, "session");
            Notice::Warning(format!(
                "This study has {sessions} already. A change applies to every session that starts \
                 after it, and so also to the later visits of people who have begun."
            ))
        });
        let parts = [
            self.toolbar(),
            desk::column(0, has_data.iter().map(Notice::view)).into(),
            desk::rule(),
            container(self.content(kit)).height(Fill).into(),
            desk::column(0, self.notice.iter().map(Notice::view)).into(),
            desk::rule(),
            self.status_bar(),
        ];
        let dialog = self
            .saver
            .dialog(sessions)
            .map(|dialog| kit.embed(Message::Saving, |_| dialog));
        desk::with_dialog(desk::column(0, parts), dialog)
    }

    fn toolbar<'a>(&self) -> Element<'a, Message> {
        let name = self.file.path.file_name().unwrap_or_default().display();
        let state = if self.has_unsaved_work() {
            "Not saved yet"
        } else {
            "Saved"
        };
        let title = [text(name), quiet(state)].map(|line| desk::one_line(line).into());
        let parts = [
            Press::labelled(
                "← Back",
                Message::Saving(saving::Message::Close(Afterwards::Leave)),
            )
            .into(),
            desk::column(0, title).into(),
            desk::tabs(&VIEWS, self.view, Message::Show),
            desk::gap(),
            Press::labelled("Undo", Message::Undo)
                .enabled(self.draft.can_undo())
                .into(),
            Press::labelled("Redo", Message::Redo)
                .enabled(self.draft.can_redo())
                .into(),
            Press::labelled("Preview", Message::Preview).into(),
            Press::labelled(
                "Save",
                Message::Saving(saving::Message::Save(Afterwards::Stay)),
            )
            .style(PressStyle::Main)
            .into(),
        ];
        desk::row(parts).padding([6, 10]).into()
    }

    fn content<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let check = &self.checking.latest;
        let window = kit.viewport.size;
        let content = match (self.view, self.draft.document(), &check.protocol) {
            (View::Form, Some(document), _) => {
                let (outline_width, pane_width) = widths(window.width);
                let search = desk::line_box("Find a setting", &self.form.search, Message::Search);
                let selected = self.draft.selected();
                let outline = self.outline.view(
                    document,
                    selected,
                    &check.messages,
                    (outline_width, window.height),
                );
                let side = desk::column(6, [search.size(14).into(), outline]).padding(6);
                let panes = [
                    desk::side(side, outline_width),
                    self.form_view(kit, document),
                    self.live_preview_view(document, pane_width, window.height),
                ];
                return desk::row(panes).spacing(0).align_y(Top).into();
            }
            (View::Overview, _, Some(protocol)) => kit.embed(Message::Overview, |kit| {
                self.overview.view(kit, protocol, window.width - 36.0)
            }),
            (View::Overview, _, None) => {
                quiet("The overview appears once the study has no faults.").into()
            }
            (View::Text | View::Form, ..) => {
                let text = desk::lines_box(&self.text, Message::EditText).id(FIRST);
                text.font(Font::MONOSPACE).size(14).height(Fill).into()
            }
        };
        container(content).padding(12).into()
    }

    fn status_bar<'a>(&self) -> Element<'a, Message> {
        let mut parts = vec![self.verdict()];
        if self.view == View::Text {
            parts.push(quiet(format!("Line {}", self.text.cursor().position.line + 1)).into());
        }
        if let Some(protocol) = &self.checking.latest.protocol
            && Role::all_in(protocol).len() > 1
        {
            let role = self.checking.valid_role(self.role).describe(protocol);
            parts.push(quiet("Preview as").into());
            parts.push(Press::labelled(format!("{role}  ›"), Message::NextRole).into());
        }
        container(desk::row(parts))
            .center_y(STATUS_HEIGHT)
            .padding([0, 10])
            .into()
    }

    /// Says that the study has no faults, or else shows the next fault or warning with a button
    /// that goes to it.
    fn verdict<'a>(&self) -> Element<'a, Message> {
        let Some(message) = self.checking.next_message() else {
            let verdict = if self.checking.has_any {
                "No faults. To pilot or run the study, save it and go Back."
            } else {
                "Checking…"
            };
            return desk::one_line(quiet(verdict)).into();
        };
        let (noun, colour) = if message.is_fault {
            ("fault", COLOURS.alert)
        } else {
            ("warning", COLOURS.ink)
        };
        let count = counted(self.checking.latest.messages.len(), noun);
        let (place, text_of_message) = match self.draft.document() {
            Some(document) if self.view != View::Text => (
                words::trail(document, &message.part()),
                message.in_form.clone(),
            ),
            _ => (
                message
                    .line
                    .map(|line| format!("Line {line}"))
                    .unwrap_or_default(),
                message.text.clone(),
            ),
        };
        let words = format!("{place}: {text_of_message}");
        let words = text(words.trim_start_matches(": ")).size(14).color(colour);
        desk::row([
            Press::labelled(format!("{count}: show"), Message::GoToFaultOrWarning).into(),
            desk::one_line(words).into(),
        ])
        .into()
    }
}
