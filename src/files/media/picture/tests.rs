//! Tests of decoding pictures of each format, both intact and damaged.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageEncoder, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use moxcms::ColorProfile;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use super::*;
use crate::testing::{damaged, for_all};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const PROGRESSIVE: &[u8] = include_bytes!("../../../../tests/media/progressive.jpg");
const RED_RECTANGLE: &str = "<rect width='32' height='16' fill='red'/>";

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn red_beside_blue(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, _| match x < width / 2 {
        true => Rgb([255, 0, 0]),
        false => Rgb([0, 0, 255]),
    })
}

fn svg(content: &str) -> String {
    let spaces = "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'";
    format!("<svg {spaces} width='32' height='16'>{content}</svg>")
}

fn embedding(png: &[u8]) -> String {
    let data = percent_encode(png, NON_ALPHANUMERIC);
    svg(&format!("<image href='data:image/png,{data}'/>"))
}

fn one_of_each() -> [Vec<u8>; 4] {
    [
        encode(red_beside_blue(32, 16), ImageFormat::Png),
        encode(red_beside_blue(32, 16), ImageFormat::Jpeg),
        PROGRESSIVE.to_vec(),
        svg("<g opacity='0.5'><path d='M1 2 C9 9 20 3 30 14z' stroke='red'/></g>").into(),
    ]
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Picture::decode(bytes.as_ref()).unwrap_err().to_string()
}

#[track_caller]
fn assert_near(found: &[u8], expected: [u8; 4]) {
    let is_near = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 8);
    assert!(is_near, "{found:?} is not {expected:?}");
}

#[test]
fn each_way_of_storing_colour_is_read() {
    let red = RgbImage::from_pixel(32, 16, Rgb([255, 0, 0]));
    let deep = DynamicImage::from(red.clone()).into_rgba16();
    let grey = image::GrayImage::from_pixel(32, 16, Luma([90]));
    let cases = [
        (encode(deep, ImageFormat::Png), RED),
        (encode(grey.clone(), ImageFormat::Png), [90, 90, 90, 255]),
        (encode(grey, ImageFormat::Jpeg), [90, 90, 90, 255]),
        (
            include_bytes!("../../../../tests/media/palette.png").into(),
            RED,
        ),
        (
            include_bytes!("../../../../tests/media/cmyk.jpg").into(),
            RED,
        ),
        (PROGRESSIVE.into(), RED),
        (svg(RED_RECTANGLE).into(), RED),
        (embedding(&encode(red, ImageFormat::Png)).into(), RED),
    ];
    for (bytes, colour) in cases {
        let picture = Picture::decode(&bytes).unwrap();
        assert_eq!(picture.size(), (32.0, 16.0));
        let pixels = picture.pixels(7, 9);
        assert_eq!(pixels.len(), 7 * 9 * 4);
        assert_near(&pixels[4 * 31..], colour);
    }
}

fn with_profile(image: impl Into<DynamicImage>, format: ImageFormat, icc: Vec<u8>) -> Vec<u8> {
    fn write(image: DynamicImage, mut encoder: impl ImageEncoder, icc: Vec<u8>) {
        encoder.set_icc_profile(icc).unwrap();
        image.write_with_encoder(encoder).unwrap();
    }
    let mut file = Vec::new();
    match format {
        ImageFormat::Png => write(image.into(), PngEncoder::new(&mut file), icc),
        _ => write(image.into(), JpegEncoder::new(&mut file), icc),
    }
    file
}

/// Builds a CMYK colour profile in which magenta with yellow is middle grey, and every other mix is
/// white.
fn profile_of_inks() -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
    let straight = [0, u16::MAX];
    let mut lab = [[0xFF00, 0x8000, 0x8000]; 16];
    lab[0b0110][0] = 0x7F80;
    let identity = [1, 0, 0, 0, 1, 0, 0, 0, 1].map(|whole| [whole, 0]);
    let table = [
        b"mft2\0\0\0\0\x04\x03\x02\0".to_vec(),
        words(identity.as_flattened()),
        words(&[2, 2]),
        words(&straight.repeat(4)),
        words(lab.as_flattened()),
        words(&straight.repeat(3)),
    ]
    .concat();
    let mut header = [0; 128];
    header[..4].copy_from_slice(&(144 + table.len() as u32).to_be_bytes());
    header[8..24].copy_from_slice(b"\x02\x10\0\0prtrCMYKLab ");
    header[36..40].copy_from_slice(b"acsp");
    let tags = [1, u32::from_be_bytes(*b"A2B0"), 144, table.len() as u32].map(u32::to_be_bytes);
    [&header, tags.as_flattened(), &table].concat()
}

#[test]
fn colours_are_shown_as_their_profile_defines_them() {
    let adobe = || ColorProfile::new_adobe_rgb().encode().unwrap();
    let green = || RgbImage::from_pixel(32, 16, Rgb([93, 159, 71]));
    let clear_green = RgbaImage::from_pixel(32, 16, Rgba([93, 159, 71, 128]));
    let grey = || image::GrayImage::from_pixel(32, 16, Luma([55]));
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();

    let mut by_gamma = Vec::new();
    let mut encoder = png::Encoder::new(&mut by_gamma, 32, 16);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&grey())
        .unwrap();

    let inks = profile_of_inks();
    let mut printed = include_bytes!("../../../../tests/media/cmyk.jpg").to_vec();
    let length = (inks.len() as u16 + 16).to_be_bytes();
    let segment = [&b"\xFF\xE2"[..], &length, b"ICC_PROFILE\0\x01\x01", &inks];
    printed.splice(2..2, segment.concat());

    let in_png = with_profile(green(), ImageFormat::Png, adobe());
    let cases = [
        (embedding(&in_png).into(), [27, 160, 62, 255]),
        (in_png, [27, 160, 62, 255]),
        (
            with_profile(green(), ImageFormat::Jpeg, adobe()),
            [27, 160, 62, 255],
        ),
        (
            with_profile(clear_green, ImageFormat::Png, adobe()),
            [27, 160, 62, 128],
        ),
        (
            with_profile(grey(), ImageFormat::Png, linear),
            [128, 128, 128, 255],
        ),
        (by_gamma, [128, 128, 128, 255]),
        (printed, [119, 119, 119, 255]),
    ];
    for (bytes, colour) in cases {
        let picture = Picture::decode(&bytes).unwrap();
        assert!(picture.fault().is_none(), "{colour:?}");
        assert_near(&picture.pixels(1, 1), colour);
    }
}

#[test]
fn a_picture_that_would_look_wrong_has_a_fault_but_can_be_drawn() {
    let html = "<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>Start <b>here</b></p></foreignObject>";
    let or_else = |text| {
        svg(&format!(
            "<switch>{html}<text y='14'>{text}</text></switch>"
        ))
    };
    let fault = |bytes: &[u8]| {
        Picture::decode(bytes)
            .unwrap()
            .fault()
            .map(PictureFault::to_string)
    };
    let unreadable = with_profile(red_beside_blue(32, 16), ImageFormat::Png, vec![7; 200]);
    let cases = [
        (svg(html).into(), "the text `Start here`"),
        (or_else("Start...").into(), "the text `Start here`"),
        (
            svg("<flowRoot><flowPara>Flowed</flowPara></flowRoot>").into(),
            "the text `Flowed`",
        ),
        (svg("<text y='14'>\u{50000}</text>").into(), "no font"),
        (
            svg("<rect style='fill: light-dark(red, blue)'/>").into(),
            "only a browser",
        ),
        (svg("<image href='data:image/bmp,BM'/>").into(), "image/bmp"),
        (
            svg("<style>.a{fill:var(--c)}</style>").into(),
            "only a browser",
        ),
        (
            svg("<rect fill='oklch(0.6 0.2 140)'/>").into(),
            "only a browser",
        ),
        (
            svg("<foreignObject><img src='a.png'/></foreignObject>").into(),
            "kind HTML",
        ),
        (unreadable, "colour profile"),
    ];
    for (bytes, words) in cases {
        let fault = fault(&bytes).unwrap_or_default();
        assert!(fault.contains(words), "{words}: {fault}");
    }
    assert_eq!(
        fault(svg(&format!("<g style='display:none'>{html}</g>")).as_bytes()),
        None
    );
    assert_eq!(fault(or_else("Start here").as_bytes()), None);
    assert_eq!(
        fault(svg("<flowRoot><flowPara/></flowRoot>").as_bytes()),
        None
    );
}

#[test]
fn a_diagram_tools_notice_for_other_programs_is_not_drawn() {
    let feature = "http://www.w3.org/TR/SVG11/feature#Extensibility";
    let notice = svg(&format!(
        "<switch><g requiredFeatures='{feature}'/><a>{RED_RECTANGLE}</a></switch>"
    ));
    assert_eq!(
        Picture::decode(notice.as_bytes()).unwrap().pixels(1, 1),
        [0; 4]
    );
}

#[test]
fn a_photograph_is_turned_upright() {
    let turn_right = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(turn_right.to_vec()).unwrap();
    encoder.encode_image(&red_beside_blue(704, 16)).unwrap();
    let picture = Picture::decode(&bytes).unwrap();
    assert_eq!(picture.size(), (16.0, 704.0));
    let pixels = picture.pixels(1, 8);
    assert_near(&pixels[..4], RED);
    assert_near(&pixels[28..], BLUE);
}

#[test]
fn a_transparent_edge_gets_no_dark_fringe() {
    let half_white = RgbaImage::from_fn(9, 1, |x, _| Rgba([255 * u8::from(x < 4); 4]));
    let picture = Picture::decode(&encode(half_white, ImageFormat::Png)).unwrap();
    let middle = &picture.pixels(3, 1)[4..8];
    assert_eq!(middle[..3], [255; 3]);
    assert!((40..200).contains(&middle[3]));
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut bytes = encode(red_beside_blue(32, 16), ImageFormat::Jpeg);
    let frame = bytes.windows(2).position(|mark| mark == [0xFF, 0xC0]);
    let sides = [9000_u16.to_be_bytes(); 2].concat();
    bytes[frame.unwrap() + 5..][..4].copy_from_slice(&sides);
    let expected = "has 9000 × 9000 pixels, and the limit is 25 million";
    assert_eq!(refusal(bytes), expected);
}

#[test]
fn a_file_that_is_cut_off_is_damaged() {
    for bytes in one_of_each() {
        for length in 8..bytes.len() - 4 {
            let refusal = refusal(&bytes[..length]);
            assert!(refusal.starts_with("is damaged: "), "{length}: {refusal}");
        }
    }
    let cut_inside = embedding(&one_of_each()[0][..60]);
    assert!(refusal(cut_inside).starts_with("holds a picture that is damaged"));
}

#[test]
fn other_files_are_no_pictures() {
    for text in ["", "GIF89a", "<html><svg/></html>"] {
        assert_eq!(refusal(text), "is not a PNG, JPEG or SVG picture");
    }
}

#[test]
fn an_svg_is_read_as_editors_save_it() {
    let doctype = "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY a 'b'>]>";
    let content = format!("<title>&a;é</title><a href='notes.html'>{RED_RECTANGLE}</a>");
    let text = format!("<?xml version='1.0'?>\n{doctype}\n{}", svg(&content));
    let marked = format!("\u{feff}{text}");
    let utf_16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin_1 = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    for bytes in [marked.into_bytes(), utf_16, latin_1] {
        assert_eq!(Picture::decode(&bytes).unwrap().pixels(1, 1), RED);
    }
}

#[test]
fn text_in_an_encoding_that_had_to_be_guessed_is_a_fault() {
    let has_fault = |content: &str, encoding: &'static encoding_rs::Encoding| {
        let text = svg(content);
        let picture = Picture::decode(&encoding.encode(&text).0).unwrap();
        matches!(picture.fault(), Some(PictureFault::NotUnicode))
    };
    let drawn = "<text y='14'><tspan>Старт</tspan></text>";
    assert!(has_fault(drawn, encoding_rs::WINDOWS_1251));
    assert!(!has_fault(drawn, encoding_rs::UTF_8));
    let not_drawn = "<title>Старт</title><text y='14'>Go</text>";
    assert!(!has_fault(not_drawn, encoding_rs::WINDOWS_1251));
}

#[test]
fn an_svg_that_needs_another_file_is_refused() {
    for link in ["<image xlink:href='b.png'/>", "<use href='b.svg#c'/>"] {
        assert!(refusal(svg(link)).starts_with("links to another file, b."));
    }
}

#[test]
fn an_svg_is_drawn_or_refused_however_deep() {
    let nested = |depth| {
        let opening = "<g opacity='0.999'>".repeat(depth);
        svg(&(opening + RED_RECTANGLE + &"</g>".repeat(depth)))
    };
    let picture = Picture::decode(nested(99).as_bytes()).unwrap();
    assert_eq!(picture.pixels(1, 1)[0], 255);
    assert!(refusal(nested(100_000)).contains("too deep"));
}

#[test]
fn text_is_drawn_whatever_its_family() {
    for family in ["sans-serif", "serif", "cursive", "No Such Family"] {
        let text = svg(&format!("<text y='14' font-family='{family}'>Go</text>"));
        let pixels = Picture::decode(text.as_bytes()).unwrap().pixels(64, 32);
        assert!(pixels.iter().any(|&byte| byte > 0), "{family}");
    }
}

#[test]
fn a_damaged_picture_is_drawn_or_refused() {
    for clean in one_of_each() {
        for_all(300, damaged(clean), |bytes| match Picture::decode(&bytes) {
            Ok(picture) => assert_eq!(picture.pixels(5, 3).len(), 5 * 3 * 4),
            Err(error) => assert!(!error.to_string().contains("cannot be decoded")),
        });
    }
}
