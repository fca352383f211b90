//! Runs `hanoi serve`, and sends it requests as a page does.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::desktop::Process;
use crate::support::HANOI;

/// A server that ends when this is dropped.
pub struct Served {
    pub process: Process,
    pub link: String,
}

/// A connection to a server, which stays open between requests.
pub struct Connection(BufReader<TcpStream>);

impl Served {
    /// Writes this study into `folder` as s.toml, and serves it from there.
    pub fn start(folder: &Path, study: &str) -> Served {
        fs::write(folder.join("s.toml"), study).unwrap();
        let mut process = Process::spawn(
            Command::new(HANOI)
                .args(["serve", "s.toml", "--listen", "127.0.0.1:0"])
                .current_dir(folder)
                .env("XDG_CONFIG_HOME", folder)
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let line = process.output_lines().next().unwrap();
        let link = line.rsplit(' ').next().unwrap().to_owned();
        Served { process, link }
    }

    pub fn connect(&self) -> Connection {
        let address = self.link.split('/').nth(2).unwrap();
        Connection(BufReader::new(TcpStream::connect(address).unwrap()))
    }
}

impl Connection {
    /// Sends a request, which must succeed, and returns its answer.
    pub fn post(&mut self, path: &str, body: &Value) -> Value {
        let body = body.to_string();
        let request = format!(
            "POST /{path} HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
        let lines = self.0.by_ref().lines().map(Result::unwrap);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        let mut lengths = head
            .iter()
            .map(|line| line.strip_prefix("content-length: "));
        let mut answer = vec![0; lengths.find_map(|length| length?.parse().ok()).unwrap()];
        self.0.read_exact(&mut answer).unwrap();
        let answer = String::from_utf8(answer).unwrap();
        assert!(head[0].contains(" 200 "), "{}: {answer}", head[0]);
        serde_json::from_str(&answer).unwrap()
    }
}
