//! The typical paths of a study that has recorded the pointer.

use std::collections::BTreeSet;

use maud::{Markup, html};

use crate::base::english::counted;
use crate::engine::tower::Puzzle;
use crate::results::analysis::groups::Groups;
use crate::results::analysis::paths::{MOMENTS, Path, Route};
use crate::results::analysis::session::SessionResult;
use crate::results::report::chart::{self, MAX_THIN_LINES};
use crate::results::report::markup::figure;

/// Renders a chart for each route that anybody has dragged along, and nothing if there is none.
pub fn section(sessions: &[&SessionResult], groups: &Groups) -> Markup {
    let all = || sessions.iter().flat_map(|session| &session.typical_paths);
    let routes = BTreeSet::from_iter(all().map(|(&route, _)| route));
    let Some(last_peg) = routes.iter().map(|&(_, from, to)| from.max(to)).max() else {
        return html! {};
    };
    let heights = all().flat_map(|(_, path)| path.map(|[_, y]| f64::from(y)));
    let top = heights.fold(0.0, f64::max);
    let chart_of = |route: Route| {
        let of_groups = groups.each().into_iter().map(|group| {
            let own = sessions.iter().filter(|session| group.has(&session.header));
            let paths = own.filter_map(|session| session.typical_paths.get(&route).copied());
            (group.label, paths.collect::<Vec<Path>>())
        });
        let of_groups = Vec::from_iter(of_groups);
        let count = of_groups.iter().map(|(_, paths)| paths.len()).sum();
        let (puzzle, from, to) = route;
        let sessions = counted(count, "session");
        let title = Puzzle::title(&BTreeSet::from([puzzle]));
        figure(
            chart::typical_paths(&of_groups, last_peg.index() + 1, top),
            format!("{title}: from {from} to {to}, in {sessions}."),
        )
    };
    html! {
        h3 { "Typical paths" }
        p.note {
            "Each legal drag of a scored trial is taken at " (MOMENTS) " moments, evenly spread from \
             the press to the release, and is measured against the pegs. A thin line is one session's \
             mean, and is drawn for groups of up to " (MAX_THIN_LINES) " sessions. A thick line is the \
             mean of a group's sessions, and starts at its ring."
        }
        .row { @for route in routes { (chart_of(route)) } }
    }
}
