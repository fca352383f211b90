//! Tests that each person's data stays private, and stays apart from everybody else's.

mod identity;
mod tracing;
mod typed_answers;
