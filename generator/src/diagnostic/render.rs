//! Diagnostics as text with excerpts, and as JSON.

use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use serde_json::{Value, json};

use super::{Diagnostic, Severity, Source, Sources, Span};

pub(super) fn text(all: Vec<&Diagnostic>, sources: &Sources, colour: bool) -> String {
    let renderer = if colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    sorted(all, sources)
        .map(|diagnostic| render(diagnostic, sources, &renderer) + "\n\n")
        .collect()
}

pub(super) fn json(all: Vec<&Diagnostic>, sources: &Sources) -> Value {
    let entry = |diagnostic: &Diagnostic| {
        let labels = diagnostic.labels.iter();
        let mut entry = located(&diagnostic.message, diagnostic.span, sources);
        entry["severity"] = json!(diagnostic.severity);
        entry["labels"] = labels
            .map(|(span, text)| located(text, *span, sources))
            .collect();
        entry["help"] = help(diagnostic, sources).collect();
        entry
    };
    sorted(all, sources).map(entry).collect()
}

pub(super) fn sorted<'a>(
    mut all: Vec<&'a Diagnostic>,
    sources: &Sources,
) -> impl Iterator<Item = &'a Diagnostic> {
    all.sort_by_cached_key(|d| {
        let file = sources.get(d.span).map(|source| source.name.clone());
        (d.severity, file, d.span.range().start)
    });
    all.into_iter()
}

/// The diagnostic's own help, and then the advice for the first of its places that has any.
fn help(diagnostic: &Diagnostic, sources: &Sources) -> impl Iterator<Item = String> {
    let labelled = diagnostic.labels.iter().map(|(span, _)| *span);
    let mut places = std::iter::once(diagnostic.span).chain(labelled);
    let advice = places.find_map(|span| sources.get(span)?.advice(span));
    diagnostic.help.iter().cloned().chain(advice)
}

fn located(message: &str, span: Span, sources: &Sources) -> Value {
    let place = sources.locate(span);
    let file = place.as_ref().map(|(file, ..)| file);
    let (line, column) = place
        .as_ref()
        .map(|(_, line, column)| (line, column))
        .unzip();
    json!({"message": message, "file": file, "line": line, "column": column})
}

fn render(diagnostic: &Diagnostic, sources: &Sources, renderer: &Renderer) -> String {
    let level = match diagnostic.severity {
        Severity::Warning => Level::WARNING,
        Severity::Error => Level::ERROR,
    };
    let labels = diagnostic
        .labels
        .iter()
        .map(|(span, text)| (*span, Some(text.as_str())));
    let places: Vec<(Arc<Source>, Span, Option<&str>)> = std::iter::once((diagnostic.span, None))
        .chain(labels)
        .filter_map(|(span, label)| Some((sources.get(span)?, span, label)))
        .collect();

    // Each excerpt is the one line where its span starts, so the cost does not grow with the file.
    let excerpts = places.iter().map(|(source, span, label)| {
        let range = span.range();
        let (number, _) = source.position(range.start);
        let line = source.line(number);
        let within = range.start - line.start..range.end.min(line.end) - line.start;
        let kind = label.map_or(AnnotationKind::Primary, |_| AnnotationKind::Context);
        Snippet::source(&source.text[line])
            .path(source.name.as_str())
            .line_start(number)
            .annotation(kind.span(within).label(*label))
    });
    let report = annotate_snippets::Group::with_title(level.primary_title(&diagnostic.message))
        .elements(excerpts)
        .elements(help(diagnostic, sources).map(|text| Level::HELP.message(text)));
    renderer.render(&[report])
}
