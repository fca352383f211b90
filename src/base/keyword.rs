//! Enums whose variants are words in a session file, a log or a table.

/// Declares an enum that reads and writes as its variants' names in snake case.
macro_rules! keyword_enum {
    ($(#[doc = $description:literal])+ $name:ident { $($variants:tt)* }) => {
        $(#[doc = $description])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($variants)* }
    };
}

pub(crate) use keyword_enum;

/// A keyword with spaces between its words, as in "time limit" for `time_limit`.
pub fn in_words(keyword: impl std::fmt::Display) -> String {
    keyword.to_string().replace('_', " ")
}
