//! A key is declared once: its name, format, default and help. Its reading, its faults and its row
//! in the manual all come from that.
//!
//! There are two ways to declare keys. `section!`, in `engine::plan`, is for a table whose keys
//! each fill one field of a struct. `keys!` only makes constants, for a table whose keys depend on
//! one another, and whose own `read` function puts them together.

use serde::Serialize;
use serde_json::Value as Json;

use super::format::Format;
use super::{Accepts, AnyKey};

/// A key whose value is a `T`. `keys!` and `section!` make them.
pub struct Key<T: Serialize + 'static> {
    pub name: &'static str,
    pub help: &'static str,
    pub format: &'static dyn Format<Value = T>,
    pub default: fn() -> T,
}

impl<T: Serialize> AnyKey for Key<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn help(&self) -> &str {
        self.help
    }

    fn accepts(&self) -> Accepts {
        self.format.accepts()
    }

    fn written_default(&self) -> Json {
        self.format.write(&(self.default)())
    }
}

/// One `Key`. Without a default it is `None`.
macro_rules! key {
    ($type:ty, $name:literal, [$($help:literal)+], $format:expr) => {
        $crate::study::reader::key!($type, $name, [$($help)+], $format, None)
    };
    ($type:ty, $name:literal, [$($help:literal)+], $format:expr, $default:expr) => {
        $crate::study::reader::Key::<$type> {
            name: $name,
            help: concat!($($help),+).trim_ascii_start(),
            format: &$format,
            default: || $default,
        }
    };
}

/// Declares a constant for each key, and `KEYS` to list them. The doc comment is the key's help.
macro_rules! keys {
    ($(
        $(#[doc = $help:literal])+
        $constant:ident: $type:ty {
            key: $name:literal,
            format: $format:expr
            $(, default: $default:expr)? $(,)?
        }
    )*) => {
        $(
            pub const $constant: $crate::study::reader::Key<$type> =
                $crate::study::reader::key!($type, $name, [$($help)+], $format $(, $default)?);
        )*

        pub const KEYS: &[&dyn $crate::study::reader::AnyKey] = &[$(&$constant),*];
    };
}

pub(crate) use {key, keys};
