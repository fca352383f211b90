//! SHA-256 in hexadecimal, as `sha256sum` prints it.

use std::io::{self, BufRead, BufReader, Read};

use sha2::{Digest, Sha256};

const BUFFER_BYTES: usize = 64 * 1024;

pub fn sha256(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

/// The SHA-256 of a stream, such as a file that may be too large to hold in memory.
pub fn sha256_of(file: impl Read) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
    let mut hash = Sha256::new();
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            break;
        }
        hash.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hexadecimal(&hash.finalize()))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
