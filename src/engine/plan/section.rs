//! Declares a struct of the plan together with the keys that set it in a session file.

/// Declares a struct in which each field is set by one key of a session file. An entry is the only
/// place that gives a key's name, label, type, format, default and help.
///
/// - The doc comment of an entry is the key's help. The editor shows its first paragraph, which has
///   no file syntax. The manual shows all of it.
/// - `label` is what the editor calls the key. Without it, `rest_s` is shown as "Rest (s)".
/// - `choices` is what the editor calls the key's keywords. Without it, `on_request` is shown as
///   "On request".
/// - `topic` is the heading that the key has in a form. The key is folded away under it, unless it
///   is `usual` or has been set. A key with no topic stands at the top of the form.
/// - `shown_if` hides the key in a form, unless one of its conditions holds. `"puzzle = london"`
///   holds if that key has that value, and `"points"` if that key is set and not off.
/// - `format` says what a session file may write. The engine never evaluates this expression.
/// - `default` is `None` if it is left out. A stored plan that lacks the field gets the default.
/// - `stored_as` is the field's name in a stored plan, where that differs.
/// - `other_key` is a second key that sets the same field.
///
/// Beside the struct, this makes a macro such as `with_settings_keys!`, which passes the keys on to
/// another macro. The reader of session files calls it in `study/sections`, so the names in
/// `topic`, `format` and `other_key` are looked up there, and the engine needs nothing from the reader.
macro_rules! section {
    (@default) => { None };
    (@default $default:expr) => { $default };
    (
        $(#[doc = $description:literal])+
        struct $section:ident, macro $with_keys:ident {$(
            $(#[doc = $help:literal])+
            $field:ident: $type:ty {
                key: $name:literal,
                $(label: $label:literal,)?
                $(choices: [$($keyword:literal => $choice:literal),+ $(,)?],)?
                $(topic: $topic:ident,)?
                $(usual: $usual:literal,)?
                $(shown_if: [$($condition:literal),+ $(,)?],)?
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

        impl Default for $section {
            fn default() -> $section {
                $section { $($field: section!(@default $($default)?),)* }
            }
        }

        macro_rules! $with_keys {
            ($receiver:ident) => {
                $receiver! { $section {$(
                    $field {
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
                        $(, $other)?
                    }
                )*} }
            };
        }

        pub(crate) use $with_keys;
    };
}

pub(super) use section;
