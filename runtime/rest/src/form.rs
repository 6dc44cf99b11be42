//! Matching text against a template.

use regex::Regex;
use tfsmith_model::template::{Part, parts, placeholders};

/// Each placeholder's name and value, if all of `text` has the form. Only `{{%x}}` matches slashes.
pub fn match_form<'f, 't>(form: &'f str, text: &'t str) -> Option<Vec<(&'f str, &'t str)>> {
    let pattern: String = parts(form)
        .map(|part| match part {
            Part::Text(text) => regex::escape(text),
            Part::Placeholder { wide: true, .. } => "(.+)".to_owned(),
            Part::Placeholder { wide: false, .. } => "([^/]+)".to_owned(),
        })
        .collect();
    let found = Regex::new(&format!("(?s)^{pattern}$"))
        .ok()?
        .captures(text)?;
    let values = found.iter().skip(1).flatten().map(|value| value.as_str());
    Some(placeholders(form).zip(values).collect())
}
