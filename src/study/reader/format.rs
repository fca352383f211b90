//! The formats that a key's value can have. Each one reads, writes and describes itself.

use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Serialize;
use serde_json::{Value as Json, json};
use strum::VariantNames;

use super::node::{Node, Parsed};
use super::{Accepts, TableKind};
use crate::base::time::Micros;
use crate::engine::plan::TimeRange;

const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// A value's type and range.
pub trait Format {
    type Value: Serialize;

    fn accepts(&self) -> Accepts;

    fn read(&self, node: &Node) -> Parsed<Self::Value>;

    /// As a session file would write it.
    fn write(&self, value: &Self::Value) -> Json {
        json!(value)
    }

    fn is_read_separately(&self) -> bool {
        false
    }
}

/// A format made of a description and a function that reads it.
pub struct Custom<T> {
    pub accepts: Accepts,
    pub read: fn(&Node) -> Parsed<T>,
}

impl<T: Serialize> Format for Custom<T> {
    type Value = T;

    fn accepts(&self) -> Accepts {
        self.accepts.clone()
    }

    fn read(&self, node: &Node) -> Parsed<T> {
        (self.read)(node)
    }
}

pub const FLAG: Custom<bool> = Custom {
    accepts: Accepts::Flag,
    read: Node::flag,
};

pub const TEXT: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: Node::text,
};

pub const MARKDOWN: Custom<String> = Custom {
    accepts: Accepts::Markdown,
    read: Node::text,
};

/// One short line.
pub const NAME: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: Node::name,
};

pub const PATH: Custom<String> = Custom {
    accepts: Accepts::Path,
    read: Node::path,
};

/// A table with keys of its own, which its parent reads with `Entries::table`.
pub const fn table<T: Default>(kind: &'static TableKind) -> ReadSeparately<T> {
    read_separately(Accepts::Table(kind))
}

/// A key that other files or other keys take part in, so that its table's `read` reads it.
pub const fn read_separately<T: Default>(accepts: Accepts) -> ReadSeparately<T> {
    ReadSeparately(accepts, PhantomData)
}

/// What [`read_apart`] makes.
pub struct ReadSeparately<T>(Accepts, PhantomData<T>);

impl<T: Default + Serialize> Format for ReadSeparately<T> {
    type Value = T;

    fn accepts(&self) -> Accepts {
        self.0.clone()
    }

    fn read(&self, _: &Node) -> Parsed<T> {
        Ok(T::default())
    }

    fn is_read_separately(&self) -> bool {
        true
    }
}

/// Whatever `read` takes. `accepts` says that in words.
pub const fn described<T>(accepts: &'static str, read: fn(&Node) -> Parsed<T>) -> Custom<T> {
    Custom {
        accepts: Accepts::Other(accepts),
        read,
    }
}

/// The same, for a list of texts.
pub const fn texts<T>(accepts: &'static str, read: fn(&Node) -> Parsed<T>) -> Custom<T> {
    Custom {
        accepts: Accepts::Texts(accepts),
        read,
    }
}

/// The same, for a list of numbers.
pub const fn numbers<T>(accepts: &'static str, read: fn(&Node) -> Parsed<T>) -> Custom<T> {
    Custom {
        accepts: Accepts::Numbers(accepts),
        read,
    }
}

/// A whole number.
pub struct Whole(pub RangeInclusive<u32>);

impl Format for Whole {
    type Value = u32;

    fn accepts(&self) -> Accepts {
        Accepts::Whole(self.0.clone())
    }

    fn read(&self, node: &Node) -> Parsed<u32> {
        node.whole(self.0.clone())
    }
}

/// A number that may have decimals.
pub struct Number(pub RangeInclusive<f64>);

impl Format for Number {
    type Value = f64;

    fn accepts(&self) -> Accepts {
        Accepts::Number(self.0.clone())
    }

    fn read(&self, node: &Node) -> Parsed<f64> {
        node.number(self.0.clone())
    }
}

/// `[least, most]` within a range, or one number for both.
pub struct Bounds(pub RangeInclusive<u32>);

impl Format for Bounds {
    type Value = (u32, u32);

    fn accepts(&self) -> Accepts {
        Accepts::Bounds(self.0.clone())
    }

    fn read(&self, node: &Node) -> Parsed<(u32, u32)> {
        node.bounds(self.0.clone())
    }
}

/// A length of time, written as a number of some unit.
pub struct Time {
    range: RangeInclusive<f64>,
    unit_ms: f64,
}

/// From `min` up to a day.
pub const fn seconds(min: f64) -> Time {
    Time {
        range: min..=SECONDS_IN_A_DAY,
        unit_ms: 1e3,
    }
}

/// From 0 up to `max`.
pub const fn milliseconds(max: f64) -> Time {
    Time {
        range: 0.0..=max,
        unit_ms: 1.0,
    }
}

impl Format for Time {
    type Value = Micros;

    fn accepts(&self) -> Accepts {
        Accepts::Number(self.range.clone())
    }

    fn read(&self, node: &Node) -> Parsed<Micros> {
        let units = node.number(self.range.clone())?;
        Ok(Micros::from_ms(units * self.unit_ms))
    }

    fn write(&self, time: &Micros) -> Json {
        json!(time.as_ms() / self.unit_ms)
    }
}

/// A length of time, or `[least, most]` to draw it from.
pub struct Jittered(pub Time);

impl Format for Jittered {
    type Value = TimeRange;

    fn accepts(&self) -> Accepts {
        Accepts::Jittered(self.0.range.clone())
    }

    fn read(&self, node: &Node) -> Parsed<TimeRange> {
        match node.ends(|end| self.0.read(end))?[..] {
            [only] => Ok(TimeRange::fixed(only)),
            [least, most] if least <= most => Ok(TimeRange { least, most }),
            _ => Err("must be a number or [least, most]".into()),
        }
    }

    fn write(&self, range: &TimeRange) -> Json {
        if range.is_fixed() {
            self.0.write(&range.least)
        } else {
            json!([self.0.write(&range.least), self.0.write(&range.most)])
        }
    }
}

/// One of an enum's words.
pub struct Keyword<T>(PhantomData<T>);

pub const fn keyword<T>() -> Keyword<T> {
    Keyword(PhantomData)
}

impl<T: FromStr + VariantNames + Serialize> Format for Keyword<T> {
    type Value = T;

    fn accepts(&self) -> Accepts {
        Accepts::OneOf(T::VARIANTS)
    }

    fn read(&self, node: &Node) -> Parsed<T> {
        node.keyword()
    }
}

/// A value of another format, passed through a function.
pub struct Mapped<F: Format, T>(pub F, pub fn(F::Value) -> T);

impl<F: Format, T: Serialize> Format for Mapped<F, T> {
    type Value = T;

    fn accepts(&self) -> Accepts {
        self.0.accepts()
    }

    fn read(&self, node: &Node) -> Parsed<T> {
        self.0.read(node).map(self.1)
    }
}

/// For a key that has no default.
pub struct Optional<F>(pub F);

impl<F: Format> Format for Optional<F> {
    type Value = Option<F::Value>;

    fn accepts(&self) -> Accepts {
        self.0.accepts()
    }

    fn read(&self, node: &Node) -> Parsed<Self::Value> {
        self.0.read(node).map(Some)
    }

    fn write(&self, value: &Self::Value) -> Json {
        json!(value.as_ref().map(|value| self.0.write(value)))
    }
}

/// A value of another format, or `false` for none, as to lift a limit that a wider level set.
pub struct OrOff<F>(pub F);

impl<F: Format> Format for OrOff<F> {
    type Value = Option<F::Value>;

    fn accepts(&self) -> Accepts {
        Accepts::OrOff(Box::new(self.0.accepts()))
    }

    fn read(&self, node: &Node) -> Parsed<Self::Value> {
        if node.is_off() {
            return Ok(None);
        }
        self.0.read(node).map(Some)
    }

    fn write(&self, value: &Self::Value) -> Json {
        json!(value.as_ref().map(|value| self.0.write(value)))
    }
}

/// A list of tables, which its parent reads with `Entries::tables`. A lone table is a list of one.
pub struct Tables {
    pub of: &'static TableKind,
    pub max: usize,
}

impl Format for Tables {
    type Value = Nested;

    fn accepts(&self) -> Accepts {
        Accepts::Tables {
            of: self.of,
            max: self.max,
        }
    }

    fn read(&self, node: &Node) -> Parsed<Nested> {
        let count = node.items().len();
        if count > self.max {
            return Err(format!(
                "has {count} entries, and the limit is {}",
                self.max
            ));
        }
        Ok(Nested)
    }
}

/// The value of a key that holds tables. Those are read with `Entries::table` or `tables`.
#[derive(Default, Serialize)]
pub struct Nested;
