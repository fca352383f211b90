//! The commands for a study that runs in browsers: `serve` and `release`.

use std::path::Path;
use std::sync::Arc;

use super::Error;
use super::args::ServeArgs;
use super::design::load;
use super::output::{print, tell, tell_notes};
use crate::engine::session::event::Origin;
use crate::study::online::VISIT_PARAMETER;
use crate::study::{Protocol, templates};
use crate::web::server::{Hosting, Notice, Server, Service, release_advice, release_link};
use crate::{data, desktop};

pub fn serve(args: ServeArgs) -> Result<(), Error> {
    let protocol = match &args.file {
        Some(file) => load(file)?,
        None => Protocol::built_in(templates::DEFAULT)?,
    };
    let asked_for = args.data.folder.as_deref();
    let data = protocol.data_folder(asked_for);
    let real_study_file = args.file.as_deref().filter(|_| !args.pilot);
    if let Some(file) = real_study_file
        && asked_for.is_none()
    {
        desktop::check_data_folder(file, &protocol, &data)?;
    }
    let service = Service::new(Hosting {
        protocol,
        data: data.clone(),
        origin: if args.pilot {
            Origin::Pilot
        } else {
            Origin::Participant
        },
        tell: Box::new(tell_notice),
    })?;
    let server = Server::start(Arc::new(service), args.listen)?;
    let protocol = server.service().protocol();
    if let Some(file) = real_study_file {
        desktop::remember_use(file, protocol, asked_for.is_none().then_some(&*data));
    }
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
