//! The window tests that .ci/run runs one at a time. Each has to press a key within a fraction of a
//! second, or measures a time or a sound, and so could fail on a busy computer. The tests under
//! Wine are here too, because they share one Wine server.

mod hurry;
mod lsl;
mod probes;
mod sound;
mod systems;
mod timing_test;
