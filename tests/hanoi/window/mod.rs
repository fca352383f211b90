//! The real window, on a real X server. Every test works it through `driver::App`.

mod driver;
mod hurry;
mod lab_work;
mod markers;
mod pages;
mod play;
mod safety;
