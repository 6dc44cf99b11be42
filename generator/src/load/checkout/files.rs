//! Where a checkout of Magic Modules keeps its code. Each file is read once, and only if needed.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::package::{File, Package};
use crate::load::tree::{Listing, Tree};

pub(super) const TEMPLATES: &str = "templates/terraform";
const HANDWRITTEN: &str = "third_party/terraform";
/// Marks the templates that only tests, documentation and other tools are made from.
const NOT_THE_PROVIDER: [&str; 5] = [
    "/examples/",
    "/samples/",
    "check_destroy/",
    "/test_constants/",
    "/iam/",
];

#[derive(Debug)]
pub(super) struct Files {
    pub root: PathBuf,
    tree: Tree,
    specs: Tree,
    files: Cache<Option<Arc<File>>>,
    packages: Cache<Arc<Package>>,
}

/// Threads that want the same value wait for one of them to make it.
#[derive(Debug, Default)]
pub(super) struct Cache<T>(Mutex<HashMap<String, Arc<OnceLock<T>>>>);

impl Files {
    /// Of the checkout that a folder of products lies in, however the way to it is written.
    pub fn around(specs: &Tree) -> Option<Self> {
        let tree = match specs {
            Tree::Disk(folder) => Tree::Disk(root_around(folder)?),
            Tree::Memory { .. } => specs.beside().filter(holds_code)?,
        };
        Some(Self {
            root: match &tree {
                Tree::Disk(root) => root.clone(),
                Tree::Memory { label, .. } => label.into(),
            },
            tree,
            specs: specs.clone(),
            files: Cache::default(),
            packages: Cache::default(),
        })
    }

    /// `None` for what cannot be read, and for a path that leaves the checkout.
    pub fn get(&self, path: &str) -> Option<Arc<File>> {
        self.files.get(path, || {
            let is_inside = path
                .split(['/', '\\'])
                .all(|step| !matches!(step, "" | ".."));
            let text = is_inside.then(|| self.tree.text(path).ok())??;
            Some(Arc::new(File {
                path: path.to_owned(),
                text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
            }))
        })
    }

    pub fn in_folder(&self, folder: &str) -> impl Iterator<Item = String> {
        let listing = self.tree.list(folder).unwrap_or_default();
        (listing.files.into_iter()).map(move |name| format!("{folder}/{name}"))
    }

    /// A shared package, or a product's: its handwritten files and the templates that it names.
    pub fn package(&self, name: &str) -> Arc<Package> {
        self.packages.get(name, || {
            let mut package = Package::default();
            let folders = [
                format!("{HANDWRITTEN}/{name}"),
                format!("{HANDWRITTEN}/services/{}", self.service_of(name)),
            ];
            let handwritten = folders.iter().flat_map(|folder| self.in_folder(folder));
            for path in handwritten.filter(|path| is_go(path)) {
                self.get(&path).inspect(|file| package.add(file, false));
            }
            for path in self.templates_of(name) {
                let only_functions = !path.contains("constants");
                (self.get(&path)).inspect(|file| package.add(file, only_functions));
            }
            Arc::new(package)
        })
    }

    /// A product's package is named after the product, which its folder need not be.
    fn service_of(&self, folder: &str) -> String {
        let text = self.specs.text(&format!("{folder}/product.yaml"));
        let text = text.unwrap_or_default();
        let name = text.lines().find_map(|line| line.strip_prefix("name:"));
        let words = name
            .into_iter()
            .flat_map(|name| name.split([' ', '\'', '"']));
        let mut words = words.filter(|word| !word.is_empty());
        words.next().unwrap_or(folder).to_lowercase()
    }

    /// It searches text, so that another product's helpers are found without loading that product.
    fn templates_of(&self, product: &str) -> BTreeSet<String> {
        let mut paths = BTreeSet::new();
        for name in self.specs.list(product).unwrap_or_default().files {
            let text = self.specs.text(&format!("{product}/{name}"));
            paths.extend(template_paths(&text.unwrap_or_default()).map(str::to_owned));
        }
        paths.retain(|path| !NOT_THE_PROVIDER.iter().any(|mark| path.contains(mark)));
        paths
    }
}

fn root_around(folder: &Path) -> Option<PathBuf> {
    let is_root =
        |root: &&Path| root.join("products").is_dir() && holds_code(&Tree::Disk(root.into()));
    Some(match folder.parent().filter(is_root) {
        Some(parent) if folder.file_name().is_some() => parent.to_owned(),
        _ => (folder.canonicalize().ok()?.ancestors().find(is_root)?).to_owned(),
    })
}

/// A copy of the definitions may bring their examples, and nothing that a hook stands for.
fn holds_code(root: &Tree) -> bool {
    let listing = root.list(TEMPLATES);
    let Listing { files, folders } = listing.unwrap_or_default();
    let mut names = files.iter().chain(&folders);
    names.any(|name| !matches!(name.as_str(), "examples" | "samples"))
}

fn is_go(path: &str) -> bool {
    let stem = [".go", ".go.tmpl", ".go.erb"]
        .iter()
        .find_map(|extension| path.strip_suffix(extension));
    stem.is_some_and(|stem| !stem.ends_with("_test") && !stem.ends_with("_sweeper"))
}

pub(super) fn is_template(path: &str) -> bool {
    path.starts_with("templates/")
}

/// The paths of templates that stand anywhere in a text.
pub(super) fn template_paths(text: &str) -> impl Iterator<Item = &str> {
    let ends_path = |letter: char| !letter.is_ascii_alphanumeric() && !"_./-".contains(letter);
    (text.match_indices(TEMPLATES)).filter_map(move |(at, _)| text[at..].split(ends_path).next())
}

impl<T: Clone> Cache<T> {
    pub fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cell = Arc::clone(cells.entry(key.to_owned()).or_default());
        drop(cells);
        cell.get_or_init(make).clone()
    }
}
