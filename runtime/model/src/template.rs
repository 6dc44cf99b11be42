//! Text with placeholders, such as `projects/{{project}}/topics/{{%name}}`.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

use super::path;

/// A template that has been taken apart. [`parts`] does the same without a copy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Template {
    /// No two texts are adjacent.
    pub parts: Vec<Part>,
}

/// One piece of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<Text = String> {
    /// What stands for itself, braces that enclose no name included.
    Text(Text),
    /// `{{name}}`.
    Placeholder {
        /// Letters, digits and underscores. A dotted path may follow, which can end in a map's key.
        name: Text,
        /// Whether it is written `{{%name}}`. Its value may then hold slashes: a URL escapes
        /// them, and an import form matches them.
        wide: bool,
    },
}

/// The parts of a template. This is the only parser of the syntax.
pub fn parts(mut template: &str) -> impl Iterator<Item = Part<&str>> + Clone {
    std::iter::from_fn(move || {
        if let Some((placeholder, rest)) = leading_placeholder(template) {
            template = rest;
            return Some(placeholder);
        }
        let mut braces = template.match_indices('{').map(|(at, _)| at);
        let end = braces.find(|at| leading_placeholder(&template[*at..]).is_some());
        let (text, rest) = template.split_at(end.unwrap_or(template.len()));
        template = rest;
        (!text.is_empty()).then_some(Part::Text(text))
    })
}

/// The names of a template's placeholders, in order.
pub fn placeholders(template: &str) -> impl Iterator<Item = &str> + Clone {
    parts(template).filter_map(|part| match part {
        Part::Placeholder { name, .. } => Some(name),
        Part::Text(_) => None,
    })
}

/// How a template refers to `name`.
pub fn placeholder(name: &str) -> String {
    Part::Placeholder { name, wide: false }.to_string()
}

fn leading_placeholder(source: &str) -> Option<(Part<&str>, &str)> {
    let inside = source.strip_prefix("{{")?;
    let wide = inside.starts_with('%');
    let inside = &inside[usize::from(wide)..];
    let end = inside.find(|c: char| c.is_whitespace() || matches!(c, '{' | '}'))?;
    let (name, rest) = inside.split_at(end);
    let first = path::first(name);
    let is_word = !first.is_empty() && first.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let rest = rest.strip_prefix("}}").filter(|_| is_word)?;
    Some((Part::Placeholder { name, wide }, rest))
}

impl Template {
    /// Reads a template.
    pub fn parse(source: &str) -> Self {
        let owned = |part| match part {
            Part::Text(text) => Part::Text(str::to_owned(text)),
            Part::Placeholder { name, wide } => Part::Placeholder {
                name: str::to_owned(name),
                wide,
            },
        };
        Self {
            parts: parts(source).map(owned).collect(),
        }
    }

    /// The names of its placeholders, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(Part::name)
    }

    /// Whether it has this placeholder.
    pub fn has(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// Whether some of its text looks like a placeholder that was written wrongly.
    pub fn has_stray_braces(&self) -> bool {
        self.parts
            .iter()
            .any(|part| matches!(part, Part::Text(text) if text.contains(['{', '}'])))
    }

    /// Its text, with each placeholder that has a value replaced by that value.
    pub fn fill(&self, value: impl Fn(&str) -> Option<String>) -> String {
        let fill = |part: &Part| (part.name().and_then(&value)).unwrap_or_else(|| part.to_string());
        self.parts.iter().map(fill).collect()
    }
}

impl Part {
    /// Its name, if it is a placeholder.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Placeholder { name, .. } => Some(name),
            Self::Text(_) => None,
        }
    }
}

impl<Text: fmt::Display> fmt::Display for Part<Text> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Placeholder { name, wide: true } => write!(f, "{{{{%{name}}}}}"),
            Self::Placeholder { name, wide: false } => write!(f, "{{{{{name}}}}}"),
        }
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts.iter().try_for_each(|part| part.fmt(f))
    }
}

impl From<String> for Template {
    fn from(source: String) -> Self {
        Self::parse(&source)
    }
}

impl Serialize for Template {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
