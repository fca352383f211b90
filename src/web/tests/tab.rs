//! Stands in for the script and the browser, with a fake clock.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use serde_json::{Value, json};

use super::site::Answers;
use crate::engine::log;
use crate::engine::session::event::{Event, Record};
use crate::web::page::Page;

/// What all the tabs of one browser share.
#[derive(Default)]
pub struct Profile {
    pub storage: BTreeMap<String, String>,
    pub is_storage_full: bool,
    /// Every row that a page has asked to have stored, by its number.
    pub rows: BTreeMap<u64, String>,
    /// All the news that the pages have been given, in order.
    pub transcript: Vec<String>,
    pub now: f64,
    tabs_opened: u32,
    number: u32,
}

pub type Browser = Rc<RefCell<Profile>>;

pub fn browser(number: u32) -> Browser {
    Rc::new(RefCell::new(Profile {
        number,
        ..Profile::default()
    }))
}

/// One page, with what it is showing and what it has asked for.
pub struct Tab {
    page: Option<Page>,
    pub browser: Browser,
    pub link: String,
    pub html: String,
    pub stage: String,
    pub announced: String,
    pub sounds_played: usize,
    pub left_for: Option<String>,
    /// The name and the text of each file that has been saved.
    pub downloads: Vec<(String, String)>,
    pub ended_run: Option<String>,
    pub wants_reload: bool,
    /// The ID, the path and the body of each request that has not been answered.
    pub requests: VecDeque<(u64, String, String)>,
    wake_at: Option<f64>,
    wants_frame: bool,
}

impl Tab {
    pub fn open(browser: &Browser, link: &str) -> Tab {
        Tab::open_package(browser, link, &Value::Null)
    }

    pub fn open_package(browser: &Browser, link: &str, packaging: &Value) -> Tab {
        let mut tab = Tab {
            page: None,
            browser: browser.clone(),
            link: link.into(),
            html: String::new(),
            stage: String::new(),
            announced: String::new(),
            sounds_played: 0,
            left_for: None,
            downloads: vec![],
            ended_run: None,
            wants_reload: false,
            requests: VecDeque::new(),
            wake_at: None,
            wants_frame: false,
        };
        let mut profile = browser.borrow_mut();
        profile.tabs_opened += 1;
        let opening = json!({
            "kind": "open", "link": link, "language": "en", "entries": profile.storage,
            "tab": profile.tabs_opened.to_string(), "spare_key": format!("{:032}", profile.number),
            "window": { "width": 1024, "height": 600, "scale": 1.1 }, "is_visible": true,
            "user_agent": "(X11; Linux) Firefox/140.0", "touch_points": 0, "screen": [1280, 800],
            "clock_step": 0.02, "packaging": packaging,
        });
        drop(profile);
        tab.tell(opening);
        tab.tell(json!({ "kind": "sound", "is_running": true }));
        tab
    }

    /// Passes on news that has just happened.
    pub fn tell(&mut self, news: Value) -> Value {
        self.tell_after(0.0, news)
    }

    /// Passes on news that happened so many milliseconds ago.
    pub fn tell_after(&mut self, delay: f64, news: Value) -> Value {
        let now = self.browser.borrow().now;
        let envelope = json!({ "now": now, "date": now, "stamp": now - delay, "news": news });
        self.tell_exactly(&envelope)
    }

    pub fn tell_exactly(&mut self, envelope: &Value) -> Value {
        let envelope = envelope.to_string();
        let commands = Page::answer(&mut self.page, &envelope).unwrap();
        self.browser.borrow_mut().transcript.push(envelope);
        let commands: Value = serde_json::from_str(&commands).unwrap();
        self.carry_out(&commands);
        commands
    }

    fn carry_out(&mut self, commands: &Value) {
        let text = |name: &str| commands[name].as_str().map(String::from);
        let has_stored = self.store(&commands["store"]);
        for (shown, name) in [
            (&mut self.html, "html"),
            (&mut self.stage, "stage"),
            (&mut self.announced, "announce"),
            (&mut self.link, "link"),
        ] {
            *shown = text(name).unwrap_or(shown.clone());
        }
        self.left_for = text("go_to").or(self.left_for.take());
        self.wants_reload |= commands["reload"] == true;
        self.ended_run = text("end_run").or(self.ended_run.take());
        if let Some(file) = commands["download"].as_object() {
            let [name, text] = ["name", "text"].map(|part| file[part].as_str().unwrap().into());
            self.downloads.push((name, text));
        }
        self.sounds_played += commands["play"].as_array().unwrap().len();
        for request in commands["requests"].as_array().unwrap() {
            let [path, body] = ["path", "body"].map(|name| request[name].as_str().unwrap().into());
            self.requests
                .push_back((request["id"].as_u64().unwrap(), path, body));
        }
        self.wake_at = commands["wake_at"].as_f64();
        self.wants_frame |= commands["wants_frame"] == true;
        if !has_stored {
            self.tell(json!({ "kind": "storage_failed" }));
        }
        if let Some(media) = commands["load"].as_array() {
            let url = |medium: &Value| (medium["sha256"].as_str().unwrap().into(), json!("blob:"));
            let urls = serde_json::Map::from_iter(media.iter().map(url));
            self.tell(json!({ "kind": "loaded", "outcome": "done", "urls": urls }));
        }
    }

    /// Returns whether every change was made.
    fn store(&self, changes: &Value) -> bool {
        let mut profile = self.browser.borrow_mut();
        let changes: Vec<(String, Option<String>)> =
            serde_json::from_value(changes.clone()).unwrap();
        let mut has_stored = true;
        for (name, value) in changes {
            let Some(value) = value else {
                profile.storage.remove(&name);
                continue;
            };
            for row in value
                .split_inclusive('\n')
                .filter(|_| name.starts_with("hanoi:rows:"))
            {
                let seq = row.split_once(',').unwrap().0.parse().unwrap();
                let earlier = profile.rows.insert(seq, row.into());
                assert!(
                    earlier.is_none_or(|earlier| earlier == row),
                    "row {seq} has forked"
                );
            }
            has_stored &= !profile.is_storage_full;
            if !profile.is_storage_full {
                profile.storage.insert(name, value);
            }
        }
        has_stored
    }

    /// Tells the page what other tabs have stored.
    pub fn see_storage(&mut self) {
        let entries = self.browser.borrow().storage.clone();
        self.tell(json!({ "kind": "stored", "entries": entries }));
    }

    /// Lets time pass, with a tick and a frame whenever the page asks for one.
    pub fn wait(&mut self, milliseconds: f64) {
        let until = self.browser.borrow().now + milliseconds;
        loop {
            if std::mem::take(&mut self.wants_frame) {
                self.tell(json!({ "kind": "frame" }));
            }
            let now = self.browser.borrow().now;
            let Some(wake) = self.wake_at.filter(|&wake| wake < until && now < until) else {
                break;
            };
            self.browser.borrow_mut().now = wake.max(now) + 0.37;
            self.tell(json!({ "kind": "tick" }));
        }
        let mut profile = self.browser.borrow_mut();
        profile.now = profile.now.max(until);
    }

    /// Has every request answered, and any that the answers lead to.
    pub fn exchange(&mut self, site: &dyn Answers) {
        while let Some((id, path, body)) = self.requests.pop_front() {
            self.reply(id, site.answer(&path, &body));
        }
    }

    pub fn reply(&mut self, id: u64, body: Option<String>) {
        self.tell(json!({ "kind": "reply", "id": id, "body": body }));
    }

    /// Has every request fail, as it does while the network is down.
    pub fn fail_requests(&mut self) {
        for (id, ..) in std::mem::take(&mut self.requests) {
            self.reply(id, None);
        }
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        self.tell(json!({ "kind": "visible", "is_visible": is_visible }));
    }

    pub fn key(&mut self, key: &str) -> Value {
        self.tell(json!({ "kind": "key", "key": key }))
    }

    pub fn sees(&self, words: &str) -> bool {
        self.html.contains(words)
    }

    /// Each control's number, with the HTML from its own tag to the next control's.
    pub fn controls(&self) -> Vec<(usize, String)> {
        let marked = self
            .html
            .replace("<button", "\0<button")
            .replace("<input", "\0<input");
        let numbered = |part: &str| {
            let (_, rest) = part.split_once("data-control=\"")?;
            let own = part.split("</button>").next()?;
            Some((rest.split('"').next()?.parse().ok()?, own.to_owned()))
        };
        marked.split('\0').filter_map(numbered).collect()
    }

    pub fn control_with(&self, html: &str) -> Option<usize> {
        let (control, _) = self
            .controls()
            .into_iter()
            .find(|(_, own)| own.contains(html))?;
        Some(control)
    }

    /// Presses a button once the page has been read, and has the server answer.
    #[track_caller]
    pub fn press(&mut self, label: &str, site: &dyn Answers) {
        self.tell(json!({ "kind": "end_shown" }));
        self.wait(600.0);
        let control = self.control_with(&format!(">{label}<"));
        let control = control.unwrap_or_else(|| panic!("no `{label}` in {}", self.html));
        self.tell(json!({ "kind": "click", "control": control }));
        self.exchange(site);
        self.wait(400.0);
        self.exchange(site);
        self.wait(100.0);
    }

    /// Opens a link, and presses Start.
    pub fn start(browser: &Browser, link: &str, site: &dyn Answers) -> Tab {
        let mut tab = Tab::open(browser, link);
        tab.exchange(site);
        tab.press("Start", site);
        tab
    }

    /// The rows that this browser has logged, as text.
    pub fn rows(&self) -> String {
        String::from_iter(self.browser.borrow().rows.values().map(String::as_str))
    }

    /// The records since the latest trial began.
    pub fn latest_trial(&self) -> Vec<Record> {
        let profile = self.browser.borrow();
        let began = profile
            .rows
            .iter()
            .rfind(|(_, row)| row.contains(",trial_start,"));
        let Some((&first, _)) = began else {
            return vec![];
        };
        let rows = String::from_iter(profile.rows.range(first..).map(|(_, row)| row.as_str()));
        let records = log::decode_from(first, rows.as_bytes()).unwrap();
        assert!(matches!(records[0].event, Event::TrialStart(_)));
        records
    }
}
