//! The code keeps to the rules of docs/architecture.md.

mod source;

use source::Source;

#[test]
fn every_type_that_crosses_a_module_says_what_it_is() {
    let example = Source::parse(
        "m",
        "pub struct Bare; struct Own; /** Told. */ pub enum Told {}",
    );
    assert_eq!(example.undocumented, ["m::Bare"]);

    let sources = Source::all().into_iter();
    let bare: Vec<String> = sources.flat_map(|source| source.undocumented).collect();
    assert!(bare.is_empty(), "{bare:#?}");
}
