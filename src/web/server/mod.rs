//! Serves a study to browsers, and stores their sessions in the study's data folder.

mod batches;
mod error;
mod limits;
mod listen;
mod network;
mod public;
mod reception;
mod release;
mod routes;
mod service;
mod sessions;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

pub use error::{Notice, StartError};
use listen::Listener;
pub use release::{release_advice, release_link};
pub use service::{Hosting, Service};
pub use sessions::Progress;

use crate::engine::blueprint::Group;
use crate::engine::blueprint::online::GROUP_PARAMETER;
use crate::web::protocol::Link;

/// A server that is running. It stops when it is dropped, which loses nothing: each browser keeps its
/// rows until they are acknowledged.
pub struct Server {
    address: SocketAddr,
    service: Arc<Service>,
    _listener: Listener,
}

impl Server {
    pub fn start(service: Arc<Service>, address: SocketAddr) -> Result<Server, StartError> {
        let cannot_listen = |cause| StartError::Listen {
            address,
            cause: Arc::new(cause),
        };
        let socket = TcpListener::bind(address).map_err(cannot_listen)?;
        Ok(Server {
            address: socket.local_addr().map_err(cannot_listen)?,
            _listener: Listener::start(socket, service.clone()).map_err(cannot_listen)?,
            service,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn service(&self) -> &Arc<Service> {
        &self.service
    }

    /// The links that reach this server, the likeliest first.
    pub fn links(&self) -> Vec<String> {
        let addresses = network::addresses_of(self.address).into_iter();
        addresses
            .map(|address| format!("http://{address}/"))
            .collect()
    }

    /// Each group's name and link, if the experimenter chooses the groups by giving out those links.
    pub fn links_of_groups(&self) -> Vec<(String, String)> {
        let protocol = self.service().protocol();
        let address = self.links().swap_remove(0);
        let groups = protocol
            .groups
            .iter()
            .filter(|_| protocol.needs_group_named());
        let link_of = |group: &Group| {
            let mut link = Link::parse("");
            link.set(GROUP_PARAMETER, &group.name);
            (
                group.name.clone(),
                format!("{address}?{}", link.parameters()),
            )
        };
        groups.map(link_of).collect()
    }
}
