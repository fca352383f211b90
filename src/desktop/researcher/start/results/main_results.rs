//! Draws a study's main results: the report's first sentences, and its figure as bars.

use iced::widget::{container, space, stack};
use iced::{Color, Fill, Top, color, padding};

use crate::base::english::{counted, listed};
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, COLOURS, Notice, quiet, text};
use crate::results::analysis::main_results::{MainResults, Statement};
use crate::results::analysis::series::Panel;
use crate::results::statistics::{Estimate, Quantity};

const BAR: Color = color!(0x8DC3E6);

// The sizes below are in pixels.
const LABEL_WIDTH: f32 = 150.0;
const GROUP_WIDTH: f32 = 110.0;
const FULL_BAR: f32 = 240.0;
const BAR_HEIGHT: f32 = 14.0;
const INTERVAL_HEIGHT: f32 = 2.0;

/// The main results, and how many faults kept sessions out of them.
pub struct ShownResults {
    pub results: MainResults,
    pub faults: usize,
    /// How many of the sessions were simulated, or were pilots.
    pub not_real: usize,
}

impl ShownResults {
    pub fn view<'a, M: 'a>(&self) -> Element<'a, M> {
        let results = &self.results;
        let mut parts = Vec::new();
        if self.not_real > 0 {
            let sessions = counted(self.not_real, "simulated or pilot session");
            parts.push(Notice::Warning(format!("These results include {sessions}.")).view());
        }
        if self.faults > 0 {
            let warning = "Some sessions cannot be used, and are left out. The report says which.";
            parts.push(Notice::Warning(warning.to_owned()).view());
        }
        if !results.warnings.is_empty() {
            parts.push(Notice::Warning(results.warnings.join(" ")).view());
        }
        parts.push(text(&results.overview).into());
        let mut panels = results.panels.iter();
        let of_percentages = panels.find(|panel| panel.quantity == Quantity::Percentage);
        parts.extend(of_percentages.map(|panel| bars(&results.rows, panel)));
        parts.extend(
            results
                .findings
                .iter()
                .filter_map(|finding| paragraph(finding)),
        );
        parts.extend(results.note.iter().map(|note| quiet(note).into()));
        desk::column(8, parts).width(Fill).into()
    }
}

/// Draws a finding's leading statement, and under it the quieter ones about the other measures.
fn paragraph<'a, M: 'a>(finding: &[Statement]) -> Option<Element<'a, M>> {
    let (lead, others) = finding.split_first()?;
    let others = (!others.is_empty()).then(|| quiet(listed(others, " ")).into());
    Some(desk::column(2, [text(lead).into()].into_iter().chain(others)).into())
}

fn bars<'a, M: 'a>(rows: &[String], panel: &Panel) -> Element<'a, M> {
    let row = |(index, label): (usize, &String)| {
        let bars = panel.groups.iter().filter_map(|group| {
            let estimate = &group.estimates[index];
            let name = if panel.groups.len() > 1 {
                &group.name
            } else {
                ""
            };
            let name = desk::one_line(quiet(name)).width(GROUP_WIDTH);
            Some(
                desk::row([
                    name.into(),
                    bar(estimate)?,
                    quiet(in_words(estimate)?).into(),
                ])
                .into(),
            )
        });
        let label = quiet(label.replace('\n', ", ")).width(LABEL_WIDTH);
        desk::row([label.into(), desk::column(1, bars).into()])
            .align_y(Top)
            .into()
    };
    let title = if panel
        .estimates()
        .any(|estimate| estimate.interval.is_some())
    {
        text(format!("{}, with 95% confidence intervals", panel.title)).into()
    } else {
        text(panel.title).into()
    };
    desk::column(
        6,
        [title].into_iter().chain(rows.iter().enumerate().map(row)),
    )
    .into()
}

/// Draws a percentage as a bar, with its interval as a line over it.
fn bar<'a, M: 'a>(estimate: &Estimate) -> Option<Element<'a, M>> {
    let pixels = |percentage: f64| FULL_BAR * percentage as f32 / 100.0;
    let block =
        |width: f32, height: f32, colour| desk::filled(space().width(width).height(height), colour);
    let mut layers = stack![
        block(FULL_BAR, BAR_HEIGHT, COLOURS.background),
        block(pixels(estimate.mean?), BAR_HEIGHT, BAR)
    ];
    if let Some(interval) = estimate.interval {
        let line = block(
            pixels(interval.high - interval.low),
            INTERVAL_HEIGHT,
            COLOURS.ink,
        );
        let offset = padding::left(pixels(interval.low)).top((BAR_HEIGHT - INTERVAL_HEIGHT) / 2.0);
        layers = layers.push(container(line).padding(offset));
    }
    Some(layers.into())
}

fn in_words(estimate: &Estimate) -> Option<String> {
    let mut words = format!("{:.1}%", estimate.mean?);
    if let Some(interval) = estimate.interval {
        words += &format!(" ({:.1} to {:.1})", interval.low, interval.high);
    }
    Some(format!("{words}, n = {}", estimate.points.len()))
}
