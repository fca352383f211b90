//! Opens a sound file with Symphonia, and makes up for the two things that its readers do not do.
//!
//! Symphonia's WAV reader refuses the wrong lengths that recorders write, and its Ogg reader skips
//! a damaged page without reporting it. Neither has an option to do otherwise.

use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::checksum::Crc32;
use symphonia::core::errors::Result as ReadResult;
use symphonia::core::formats::FormatReader;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream, Monitor, ReadOnlySource};

use crate::files::media::Error;

/// A program that writes a WAV to a pipe cannot know its length, and states at least this length.
const UNKNOWN_WAV_LENGTH: usize = 0x7FFF_0000;

/// Common formats that cannot be played, each with the offset and the bytes of its signature.
const OTHER_FORMATS: [(&str, usize, &[u8]); 3] = [
    ("Ogg Opus", 28, b"OpusHead"),
    ("M4A or MP4", 4, b"ftyp"),
    ("FLAC", 0, b"fLaC"),
];

/// The bytes of a sound file, ready for Symphonia to read.
#[derive(Clone)]
pub struct Container(Arc<[u8]>);

impl Container {
    pub fn new(bytes: Arc<[u8]>) -> Result<Container, Error> {
        for (name, offset, signature) in OTHER_FORMATS {
            if bytes.get(offset..offset + signature.len()) == Some(signature) {
                return Err(Error::OtherSoundFormat(name));
            }
        }
        match *bytes {
            [
                b'R',
                b'I',
                b'F',
                b'F',
                _,
                _,
                _,
                _,
                b'W',
                b'A',
                b'V',
                b'E',
                ..,
            ] => {
                return Ok(Container(plain_wav(&bytes)?.into()));
            }
            [b'O', b'g', b'g', b'S', ..] => check_ogg_pages(&bytes)?,
            // An MP3 begins with a tag, a frame or padding.
            [b'I', b'D', b'3', ..] | [0xFF, 0xE0..=0xFF, ..] | [0, ..] => {}
            // Symphonia would search any other file for bytes that happen to look like MP3 frames.
            _ => return Err(Error::NotASound),
        }
        Ok(Container(bytes))
    }

    pub fn reader(&self) -> ReadResult<Box<dyn FormatReader>> {
        let cursor = Cursor::new(self.0.clone());
        // The Ogg reader must seek to find a sound's length. The MP3 reader must not be able to, or
        // it would estimate a length where the file states none.
        let source: Box<dyn MediaSource> = match self.0.starts_with(b"OggS") {
            true => Box::new(cursor),
            false => Box::new(ReadOnlySource::new(cursor)),
        };
        let stream = MediaSourceStream::new(source, Default::default());
        let probe = symphonia::default::get_probe();
        probe.probe(&Hint::new(), stream, Default::default(), Default::default())
    }
}

/// Rewrites a WAV file with its true lengths, and with no chunks but its format and its samples.
fn plain_wav(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let (header, mut rest) = bytes.split_at_checked(12).ok_or(Error::CutOff)?;
    let mut format: &[u8] = &[];
    loop {
        let (chunk_header, after) = rest.split_at_checked(8).ok_or(Error::CutOff)?;
        let mut length = chunk_length(chunk_header);
        if chunk_header.starts_with(b"data") {
            let was_never_filled_in = length == 0 && chunk_length(header) + 8 < bytes.len();
            if length >= UNKNOWN_WAV_LENGTH || was_never_filled_in {
                length = after.len();
            }
            let data = after.get(..length).ok_or(Error::CutOff)?;
            return Ok(wav(format, data));
        }
        let (body, after) = after.split_at_checked(length).ok_or(Error::CutOff)?;
        if chunk_header.starts_with(b"fmt ") {
            format = body;
        }
        rest = after.get(length % 2..).ok_or(Error::CutOff)?;
    }
}

/// Puts a WAV file together from the contents of its format chunk, and its samples.
pub fn wav(format: &[u8], data: &[u8]) -> Vec<u8> {
    let form = [&b"WAVE"[..], &chunk(b"fmt ", format), &chunk(b"data", data)].concat();
    chunk(b"RIFF", &form)
}

fn chunk_length(header: &[u8]) -> usize {
    u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u32).to_le_bytes();
    let padding = &[0][..body.len() % 2];
    [name, &length, body, padding].concat()
}

/// Checks that every page of an Ogg file, up to the one marked as last, is complete and matches its
/// checksum.
fn check_ogg_pages(mut rest: &[u8]) -> Result<(), Error> {
    const HEADER_LENGTH: usize = 27;
    const FLAGS: usize = 5;
    const IS_LAST: u8 = 0b100;
    const CHECKSUM: std::ops::Range<usize> = 22..26;
    loop {
        let segments = *rest.get(HEADER_LENGTH - 1).ok_or(Error::CutOff)?;
        let body_start = HEADER_LENGTH + usize::from(segments);
        let lengths = rest.get(HEADER_LENGTH..body_start).ok_or(Error::CutOff)?;
        let body_length: usize = lengths.iter().copied().map(usize::from).sum();
        let page_length = body_start + body_length;
        let (page, after) = rest.split_at_checked(page_length).ok_or(Error::CutOff)?;
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&page[..CHECKSUM.start]);
        checksum.process_buf_bytes(&[0; 4]);
        checksum.process_buf_bytes(&page[CHECKSUM.end..]);
        if page[CHECKSUM] != checksum.crc().to_le_bytes() {
            return Err(Error::damaged("a part of it does not match its checksum"));
        }
        if page[FLAGS] & IS_LAST != 0 && !after.starts_with(b"OggS") {
            return Ok(());
        }
        rest = after;
    }
}
