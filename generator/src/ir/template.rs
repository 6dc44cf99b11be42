//! Templates of URLs, ids and lock names.

use std::fmt;

use serde::{Serialize, Serializer};

/// Text with placeholders, such as `projects/{{project}}/topics/{{%name}}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Template {
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Text(String),
    /// With `wide`, written `{{%name}}`, the value may hold slashes: a URL escapes them, and an
    /// import form matches them.
    Placeholder {
        name: String,
        wide: bool,
    },
}

impl Template {
    /// Reads a template. Braces that enclose no name are text.
    pub fn parse(source: &str) -> Self {
        let mut parts = Vec::new();
        let mut text = String::new();
        let mut rest = source;
        while let Some(next) = rest.chars().next() {
            if let Some((placeholder, after)) = leading_placeholder(rest) {
                parts.extend((!text.is_empty()).then(|| Part::Text(std::mem::take(&mut text))));
                parts.push(placeholder);
                rest = after;
            } else {
                text.push(next);
                rest = &rest[next.len_utf8()..];
            }
        }
        parts.extend((!text.is_empty()).then_some(Part::Text(text)));
        Self { parts }
    }

    /// The names of its placeholders, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Placeholder { name, .. } => Some(name.as_str()),
            Part::Text(_) => None,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// Whether some of its text looks like a placeholder that was written wrongly.
    pub fn has_stray_braces(&self) -> bool {
        self.parts
            .iter()
            .any(|part| matches!(part, Part::Text(text) if text.contains(['{', '}'])))
    }
}

fn leading_placeholder(source: &str) -> Option<(Part, &str)> {
    let inside = source.strip_prefix("{{")?;
    let wide = inside.starts_with('%');
    let inside = &inside[usize::from(wide)..];
    let end = inside.find(|c: char| !(c.is_ascii_alphanumeric() || matches!(c, '_' | '.')))?;
    let after = inside[end..].strip_prefix("}}").filter(|_| end > 0)?;
    Some((
        Part::Placeholder {
            name: inside[..end].to_owned(),
            wide,
        },
        after,
    ))
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| match part {
            Part::Text(text) => f.write_str(text),
            Part::Placeholder { name, wide: true } => write!(f, "{{{{%{name}}}}}"),
            Part::Placeholder { name, wide: false } => write!(f, "{{{{{name}}}}}"),
        })
    }
}

impl Serialize for Template {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_plain_wide_and_nested_placeholders() {
        let template = Template::parse("a/{{one}}/{{%two}}?n={{meta.0.name}}");
        assert_eq!(
            template.names().collect::<Vec<_>>(),
            ["one", "two", "meta.0.name"]
        );
        assert!(!template.has_stray_braces());
    }

    #[test]
    fn keeps_malformed_placeholders_as_text() {
        for source in ["{{", "{{}}", "{{%}}", "{one}", "{{a b}}", "{{é}}", "{{one}"] {
            let template = Template::parse(source);
            assert_eq!(template.names().count(), 0, "{source}");
            assert!(template.has_stray_braces(), "{source}");
            assert_eq!(template.to_string(), source);
        }
    }
}
