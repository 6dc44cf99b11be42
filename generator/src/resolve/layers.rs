//! A product's hooks: the user's, over those that tfsmith ships.

use super::library::Library;
use super::names::is_rust_name;
use super::program::{self, Program, module_name};
use crate::diagnostic::{Diagnostics, Span};
use crate::ir::{BUILT_IN, Home, HookFile};
use crate::load::{HookFiles, LoadedHooks};

pub(super) struct Layers<'a> {
    /// The crate's `hooks`: the user's files, or the built-in ones if the user has none.
    upper: Layer<'a>,
    /// The built-in files, where the user has others.
    lower: Option<Layer<'a>>,
    /// Whether the user has no files, or only a faithful copy of the built-in ones.
    pub(super) are_all_built_in: bool,
    pub(super) program: Program<'a>,
}

struct Layer<'a> {
    files: &'a HookFiles,
    library: Library,
}

impl<'a> Layers<'a> {
    pub fn new(hooks: &'a LoadedHooks) -> Self {
        let LoadedHooks { own, built_in, .. } = hooks;
        let texts = |files: &'a HookFiles| files.iter().map(|(path, file)| (path, &file.text));
        let are_all_built_in = own.is_empty() || texts(own).eq(texts(built_in));
        let (top, files) = match own.is_empty() {
            true => (program::Layer::BuiltIn, built_in),
            false => (program::Layer::Own, own),
        };
        let parsed = program::parse(files);
        let library = Library::new(Home::Product, files.values().cloned()).with_syntax(&parsed);
        Self {
            upper: Layer { files, library },
            lower: (!are_all_built_in).then(|| Layer {
                files: built_in,
                library: Library::new(Home::BuiltIn, built_in.values().cloned()),
            }),
            are_all_built_in,
            program: Program::new(hooks, top, parsed),
        }
    }

    /// In the order in which they are searched.
    pub(super) fn libraries(&self) -> impl Iterator<Item = &Library> + Clone {
        let layers = [&self.upper].into_iter().chain(&self.lower);
        layers.map(|layer| &layer.library)
    }

    /// The user's library, if it has a function of this name that is no copy of a built-in one.
    pub(super) fn adding(&self, name: &str) -> Option<&Library> {
        let lower = self.lower.as_ref()?;
        (!lower.library.has(name)).then_some(&self.upper.library)
    }

    /// Whether the user has a public function of this name, hook or not.
    pub(super) fn replaces(&self, name: &str) -> bool {
        self.upper.library.has(name)
    }

    pub fn has_static(&self, name: &str) -> bool {
        self.upper.library.has_static(name)
    }

    /// The files to compile, by path below the crate's `src`. The lower layer is among them if a
    /// resource is bound to it or the user's code names it, which is not so under a whole copy.
    pub fn sources(&self, binds_lower: bool, diagnostics: &mut Diagnostics) -> Vec<HookFile> {
        let mut sources = Vec::new();
        for (path, source) in self.upper.files {
            let module = module_name(path);
            if module != "mod" && !is_rust_name(module) {
                let message = format!("{} cannot be a Rust module", source.name);
                (diagnostics.error(Span::default(), message))
                    .help("name the file with letters, digits and underscores");
            }
            sources.push(HookFile {
                path: path.clone(),
                origin: source.name.clone(),
                text: source.text.clone(),
            });
        }
        let is_needed = binds_lower || sources.iter().any(|file| has_word(&file.text, BUILT_IN));
        let lower = self.lower.iter().filter(|_| is_needed);
        for (path, source) in lower.flat_map(|layer| layer.files) {
            // Their tests are tfsmith's to run, and would run twice beside a copy.
            let text = source.text.replace("#[cfg(test)]", "#[cfg(false)]");
            sources.push(HookFile {
                path: path.replacen("hooks", BUILT_IN, 1),
                origin: source.name.clone(),
                text,
            });
        }
        sources
    }
}

pub(super) fn has_word(text: &str, word: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|own| own == word)
}
