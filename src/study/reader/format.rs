//! The formats that a key's value can have. Each format reads values, writes them, and describes
//! what it accepts.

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

/// The type and the allowed range of a key's value.
pub trait Format {
    type Value: Serialize;

    fn accepts(&self) -> Accepts;

    fn read(&self, node: &Node) -> Parsed<Self::Value>;

    /// Writes a value as it would stand in a session file.
    fn write(&self, value: &Self::Value) -> Json {
        json!(value)
    }

    fn is_read_separately(&self) -> bool {
        false
    }
}

/// A format that consists of a description and a function that reads the value.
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

/// The format of a name: one short line of text.
pub const NAME: Custom<String> = Custom {
    accepts: Accepts::Text,
    read: Node::name,
};

pub const PATH: Custom<String> = Custom {
    accepts: Accepts::Path,
    read: Node::path,
};

/// The format of a key that holds a table with keys of its own. The parent table opens it with
/// `Entries::table`.
pub const fn table<T: Default>(kind: &'static TableKind) -> ReadSeparately<T> {
    read_separately(Accepts::Table(kind))
}

/// The format of a key whose value depends on other keys or on other files. The format only
/// describes the key, and the `read` function of its table reads the value.
pub const fn read_separately<T: Default>(accepts: Accepts) -> ReadSeparately<T> {
    ReadSeparately(accepts, PhantomData)
}

/// The format that [`read_separately`] returns.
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

/// A format that accepts whatever the function `read` does. `accepts` describes those values in
/// words.
pub const fn described<T>(accepts: &'static str, read: fn(&Node) -> Parsed<T>) -> Custom<T> {
    Custom {
        accepts: Accepts::Other(accepts),
        read,
    }
}

/// A format for a list of texts, which `read` reads and `accepts` describes in words.
pub const fn texts<T>(accepts: &'static str, read: fn(&Node) -> Parsed<T>) -> Custom<T> {
    Custom {
        accepts: Accepts::Texts(accepts),
        read,
    }
}

/// A format for a list of numbers, which `read` reads and `accepts` describes in words.
pub const fn numbers<T>(accepts: &'static str, read: fn(&Node) -> Parsed<T>) -> Custom<T> {
    Custom {
        accepts: Accepts::Numbers(accepts),
        read,
    }
}

/// The format of a whole number within a range.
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

/// The format of a number within a range, which may have decimals.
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

/// The format of two whole numbers `[least, most]` within a range, or of one number that is both.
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

/// The format of two numbers `[least, most]` within a range, or of one number that is both.
pub struct Span(pub RangeInclusive<f64>);

impl Format for Span {
    type Value = (f64, f64);

    fn accepts(&self) -> Accepts {
        Accepts::Span(self.0.clone())
    }

    fn read(&self, node: &Node) -> Parsed<(f64, f64)> {
        node.range(|end| end.number(self.0.clone()))
    }
}

/// The format of a length of time, written as a number of seconds or of milliseconds.
pub struct Time {
    range: RangeInclusive<f64>,
    unit_ms: f64,
}

/// The format of a time in seconds, from `min` up to one day.
pub const fn seconds(min: f64) -> Time {
    Time {
        range: min..=SECONDS_IN_A_DAY,
        unit_ms: 1e3,
    }
}

/// The format of a time in milliseconds, from 0 up to `max`.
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

/// The format of a length of time, or of a range `[least, most]` from which it is drawn at random.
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

/// The format of a word that names a variant of the enum `T`.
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

/// A format that reads a value with another format, and then converts it with a function.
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

/// Wraps a format for a key that has no default, so that the value is `None` if the key is absent.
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

/// Wraps a format so that it also accepts `false` for no value. A trial can then remove a limit
/// that its block has set, for example.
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

/// The format of a list of tables, which the parent table opens with `Entries::tables`. A single
/// table counts as a list of one.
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

/// The placeholder value of a key that holds tables. The tables themselves are opened with
/// `Entries::table` or `Entries::tables`.
#[derive(Default, Serialize)]
pub struct Nested;
