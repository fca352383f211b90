//! What the editor's controls do.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use iced::Task;
use iced::widget::operation::{RelativeOffset, snap_to};
use iced::widget::text_editor::{self, Cursor, Edit, Position};

use super::{Editor, Message, View, form, form_view, frame};
use crate::desktop::researcher::overview::Request;
use crate::desktop::screen::{Next, WindowState};
use crate::desktop::tasks;
use crate::study::draft::{Address, Control, Draft, DraftChange, PreviewStart};
use crate::study::sections::top_level;

/// The height, in pixels, that the window needs for everything but the outline.
const AROUND_THE_OUTLINE: f32 = 145.0;
/// The most height that the notice about a study's data takes.
const NOTICE_OF_DATA: f32 = 46.0;

impl Editor {
    pub(super) fn respond(&mut self, message: Message, state: &WindowState) -> Next<Message> {
        let was_selected = self.draft.selected().clone();
        let (_, pane) = frame::widths(state.viewport.size.width);
        self.live_preview.pixels = pane * state.viewport.scale;
        let task = match message {
            Message::Show(view) => self.show(view),
            Message::Select(part) => self.select(&part),
            Message::Change(change) => self.change(&change),
            Message::EditLines(key, action) => match self.form.perform(&key, action) {
                Some(text) => self.change(&DraftChange::Type(key, text)),
                None => Task::none(),
            },
            Message::EditText(action) => self.edit_text(action),
            Message::Search(text) => {
                self.form.search = text;
                self.view = View::Form;
                self.refresh();
                snap_to(form_view::SCROLLED, RelativeOffset::START)
            }
            Message::Fold(section) => {
                self.form.toggle(section);
                Task::none()
            }
            Message::Browse(key) => self.browse(key),
            Message::AddPicture(key) => self.add_picture(key),
            Message::Undo => self.travel(Draft::undo),
            Message::Redo => self.travel(Draft::redo),
            Message::GoToFaultOrWarning => self.go_to_fault_or_warning(),
            Message::OutlineScrolled(offset) => {
                self.outline.rows.offset = offset;
                Task::none()
            }
            Message::ProblemsScrolled(offset) => {
                self.live_preview.problems.offset = offset;
                Task::none()
            }
            Message::NextRole => {
                self.role = self.checking.role_after(self.role);
                self.check()
            }
            Message::Preview => self.preview_selection(),
            Message::Overview(message) => match self.overview.update(message) {
                Some(Request::Preview(role, begin_at)) => self.preview(role, begin_at),
                Some(Request::Open(role, begin_at)) => {
                    self.role = role;
                    let part = self
                        .draft
                        .document()
                        .map(|own| begin_at.part(own, role.group));
                    Task::batch([self.select(&part.unwrap_or_default()), self.check()])
                }
                None => Task::none(),
            },
            Message::Saving(message) => return self.update_saving(message),
            Message::Finished(result) => return result.act_on(self),
        };
        if *self.draft.selected() == was_selected {
            return Next::Run(task);
        }
        self.role = self.role.for_part(self.draft.selected());
        let notice = if self.checking.sessions > 0 {
            NOTICE_OF_DATA
        } else {
            0.0
        };
        let room = state.viewport.size.height - AROUND_THE_OUTLINE - notice;
        let reveal = self.outline.reveal(self.draft.selected(), room);
        let to_top = snap_to(form_view::SCROLLED, RelativeOffset::START);
        Next::Run(Task::batch([task, reveal, to_top, self.check()]))
    }

    fn show(&mut self, view: View) -> Task<Message> {
        self.view = view;
        self.page += 1;
        self.refresh();
        if self.view != view {
            self.refuse(
                "the text is not valid TOML, so only the Text view can show it. \
                 Correct the fault that is named below",
            );
        }
        self.refresh_overview()
    }

    fn select(&mut self, part: &Address) -> Task<Message> {
        self.notice = None;
        self.draft.select(part);
        self.form.search.clear();
        self.show(View::Form)
    }

    fn change(&mut self, change: &DraftChange) -> Task<Message> {
        self.notice = None;
        if let Err(cause) = self.draft.change(change) {
            self.refuse(cause);
            self.refresh();
            return Task::none();
        }
        match (change, self.draft.document()) {
            // The form keeps its fields and what was typed, so that the cursor stays where it is.
            (DraftChange::Type(key, text), Some(document)) => {
                self.form.show_typed(document, key, text);
                self.outline.refresh(document, self.draft.selected());
            }
            _ => self.refresh(),
        }
        // A new page ignores the second press of a double click. Moving a part does not count as a
        // new page, so that it can be moved several times in quick succession.
        let is_new_page = match change {
            DraftChange::Add(_)
            | DraftChange::Duplicate(_)
            | DraftChange::UseSource(_)
            | DraftChange::UseNoSource(_) => true,
            DraftChange::Remove(address) => address.is_part(),
            _ => false,
        };
        self.page += usize::from(is_new_page);
        self.check()
    }

    fn edit_text(&mut self, action: text_editor::Action) -> Task<Message> {
        let is_edit = action.is_edit();
        // Undo takes back a line at a time.
        let goes_on = !matches!(
            action,
            text_editor::Action::Edit(Edit::Enter | Edit::Paste(_))
        );
        self.text.perform(action);
        if !is_edit {
            return Task::none();
        }
        self.notice = None;
        self.draft.set_text(&form::plain_text(&self.text), goes_on);
        self.check()
    }

    fn travel(&mut self, step: fn(&mut Draft)) -> Task<Message> {
        let line = self.text.cursor().position.line;
        let keys = self.form.keys();
        step(&mut self.draft);
        self.notice = None;
        self.refresh();
        self.put_cursor_on(line);
        // If the form's fields have changed, the focus is reset, because the focused box may now
        // belong to another key.
        if self.view == View::Form && self.form.keys() != keys {
            self.page += 1;
        }
        self.check()
    }

    fn go_to_fault_or_warning(&mut self) -> Task<Message> {
        let Some(message) = self.checking.visit_message() else {
            return Task::none();
        };
        if self.view == View::Text {
            self.put_cursor_on(message.line.unwrap_or(1) - 1);
            self.page += 1;
            return Task::none();
        }
        self.select(&message.part())
    }

    /// Puts the Text view's cursor at the start of a line, counted from 0.
    fn put_cursor_on(&mut self, line: usize) {
        let line = line.min(self.text.line_count().saturating_sub(1));
        let position = Position { line, column: 0 };
        self.text.move_to(Cursor {
            position,
            selection: None,
        });
    }

    fn browse(&self, key: Address) -> Task<Message> {
        let fields = self.form.fields.iter().map(|state| &state.field);
        let mut lists = fields.filter(|field| matches!(field.control, Control::Files(_)));
        let earlier = lists
            .find(|field| field.address == key)
            .map(|field| field.items());
        let is_folder = key.name() == Some(top_level::DATA_DIR.name);
        self.pick(is_folder).map(move |path| {
            let paths = [earlier.clone().unwrap_or_default(), vec![path]].concat();
            Message::Change(DraftChange::Choose(key.clone(), paths.join("\n")))
        })
    }

    fn add_picture(&self, key: Address) -> Task<Message> {
        self.pick(false).map(move |path| {
            let markdown = format!("\n\n![](<{path}>)\n\n");
            Message::EditLines(
                key.clone(),
                text_editor::Action::Edit(Edit::Paste(markdown.into())),
            )
        })
    }

    /// Asks for a file or a folder, and gives its path as the session file should have it.
    fn pick(&self, is_folder: bool) -> Task<String> {
        let folder = self.file.path.parent().unwrap_or(Path::new("")).to_owned();
        let dialog = if is_folder {
            tasks::pick_folder()
        } else {
            tasks::pick_file_in(&folder)
        };
        // A path inside the study's folder is written as a relative path with forward slashes, so
        // that the study can be moved with its files to any system.
        dialog.map(move |path: PathBuf| match path.strip_prefix(&folder) {
            Ok(inside) => format!("./{}", inside.display()).replace(MAIN_SEPARATOR, "/"),
            Err(_) => path.display().to_string(),
        })
    }

    fn preview_selection(&mut self) -> Task<Message> {
        let begin_at = match (self.view, self.draft.document()) {
            (View::Form, Some(document)) => PreviewStart::at(document, self.draft.selected()),
            _ => PreviewStart::Whole,
        };
        self.preview(self.role, begin_at)
    }
}
