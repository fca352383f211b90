//! Keeps the latest frame where the system does not. macOS gives a blank buffer for each frame, and
//! copying a frame into that is much faster than painting it whole.

/// Other systems start with at most this many blank buffers, and then use them in turn.
const BLANK_BUFFERS_AT_FIRST: u8 = 2;

/// The program's own copy of the window's pixels. It stays empty on a system that keeps them.
#[derive(Default)]
pub struct OwnPixels {
    /// How many buffers in a row have been blank.
    blank_buffers: u8,
    pixels: Vec<u32>,
}

impl OwnPixels {
    /// Brings a buffer up to date. `age` is how many frames old its picture is, or 0 if it is blank.
    /// `paint` updates some pixels of a given age.
    pub fn paint<T>(
        &mut self,
        buffer: &mut [u32],
        age: u8,
        paint: impl FnOnce(&mut [u32], u8) -> T,
    ) -> T {
        self.blank_buffers = match age {
            0 => self.blank_buffers.saturating_add(1),
            _ => 0,
        };
        if self.blank_buffers <= BLANK_BUFFERS_AT_FIRST {
            self.pixels = vec![];
            return paint(buffer, age);
        }
        let has_last_frame = self.pixels.len() == buffer.len();
        self.pixels.resize(buffer.len(), 0);
        let result = paint(&mut self.pixels, has_last_frame.into());
        buffer.copy_from_slice(&self.pixels);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Paints frames into blank buffers that claim these ages. Each frame adds 1 to the pixel that it
    /// is given. Returns the age that each was painted at, with the pixel that the system got.
    fn frames<const N: usize>(ages: [u8; N]) -> [(u8, u32); N] {
        let mut own = OwnPixels::default();
        ages.map(|age| {
            let mut buffer = [0];
            let painted_at = own.paint(&mut buffer, age, |pixels, age| {
                pixels[0] += 1;
                age
            });
            (painted_at, buffer[0])
        })
    }

    #[test]
    fn a_frame_is_painted_over_the_last_only_where_every_buffer_is_blank() {
        assert_eq!(frames([0; 5]), [(0, 1), (0, 1), (0, 1), (1, 2), (1, 3)]);
        assert_eq!(frames([0, 0, 2, 2]), [(0, 1), (0, 1), (2, 1), (2, 1)]);
    }
}
