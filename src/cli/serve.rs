//! The commands for a study that runs in browsers: `serve` and `release`.

use std::path::Path;
use std::sync::Arc;

use super::Error;
use super::args::ServeArgs;
use super::output::{print, tell, tell_notes};
use super::study_run::StudyRun;
use crate::data;
use crate::engine::blueprint::online::VISIT_PARAMETER;
use crate::web::server::{Hosting, Notice, Server, Service, release_advice, release_link};

pub fn serve(args: ServeArgs) -> Result<(), Error> {
    let run = StudyRun {
        file: args.file.as_deref(),
        data: args.data.folder.as_deref(),
        is_pilot: args.pilot,
    };
    let protocol = run.load()?;
    let data = run.data_folder(&protocol)?;
    let service = Service::new(Hosting {
        protocol,
        data: data.clone(),
        origin: run.origin(),
        tell: Box::new(tell_notice),
    })?;
    let server = Server::start(Arc::new(service), args.listen)?;
    let protocol = server.service().protocol();
    run.remember(protocol, &data);
    let links = server.links();
    print(format_args!("Serving `{}` at {}", protocol.study, links[0]))?;
    tell_notes(advice(&server, &links));
    let study_folder = data::name::study_folder(&data, &protocol.study);
    tell_notes([format!(
        "sessions are stored in {}. Press Ctrl+C to stop, which loses nothing",
        study_folder.display()
    )]);
    loop {
        std::thread::park();
    }
}

fn advice(server: &Server, links: &[String]) -> Vec<String> {
    let protocol = server.service().protocol();
    let link = &links[0];
    let mut notes = Vec::from_iter(
        links[1..]
            .iter()
            .map(|other| format!("it is also at {other}")),
    );
    if protocol.is_free_play() {
        notes.push(format!("the demo is at {link}?demo"));
    } else {
        let with_id = format!("{link}?{}=ID", protocol.online.id_from);
        notes.push(format!(
            "a link may hold the participant's ID, as in {with_id}"
        ));
        for (group, own) in server.links_of_groups() {
            notes.push(format!(
                "a new participant in the group {group} needs the link {own}"
            ));
        }
        if protocol.visits > Some(1) {
            notes.push(format!(
                "the link for visit 2 is {with_id}&{VISIT_PARAMETER}=2"
            ));
        }
    }
    if server.address().ip().is_loopback() {
        let port = server.address().port();
        notes.push(format!(
            "only this computer can open the link. For the local network, add --listen 0.0.0.0:{port}"
        ));
    }
    notes
}

fn tell_notice(notice: Notice) {
    let kind = if notice.is_trouble() {
        "warning"
    } else {
        "note"
    };
    tell(format_args!("{kind}: {notice}"));
}

pub fn release(folder: &Path) -> Result<(), Error> {
    let release = data::receive::release(folder)?;
    print(release_link(&release.code))?;
    tell_notes([release_advice(&release)]);
    Ok(())
}
