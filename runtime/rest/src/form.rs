//! The syntax of templates, and matching text against one.

use regex::Regex;

#[derive(Clone, Copy)]
pub(crate) enum Part<'t> {
    Text(&'t str),
    /// `{{name}}`, or `{{%name}}` for a value that may hold slashes.
    Placeholder {
        name: &'t str,
        marked: bool,
    },
}

/// The parts of a template. Braces that enclose no name are text.
pub(crate) fn parts(mut template: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        if let Some((part, rest)) = leading_placeholder(template) {
            template = rest;
            return Some(part);
        }
        let first = template.chars().next()?.len_utf8();
        let end = template[first..]
            .find('{')
            .map_or(template.len(), |at| first + at);
        let (text, rest) = template.split_at(end);
        template = rest;
        Some(Part::Text(text))
    })
}

fn leading_placeholder(template: &str) -> Option<(Part<'_>, &str)> {
    let inside = template.strip_prefix("{{")?;
    let (marked, inside) = inside
        .strip_prefix('%')
        .map_or((false, inside), |rest| (true, rest));
    let end = inside.find(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || c == '.'))?;
    let (name, rest) = inside.split_at(end);
    let rest = rest.strip_prefix("}}")?;
    (!name.is_empty()).then_some((Part::Placeholder { name, marked }, rest))
}

/// The names of a template's placeholders.
pub(crate) fn placeholders(template: &str) -> impl Iterator<Item = &str> {
    parts(template).filter_map(|part| match part {
        Part::Placeholder { name, .. } => Some(name),
        Part::Text(_) => None,
    })
}

/// Each placeholder's name and value, if all of `text` has the form. Only `{{%x}}` matches slashes.
pub fn match_form<'f, 't>(form: &'f str, text: &'t str) -> Option<Vec<(&'f str, &'t str)>> {
    let pattern: String = parts(form)
        .map(|part| match part {
            Part::Text(text) => regex::escape(text),
            Part::Placeholder { marked: true, .. } => "(.+)".to_owned(),
            Part::Placeholder { marked: false, .. } => "([^/]+)".to_owned(),
        })
        .collect();
    let found = Regex::new(&format!("(?s)^{pattern}$"))
        .ok()?
        .captures(text)?;
    let values = found.iter().skip(1).flatten().map(|value| value.as_str());
    Some(placeholders(form).zip(values).collect())
}
