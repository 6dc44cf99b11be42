//! Mistakes in the input, each with its place. They accumulate, so that one run reports them all.

mod brief;
mod render;
mod source;
#[cfg(test)]
mod tests;

pub(crate) use brief::abridged;
pub(crate) use source::{Adviser, Source, Sources, Span, Spanned};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// Other places that take part in the mistake.
    pub labels: Vec<(Span, String)>,
    pub help: Vec<String>,
    /// Whether it is about the reader's hook, though it stands at someone else's definition.
    pub asks_for_review: bool,
}

impl Diagnostic {
    pub fn label(&mut self, span: Span, text: impl Into<String>) -> &mut Self {
        self.labels.push((span, text.into()));
        self
    }

    pub fn help(&mut self, text: impl Into<String>) -> &mut Self {
        self.help.push(text.into());
        self
    }

    /// Offers the candidate that `name` is most likely a misspelling of, if there is one.
    pub fn suggest<S: AsRef<str>>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
    ) -> &mut Self {
        match nearest(name, candidates) {
            Some(found) => self.help(format!("did you mean `{}`?", found.as_ref())),
            None => self,
        }
    }
}

/// Parallel work fills one of these for each task and joins them with [`Diagnostics::append`].
#[derive(Debug, Default)]
pub(crate) struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Error, span, message)
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.report(Severity::Warning, span, message)
    }

    pub fn report(
        &mut self,
        severity: Severity,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.0.push_mut(Diagnostic {
            severity,
            span,
            message: message.into(),
            labels: Vec::new(),
            help: Vec::new(),
            asks_for_review: false,
        })
    }

    pub fn append(&mut self, mut other: Diagnostics) {
        self.0.append(&mut other.0);
    }

    /// Each diagnostic once: a mistake behind an alias or in a shape is met at every use.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        let mut seen = std::collections::HashSet::new();
        self.0.iter().filter(move |found| seen.insert(*found))
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.iter().filter(|d| d.severity == severity).count()
    }

    /// Text for a terminal: warnings first, so that the errors stay on the screen.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        render::text(self.iter().collect(), sources, colour)
    }

    /// A list of `{severity, message, file, line, column, labels, help}`.
    pub fn to_json(&self, sources: &Sources) -> serde_json::Value {
        render::json(self.iter().collect(), sources)
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(|d| d.severity == Severity::Error)
    }

    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.0.retain(keep);
    }
}

/// The candidate closest to `name`, unless even that one is too far to be a likely slip.
pub(crate) fn nearest<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    // Writing `max_size` for `maxSize` is the commonest slip of all, so it costs nothing.
    let fold = |text: &str| text.to_lowercase().replace(['_', '-'], "");
    let name = fold(name);
    let length = name.chars().count();
    let tolerance = length.div_ceil(3);
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let folded = fold(candidate.as_ref());
            let in_reach = folded.chars().count().abs_diff(length) <= tolerance;
            in_reach.then(|| (strsim::osa_distance(&name, &folded), candidate))
        })
        .filter(|(distance, _)| *distance <= tolerance)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}
