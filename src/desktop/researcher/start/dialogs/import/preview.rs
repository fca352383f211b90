//! Shows what has been understood of a table, or else its faults.

use iced::Fill;

use super::explanation::explanation;
use super::{Importing, MAX_LINES, Message, meanings};
use crate::base::english::{counted, sentence, series, shortened};
use crate::data::import::{self, Preview, Remedy, SessionPreview};
use crate::desktop::board;
use crate::desktop::researcher::start::StartScreenError;
use crate::desktop::widgets::desk::{self, COLOURS, Notice, Press, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::files::table::Meaning;

impl Importing {
    pub(super) fn understood<'a>(
        &self,
        kit: &Kit<'a, Message>,
        preview: &Preview,
    ) -> Vec<Element<'a, Message>> {
        let counts = [
            counted(preview.session_count, "session"),
            counted(preview.trial_count, "trial"),
            counted(preview.move_count, "attempted move"),
        ];
        let problem = preview.first_problem;
        let picture = |state| board::picture(kit, problem.rules(), state, 120.0, 40.0);
        let first = [
            quiet("The first problem").into(),
            picture(problem.start()),
            quiet("→").into(),
            picture(problem.goal()),
        ];
        let mut lines = vec![
            text(format!(
                "The table has been understood: {}.",
                series(&counts, "and")
            ))
            .into(),
            desk::row(first).into(),
        ];
        if !preview
            .first_sessions
            .iter()
            .any(|session| session.is_timed)
        {
            lines.push(
                Notice::Warning(
                    "No times have been read. If a column holds them, press that column at the left.".into(),
                )
                .view(),
            );
        }
        lines.extend(self.bad_times_switch());
        lines.extend(
            preview
                .notes
                .iter()
                .take(MAX_LINES)
                .map(|note| quiet(self.without_paths(note)).into()),
        );
        lines.push(desk::rule());
        lines.extend(preview.first_sessions.iter().map(session_line));
        lines
    }

    pub(super) fn faults<'a>(&self, error: &StartScreenError) -> Vec<Element<'a, Message>> {
        let columns = self.own_columns();
        let is_given = |name| {
            columns
                .iter()
                .any(|column| column.meaning == Some(Meaning::Known(name)))
        };
        let missing = import::missing_columns(is_given).into_iter();
        let missing = Vec::from_iter(
            missing.map(|name| format!("“{}”", meanings::label(Meaning::Known(name)))),
        );
        if !columns.is_empty() && !missing.is_empty() {
            let words = format!(
                "Say which of your columns holds {}: press that column at the left.",
                series(&missing, "and")
            );
            return vec![Notice::Warning(words).view(), explanation()];
        }
        let StartScreenError::Import(import::Error::Refused { faults, .. }) = error else {
            return vec![
                text(sentence(&error.to_string()))
                    .color(COLOURS.alert)
                    .into(),
            ];
        };
        let heading = format!(
            "The table has {}. Mend the table, and save it.",
            counted(faults.len(), "fault")
        );
        let fault = |fault: &String| {
            text(self.without_paths(fault))
                .size(14)
                .color(COLOURS.alert)
                .into()
        };
        let again = Press::labelled("Read it again", Message::ReadAgain);
        let mut lines = vec![desk::row([text(heading).width(Fill).into(), again.into()]).into()];
        lines.extend(self.bad_times_switch());
        lines.extend(faults.iter().take(MAX_LINES).map(fault));
        lines
    }

    /// The tick box that drops bad times. It shows if a fault calls for it, or if it is ticked.
    fn bad_times_switch<'a>(&self) -> Option<Element<'a, Message>> {
        let label = "Import a trial without its times if they cannot be right";
        let toggle = Message::DropBadTimes(!self.drops_bad_times);
        let is_shown = self.drops_bad_times || self.has_remedy(Remedy::DropBadTimes);
        is_shown.then(|| Press::tick_box(label, self.drops_bad_times, toggle).into())
    }

    /// Rewords a message for the window, where the file is in view and a column has its own title.
    fn without_paths(&self, message: &str) -> String {
        let mut message = message.to_owned();
        if let [only] = &self.tables()[..]
            && let Some(rest) = message.strip_prefix(&only.display().to_string())
        {
            message = rest
                .trim_start_matches([',', ':', ' ', '/', '\\'])
                .to_owned();
        }
        for column in self.own_columns() {
            if let Some(Meaning::Known(name)) = column.meaning {
                message = message.replace(
                    &format!("column `{name}`:"),
                    &format!("column {}:", column.title),
                );
            }
        }
        sentence(&message.replace('`', "'"))
    }
}

fn session_line<'a>(session: &SessionPreview) -> Element<'a, Message> {
    let mut facts = vec![format!("visit {}", session.visit)];
    facts.extend(Some(session.group.clone()).filter(|group| !group.is_empty()));
    facts.extend(
        session
            .fields
            .iter()
            .map(|(name, value)| format!("{name} {value}")),
    );
    facts.push(format!(
        "{} of {} solved",
        session.totals.solved, session.totals.problems
    ));
    facts.extend(
        session
            .violations
            .map(|count| counted(count as usize, "rule violation")),
    );
    facts.extend(
        session
            .first_duration
            .map(|time| format!("{:.1} s for the first trial", time.as_s())),
    );
    let cells = [
        text(shortened(&session.participant, 12))
            .size(14)
            .width(100),
        quiet(facts.join(", ")).width(Fill),
    ];
    desk::row(cells.map(Into::into)).into()
}
