//! The colours that the program draws in. The timing benchmark uses this file too.

use super::desktop::Colour;

pub const BACKGROUND: Colour = [0xF6, 0xF5, 0xF1];
/// The colour of the background while a dialog covers it.
pub const SHADED_BACKGROUND: Colour = [0x94, 0x98, 0x9B];
/// The colour of text, and of a probe's flash.
pub const INK: Colour = [0x1D, 0x27, 0x33];
pub const CHOSEN_ANSWER: Colour = [0xDC, 0xEA, 0xF5];
/// The colour of the square that the tests supply as a study's own picture.
pub const OWN_PICTURE: Colour = [0x12, 0x34, 0x56];
/// The colour of the sky in the background picture of the `isomorphs` design.
pub const SKY: Colour = [0xDD, 0xF0, 0xFA];
/// The colour of the second turtle's shell in the `isomorphs` design.
pub const SECOND_SHELL: Colour = [0x3B, 0x8E, 0xD0];
/// The colour of a bar in the Results tab.
pub const RESULT_BAR: Colour = [0x8D, 0xC3, 0xE6];
pub const RED_BALL: Colour = [0xD0, 0x2B, 0x20];
pub const BLACK: Colour = [0x00; 3];
pub const WHITE: Colour = [0xFF; 3];

/// The colours of the disks, from the smallest disk to the largest.
pub const DISKS: [Colour; 10] = [
    [0xE6, 0x9F, 0x00],
    [0x00, 0x72, 0xB2],
    [0xF0, 0xE4, 0x42],
    [0xD5, 0x5E, 0x00],
    [0x88, 0xCC, 0xEE],
    [0x88, 0x22, 0x55],
    [0x44, 0xAA, 0x99],
    [0x33, 0x22, 0x88],
    [0xCC, 0x79, 0xA7],
    [0x11, 0x77, 0x33],
];
