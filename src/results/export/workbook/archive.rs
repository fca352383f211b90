//! A ZIP archive whose large files are put together from pieces that were compressed separately.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::Path;

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use zip::ZipWriter;
use zip::read::read_zipfile_from_stream;
use zip::write::SimpleFileOptions;

/// An empty last block, which ends a stream of the Deflate format.
const END_OF_STREAM: [u8; 2] = [3, 0];

/// The start of a file's header in an archive, up to its checksum: the signature, the version 2.0,
/// no flags, the method Deflate, and midnight on 1 January 1980. The real date could reveal when a
/// participant was run, and would make the bytes of each export differ.
const START_OF_HEADER: [u8; 14] = *b"PK\x03\x04\x14\0\0\0\x08\0\0\0\x21\0";

/// Some compressed text. It ends at a whole byte and does not end the stream, so any piece can
/// follow any other.
pub struct Piece {
    bytes: Vec<u8>,
    checksum: Crc,
}

/// The pieces of a file so far. They wait in a temporary file, because several files grow at once.
pub struct LargeFile {
    pieces: File,
    checksum: Crc,
    text_length: u64,
}

/// An archive that is being written.
pub struct Archive(ZipWriter<BufWriter<File>>);

impl Piece {
    pub fn of(text: &str) -> Piece {
        let mut checksum = Crc::new();
        checksum.update(text.as_bytes());
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        encoder
            .write_all(text.as_bytes())
            .and_then(|()| encoder.flush())
            .expect("memory takes any text");
        let bytes = std::mem::take(encoder.get_mut());
        Piece { bytes, checksum }
    }
}

impl LargeFile {
    pub fn new_in(folder: &Path) -> io::Result<LargeFile> {
        Ok(LargeFile {
            pieces: tempfile::tempfile_in(folder)?,
            checksum: Crc::new(),
            text_length: 0,
        })
    }

    pub fn append(&mut self, piece: &Piece) -> io::Result<()> {
        self.text_length += u64::from(piece.checksum.amount());
        length_in_header(self.text_length)?;
        self.checksum.combine(&piece.checksum);
        self.pieces.write_all(&piece.bytes)
    }
}

impl Archive {
    pub fn create(path: &Path) -> io::Result<Archive> {
        Ok(Archive(ZipWriter::new(BufWriter::new(File::create(path)?))))
    }

    pub fn add_text(&mut self, name: &str, text: &str) -> io::Result<()> {
        self.0.start_file(name, SimpleFileOptions::DEFAULT)?;
        self.0.write_all(text.as_bytes())
    }

    /// Adds a file that has the text `start`, then the pieces of `middle`, and then the text `end`.
    pub fn add_large(
        &mut self,
        name: &str,
        start: &str,
        mut middle: LargeFile,
        end: &str,
    ) -> io::Result<()> {
        middle.append(&Piece::of(end))?;
        middle.pieces.write_all(&END_OF_STREAM)?;
        let mut start = Piece::of(start);
        let compressed_length = start.bytes.len() as u64 + middle.pieces.stream_position()?;
        let text_length = u64::from(start.checksum.amount()) + middle.text_length;
        start.checksum.combine(&middle.checksum);
        middle.pieces.rewind()?;

        // The library takes bytes that are already compressed only from another archive, so they
        // are given the header that they would have there.
        let header = [
            &START_OF_HEADER[..],
            &start.checksum.sum().to_le_bytes(),
            &length_in_header(compressed_length)?,
            &length_in_header(text_length)?,
            &(name.len() as u32).to_le_bytes(),
            name.as_bytes(),
            &start.bytes,
        ]
        .concat();
        let mut stream = header.chain(middle.pieces);
        let file = read_zipfile_from_stream(&mut stream)?.expect("the stream begins with a header");
        Ok(self.0.raw_copy_file(file)?)
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()?.flush()
    }
}

fn length_in_header(length: u64) -> io::Result<[u8; 4]> {
    let too_large = |_| io::Error::other("a sheet would be larger than 4 GB: export to CSV");
    u32::try_from(length)
        .map(u32::to_le_bytes)
        .map_err(too_large)
}
