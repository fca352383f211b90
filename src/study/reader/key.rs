//! A key is declared once: its name, format, default and help. Its reading, its faults and its row
//! in the manual all come from that.
//!
//! There are two ways to declare keys. `section!` is for a table whose keys each fill one field of
//! a struct, and it makes that struct too. `keys!` only makes constants, for a table whose keys
//! depend on one another, and whose own `read` function puts them together.

use serde::Serialize;
use serde_json::Value as Json;

use super::entries::Entries;
use super::format::{Accepts, Format};

/// A key whose value is a `T`. `keys!` and `section!` make them.
pub struct Key<T: Serialize + 'static> {
    pub name: &'static str,
    pub help: &'static str,
    pub format: &'static dyn Format<Value = T>,
    pub default: fn() -> T,
}

/// The value of a key that holds tables. Those are read with `Entries::table` or `tables`.
#[derive(Default, Serialize)]
pub struct Nested;

/// A key of any type, for the manual and the editor.
pub trait AnyKey {
    fn name(&self) -> &'static str;

    fn help(&self) -> &str;

    fn accepts(&self) -> Accepts;

    /// As a session file would write it. It is null where there is none.
    fn written_default(&self) -> Json;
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

/// What one kind of table holds. With this, the editor needs to know no key.
#[derive(Debug)]
pub struct TableKind {
    /// What one is called. It tells the kinds apart.
    pub noun: &'static str,
    pub keys: fn() -> Vec<&'static dyn AnyKey>,
    /// It may hold any setting beside its own keys.
    pub takes_settings: bool,
    /// A new one, in TOML.
    pub fresh: &'static str,
    /// The keys that a lone value in the table's place stands for.
    pub shorthand: &'static [&'static str],
}

impl TableKind {
    pub const fn new(noun: &'static str, keys: fn() -> Vec<&'static dyn AnyKey>) -> TableKind {
        TableKind {
            noun,
            keys,
            takes_settings: false,
            fresh: "{}",
            shorthand: &[],
        }
    }
}

impl PartialEq for TableKind {
    fn eq(&self, other: &TableKind) -> bool {
        self.noun == other.noun
    }
}

/// The names in these lists of keys, in order.
pub fn names(lists: &[&[&dyn AnyKey]]) -> Vec<&'static str> {
    let keys = lists.iter().copied().flatten();
    keys.map(|key| key.name()).collect()
}

/// A struct with a key for each field. `section!` makes them.
pub trait Section: Clone + Default {
    const KEYS: &[&dyn AnyKey];

    /// The fields that a table sets, but for those that are read apart.
    fn overrides(entries: Entries) -> Overrides<Self>;

    /// The keys whose values are not the default, as a session file would write them.
    fn changed(&self) -> Vec<(&'static str, Json)>;

    /// The table under a key, with defaults for all that is left out.
    fn read_under(parent: Entries, name: &str) -> Self {
        match parent.table(name, &names(&[Self::KEYS])) {
            Some(entries) => Self::overrides(entries).over(&Self::default()),
            None => Self::default(),
        }
    }
}

/// Sets one field.
pub type Change<S> = Box<dyn Fn(&mut S)>;

/// The fields of a section that were written at one level, such as a block.
#[derive(Default)]
pub struct Overrides<S>(pub Vec<Change<S>>);

impl<S: Clone> Overrides<S> {
    pub fn of(change: impl Fn(&mut S) + 'static) -> Overrides<S> {
        Overrides(vec![Box::new(change)])
    }

    pub fn add(&mut self, change: impl Fn(&mut S) + 'static) {
        self.0.push(Box::new(change));
    }

    pub fn over(&self, wider: &S) -> S {
        let mut section = wider.clone();
        for change in &self.0 {
            change(&mut section);
        }
        section
    }

    /// For a section that a wider level may not have at all.
    pub fn apply_to(&self, section: &mut Option<S>)
    where
        S: Default,
    {
        let wider = section.take().unwrap_or_default();
        *section = Some(self.over(&wider));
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

/// Declares a struct, its defaults, and a key for each field. The doc comment is the key's help.
///
/// `stored_as` is the field's name in a session folder, where that differs. `other_key` is a
/// second key that sets the same field. Stored sessions that lack a field get its default.
macro_rules! section {
    (
        $(#[doc = $description:literal])+
        $section:ident {$(
            $(#[doc = $help:literal])+
            $field:ident: $type:ty {
                key: $name:literal,
                format: $format:expr
                $(, default: $default:expr)?
                $(, stored_as: $stored:literal)?
                $(, other_key: $other:path)? $(,)?
            }
        )*}
    ) => {
        $(#[doc = $description])+
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $section {
            $($(#[serde(rename = $stored)])? pub $field: $type,)*
        }

        // An unnamed constant keeps these helpers out of the module that declares the section.
        const _: () = {
            use $crate::study::reader::{AnyKey, Change, Entries, Key, Overrides, Section, key};

            /// The key of each field, under the field's name.
            struct FieldKeys {
                $($field: Key<$type>,)*
            }

            const KEY_OF: FieldKeys = FieldKeys {
                $($field: key!($type, $name, [$($help)+], $format $(, $default)?),)*
            };

            impl Default for $section {
                fn default() -> $section {
                    $section { $($field: (KEY_OF.$field.default)(),)* }
                }
            }

            impl Section for $section {
                const KEYS: &[&dyn AnyKey] = &[$(&KEY_OF.$field, $(&$other,)?)*];

                fn overrides(entries: Entries) -> Overrides<$section> {
                    let mut changes: Vec<Change<$section>> = Vec::new();
                    $(for key in [&KEY_OF.$field $(, &$other)?] {
                        if !key.format.is_read_apart() && let Some(value) = entries.given(key) {
                            changes.push(Box::new(move |own| own.$field.clone_from(&value)));
                        }
                    })*
                    Overrides(changes)
                }

                fn changed(&self) -> Vec<(&'static str, serde_json::Value)> {
                    let usual = $section::default();
                    let mut changed = Vec::new();
                    $(if self.$field != usual.$field {
                        changed.push(($name, KEY_OF.$field.format.write(&self.$field)));
                    })*
                    changed
                }
            }
        };
    };
}

pub(crate) use {key, keys, section};
