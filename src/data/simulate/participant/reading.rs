//! How long a typical adult takes over a page or a question. The model of moves says nothing of
//! these, so they are estimates from the length of the text.

use crate::base::time::Micros;
use crate::engine::plan::{Form, Page, Question};
use crate::study::Assets;

/// Adults read non-fiction silently at about this rate (Brysbaert, 2019).
const WORDS_PER_MINUTE: f64 = 238.0;
/// Chinese has no spaces, and has about one word for this many characters.
const CHARACTERS_PER_CHINESE_WORD: f64 = 1.5;
const TURNING_A_PAGE_S: f64 = 2.0;
const CHOOSING_S: f64 = 2.0;
const TYPING_A_NUMBER_S: f64 = 3.0;
const TYPING_A_TEXT_S: f64 = 10.0;

pub fn time_to_read(page: &Page, assets: &Assets) -> Micros {
    let taking_in = reading_s(&page.text).max(listening_s(page.audio.as_ref(), assets));
    Micros::from_ms(1000.0 * (taking_in + TURNING_A_PAGE_S))
}

pub fn time_to_answer(question: &Question, assets: &Assets) -> Micros {
    let items = question.items.iter().map(|item| reading_s(&item.prompt));
    let reading = reading_s(&question.prompt) + items.sum::<f64>();
    let taking_in = reading.max(listening_s(question.audio.as_ref(), assets));
    let each_answer = match question.form {
        Form::Text { .. } => TYPING_A_TEXT_S,
        Form::Number { .. } => TYPING_A_NUMBER_S,
        Form::Choice { .. } | Form::Rating { .. } | Form::Slider(_) | Form::Multiple { .. } => {
            CHOOSING_S
        }
    };
    let answering = each_answer * question.items.len().max(1) as f64;
    Micros::from_ms(1000.0 * (taking_in + answering))
}

fn reading_s(text: &str) -> f64 {
    let is_chinese = |sign: &char| ('\u{4E00}'..='\u{9FFF}').contains(sign);
    let chinese = text.chars().filter(is_chinese).count() as f64 / CHARACTERS_PER_CHINESE_WORD;
    60.0 * (text.split_whitespace().count() as f64 + chinese) / WORDS_PER_MINUTE
}

fn listening_s(recording: Option<&String>, assets: &Assets) -> f64 {
    let sound = recording.and_then(|name| assets.sound(name));
    sound.map_or(0.0, |sound| sound.length().as_secs_f64())
}
