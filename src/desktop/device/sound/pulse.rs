//! The sound output on Linux: a stream to PulseAudio, or to PipeWire, which speaks its protocol.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::ffi::CStr;
use std::io::{self, BufReader, ErrorKind, Read};
use std::net::Shutdown;
use std::num::NonZero;
use std::os::unix::net::UnixStream;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    self, AuthParams, AuthReply, ChannelMap, Command, CommandReply, CreatePlaybackStreamReply,
    LatencyParams, PlaybackLatency, PlaybackStreamParams, Prop, Props, ProtocolError, SampleFormat,
    SampleSpec, SetClientNameReply,
};

use super::feed::{Cue, Feed};
use super::{ANSWER_TIMEOUT, OutputError};
use crate::player::host::SoundReceipt;

/// The sample rate of the output, in hertz. Most sound cards run at this rate.
const RATE: NonZero<u32> = NonZero::new(48_000).unwrap();
const STEREO: NonZero<u16> = NonZero::new(2).unwrap();
const BYTES_PER_FRAME: u32 = 4;
const BYTES_PER_MS: u32 = BYTES_PER_FRAME * RATE.get() / 1000;
/// How much sound is buffered between the mixer and the sound card. With less, a busy computer
/// leaves gaps.
const BUFFER_MS: u32 = 40;
/// How much sound the server asks for at a time.
const REQUEST_MS: u32 = 10;
/// The name of the dummy output that the server plays into when it has no sound card.
const STAND_IN_SINK: &CStr = c"auto_null";

/// What is wrong with the sound server.
#[derive(Debug, thiserror::Error)]
pub enum SystemError {
    #[error("neither PulseAudio nor PipeWire is running")]
    NoServer,
    #[error("the sound server has no loudspeakers or headphones")]
    NoDevice,
    #[error("the sound server ended the stream")]
    Ended,
    #[error("the sound server failed: {0}")]
    Protocol(ProtocolError),
}

impl From<ProtocolError> for OutputError {
    fn from(cause: ProtocolError) -> OutputError {
        let kind = match &cause {
            ProtocolError::Io(cause) => cause.kind(),
            ProtocolError::ServerError(protocol::PulseError::NoEntity) => {
                return SystemError::NoDevice.into();
            }
            _ => ErrorKind::Other,
        };
        match kind {
            ErrorKind::WouldBlock | ErrorKind::TimedOut => OutputError::NoAnswer,
            ErrorKind::NotFound | ErrorKind::ConnectionRefused => SystemError::NoServer.into(),
            ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
                SystemError::Ended.into()
            }
            _ => SystemError::Protocol(cause).into(),
        }
    }
}

impl From<io::Error> for OutputError {
    fn from(cause: io::Error) -> OutputError {
        ProtocolError::Io(cause).into()
    }
}

/// An open stream to the default sink, with a thread that feeds it. Both end when it is dropped.
pub struct Output {
    socket: UnixStream,
}

impl Output {
    pub fn open(
        cues: Receiver<Cue>,
        on_loss: impl FnOnce(OutputError) + Send + 'static,
    ) -> Result<Output, OutputError> {
        let mut server = Server::connect()?;
        let stream: CreatePlaybackStreamReply = server.ask(&create_stream())?;
        check_sink(stream.sink_name.as_deref().unwrap_or_default())?;
        let socket = server.socket.get_ref().try_clone()?;
        let feed = Feed::new(cues, STEREO, RATE);
        std::thread::spawn(move || {
            let Err(cause) = server.feed(&stream, feed);
            on_loss(cause);
        });
        Ok(Output { socket })
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "it fails only if the connection has ended already"
        )]
        let _ = self.socket.shutdown(Shutdown::Both);
    }
}

/// A connection to the sound server. The `pulseaudio` crate's own client has no timeouts, so only
/// the crate's protocol layer is used.
struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
    /// The blocks whose time the server has been asked for, oldest first.
    untimed: VecDeque<FirstBlock>,
}

/// A block with which some sounds begin.
struct FirstBlock {
    bytes: usize,
    receipts: Vec<SoundReceipt>,
}

impl Server {
    fn connect() -> Result<Server, OutputError> {
        let path = pulseaudio::socket_path_from_env().ok_or(SystemError::NoServer)?;
        let socket = UnixStream::connect(path)?;
        socket.set_read_timeout(Some(ANSWER_TIMEOUT))?;
        socket.set_write_timeout(Some(ANSWER_TIMEOUT))?;
        let mut server = Server {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            untimed: VecDeque::new(),
        };
        let greeting: AuthReply = server.ask(&Command::Auth(AuthParams {
            version: server.version,
            supports_shm: false,
            supports_memfd: false,
            cookie: cookie(),
        }))?;
        server.version = server.version.min(greeting.version);
        let mut client = Props::new();
        client.set(Prop::ApplicationName, c"Hanoi Lab");
        server.ask::<SetClientNameReply>(&Command::SetClientName(client))?;
        Ok(server)
    }

    fn ask<T: CommandReply>(&mut self, command: &Command) -> Result<T, OutputError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        let message = self.read_message()?;
        let (_sequence, reply) = protocol::read_reply_message(&mut &message[..], self.version)?;
        Ok(reply)
    }

    /// Reads one whole message. The crate's parsers would leave any field that they do not know
    /// unread in the socket.
    fn read_message(&mut self) -> Result<Vec<u8>, OutputError> {
        let mut message = vec![0; protocol::DESCRIPTOR_SIZE];
        self.socket.read_exact(&mut message)?;
        let length = protocol::read_descriptor(&mut &message[..])?.length;
        let mut body = self.socket.by_ref().take(length.into());
        body.read_to_end(&mut message)?;
        Ok(message)
    }

    /// Sends the mixer's sound to the server until the connection fails. Silence is sent too,
    /// because a sound card that has gone to sleep cuts off the start of the next sound.
    fn feed(
        &mut self,
        stream: &CreatePlaybackStreamReply,
        mut feed: Feed,
    ) -> Result<Infallible, OutputError> {
        let mut wanted = stream.requested_bytes;
        loop {
            if let frames @ 1.. = wanted / BYTES_PER_FRAME {
                self.send_block(stream.channel, frames, &mut feed)?;
            }
            wanted %= BYTES_PER_FRAME;
            wanted += self.wait_for_request()?;
        }
    }

    /// Sends the next frames. If any sound begins with them, it asks the server when they will play.
    fn send_block(
        &mut self,
        channel: u32,
        frames: u32,
        feed: &mut Feed,
    ) -> Result<(), OutputError> {
        let mut block = vec![0.0; frames as usize * usize::from(STEREO.get())];
        let receipts = feed.fill(&mut block);
        let bytes = Vec::from_iter(block.into_iter().flat_map(encode));
        let socket = self.socket.get_mut();
        protocol::write_memblock(socket, channel, &bytes, 0)?;
        if !receipts.is_empty() {
            let now = SystemTime::now();
            let question = Command::GetPlaybackLatency(LatencyParams { channel, now });
            protocol::write_command_message(socket, 0, &question, self.version)?;
            let bytes = bytes.len();
            self.untimed.push_back(FirstBlock { bytes, receipts });
        }
        Ok(())
    }

    /// Takes the server's answer about the oldest block that has no time yet.
    fn sign_receipts(&mut self, message: &[u8]) -> Result<(), OutputError> {
        let (_sequence, latency): (_, PlaybackLatency) =
            protocol::read_reply_message(&mut &message[..], self.version)?;
        let Some(block) = self.untimed.pop_front() else {
            return Ok(());
        };
        // The server stamps its answer with the wall clock. The age is limited in case that is set.
        let age = latency.remote_time.elapsed().unwrap_or_default();
        let answered = Instant::now() - age.min(ANSWER_TIMEOUT);
        let onset = answered + time_until_block(&latency, block.bytes);
        for receipt in block.receipts {
            receipt.sign(onset.into());
        }
        Ok(())
    }

    /// Waits until the server asks for more sound, and returns how many bytes it wants.
    fn wait_for_request(&mut self) -> Result<u32, OutputError> {
        loop {
            let message = self.read_message()?;
            let (_sequence, command) =
                protocol::read_command_message(&mut &message[..], self.version)?;
            match command {
                Command::Request(request) => return Ok(request.length),
                Command::Reply | Command::Error(_) => self.sign_receipts(&message)?,
                Command::PlaybackStreamKilled(_) => return Err(SystemError::Ended.into()),
                Command::PlaybackStreamMoved(moved) => check_sink(&moved.device_name)?,
                _ => {}
            }
        }
    }
}

/// Returns the user's authentication cookie, or zeros if there is none. A server admits its own
/// user without a valid cookie, but still requires one of the right length.
fn cookie() -> Vec<u8> {
    const LENGTH: usize = 256;
    match pulseaudio::cookie_path_from_env().map(std::fs::read) {
        Some(Ok(cookie)) if cookie.len() == LENGTH => cookie,
        _ => vec![0; LENGTH],
    }
}

fn create_stream() -> Command {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Session");
    Command::CreatePlaybackStream(PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::S16Le,
            channels: STEREO.get() as u8,
            sample_rate: RATE.get(),
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: BUFFER_MS * BYTES_PER_MS,
            minimum_request_length: REQUEST_MS * BYTES_PER_MS,
            ..BufferAttr::default()
        },
        flags: StreamFlags {
            adjust_latency: true,
            ..StreamFlags::default()
        },
        props,
        ..PlaybackStreamParams::default()
    })
}

fn check_sink(name: &CStr) -> Result<(), SystemError> {
    if name == STAND_IN_SINK {
        return Err(SystemError::NoDevice);
    }
    Ok(())
}

/// How long after the server's answer the last `bytes` that it had been sent begin to play. Before
/// them come the rest of the stream's buffer, and whatever the sink already holds.
fn time_until_block(latency: &PlaybackLatency, bytes: usize) -> Duration {
    let bytes_before = latency.write_offset - bytes as i64 - latency.read_offset;
    let buffered_us = 1000 * bytes_before / i64::from(BYTES_PER_MS);
    Duration::from_micros(latency.sink_usec.saturating_add_signed(buffered_us))
}

/// Converts a sample to 16 bits. The cast saturates, which clips sounds that add up to more than
/// full scale.
fn encode(sample: f32) -> [u8; 2] {
    let scaled = sample * f32::from(i16::MAX);
    (scaled as i16).to_le_bytes()
}
