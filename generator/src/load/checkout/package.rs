//! The files of a Go package, and where each of its names is declared.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::go;

/// A file of the checkout, with `\n` for every line ending.
#[derive(Debug)]
pub(super) struct File {
    pub path: String,
    pub text: String,
}

/// Some of a file's text.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub file: Arc<File>,
    pub range: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Package {
    by_name: HashMap<String, Vec<Piece>>,
    by_ending: Vec<(String, Piece)>,
}

impl Package {
    /// A template may be the inside of a function, where only named functions are the package's.
    pub fn add(&mut self, file: &Arc<File>, only_functions: bool) {
        let all = go::declarations(&file.text).into_iter();
        for declaration in all.filter(|own| own.is_function || !only_functions) {
            let piece = Piece {
                file: Arc::clone(file),
                range: declaration.range,
            };
            // Every package has several of these, and no code can name one.
            for name in (declaration.names.iter()).filter(|name| !matches!(**name, "_" | "init")) {
                let known = self.by_name.entry((*name).to_owned()).or_default();
                known.push(piece.clone());
            }
            if let Some(ending) = declaration.ending.filter(|_| !only_functions) {
                self.by_ending.push((ending.to_owned(), piece));
            }
        }
    }

    /// There are several for a type with methods, and for what differs by API version.
    pub fn declarations(&self, name: &str) -> Vec<Piece> {
        self.by_name.get(name).cloned().unwrap_or_else(|| {
            let fitting = self.by_ending.iter().filter(|own| name.ends_with(&own.0));
            fitting.map(|(_, piece)| piece.clone()).collect()
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }
}

impl Piece {
    pub fn whole(file: Arc<File>) -> Self {
        let range = 0..file.text.len();
        Self { file, range }
    }

    pub fn text(&self) -> &str {
        &self.file.text[self.range.clone()]
    }
}
