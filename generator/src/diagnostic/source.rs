//! The files that were read, and places in them.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// A range of bytes in a source. The default is no place at all, for what was derived.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    /// Counts from one.
    file: u32,
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The start and the end, for a store of many places in one file.
    pub fn bounds(self) -> [u32; 2] {
        [self.start, self.end]
    }

    /// The place in this file that has these [bounds](Self::bounds).
    pub fn moved_to(self, [start, end]: [u32; 2]) -> Span {
        Span { start, end, ..self }
    }

    /// This place, or `other` if this is none.
    pub fn or(self, other: Span) -> Span {
        if self.file == 0 { other } else { self }
    }
}

/// A value and where it was written. It compares, prints and serializes as the value alone.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
#[serde(transparent)]
pub(crate) struct Spanned<T> {
    pub value: T,
    #[serde(skip)]
    pub span: Span,
}

impl<T> Spanned<T> {
    pub fn new(value: T, span: Span) -> Self {
        Spanned { value, span }
    }
}

/// A value that was derived, and so has no place.
impl<T> From<T> for Spanned<T> {
    fn from(value: T) -> Self {
        Spanned::new(value, Span::default())
    }
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

impl AsRef<str> for Spanned<String> {
    fn as_ref(&self) -> &str {
        &self.value
    }
}

/// Says what to do about a place in a file that its reader must not edit.
pub(crate) trait Adviser: fmt::Debug + Send + Sync {
    fn advice(&self, source: &Source, span: Span) -> String;
}

/// One file's text, with no byte order mark and with `\n` for every line ending.
#[derive(Debug)]
pub(crate) struct Source {
    id: u32,
    /// The path that diagnostics show.
    pub name: String,
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
    adviser: OnceLock<Box<dyn Adviser>>,
}

impl Source {
    /// Has every diagnostic with a place in this file end with the adviser's words.
    pub fn advise(&self, adviser: impl Adviser + 'static) {
        self.adviser.get_or_init(|| Box::new(adviser));
    }

    pub(super) fn advice(&self, span: Span) -> Option<String> {
        Some(self.adviser.get()?.advice(self, span))
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let offset = |at| u32::try_from(self.text.floor_char_boundary(at)).unwrap_or(u32::MAX);
        Span {
            file: self.id,
            start: offset(range.start),
            end: offset(range.end.max(range.start)),
        }
    }

    /// The line and the column of a byte, both counted from one.
    pub(super) fn position(&self, offset: usize) -> (usize, usize) {
        let line = self.line_starts().partition_point(|start| *start <= offset);
        let before = &self.text[self.line_starts()[line - 1]..offset];
        (line, before.chars().count() + 1)
    }

    /// The bytes of a line, counted from one.
    pub(super) fn line(&self, line: usize) -> Range<usize> {
        let starts = self.line_starts();
        starts[line - 1]..starts.get(line).map_or(self.text.len(), |next| next - 1)
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}

/// Every file of a run. Threads add to it through a shared reference.
#[derive(Debug, Default)]
pub(crate) struct Sources(RwLock<Vec<Arc<Source>>>);

impl Sources {
    pub fn add(&self, name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        let mut text: String = text.into();
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        let mut files = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let source = Arc::new(Source {
            id: u32::try_from(files.len() + 1).unwrap_or(0),
            name: name.into(),
            text,
            line_starts: OnceLock::new(),
            adviser: OnceLock::new(),
        });
        files.push(Arc::clone(&source));
        source
    }

    /// The file, the line and the column where a span starts.
    pub fn locate(&self, span: Span) -> Option<(String, usize, usize)> {
        let source = self.get(span)?;
        let (line, column) = source.position(span.range().start);
        Some((source.name.clone(), line, column))
    }

    pub fn get(&self, span: Span) -> Option<Arc<Source>> {
        let files = self.0.read().unwrap_or_else(PoisonError::into_inner);
        files.get(span.file.checked_sub(1)? as usize).cloned()
    }
}
