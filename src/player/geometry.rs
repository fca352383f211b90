//! Points, sizes and rectangles on the screen.
//!
//! A length is in the window's pixels, unless its description says units. A unit is one pixel of a
//! 1024 × 600 window, and grows with the window so that every screen scales as a whole.

use std::ops::{Add, Mul, Sub};

/// A position, measured from the window's top left corner, or the offset between two positions.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

/// A width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

/// An upright rectangle, given by its top left corner and its size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rectangle {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// The size of a window in which a unit is one pixel.
const USUAL_WINDOW: Size = Size::new(1024.0, 600.0);

/// The size of a narrow window in which a unit is one pixel.
const NARROW_WINDOW: Size = Size::new(480.0, 760.0);

/// How many pixels a unit has in a window of this size.
pub fn unit(window: Size) -> f32 {
    let model = if is_narrow(window) {
        NARROW_WINDOW
    } else {
        USUAL_WINDOW
    };
    model.scale_to(window).max(0.1)
}

/// Whether the window is that of an upright phone. The goal then stands below the counters, and not
/// beside them. The program's own window is never this narrow.
pub fn is_narrow(window: Size) -> bool {
    window.width < NARROW_WINDOW.width && window.height > window.width
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Point {
        Point { x, y }
    }

    pub fn distance(self, other: Point) -> f32 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

impl Size {
    pub const fn new(width: f32, height: f32) -> Size {
        Size { width, height }
    }

    /// The factor that makes this size as large as will fit in `room`.
    pub fn scale_to(self, room: Size) -> f32 {
        (room.width / self.width).min(room.height / self.height)
    }

    /// Shrinks this size, if that is needed for it to fit in `room`. It keeps its proportions.
    pub fn fitted_in(self, room: Size) -> Size {
        self * self.scale_to(room).min(1.0)
    }

    /// Whether a window of this size contains the point.
    pub fn contains(self, point: Point) -> bool {
        (0.0..self.width).contains(&point.x) && (0.0..self.height).contains(&point.y)
    }
}

impl Rectangle {
    pub fn around(centre: Point, size: Size) -> Rectangle {
        Rectangle {
            x: centre.x - size.width / 2.0,
            y: centre.y - size.height / 2.0,
            width: size.width,
            height: size.height,
        }
    }

    pub fn centre(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The smallest rectangle that holds both.
    pub fn joined_with(self, other: Rectangle) -> Rectangle {
        let [x, y] = [self.x.min(other.x), self.y.min(other.y)];
        Rectangle {
            x,
            y,
            width: (self.x + self.width).max(other.x + other.width) - x,
            height: (self.y + self.height).max(other.y + other.height) - y,
        }
    }

    /// Adds `margin` on every side. A negative margin shrinks the rectangle.
    pub fn with_margin(self, margin: f32) -> Rectangle {
        Rectangle {
            x: self.x - margin,
            y: self.y - margin,
            width: self.width + 2.0 * margin,
            height: self.height + 2.0 * margin,
        }
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, offset: Point) -> Point {
        Point::new(self.x + offset.x, self.y + offset.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        Point::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Point;

    fn mul(self, factor: f32) -> Point {
        Point::new(self.x * factor, self.y * factor)
    }
}

impl Mul<f32> for Size {
    type Output = Size;

    fn mul(self, factor: f32) -> Size {
        Size::new(self.width * factor, self.height * factor)
    }
}
