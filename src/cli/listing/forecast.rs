//! The end of the output of `hanoi check`: what can be expected of the study.

use crate::data::forecast::Forecast;
use crate::study::Protocol;

pub fn lines(protocol: &Protocol) -> Vec<String> {
    let forecast = Forecast::of(protocol);
    let mut lines = vec!["\nForecast".to_owned()];
    let lengths = forecast.lengths.iter();
    let lengths = lengths.map(|(role, length)| (role.describe(protocol), format!("{length}.")));
    lines.extend(once_if_alike("A session takes", &Vec::from_iter(lengths)));

    let mut names = Vec::new();
    for block in protocol.groups.iter().flat_map(|group| &group.blocks) {
        if !names.contains(&&block.name) {
            names.push(&block.name);
        }
    }
    for name in names {
        let groups = protocol.groups.iter().enumerate();
        let scores = groups.filter_map(|(index, group)| {
            Some((group.name.clone(), forecast.score(index, name)?.to_string()))
        });
        let opening = format!("In the block {name}, expect");
        lines.extend(once_if_alike(&opening, &Vec::from_iter(scores)));
    }
    lines.push(forecast.limits);
    lines
}

/// Completes `opening` in one line if everybody has the same ending, and otherwise in a line for each.
fn once_if_alike(opening: &str, endings: &[(String, String)]) -> Vec<String> {
    match endings {
        [] => vec![],
        [(_, first), others @ ..] if others.iter().all(|(_, ending)| ending == first) => {
            vec![format!("{opening} {first}")]
        }
        _ => {
            let each = endings
                .iter()
                .map(|(who, ending)| format!("       {who}: {ending}"));
            [format!("{opening}:")].into_iter().chain(each).collect()
        }
    }
}
