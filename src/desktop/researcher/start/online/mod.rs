//! Serves a study from the window. The server runs on while the other tabs are used.

mod qr_code;
mod view;

use std::io::ErrorKind;
use std::net::Ipv4Addr;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::error::StartScreenError;
use super::work::later;
use super::{Response, Start, Tab};
use crate::base::sync::lock;
use crate::data::studies::library;
use crate::desktop::screen::Next;
use crate::desktop::widgets::desk::Notice;
use crate::engine::session::event::Origin;
use crate::files::OnPath;
use crate::player::time::HostTime;
use crate::web::server::{self, Hosting, Progress, Server, Service};

/// The first of these ports that is free is used. A browser resumes a session only at the same
/// address, so the port is not drawn at random.
const PORTS: RangeInclusive<u16> = 8080..=8089;

const REFRESH: Duration = Duration::from_millis(500);

/// A study that is being served.
pub struct OnlineTab {
    server: Server,
    is_pilot: bool,
    links: Vec<String>,
    /// Each group's own link, if the experimenter chooses the groups.
    links_of_groups: Vec<(String, String)>,
    /// Which of those links is showing.
    group: usize,
    people: Vec<Progress>,
    /// The latest trouble that the server has reported.
    trouble: Arc<Mutex<Option<String>>>,
    next_refresh: HostTime,
    has_held_window_open: bool,
}

/// What a control of the Online tab does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Start(Origin),
    /// Lets the local network in, or only this computer.
    Share(bool),
    ShowGroup(usize),
    Copy(String),
    Open(String),
    Stop,
}

impl OnlineTab {
    fn new(server: Server, is_pilot: bool, trouble: Arc<Mutex<Option<String>>>) -> OnlineTab {
        OnlineTab {
            links: server.links(),
            links_of_groups: server.links_of_groups(),
            group: 0,
            server,
            is_pilot,
            people: vec![],
            trouble,
            next_refresh: HostTime::AT_ONCE,
            has_held_window_open: false,
        }
    }

    pub fn next_refresh(&self) -> HostTime {
        self.next_refresh
    }

    pub fn refresh(&mut self, now: HostTime) {
        self.people = self.server.service().progress();
        self.next_refresh = now + REFRESH;
    }

    /// Fails the first time that the window is closed, because people may be playing.
    pub fn check_closable(&mut self) -> Result<(), StartScreenError> {
        if std::mem::replace(&mut self.has_held_window_open, true) {
            Ok(())
        } else {
            Err(StartScreenError::OnlineAtClosing)
        }
    }

    fn link(&self) -> &String {
        let of_group = self.links_of_groups.get(self.group);
        of_group.map_or(&self.links[0], |(_, link)| link)
    }

    fn is_shared(&self) -> bool {
        !self.server.address().ip().is_loopback()
    }
}

impl Start {
    pub(super) fn update_online(&mut self, message: Message) -> Response {
        Ok(match message {
            Message::Start(_) if self.online.is_some() => self.show_tab(Tab::Online),
            Message::Start(origin) => self.serve(origin),
            Message::Share(is_shared) => self.share(is_shared),
            Message::ShowGroup(index) => {
                if let Some(online) = &mut self.online {
                    online.group = index;
                }
                Next::Stay
            }
            Message::Copy(link) => {
                self.notice = Some((self.tab, Notice::Note("The link has been copied.".into())));
                Next::Run(iced::clipboard::write(link))
            }
            Message::Open(link) => {
                let open = move || Ok(open::that_detached(&link).cannot("open", link.as_ref())?);
                self.wait_for("Opening", open, |_, ()| Ok(Next::Stay))
            }
            Message::Stop => {
                let online = self.online.take();
                self.tab = Tab::Run;
                // Stopping waits for the disk.
                Next::Run(later(
                    || drop(online),
                    |start, ()| Ok(start.show_tab(start.tab)),
                ))
            }
        })
    }

    fn serve(&mut self, origin: Origin) -> Next<super::Message> {
        let choice = self.chosen.clone();
        let data = self.data.clone();
        let start = move || {
            // The file may have been edited since it was shown.
            let protocol = choice.load()?;
            let trouble = Arc::new(Mutex::new(None));
            let latest = trouble.clone();
            let tell = move |notice: server::Notice| {
                if notice.is_trouble() {
                    *lock(&latest) = Some(notice.to_string());
                }
            };
            let service = Service::new(Hosting {
                data: library::data_folder(&choice, &protocol, data),
                protocol,
                origin,
                tell: Box::new(tell),
            })?;
            library::remember(&choice, service.protocol());
            let server = listen(&Arc::new(service), Ipv4Addr::LOCALHOST)?;
            Ok(OnlineTab::new(server, origin == Origin::Pilot, trouble))
        };
        self.wait_for("Starting", start, Start::show_online)
    }

    fn share(&mut self, is_shared: bool) -> Next<super::Message> {
        let Some(online) = self.online.take() else {
            return Next::Stay;
        };
        let address = if is_shared {
            Ipv4Addr::UNSPECIFIED
        } else {
            Ipv4Addr::LOCALHOST
        };
        let restart = move || {
            let service = online.server.service().clone();
            drop(online.server);
            let server = listen(&service, address)?;
            Ok(OnlineTab::new(server, online.is_pilot, online.trouble))
        };
        Next::Run(later(
            restart,
            |start, online: Result<_, StartScreenError>| {
                start.tab = Tab::Run;
                start.show_online(online?)
            },
        ))
    }

    fn show_online(&mut self, online: OnlineTab) -> Response {
        self.online = Some(online);
        self.notice = None;
        Ok(self.show_tab(Tab::Online))
    }
}

fn listen(service: &Arc<Service>, address: Ipv4Addr) -> Result<Server, server::StartError> {
    let mut port = *PORTS.start();
    loop {
        match Server::start(service.clone(), (address, port).into()) {
            Err(server::StartError::Listen { cause, .. })
                if cause.kind() == ErrorKind::AddrInUse && port < *PORTS.end() =>
            {
                port += 1;
            }
            started => return started,
        }
    }
}
