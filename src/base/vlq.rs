//! Writes whole numbers as text in which a small number takes one letter. This is the Base64 VLQ of
//! source maps: five bits to a letter, lowest first, with the sign as the lowest bit.

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The bit of a letter which says that another letter follows.
const MORE: u8 = 0b10_0000;
const BITS_IN_A_LETTER: u32 = 5;
/// A number has at most this many letters, so that a sum of many numbers cannot overflow.
const MAX_LETTERS: u32 = 10;

/// The value of each byte that is a letter.
const VALUES: [Option<u8>; 256] = {
    let mut values = [None; 256];
    let mut value = 0;
    while value < LETTERS.len() {
        values[LETTERS[value] as usize] = Some(value as u8);
        value += 1;
    }
    values
};

pub fn write(number: i64, text: &mut String) {
    let mut bits = (number.unsigned_abs() << 1) | u64::from(number < 0);
    loop {
        let lowest = bits as u8 % MORE;
        bits >>= BITS_IN_A_LETTER;
        let value = if bits == 0 { lowest } else { lowest | MORE };
        text.push(LETTERS[usize::from(value)].into());
        if bits == 0 {
            return;
        }
    }
}

/// Takes one number off the front of a text. Returns `None` if the text does not begin with one.
pub fn read(text: &mut &[u8]) -> Option<i64> {
    let mut bits = 0;
    for place in 0..MAX_LETTERS {
        let value = VALUES[usize::from(*text.split_off_first()?)]?;
        bits |= i64::from(value % MORE) << (place * BITS_IN_A_LETTER);
        if value < MORE {
            let size = bits >> 1;
            return Some(if bits & 1 == 0 { size } else { -size });
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_in_a_source_map_and_read_back() {
        let numbers = [0, 1, -1, 15, 16, 123, -123_456_789];
        let mut text = String::new();
        for number in numbers {
            write(number, &mut text);
        }
        assert_eq!(text, "ACDegB2HrxmvrH");
        let mut rest = text.as_bytes();
        assert_eq!(
            Vec::from_iter(std::iter::from_fn(|| read(&mut rest))),
            numbers
        );
        for bad in ["", "g", "!", "ggggggggggA"] {
            assert_eq!(read(&mut bad.as_bytes()), None, "{bad}");
        }
    }
}
