//! What a screen needs of the window that shows it, as one value.

use super::input::Activity;
use super::time::HostTime;
use crate::engine::plan::Binding;

/// What a screen needs of the window at present. The default suits a screen that needs nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Needs {
    pub page: PageId,
    /// When the screen next needs a `Signal::Frame`.
    pub wake: Option<HostTime>,
    /// A time is measured from the next frame, so the window should find out when that frame reaches
    /// the screen.
    pub is_frame_an_onset: bool,
    /// The scanner's key, while it must reach no text field.
    pub reserved_key: Option<ReservedKey>,
    /// The keys that have a job only in the trial that is showing.
    pub keys_of_trial: Vec<Binding>,
    /// A piece is being dragged, so a second finger must not take over the pointer.
    pub is_dragging: bool,
    /// The host keeps every position of the pointer, and measures the regions of each frame.
    pub is_tracing: bool,
    pub hides_pointer: bool,
    pub fills_monitor: bool,
}

/// Tells which page a screen is showing. A new page is scrolled to its top, and gets no press that
/// was meant for the page before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PageId {
    pub name: &'static str,
    /// Tells pages of the same name apart.
    pub number: usize,
    pub activity: Activity,
}

/// A key that is passed to the screen as a signal, and is kept from every widget.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReservedKey {
    pub key: Binding,
    /// When the key becomes an ordinary one again. `None` keeps it reserved.
    pub until: Option<HostTime>,
}

impl Needs {
    /// The needs of a screen that only tells its pages apart.
    pub fn of_page(name: &'static str, number: usize) -> Needs {
        Needs {
            page: PageId::new(name, number),
            ..Needs::default()
        }
    }
}

impl PageId {
    pub fn new(name: &'static str, number: usize) -> PageId {
        PageId {
            name,
            number,
            activity: Activity::Reading,
        }
    }
}

impl ReservedKey {
    /// Returns the key, if it is still reserved at that time.
    pub fn at(self, time: HostTime) -> Option<Binding> {
        self.until
            .is_none_or(|until| time < until)
            .then_some(self.key)
    }
}
