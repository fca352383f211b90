//! Declares keys. Each key is declared once, with its name, label, format, default and help. The
//! reading of the key, its fault messages, its field in the editor and its row in the manual all
//! follow from that declaration.
//!
//! There are two ways to declare keys. `section!`, in `engine::plan`, is for a table whose keys
//! each fill one field of a struct. `keys!` only makes constants, and is for a table whose keys
//! depend on one another, so that the table's own `read` function must put them together.

use serde::Serialize;
use serde_json::Value as Json;

use super::format::Format;
use super::{Accepts, AnyKey, InForm};

/// A key of a session file whose value has the type `T`. The macros `keys!` and `impl_section!`
/// make keys.
pub struct Key<T: Serialize + 'static> {
    pub name: &'static str,
    pub in_form: InForm,
    pub help: &'static str,
    pub format: &'static dyn Format<Value = T>,
    pub default: fn() -> T,
}

impl<T: Serialize> AnyKey for Key<T> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn in_form(&self) -> InForm {
        self.in_form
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

/// Makes one `Key`. If no default is given, the default is `None`.
macro_rules! key {
    ($type:ty, $name:literal, $in_form:tt, [$($help:literal)+], $format:expr) => {
        $crate::study::reader::key!($type, $name, $in_form, [$($help)+], $format, None)
    };
    (
        $type:ty,
        $name:literal,
        [
            $($label:literal)?;
            $($keyword:literal => $choice:literal),*;
            $($topic:ident)?;
            $($usual:literal)?;
            $($condition:literal),*
        ],
        [$($help:literal)+],
        $format:expr,
        $default:expr
    ) => {
        $crate::study::reader::Key::<$type> {
            name: $name,
            #[allow(clippy::needless_update, reason = "few keys give every field")]
            in_form: $crate::study::reader::InForm {
                $(label: $label,)?
                choices: &[$(($keyword, $choice)),*],
                $(topic: $crate::study::reader::Topic::$topic,)?
                $(is_usual: $usual,)?
                shown_if: &[$($condition),*],
                ..$crate::study::reader::InForm::PLAIN
            },
            help: concat!($($help, "\n"),+),
            format: &$format,
            default: || $default,
        }
    };
}

/// Declares a constant for each key, and `KEYS` to list them. An entry is like one of `section!`.
macro_rules! keys {
    ($(
        $(#[doc = $help:literal])+
        $constant:ident: $type:ty {
            key: $name:literal,
            $(label: $label:literal,)?
            $(choices: [$($keyword:literal => $choice:literal),+ $(,)?],)?
            $(topic: $topic:ident,)?
            $(usual: $usual:literal,)?
            $(shown_if: [$($condition:literal),+ $(,)?],)?
            format: $format:expr
            $(, default: $default:expr)? $(,)?
        }
    )*) => {
        $(
            pub const $constant: $crate::study::reader::Key<$type> = $crate::study::reader::key!(
                $type,
                $name,
                [
                    $($label)?;
                    $($($keyword => $choice),+)?;
                    $($topic)?;
                    $($usual)?;
                    $($($condition),+)?
                ],
                [$($help)+],
                $format
                $(, $default)?
            );
        )*

        pub const KEYS: &[&dyn $crate::study::reader::AnyKey] = &[$(&$constant),*];
    };
}

pub(crate) use {key, keys};
