//! Files and folders that look like input, but that nothing reads.

use serde_json::Value as Json;

use super::folder::{Folder, yaml_stem};
use super::{Inputs, Outline, specs};
use crate::definition::LOCK_FILE;
use crate::diagnostic::{Diagnostic, Diagnostics, Sources, Span, nearest};

const OVERRIDE_FILES: [&str; 3] = ["terraform.yaml", "upstream.yaml", "hooks.rs"];
const OVERRIDE_FOLDERS: [&str; 2] = ["hooks", "examples"];
/// The files at the root of the overrides that make one crate of all hooks, for Cargo to read.
const HOOKS_CRATE: [&str; 2] = ["build.rs", "lib.rs"];
const INPUT_EXTENSIONS: [&str; 4] = ["yaml", "yml", "rs", "tf"];
/// What editors and merges leave beside a file.
const LEFTOVERS: [&str; 9] = [
    "~", "#", ".bak", ".orig", ".rej", ".save", ".swo", ".swp", ".tmp",
];
const ONE_FILE_LAYOUT: [&str; 2] = ["api.yaml", "terraform.yaml"];
/// How deep a folder that is not read is searched. Links may lead in a circle.
const MAX_DEPTH: usize = 3;

const OVERRIDES_LAYOUT: &str = "a product's overrides are terraform.yaml, upstream.yaml, hooks.rs, hooks/*.rs and examples/*.tf, in a folder of its name";
const SPECS_LAYOUT: &str = "a product's definitions are product.yaml, a .yaml file for each resource and shapes/*.yaml, in one folder";

/// Warns of each one in the definitions and the overrides. Where products are chosen, it keeps to
/// what may have been meant for those.
pub(crate) fn report_strays(inputs: &Inputs, loaded: &[Outline], diagnostics: &mut Diagnostics) {
    // With no product at all a wrong folder was named, which loading has reported.
    if loaded.is_empty() {
        return;
    }
    let sources = Sources::default();
    // Loading has reported what cannot be listed.
    let root = |tree| Folder::open(tree, "", &sources, &mut Diagnostics::default());
    let (specs, overrides) = (root(&inputs.specs), root(&inputs.overrides));
    let mut search = Search {
        inputs,
        diagnostics,
    };
    let products = search.specs(&specs);
    if inputs.overrides_are_built_in() || inputs.specs.is_same(&inputs.overrides) {
        return;
    }
    if inputs.apply_overrides {
        search.overrides(&overrides, &products);
    }
    for product in loaded {
        search.product_overrides(&below(&overrides, &product.folder), product);
    }
}

struct Search<'a> {
    inputs: &'a Inputs,
    diagnostics: &'a mut Diagnostics,
}

impl Search<'_> {
    /// Gives the names of all products.
    fn specs<'f>(&mut self, root: &'f Folder) -> Vec<&'f String> {
        let chosen = &self.inputs.products;
        let mut products = Vec::new();
        for name in &root.listing.folders {
            let folder = below(root, name);
            let is_product = specs::holds_product(&folder);
            products.extend(is_product.then_some(name));
            if is_product && (chosen.is_empty() || chosen.contains(name)) {
                self.definitions(&folder);
            } else if chosen.is_empty() && is_meant_as_product(&folder) {
                self.report(root, name, "is not read, since it has no product.yaml")
                    .help(SPECS_LAYOUT);
            }
        }
        for (_, name) in root.yaml_files().filter(|_| chosen.is_empty()) {
            self.unread(root, name).help(SPECS_LAYOUT);
        }
        products
    }

    fn definitions(&mut self, folder: &Folder) {
        let is_one_file = !folder.has_yaml("product");
        // Beside an `api.yaml` lie the files of Magic Modules' other outputs, in lower case.
        let is_other_tools = |name: &str| {
            is_one_file
                && yaml_stem(name).is_some()
                && name.starts_with(char::is_lowercase)
                && nearest(stem(name), ONE_FILE_LAYOUT.map(stem)).is_none()
        };
        for name in &folder.listing.files {
            let is_read = yaml_stem(name)
                .is_some_and(|stem| !is_one_file || matches!(stem, "api" | "terraform"));
            let is_input = looks_like_input(name) || is_json_definition(folder, name);
            if is_read || is_other_tools(name) || !is_input {
                continue;
            }
            let warning = self.unread(folder, name);
            match name.rsplit('.').next() {
                Some("rs" | "tf") => warning.help(OVERRIDES_LAYOUT),
                _ if is_one_file => warning.suggest(name, ONE_FILE_LAYOUT),
                _ => warning.help(format!("did you mean `{}.yaml`?", stem(name))),
            };
        }
        for name in folder.listing.folders.iter().filter(|_| !is_one_file) {
            if name == specs::SHAPES {
                self.definitions_only(&below(folder, name));
            } else if holds_input(&below(folder, name), MAX_DEPTH) {
                self.unread(folder, name).help(SPECS_LAYOUT);
            }
        }
    }

    fn definitions_only(&mut self, folder: &Folder) {
        let files = folder.listing.files.iter();
        for name in files.filter(|name| yaml_stem(name).is_none() && looks_like_input(name)) {
            self.unread(folder, name)
                .help(format!("did you mean `{}.yaml`?", stem(name)));
        }
    }

    fn overrides(&mut self, root: &Folder, products: &[&String]) {
        let chosen = &self.inputs.products;
        for name in root
            .listing
            .files
            .iter()
            .filter(|name| looks_like_input(name) && !HOOKS_CRATE.contains(&name.as_str()))
        {
            self.unread(root, name).help(OVERRIDES_LAYOUT);
        }
        for name in root
            .listing
            .folders
            .iter()
            .filter(|name| !products.contains(name))
        {
            let folder = below(root, name);
            let meant = nearest(name, products);
            let is_other_case = meant.is_some_and(|meant| meant.eq_ignore_ascii_case(name));
            if (chosen.is_empty() || meant.is_some_and(|meant| chosen.contains(meant)))
                && (is_other_case || !self.is_as_shipped(&folder, MAX_DEPTH))
                && holds_input(&folder, MAX_DEPTH)
            {
                self.report(root, name, "is not the name of any product's folder")
                    .suggest(name, products);
            }
        }
    }

    /// The folders that tfsmith brings are there for whichever definitions `--specs` names.
    /// One that was changed is meant to apply.
    fn is_as_shipped(&self, folder: &Folder, depth: usize) -> bool {
        let mut files = (folder.listing.files.iter()).filter(|name| looks_like_input(name));
        let mut folders = folder.listing.folders.iter();
        files.all(|name| self.is_built_in(folder, name))
            && (depth == 0
                || folders.all(|name| self.is_as_shipped(&below(folder, name), depth - 1)))
    }

    fn product_overrides(&mut self, folder: &Folder, product: &Outline) {
        for name in &folder.listing.files {
            match yaml_stem(name) {
                Some("upstream") if product.is_imported && !self.is_built_in(folder, name) => {
                    self.unread(folder, name)
                        .help("it is for definitions from Magic Modules, and these were imported");
                }
                Some("terraform" | "upstream") => {}
                _ if name == "hooks.rs" || !looks_like_input(name) => {}
                _ => {
                    let warning = self.unread(folder, name);
                    let is_meant = |file: &&str| nearest(stem(name), [stem(file)]).is_some();
                    match OVERRIDE_FILES.into_iter().find(is_meant) {
                        Some(meant) => warning.help(format!("did you mean `{meant}`?")),
                        None => warning.help(OVERRIDES_LAYOUT),
                    };
                }
            }
        }
        for name in &folder.listing.folders {
            let inner = below(folder, name);
            match name.as_str() {
                "hooks" => self.only_files(&inner, "rs"),
                "examples" => self.only_files(&inner, "tf"),
                _ if holds_input(&inner, MAX_DEPTH) => {
                    self.unread(folder, name)
                        .suggest(name, OVERRIDE_FOLDERS)
                        .help(OVERRIDES_LAYOUT);
                }
                _ => {}
            }
        }
        if self.inputs.apply_overrides {
            self.examples(&below(folder, "examples"), product);
        }
    }

    fn examples(&mut self, folder: &Folder, product: &Outline) {
        for name in folder
            .listing
            .files
            .iter()
            .filter(|name| name.ends_with(".tf"))
        {
            if !product.examples.contains(name) && !self.is_built_in(folder, name) {
                self.report(folder, name, "is no resource's example")
                    .help("name it in a resource's `examples`");
            }
        }
    }

    fn only_files(&mut self, folder: &Folder, extension: &str) {
        let is_read = |name: &str| {
            name.rsplit_once('.')
                .is_some_and(|(_, own)| own == extension)
        };
        let files =
            (folder.listing.files.iter()).filter(|name| !is_read(name) && looks_like_input(name));
        let folders = (folder.listing.folders.iter())
            .filter(|name| holds_input(&below(folder, name), MAX_DEPTH));
        for name in files.chain(folders) {
            self.unread(folder, name).help(format!(
                "only the .{extension} files of this folder itself are"
            ));
        }
    }

    fn is_built_in(&self, folder: &Folder, name: &str) -> bool {
        // The line for editors depends on where the copy lies, and older copies have none.
        let content = |text: &str| {
            let is_content = |line: &&str| !line.starts_with("# yaml-language-server:");
            Vec::from_iter(text.lines().filter(is_content)).join("\n")
        };
        let built_in = self.inputs.built_in(&format!("{}/{name}", folder.path));
        (built_in.zip(folder.peek(name))).is_some_and(|(ours, own)| content(&ours) == content(&own))
    }

    fn unread(&mut self, folder: &Folder, name: &str) -> &mut Diagnostic {
        self.report(folder, name, "is not read")
    }

    fn report(&mut self, folder: &Folder, name: &str, fault: &str) -> &mut Diagnostic {
        self.diagnostics
            .warning(Span::default(), format!("{} {fault}", folder.display(name)))
    }
}

/// A folder that cannot be listed holds nothing that could be read.
fn below<'a>(folder: &Folder<'a>, name: &str) -> Folder<'a> {
    folder.subfolder(name, &mut Diagnostics::default())
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// Whether a file has an input's extension anywhere in its name, a slip of `yaml`, or the stem of
/// a file with a fixed name.
fn looks_like_input(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_extension =
        |part: &str| INPUT_EXTENSIONS.contains(&part) || strsim::osa_distance(part, "yaml") == 1;
    let has_fixed_stem =
        OVERRIDE_FILES.map(stem).contains(&stem(&name)) || stem(&name) == "product";
    name != LOCK_FILE
        && !LEFTOVERS.iter().any(|ending| name.ends_with(ending))
        && (name.split('.').skip(1).any(is_extension) || has_fixed_stem && !name.ends_with(".md"))
}

/// Whether a JSON file is named or written like a resource's, and is no API's own document.
fn is_json_definition(folder: &Folder, name: &str) -> bool {
    if !name.to_lowercase().ends_with(".json") {
        return false;
    }
    let content = (folder.peek(name)).and_then(|text| serde_json::from_str::<Json>(&text).ok());
    let has = |key: &str| content.as_ref().is_some_and(|json| json.get(key).is_some());
    (name.starts_with(char::is_uppercase) || has("base_url"))
        && !["openapi", "swagger", "discoveryVersion"]
            .into_iter()
            .any(has)
}

fn holds_input(folder: &Folder, depth: usize) -> bool {
    folder
        .listing
        .files
        .iter()
        .any(|name| looks_like_input(name))
        || depth > 0
            && (folder.listing.folders.iter())
                .any(|name| holds_input(&below(folder, name), depth - 1))
}

/// Whether a folder holds definitions, or a product one level too deep.
fn is_meant_as_product(folder: &Folder) -> bool {
    let is_definition =
        |name: &String| looks_like_input(name) && !name.ends_with(".rs") && !name.ends_with(".tf");
    folder.listing.files.iter().any(is_definition)
        || (folder.listing.folders.iter()).any(|name| specs::holds_product(&below(folder, name)))
}
