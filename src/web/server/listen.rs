//! Takes connections, on a thread of its own. Work that waits for the disk runs on further threads.

use std::net::TcpListener;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{io, mem};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::{Semaphore, oneshot};

use super::limits::{MAX_CONNECTIONS, PATIENCE};
use super::routes;
use super::service::Service;

/// So many flushes can wait for the disk together, which lets it do them as one.
const DISK_THREADS: usize = 64;

/// How many files must be left for storing rows, however many connections there are.
#[cfg(unix)]
const SPARE_FILES: usize = 4 * DISK_THREADS + 64;

const TIDY_INTERVAL: Duration = Duration::from_secs(30);

/// The thread that answers requests. It ends when this is dropped.
pub struct Listener {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn start(socket: TcpListener, service: Arc<Service>) -> io::Result<Listener> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(DISK_THREADS)
            .enable_all()
            .build()?;
        socket.set_nonblocking(true)?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
        runtime.spawn(accept(socket, routes::router(service.clone())));
        runtime.spawn(tidy(service));
        let (stop, stopped) = oneshot::channel();
        let serve = move || mem::drop(runtime.block_on(stopped));
        Ok(Listener {
            stop: Some(stop),
            thread: Some(thread::Builder::new().name("server".into()).spawn(serve)?),
        })
    }
}

impl Drop for Listener {
    /// Waits for the rows that are being written, and for the port to be free.
    fn drop(&mut self) {
        self.stop = None;
        mem::drop(self.thread.take().map(JoinHandle::join));
    }
}

async fn accept(socket: tokio::net::TcpListener, router: Router) {
    let places = Arc::new(Semaphore::new(connections_allowed()));
    loop {
        let Ok((stream, _)) = socket.accept().await else {
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        // Beyond the limit a connection is closed at once, and the page tries again.
        let (Ok(place), Ok(())) = (places.clone().try_acquire_owned(), stream.set_nodelay(true))
        else {
            continue;
        };
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(PATIENCE)
            .serve_connection(
                TokioIo::new(stream),
                TowerToHyperService::new(router.clone()),
            );
        // A connection that breaks is the visitor's loss alone, so its error is dropped.
        tokio::spawn(async move { mem::drop((connection.await, place)) });
    }
}

async fn tidy(service: Arc<Service>) {
    loop {
        tokio::time::sleep(TIDY_INTERVAL).await;
        let service = service.clone();
        mem::drop(tokio::task::spawn_blocking(move || service.tidy()).await);
    }
}

/// Asks the system for enough open files, of which it usually allows only 1,024 unless asked.
#[cfg(unix)]
fn connections_allowed() -> usize {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let wanted = (MAX_CONNECTIONS + SPARE_FILES) as u64;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.unwrap_or(wanted);
    let raised = current.max(maximum.unwrap_or(wanted).min(wanted));
    let limit = Rlimit {
        current: Some(raised),
        maximum,
    };
    let files = setrlimit(Resource::Nofile, limit).map_or(current, |()| raised);
    let files = files.min(wanted) as usize;
    files.saturating_sub(SPARE_FILES).max(files / 2)
}

#[cfg(not(unix))]
fn connections_allowed() -> usize {
    MAX_CONNECTIONS
}
