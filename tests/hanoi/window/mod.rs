//! The real window, on a real X server. Every test works it through `driver::App`.

mod analysis;
mod data_folders;
mod designs;
mod driver;
mod editor;
mod experimenter;
mod hurry;
mod lab_work;
mod manipulations;
mod markers;
mod pages;
mod play;
mod safety;
mod sound;
mod systems;
mod towers;
mod whole_study;
