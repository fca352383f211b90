//! Reads a table whose keys each fill one field of a struct of the plan.

use serde_json::Value as Json;

use super::{AnyKey, Entries, names};

/// A struct with a key for each field. `impl_section!` implements this trait.
pub trait Section: Clone + Default {
    const KEYS: &[&dyn AnyKey];

    /// Reads the fields that a table sets, except those whose format is `read_separately`.
    fn overrides(entries: Entries) -> Overrides<Self>;

    /// Lists the keys whose values differ from their defaults, with each value as a session file
    /// would write it.
    fn changed(&self) -> Vec<(&'static str, Json)>;

    /// Reads the table that the key `name` holds. Every field that the table leaves out gets its
    /// default.
    fn read_under(parent: Entries, name: &str) -> Self {
        match parent.table(name, &names(&[Self::KEYS])) {
            Some(entries) => Self::overrides(entries).over(&Self::default()),
            None => Self::default(),
        }
    }
}

/// A function that sets one field of a section.
type SetField<S> = Box<dyn Fn(&mut S)>;

/// The fields of a section that were written at one level, such as in a block. They are applied on
/// top of the values of the wider level, such as the group.
#[derive(Default)]
pub struct Overrides<S>(Vec<SetField<S>>);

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

    /// Applies the overrides to an optional section. If the wider level has no such section, they
    /// are applied to its defaults.
    pub fn apply_to(&self, section: &mut Option<S>)
    where
        S: Default,
    {
        let wider = section.take().unwrap_or_default();
        *section = Some(self.over(&wider));
    }
}

/// Implements `Section` for a struct that `section!` declared in `engine::plan`. Call it through
/// that struct's own macro, as in `with_settings_keys!(impl_section)`.
macro_rules! impl_section {
    ($section:ident {$(
        $field:ident { $name:literal, $in_form:tt, $help:tt, $format:expr $(, $other:path)? }
    )*}) => {
        // The unnamed constant keeps these imports out of the module that calls the macro.
        const _: () = {
            use $crate::study::reader::format::Format;
            use $crate::study::reader::{AnyKey, Entries, Overrides, Section, key};

            impl Section for $section {
                const KEYS: &[&dyn AnyKey] = &[$(
                    &key!(_, $name, $in_form, $help, $format, $section::default().$field),
                    $(&$other,)?
                )*];

                fn overrides(entries: Entries) -> Overrides<$section> {
                    let mut overrides = Overrides::<$section>::default();
                    $(
                        let own_key = const {
                            key!(_, $name, $in_form, $help, $format, $section::default().$field)
                        };
                        for key in [own_key $(, $other)?] {
                            if !key.format.is_read_separately() && let Some(value) = entries.given(&key) {
                                overrides.add(move |section| section.$field.clone_from(&value));
                            }
                        }
                    )*
                    overrides
                }

                fn changed(&self) -> Vec<(&'static str, serde_json::Value)> {
                    let default = $section::default();
                    let mut changed = Vec::new();
                    $(if self.$field != default.$field {
                        changed.push(($name, $format.write(&self.$field)));
                    })*
                    changed
                }
            }
        };
    };
}

pub(crate) use impl_section;
