//! Whether a session waits for the participant or moves on, once a step has acted.

/// What should happen once a step has acted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flow {
    /// The step has shown a screen, and the session waits for input or a deadline.
    Wait,
    /// The first step that is not done begins, which may be the same one again.
    GoOn,
}
