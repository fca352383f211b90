//! The output of `hanoi check`: a study in words, with a line for each block and each trial.

use super::forecast;
use crate::base::english::{counted, series};
use crate::engine::blueprint::{Balance, BlockOrder};
use crate::study::{Assets, Content, Protocol, describe};
use crate::web::package::{Target, obstacles};

pub fn text(protocol: &Protocol) -> Vec<String> {
    let verdict = match protocol.warnings.len() {
        0 => "is valid".to_owned(),
        count => format!("runs, but has {}", counted(count, "warning")),
    };
    let study = &protocol.study;
    let mut lines = vec![format!("The session file of `{study}` {verdict}.")];
    let order = protocol.block_order;
    if order != BlockOrder::Fixed {
        lines.push(format!("The order of the blocks is {order}."));
    }
    lines.extend(describe_study(protocol));
    for group in &protocol.groups {
        if !group.name.is_empty() {
            let earlier = group
                .formerly
                .iter()
                .map(|name| format!(", formerly {name}"));
            lines.push(format!(
                "\nGroup {}{}",
                group.name,
                String::from_iter(earlier)
            ));
        }
        for block in &group.blocks {
            lines.push(format!(
                "\nBlock {}: {}",
                block.name,
                describe::block(block)
            ));
            for (number, trial) in (1..).zip(&block.trials) {
                let mut facts = vec![describe::problem(trial)];
                facts.extend(describe::conditions(trial, protocol));
                lines.push(format!("{number:5}  {}", facts.join(", ")));
            }
        }
    }
    lines.extend(describe_assets(&protocol.source.assets));
    lines.extend(forecast::lines(protocol));
    lines
}

fn describe_study(protocol: &Protocol) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(visits) = protocol.visits {
        lines.push(format!(
            "The study has {}.",
            counted(visits as usize, "visit")
        ));
    }
    if protocol.needs_group_named() {
        lines.push("The experimenter names each new participant's group.".into());
    }
    if protocol.consent_once {
        lines.push("Consent is asked at a person's first visit only.".into());
    }
    for field in &protocol.fields {
        let name = &field.name;
        match (field.asked_of.is_participant(), field.once) {
            (true, false) => {}
            (true, true) => lines.push(format!("`{name}` is asked at the first visit only.")),
            (false, false) => lines.push(format!("The experimenter fills in `{name}`.")),
            (false, true) => lines.push(format!(
                "The experimenter fills in `{name}`, at the first visit only."
            )),
        }
    }
    if protocol.balance == Balance::Completed {
        lines.push(
            "A participant who drops out or is excluded frees their place in their group.".into(),
        );
    }
    if let Some(pattern) = &protocol.id_pattern {
        lines.push(format!(
            "An ID has the form {pattern}, for example {}.",
            pattern.first()
        ));
    }
    if let Some(station) = &protocol.station {
        lines.push(format!(
            "This is one of {}. Its IDs begin with {}.",
            counted(station.count.get(), "station"),
            station.name
        ));
    }
    if protocol.setup.kiosk {
        lines.push("Only Ctrl+Shift+E ends a session.".into());
    }
    if !protocol.consent_items.is_empty() {
        let statements = counted(protocol.consent_items.len(), "statement");
        lines.push(format!(
            "To consent, the participant must tick {statements}."
        ));
    }
    if !protocol.debrief.0.is_empty() {
        let pages = counted(protocol.debrief.0.len(), "page");
        lines.push(format!("The session ends with a debrief of {pages}."));
    }
    lines.push(match &protocol.parts_for_the_lab()[..] {
        [] => {
            let devices = protocol.devices().into_iter();
            let devices = Vec::from_iter(devices.map(|device| format!("{device}s")));
            let devices = series(&devices, "and");
            format!("The whole study can also run in a browser, on {devices}.")
        }
        parts => format!(
            "The study cannot run in a browser, because it uses {}.",
            series(parts, "and")
        ),
    });
    let targets = [Target::Jatos, Target::Page, Target::Station].into_iter();
    let possible = targets.filter(|&target| obstacles(protocol, target).is_empty());
    let possible = Vec::from_iter(possible.map(Target::purpose));
    if !possible.is_empty() {
        lines.push(format!("It can be packaged {}.", series(&possible, "or")));
    }
    lines
}

fn describe_assets(assets: &Assets) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, asset) in assets.iter() {
        if lines.is_empty() {
            lines.push("\nPictures and sounds".to_owned());
        }
        let size = match &asset.content {
            Content::Picture(picture) => {
                let (width, height) = picture.size();
                format!("{width:.0} × {height:.0}")
            }
            Content::Sound(sound) => format!("{:.1} s", sound.length().as_secs_f64()),
        };
        lines.push(format!("       {name}: {size}"));
    }
    lines
}
