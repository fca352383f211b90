//! Tells a sound file's format, and finds the damage that its reader would pass over.

use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::checksum::Crc32;
use symphonia::core::errors::Result as ReadResult;
use symphonia::core::formats::{FormatOptions, FormatReader};
use symphonia::core::io::{MediaSource, MediaSourceStream, Monitor, ReadOnlySource};
use symphonia::default::formats::{MpaReader, OggReader, WavReader};

use crate::files::media::Error;

/// A program that writes a WAV to a pipe cannot know its length, and claims at least this.
const UNKNOWN_WAV_LENGTH: usize = 0x7FFF_0000;

/// The bytes of a sound file in a format that can be played.
#[derive(Clone)]
pub enum Container {
    Wav(Arc<[u8]>),
    Ogg(Arc<[u8]>),
    Mp3 { bytes: Arc<[u8]>, start: usize },
}

impl Container {
    pub fn recognise(bytes: Arc<[u8]>) -> Result<Container, Error> {
        let has = |offset, mark| has_at(&bytes, offset, mark);
        if has(0, b"RIFF") && has(8, b"WAVE") {
            return Ok(Container::Wav(plain_wav(&bytes)?.into()));
        }
        if has(0, b"OggS") && has(28, b"OpusHead") {
            return Err(Error::OtherSoundFormat("Ogg Opus"));
        }
        if has(0, b"OggS") {
            check_ogg_pages(&bytes)?;
            return match has(28, b"\x01vorbis") {
                true => Ok(Container::Ogg(bytes)),
                false => Err(Error::OtherSoundFormat("Ogg without Vorbis")),
            };
        }
        if has(4, b"ftyp") {
            return Err(Error::OtherSoundFormat("M4A or MP4"));
        }
        if has(0, b"fLaC") {
            return Err(Error::OtherSoundFormat("FLAC"));
        }
        let start = start_of_mp3(&bytes)?;
        Ok(Container::Mp3 { bytes, start })
    }

    pub fn reader(&self) -> ReadResult<Box<dyn FormatReader>> {
        // This leaves out the silence that an encoder adds, which would delay the sound.
        let options = FormatOptions {
            enable_gapless: true,
            ..FormatOptions::default()
        };
        let cursor = |bytes| Cursor::new(Arc::<[u8]>::clone(bytes));
        Ok(match self {
            Container::Wav(bytes) => Box::new(WavReader::try_new(stream(cursor(bytes)), &options)?),
            Container::Ogg(bytes) => Box::new(OggReader::try_new(stream(cursor(bytes)), &options)?),
            Container::Mp3 { bytes, start } => {
                let mut frames = cursor(bytes);
                frames.set_position(*start as u64);
                // A reader that can seek guesses a length where the file states none.
                let frames = ReadOnlySource::new(frames);
                Box::new(MpaReader::try_new(stream(frames), &options)?)
            }
        })
    }
}

fn stream(source: impl MediaSource + 'static) -> MediaSourceStream {
    MediaSourceStream::new(Box::new(source), Default::default())
}

fn has_at(bytes: &[u8], offset: usize, mark: &[u8]) -> bool {
    bytes.get(offset..offset + mark.len()) == Some(mark)
}

/// The same sound with its true lengths and nothing but its format and its samples. Recorders are
/// careless with the rest, and the reader is strict.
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
            check_wav_format(format)?;
            let form = [&b"WAVE"[..], &chunk(b"fmt ", format), &chunk(b"data", data)].concat();
            return Ok(chunk(b"RIFF", &form));
        }
        let (body, after) = after.split_at_checked(length).ok_or(Error::CutOff)?;
        if chunk_header.starts_with(b"fmt ") {
            format = body;
        }
        rest = after.get(length % 2..).ok_or(Error::CutOff)?;
    }
}

fn chunk_length(header: &[u8]) -> usize {
    u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u32).to_le_bytes();
    let padding = &[0][..body.len() % 2];
    [name, &length, body, padding].concat()
}

/// The reader panics on some of what this refuses.
fn check_wav_format(format: &[u8]) -> Result<(), Error> {
    const UNCOMPRESSED: [u16; 5] = [0x0001, 0x0003, 0x0006, 0x0007, 0xFFFE];
    let Some(fields) = format.first_chunk::<16>() else {
        return Err(Error::damaged("it does not state its format"));
    };
    let encoding = u16::from_le_bytes([fields[0], fields[1]]);
    let channels = u16::from_le_bytes([fields[2], fields[3]]);
    let rate = u32::from_le_bytes([fields[4], fields[5], fields[6], fields[7]]);
    if !UNCOMPRESSED.contains(&encoding) {
        return Err(Error::OtherSoundFormat("a compressed WAV"));
    }
    if channels > 2 {
        return Err(Error::TooManyChannels(channels.into()));
    }
    if channels == 0 || rate == 0 {
        return Err(Error::damaged("it does not state its format"));
    }
    Ok(())
}

/// Every page up to the one that is marked as the last must be whole, and match its checksum.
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

/// Where the first frame is, after any ID3 tags and their padding.
fn start_of_mp3(bytes: &[u8]) -> Result<usize, Error> {
    const TAG_HEADER_LENGTH: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    const SYNC_AND_LAYER: u8 = 0b1110_0110;
    const LAYER_3: u8 = 0b1110_0010;
    let mut start = 0;
    loop {
        start += match *bytes.get(start..).ok_or(Error::CutOff)? {
            [0xFF, second, ..] if second & SYNC_AND_LAYER == LAYER_3 => return Ok(start),
            [b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] => {
                let add_seven_bits = |length, byte: u8| length << 7 | usize::from(byte & 0x7F);
                let length = [a, b, c, d].into_iter().fold(0, add_seven_bits);
                let headers = 1 + usize::from(flags & HAS_FOOTER != 0);
                length + headers * TAG_HEADER_LENGTH
            }
            [0, ..] => 1,
            _ => return Err(Error::NotASound),
        };
    }
}
