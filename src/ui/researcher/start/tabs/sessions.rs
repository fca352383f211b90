//! The tab that lists who has been run.

use iced::Fill;
use iced::widget::container;
use iced::widget::text::Wrapping;

use crate::english::counted;
use crate::session::event::{Header, Origin};
use crate::store::Standing;
use crate::ui::researcher::start::Message;
use crate::ui::researcher::start::study::{ListedSession, Study};
use crate::ui::widgets::{Button, Element, Kit, Paged};

const ROWS_PER_PAGE: usize = 6;

pub fn paged(study: &Study, page: i32) -> Paged {
    Paged::new(study.sessions.len(), ROWS_PER_PAGE, page)
}

pub fn view<'a>(kit: &Kit<'a, Message>, study: &Study, page: i32) -> Element<'a, Message> {
    let mut rows = vec![kit.text(16.0, tally(study)).into()];
    for session in &study.sessions[paged(study, page).shown] {
        rows.push(row(kit, session));
    }
    kit.column(5.0, rows).into()
}

pub fn buttons(study: &Study, page: i32) -> Vec<Button<Message>> {
    let mut buttons = Vec::new();
    for session in &study.sessions[paged(study, page).shown] {
        buttons.extend(resume_button(session));
        buttons.push(replay_button(session));
    }
    buttons
}

fn resume_button(session: &ListedSession) -> Option<Button<Message>> {
    if session.standing != Standing::Unfinished {
        return None;
    }
    Some(Button::new("Resume", Message::Resume(session.entry.folder.clone())).small())
}

fn replay_button(session: &ListedSession) -> Button<Message> {
    Button::new("Replay", Message::Replay(session.entry.folder.clone())).small()
}

fn tally(study: &Study) -> String {
    let mut counts = Vec::new();
    for group in &study.protocol.groups {
        let members = study.counted.members(Origin::Participant, &group.name);
        let count = counted(members, "participant");
        if group.name.is_empty() {
            counts.push(count);
        } else {
            counts.push(format!("{}: {count}", group.name));
        }
    }
    let is_unfinished = |session: &&ListedSession| session.standing == Standing::Unfinished;
    let unfinished = study.sessions.iter().filter(is_unfinished).count();
    if unfinished > 0 {
        counts.push(counted(unfinished, "unfinished session"));
    }
    counts.join("   ·   ")
}

fn row<'a>(kit: &Kit<'a, Message>, session: &ListedSession) -> Element<'a, Message> {
    let entry = &session.entry;
    let cell = |words: &str, width: f32| {
        let text = kit.text(15.0, words).wrapping(Wrapping::None);
        container(text).width(kit.px(width)).clip(true).into()
    };
    let standing = match resume_button(session) {
        Some(button) => kit.button(button),
        None => kit.quiet(14.0, session.standing.to_string()).into(),
    };
    let cells = [
        cell(&entry.header.participant_id, 150.0),
        cell(&facts(&entry.header), 220.0),
        cell(&entry.started.format("%Y-%m-%d %H:%M").to_string(), 140.0),
        container(standing).align_right(Fill).into(),
        kit.button(replay_button(session)),
    ];
    kit.row(cells).into()
}

fn facts(header: &Header) -> String {
    let mut facts = vec![format!("visit {}", header.visit)];
    if !header.group.is_empty() {
        facts.push(header.group.clone());
    }
    if header.origin != Origin::Participant {
        facts.push(header.origin.to_string());
    }
    facts.join(", ")
}
