//! Makes a session's folder from the pieces that a package wrote. Nothing in them is trusted: the
//! plan is drawn again from the study, and every row is checked as the server checks it.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::copy::claimed_header;
use super::finds::Pieces;
use super::refusal::Refusal;
use super::spool::{Content, Spool};
use crate::data::Manifest;
use crate::data::file_names::{EVENTS, SEAL};
use crate::data::folder::manifest::first_window;
use crate::data::folder::{copies, seal};
use crate::data::receive::{CheckedLog, MAX_LOG_BYTES, RowFault};
use crate::data::record::{tables, whole_files};
use crate::engine::blueprint::online::MAX_RECORDED_LENGTH;
use crate::engine::blueprint::{Assignment, Past};
use crate::engine::log::{self, Ticket};
use crate::engine::measure::{DataTable, Layout};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Delivery, Header, Status};
use crate::files::{OnPath, write_to_disk};
use crate::study::Protocol;

/// The rows of some pieces, each once and in order.
pub struct Joined {
    /// The rows from the first to the first that is missing.
    pub rows: String,
    /// The rows after that.
    pub after_gap: String,
}

pub fn join(pieces: &Pieces, spool: &Spool) -> Result<Joined, Refusal> {
    let mut numbered = BTreeMap::<u64, String>::new();
    let mut bytes = 0;
    for range in &pieces.rows {
        let text = spool.read(&Content::Spooled(range.clone()))?;
        for row in String::from_utf8_lossy(&text).split_inclusive('\n') {
            match numbered.entry(log::first_number(row).ok_or(RowFault::NoNumber)?) {
                Entry::Occupied(own) if own.get() != row => {
                    return Err(Refusal::TwoVersionsOfRow(*own.key()));
                }
                Entry::Occupied(_) => {}
                Entry::Vacant(place) => bytes += place.insert(row.into()).len(),
            }
            if bytes > MAX_LOG_BYTES {
                return Err(RowFault::TooLarge.into());
            }
        }
    }
    let missing = (1..).find(|seq| !numbered.contains_key(seq)).unwrap_or(1);
    Ok(Joined {
        after_gap: numbered.split_off(&missing).into_values().collect(),
        rows: numbered.into_values().collect(),
    })
}

/// Checks the rows, and writes all the session's files into `draft`.
pub fn write(
    rows: &str,
    ticket: &Ticket,
    protocol: &Protocol,
    withdrawn_before: usize,
    draft: &Path,
) -> Result<Manifest, Refusal> {
    let first_row = rows.split_inclusive('\n').next().unwrap_or_default();
    let (claimed, started) = claimed_header(first_row.as_bytes())?;
    let (mut header, plan) = draw_again(claimed, ticket, protocol).ok_or(Refusal::ForeignStart)?;
    header.withdrawn_before = withdrawn_before;
    let copies = copies::of(&protocol.source);
    let mut manifest = Manifest::new(&header, &plan, started, &copies, &protocol.source.assets);
    let layout = Layout::of(&header);
    let mut log = CheckedLog::new(plan, header);
    for record in log.new_records(rows)? {
        log.accept(&record, None)?;
    }
    manifest.window = first_window(log.records());
    let scores = log.scores().ok_or(Refusal::ForeignStart)?;

    let events = [log::header(), log::encode(log.records())].concat();
    let mut files = whole_files::fixed(&manifest, &copies);
    for table in layout.tables() {
        if table != DataTable::Summary || scores.ending.is_some() {
            tables::create_on_disk(draft, table, scores, &layout)?;
        }
    }
    if scores.ending == Some(Status::Completed) {
        files.push((SEAL.into(), seal::of(&events).into_bytes().into()));
    }
    files.push((EVENTS.into(), events.into()));
    for (name, bytes) in files {
        let path = draft.join(name);
        write_to_disk(&path, &bytes).cannot("write", &path)?;
    }
    Ok(manifest)
}

/// Returns the whole header and the plan of a session, or `None` if no package of this study could
/// have begun it so. Only what the page is free to choose is taken from the `claimed` header.
fn draw_again(claimed: Header, ticket: &Ticket, protocol: &Protocol) -> Option<(Header, Plan)> {
    let group = protocol.groups.get(ticket.group)?;
    let rows = protocol.latin_rows(group, 1);
    let id = protocol
        .check_id(&claimed.participant_id, claimed.origin)
        .ok()?;
    let is_short_line = |text: &String| {
        text.chars().count() <= MAX_RECORDED_LENGTH && !text.contains(char::is_control)
    };
    let is_possible = claimed.origin.is_played()
        && matches!(claimed.delivery, Some(Delivery::Jatos | Delivery::Page))
        && ticket.latin_row.map_or(rows == 0, |row| row < rows)
        && claimed
            .link
            .keys()
            .eq(BTreeSet::from_iter(&protocol.online.record))
        && claimed
            .link
            .values()
            .chain([&claimed.program])
            .all(is_short_line);
    let mut header = Header {
        program: claimed.program,
        seed: claimed.seed,
        has_secret_seed: true,
        session_file_sha256: Some(ticket.version.clone()),
        delivery: claimed.delivery,
        link: claimed.link,
        assigned_at_random: claimed.assigned_at_random,
        ..Header::new(claimed.session_id, id, claimed.origin)
    };
    let latin_row = is_possible.then_some(ticket.latin_row)?;
    let plan = protocol.draw_session(
        &mut header,
        Assignment { group, latin_row },
        &Past::default(),
    );
    Some((header, plan.ok()?))
}
