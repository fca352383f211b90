//! Names the browser, its system and its kind of device. The browser's whole description of itself is
//! never stored, because it can help to tell who somebody is.

use super::news::Opening;
use crate::base::time::Micros;
use crate::engine::session::event::{Browser, Computer, Device, Monitor};

/// The word before each browser's version, and the browser's name. Many browsers also name those
/// that they are built on, so the order matters.
const BROWSERS: [(&str, &str); 10] = [
    ("Edg/", "Edge"),
    ("EdgA/", "Edge"),
    ("EdgiOS/", "Edge"),
    ("OPR/", "Opera"),
    ("SamsungBrowser/", "Samsung Internet"),
    ("Firefox/", "Firefox"),
    ("FxiOS/", "Firefox"),
    ("CriOS/", "Chrome"),
    ("Chrome/", "Chrome"),
    ("Version/", "Safari"),
];

const SYSTEMS: [(&str, &str); 7] = [
    ("Android", "Android"),
    ("iPhone", "iOS"),
    ("iPad", "iPadOS"),
    ("CrOS", "ChromeOS"),
    ("Windows", "Windows"),
    ("Macintosh", "macOS"),
    ("Linux", "Linux"),
];

/// A touch screen whose shorter side is below this, in the window's pixels, is a phone's.
const TABLET_WIDTH: f32 = 600.0;

pub fn computer(opening: &Opening) -> Computer {
    let agent = &opening.user_agent;
    let has_touch = opening.touch_points > 0;
    let system = system_of(agent, has_touch);
    let [width, height] = opening.screen;
    let in_pixels = |side: f32| Some((side * opening.window.scale).round() as u32);
    Computer {
        system: system.map(String::from),
        display_server: None,
        monitor: Monitor {
            monitor_width_px: in_pixels(width.max(height)),
            monitor_height_px: in_pixels(width.min(height)),
            ..Monitor::default()
        },
        browser: Some(Browser {
            name: name_of(agent),
            device: device_of(system, has_touch, width.min(height)),
            clock_step_ms: Micros::from_ms(opening.clock_step),
        }),
    }
}

fn name_of(agent: &str) -> String {
    let named = |(word, name): (&str, &str)| {
        let (_, version) = agent.split_once(word)?;
        let major: u32 = version.split(['.', ' ']).next()?.parse().ok()?;
        Some(format!("{name} {major}"))
    };
    let name = BROWSERS.into_iter().find_map(named);
    name.unwrap_or_else(|| "another browser".into())
}

fn system_of(agent: &str, has_touch: bool) -> Option<&'static str> {
    let (_, system) = SYSTEMS.into_iter().find(|(word, _)| agent.contains(word))?;
    // An iPad says that it is a Mac, and no Mac has a touch screen.
    Some(if system == "macOS" && has_touch {
        "iPadOS"
    } else {
        system
    })
}

/// A phone that asks for the desktop's pages names another system, so its screen decides.
fn device_of(system: Option<&str>, has_touch: bool, shorter_side: f32) -> Device {
    match system {
        _ if has_touch && shorter_side < TABLET_WIDTH => Device::Phone,
        Some("iOS") => Device::Phone,
        Some("Android" | "iPadOS") => Device::Tablet,
        _ => Device::Computer,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(agent: &str, has_touch: bool, shorter_side: f32) -> String {
        let system = system_of(agent, has_touch);
        let device = device_of(system, has_touch, shorter_side);
        format!("{}, {}, {device}", name_of(agent), system.unwrap_or("?"))
    }

    #[test]
    fn the_usual_browsers_and_devices_are_told_apart() {
        let chrome = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0";
        let edge = format!("(Windows NT 10.0; Win64) {chrome} Safari/537.36 Edg/141.0");
        assert_eq!(described(&edge, true, 720.0), "Edge 141, Windows, computer");
        let android = format!("(Linux; Android 10; K) {chrome} Mobile Safari/537.36");
        assert_eq!(
            described(&android, true, 412.0),
            "Chrome 140, Android, phone"
        );
        assert_eq!(
            described(&android, true, 800.0),
            "Chrome 140, Android, tablet"
        );
        let mac = "(Macintosh; Intel Mac OS X 10_15_7) Version/18.5 Safari/605.1.15";
        assert_eq!(described(mac, false, 900.0), "Safari 18, macOS, computer");
        assert_eq!(described(mac, true, 820.0), "Safari 18, iPadOS, tablet");
        let iphone = "(iPhone; CPU iPhone OS 18_5 like Mac OS X) FxiOS/140.2 Mobile/15E148";
        assert_eq!(described(iphone, true, 390.0), "Firefox 140, iOS, phone");
        assert_eq!(
            described("=Chrome/x", false, 900.0),
            "another browser, ?, computer"
        );
    }
}
