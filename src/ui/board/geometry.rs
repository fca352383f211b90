//! Where the pegs and disks are. Drawing and pressing both go by this.

use iced::{Point, Rectangle, Size};

use crate::puzzle::{Peg, State};
use crate::session::Spot;
use crate::ui::widgets::unit;

/// The measures of one board, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    /// From the highest that a disk is lifted to the top of the base.
    area: Rectangle,
    disks: u8,
    /// The height of a place in a stack.
    pub step: f32,
}

impl Geometry {
    /// The board in a window, between the counters above and the messages below.
    pub fn stage(window: Size, disks: u8) -> Geometry {
        let unit = unit(window);
        let width = window.width.min(2.0 * window.height);
        let room = window.height - 290.0 * unit;
        let height = room.clamp(1.0, 420.0 * unit);
        let area = Rectangle {
            x: (window.width - width) / 2.0,
            y: 158.0 * unit + (room - height) / 2.0,
            width,
            height,
        };
        Geometry {
            area,
            disks,
            step: (height / (f32::from(disks) + 1.7)).min(48.0 * unit),
        }
    }

    /// A small picture, in which no disk is lifted.
    pub fn picture(bounds: Rectangle, disks: u8) -> Geometry {
        let area = Rectangle {
            height: bounds.height * 0.95,
            ..bounds
        };
        Geometry {
            area,
            disks,
            step: (area.height / (f32::from(disks) + 0.5)).min(area.width / 17.0),
        }
    }

    /// The width of a peg's third of the board.
    fn column(self) -> f32 {
        self.area.width / 3.0
    }

    fn middle(self, peg: Peg) -> f32 {
        self.area.x + self.column() * (peg as u8 as f32 + 0.5)
    }

    fn floor(self) -> f32 {
        self.area.y + self.area.height
    }

    pub fn base(self) -> Rectangle {
        let margin = self.column() * 0.03;
        Rectangle {
            x: self.area.x + margin,
            y: self.floor(),
            width: self.area.width - 2.0 * margin,
            height: self.thickness(),
        }
    }

    /// Of the base and the poles.
    pub fn thickness(self) -> f32 {
        self.column() / 32.0
    }

    pub fn pole(self, peg: Peg) -> Rectangle {
        let height = (self.step * (f32::from(self.disks.max(3)) + 0.5)).min(self.area.height);
        let width = self.thickness();
        let y = self.floor() - height;
        Rectangle {
            x: self.middle(peg) - width / 2.0,
            y,
            width,
            height: height + width / 2.0,
        }
    }

    /// Few disks do not spread over the whole range of widths, but always differ clearly.
    pub fn size(self, disk: u8) -> Size {
        let growth = (0.69 / f32::from(self.disks.max(2) - 1)).min(0.17);
        let from_middle = f32::from(disk) - f32::from(self.disks + 1) / 2.0;
        Size::new(
            self.column() * (0.555 + growth * from_middle),
            self.step * 0.95,
        )
    }

    /// The centre of a place in a stack, from level 0 at the bottom.
    pub fn place(self, peg: Peg, level: usize) -> Point {
        Point::new(
            self.middle(peg),
            self.floor() - self.step * (level as f32 + 0.5),
        )
    }

    pub fn resting(self, state: State, disk: u8) -> Point {
        let peg = state.peg_of(disk).unwrap_or(Peg::A);
        self.place(
            peg,
            state.stack(peg).take_while(|&below| below > disk).count(),
        )
    }

    /// On the tip of its peg.
    pub fn lifted(self, peg: Peg) -> Point {
        Point::new(self.middle(peg), self.pole(peg).y - self.step * 0.45)
    }

    /// The outer columns reach to the window's edges.
    pub fn peg_at(self, at: Point) -> Peg {
        Peg::ALL[((at.x - self.area.x) / self.column()).clamp(0.0, 2.0) as usize]
    }

    /// Under the base and the pegs' labels.
    pub fn is_below(self, at: Point) -> bool {
        at.y > self.floor() + 4.0 * self.thickness()
    }

    /// What a press at this point aims at.
    pub fn spot(self, at: Point) -> Spot {
        let peg = self.peg_at(at);
        let height = self.floor() - at.y;
        let off_centre = (at.x - self.middle(peg)).abs();
        let reaches = |&disk: &u8| self.size(disk).width / 2.0 >= off_centre;
        Spot {
            peg,
            level: (height >= 0.0).then(|| (height / self.step) as usize),
            reach: (1..=self.disks).find(reaches).unwrap_or(u8::MAX),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_on_a_drawn_disk_names_its_place_at_any_size() {
        for window in [
            [1024.0, 600.0],
            [1920.0, 1080.0],
            [3840.0, 2160.0],
            [800.0, 1280.0],
            [3440.0, 1440.0],
        ] {
            for disks in 1..=10 {
                let geometry = Geometry::stage(window.into(), disks);
                let state = State::tower(disks, Peg::C);
                for disk in 1..=disks {
                    let edge = geometry.resting(state, disk)
                        + iced::Vector::new(geometry.size(disk).width / 2.0 - 1.0, 0.0);
                    assert_eq!(
                        geometry.spot(edge),
                        Spot {
                            peg: Peg::C,
                            level: Some(usize::from(disks - disk)),
                            reach: disk
                        }
                    );
                }
            }
        }
    }

    #[test]
    fn a_column_is_a_third_of_a_wide_window() {
        let geometry = Geometry::stage([1920.0, 1080.0].into(), 3);
        let pegs = [0.0, 639.0, 641.0, 1279.0, 1281.0, 1919.0]
            .map(|x| geometry.peg_at(Point::new(x, 5.0)));
        assert_eq!(pegs, [Peg::A, Peg::A, Peg::B, Peg::B, Peg::C, Peg::C]);
    }
}
