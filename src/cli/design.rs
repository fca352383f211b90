//! The commands that help to design a study: `init`, `check`, `solve` and `markers`.

use std::path::Path;

use super::args::SizeArgs;
use super::output::{print, print_bytes, print_lines, tell, tell_notes};
use super::{Error, listing, problem};
use crate::desktop::device::test_signal;
use crate::engine::tower::State;
use crate::study::{Protocol, templates};
use crate::{data, desktop};

/// Reads a session file, and prints its warnings.
pub fn load(file: &Path) -> Result<Protocol, Error> {
    let protocol = data::load_protocol(file)?;
    for warning in &protocol.warnings {
        tell(format_args!("warning: {}: {warning}", file.display()));
    }
    Ok(protocol)
}

pub fn list_templates() -> Result<(), Error> {
    for template in templates::ALL {
        print(format_args!("{:16}{}", template.name, template.summary()))?;
    }
    Ok(())
}

pub fn init(template: &str, out: &Path) -> Result<(), Error> {
    let written = templates::find(template)?.write(out)?;
    print(written.display())
}

pub fn check(file: &Path) -> Result<(), Error> {
    let protocol = load(file)?;
    desktop::check_fonts(&protocol).map_err(desktop::Error::from)?;
    print_lines(listing::text(&protocol))
}

pub fn check_as_csv(file: &Path) -> Result<(), Error> {
    let protocol = load(file)?;
    // A missing font is only a warning here, because the list of trials is still valid on a
    // computer that could not show them, such as an analyst's server.
    if let Err(cause) = desktop::check_fonts(&protocol) {
        tell(format_args!("warning: {cause}"));
    }
    print_bytes(&listing::csv(&protocol))
}

pub fn solve(start: State, goal: State, size: &SizeArgs) -> Result<(), Error> {
    let problem = problem::between(start, goal, size)?;
    print_lines(problem.path().map(|(step, _)| step))
}

pub fn test_markers(file: &Path) -> Result<(), Error> {
    let markers = load(file)?.blueprint.setup.markers;
    tell_notes(test_signal::advice(&markers));
    print(test_signal::send(&markers)?)
}
