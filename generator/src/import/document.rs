//! An API document and the local files that it refers to, with every reference checked and resolved.

use std::collections::{HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use serde_json::Value as Json;

use crate::diagnostic::{Diagnostics, Sources, Span};
use crate::read::{self, Node, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    Discovery,
    /// OpenAPI 3, or its predecessor Swagger 2.
    OpenApi,
}

pub(super) struct Document {
    dialect: Dialect,
    /// The document itself comes first.
    files: Vec<File>,
    /// Where each `$ref` leads, by the place of its text.
    targets: HashMap<Span, Address>,
}

struct File {
    path: PathBuf,
    root: Node,
}

/// A file, and the index of each child on the way down to a node.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Address {
    file: usize,
    steps: Vec<usize>,
}

/// A node of a document. Two items are equal if they are the same node.
#[derive(Clone, Copy)]
pub(super) struct Item<'d> {
    document: &'d Document,
    node: &'d Node,
}

impl Document {
    /// `None` after reporting why the file is not a whole API document.
    pub fn read(path: &Path, sources: &Sources, diagnostics: &mut Diagnostics) -> Option<Self> {
        let file = File::read(path, Span::default(), sources, diagnostics)?;
        let dialect = dialect(&file, diagnostics)?;
        let mut document = Document {
            dialect,
            files: vec![file],
            targets: HashMap::new(),
        };
        document.link(sources, diagnostics);
        (!diagnostics.has_errors()).then_some(document)
    }

    pub fn root(&self) -> Item<'_> {
        Item {
            document: self,
            node: &self.files[0].root,
        }
    }

    fn node(&self, address: &Address) -> &Node {
        let root = &self.files[address.file].root;
        address
            .steps
            .iter()
            .fold(root, |node, &step| match node.items() {
                [] => &node.entries()[step].value,
                items => &items[step],
            })
    }

    /// Resolves the references of the document, and those of each part of another file that they lead to.
    fn link(&mut self, sources: &Sources, diagnostics: &mut Diagnostics) {
        let mut pending = vec![Address {
            file: 0,
            steps: Vec::new(),
        }];
        let mut seen = HashSet::new();
        while let Some(part) = pending.pop() {
            let mut references = Vec::new();
            collect_references(self.node(&part), false, &mut references);
            for (reference, span) in references {
                let Some(target) = self.locate(&reference, span, part.file, sources, diagnostics)
                else {
                    continue;
                };
                if seen.insert(target.clone()) {
                    pending.push(target.clone());
                }
                self.targets.insert(span, target);
            }
        }
    }

    fn locate(
        &mut self,
        reference: &str,
        span: Span,
        from: usize,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Address> {
        let decode = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (path, pointer) = match self.dialect {
            Dialect::Discovery => ("", format!("/schemas/{reference}")),
            Dialect::OpenApi => reference
                .split_once('#')
                .map_or((reference, String::new()), |(path, rest)| {
                    (path, decode(rest))
                }),
        };
        if path.contains(':') || path.starts_with("//") {
            diagnostics
                .warning(span, format!("`{reference}` is not fetched, so what it describes is left out or kept as JSON text"))
                .help("save that file beside the document, and refer to it by its relative path");
            return None;
        }
        let file = if path.is_empty() {
            from
        } else {
            self.open(&decode(path), span, from, sources, diagnostics)?
        };
        let mut address = Address {
            file,
            steps: Vec::new(),
        };
        let mut node = &self.files[file].root;
        for step in pointer
            .strip_prefix('/')
            .unwrap_or(&pointer)
            .split_terminator('/')
        {
            let step = step.replace("~1", "/").replace("~0", "~");
            let entry = node
                .entries()
                .iter()
                .enumerate()
                .find(|(_, entry)| *entry.key == step);
            let item = || {
                step.parse()
                    .ok()
                    .and_then(|index: usize| Some((index, node.items().get(index)?)))
            };
            let Some((index, child)) = entry
                .map(|(index, entry)| (index, &entry.value))
                .or_else(item)
            else {
                diagnostics
                    .error(
                        span,
                        format!("`{reference}` refers to nothing: there is no `{step}`"),
                    )
                    .suggest(&step, node.entries().iter().map(|entry| &entry.key));
                return None;
            };
            address.steps.push(index);
            node = child;
        }
        Some(address)
    }

    fn open(
        &mut self,
        relative: &str,
        span: Span,
        from: usize,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<usize> {
        let path = self.files[from]
            .path
            .parent()
            .unwrap_or(Path::new(""))
            .join(relative);
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
            diagnostics.error(span, format!("there is no file {}", path.display()));
            return None;
        };
        let known = self
            .files
            .iter()
            .position(|file| file.path.canonicalize().is_ok_and(|known| known == real));
        if known.is_none() {
            self.files
                .push(File::read(&path, span, sources, diagnostics)?);
        }
        known.or(Some(self.files.len() - 1))
    }
}

impl File {
    fn read(
        path: &Path,
        wanted_at: Span,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        match read::text(path) {
            Ok(text) => {
                let root =
                    read::parse(&sources.add(path.display().to_string(), text), diagnostics)?;
                Some(File {
                    path: path.to_owned(),
                    root,
                })
            }
            Err(error) => {
                diagnostics.error(
                    wanted_at,
                    format!("cannot read {}: {error}", path.display()),
                );
                None
            }
        }
    }
}

fn dialect(File { path, root }: &File, diagnostics: &mut Diagnostics) -> Option<Dialect> {
    const KNOWN: &str =
        "import reads Google API Discovery documents, OpenAPI 3.0 and 3.1, and Swagger 2.0";
    let (dialect, needed): (_, &[_]) = if let Some(version) =
        root.get("openapi").or(root.get("swagger"))
    {
        let major = version.as_str().and_then(|text| text.split('.').next());
        if major
            != Some(if root.get("openapi").is_some() {
                "3"
            } else {
                "2"
            })
        {
            diagnostics
                .error(
                    version.span,
                    format!("version {} is not supported", version.describe()),
                )
                .help(KNOWN);
            return None;
        }
        (Dialect::OpenApi, &["paths"])
    } else if root.get("kind").and_then(Node::as_str) == Some("discovery#restDescription")
        || root.get("discoveryVersion").is_some()
    {
        (Dialect::Discovery, &["resources", "schemas"])
    } else {
        let message = format!(
            "{} is not an API document: it has no key `openapi`, `swagger` or `discoveryVersion`",
            path.display()
        );
        diagnostics.error(root.span, message).help(KNOWN);
        return None;
    };
    for key in needed {
        match root.get(key) {
            Some(Node {
                value: Value::Mapping(_),
                ..
            }) => {}
            Some(other) => drop(diagnostics.error(
                other.span,
                format!("`{key}` must be a mapping, not {}", other.describe()),
            )),
            None => drop(
                diagnostics
                    .error(root.span, format!("the document has no `{key}`"))
                    .help("is it cut short?"),
            ),
        }
    }
    Some(dialect)
}

/// Examples and extensions hold data, where `$ref` means nothing. In a mapping of names, any key is just a name.
fn collect_references(node: &Node, holds_names: bool, found: &mut Vec<(String, Span)>) {
    const DATA: &[&str] = &["example", "examples", "default", "enum", "const"];
    const NAMES: &[&str] = &[
        "properties",
        "responses",
        "schemas",
        "definitions",
        "$defs",
        "parameters",
        "headers",
    ];
    for item in node.items() {
        collect_references(item, false, found);
    }
    for entry in node.entries() {
        let key = entry.key.as_str();
        match entry.value.as_str() {
            Some(reference) if key == "$ref" => {
                found.push((reference.to_owned(), entry.value.span))
            }
            _ if !holds_names && (DATA.contains(&key) || key.starts_with("x-")) => {}
            _ => collect_references(&entry.value, !holds_names && NAMES.contains(&key), found),
        }
    }
}

impl<'d> Item<'d> {
    fn at(self, node: &'d Node) -> Self {
        Item { node, ..self }
    }

    pub fn dialect(self) -> Dialect {
        self.document.dialect
    }

    pub fn span(self) -> Span {
        self.node.span
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.at(node))
    }

    pub fn text(self, key: &str) -> Option<&'d str> {
        self.get(key)?.as_str()
    }

    pub fn flag(self, key: &str) -> bool {
        self.node.get(key).and_then(Node::as_bool).unwrap_or(false)
    }

    /// The items of the list under a key.
    pub fn list(self, key: &str) -> impl Iterator<Item = Self> + use<'d> {
        self.node
            .get(key)
            .map_or(&[][..], Node::items)
            .iter()
            .map(move |node| self.at(node))
    }

    /// The entries of the mapping under a key.
    pub fn entries(self, key: &str) -> impl Iterator<Item = (&'d str, Self)> + use<'d> {
        self.get(key).into_iter().flat_map(Self::own_entries)
    }

    pub fn own_entries(self) -> impl Iterator<Item = (&'d str, Self)> {
        self.node
            .entries()
            .iter()
            .map(move |entry| (entry.key.value.as_str(), self.at(&entry.value)))
    }

    pub fn as_str(self) -> Option<&'d str> {
        self.node.as_str()
    }

    pub fn scalar(self) -> Option<Json> {
        self.as_str().map(|_| self.node.to_json())
    }

    pub fn is_null(self) -> bool {
        self.node.is_null()
    }

    pub fn is_mapping(self) -> bool {
        matches!(self.node.value, Value::Mapping(_))
    }

    /// What this node's `$ref` refers to.
    pub fn target(self) -> Option<Self> {
        let address = self.document.targets.get(&self.get("$ref")?.span())?;
        Some(self.at(self.document.node(address)))
    }

    /// The schemas that the document lists by name.
    pub fn named_schemas(self) -> impl Iterator<Item = (&'d str, Self)> {
        let root = self.document.root();
        let components = root.get("components").into_iter();
        (components.flat_map(|own| own.entries("schemas"))).chain(root.entries("definitions"))
    }

    pub fn to_json(self) -> Json {
        self.node.to_json()
    }

    /// The end of a chain of references. One that goes in a circle ends on a reference, which says nothing.
    pub fn resolved(self) -> Self {
        const MAX_LINKS: usize = 32;
        std::iter::successors(Some(self), |item| item.target())
            .take(MAX_LINKS)
            .last()
            .unwrap_or(self)
    }
}

impl PartialEq for Item<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.node, other.node)
    }
}

impl Eq for Item<'_> {}

impl Hash for Item<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.node, state);
    }
}
