//! Fills in the `{name}` placeholders of a text.

/// Replaces each `{name}` for which `value_of` returns a value. Braces inside an inserted value are
/// left as they are.
pub fn fill(template: &str, mut value_of: impl FnMut(&str) -> Option<String>) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for after_brace in parts {
        if let Some((name, rest)) = after_brace.split_once('}')
            && is_placeholder_name(name)
            && let Some(value) = value_of(name)
        {
            filled.push_str(&value);
            filled.push_str(rest);
        } else {
            filled.push('{');
            filled.push_str(after_brace);
        }
    }
    filled
}

fn is_placeholder_name(name: &str) -> bool {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    !name.is_empty() && name.chars().all(is_allowed)
}

/// The name of each placeholder in the template, in order.
pub fn placeholders(template: &str) -> Vec<String> {
    let mut names = Vec::new();
    fill(template, |name| {
        names.push(name.to_owned());
        None
    });
    names
}
