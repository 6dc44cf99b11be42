//! The example that `init` writes, and how it gives way to an import.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::emit::{self, Files, Templates};
use crate::import::Folder;
use crate::read;

pub(super) const PRODUCT: &str = "product.yaml";
pub(super) const RESOURCE: &str = "Widget.yaml";
const OVERRIDE: &str = "terraform.yaml";
const HOOKS: &str = "hooks.rs";
const CONFIGURATION: &str = "examples/basic.tf";

/// How the override's part about the example starts, and the hook that it names.
const ENTRY: &str = "  Widget:\n";
const HOOK: &str = "has_no_outer_space";

/// What an override that has nothing left says instead.
const INVITATION: &str =
    "# Add `resources:` or `product:` here, with the overrides that an import's report suggests.\n";

/// Each text of the example that the first release had otherwise.
const FIRST_RELEASE: [(&str, &str); 6] = [
    (
        "# yaml-language-server: $schema=../definitions.schema.json\n",
        "",
    ),
    (
        "# yaml-language-server: $schema=../../api-specs/definitions.schema.json\n",
        "",
    ),
    ("typing: exact\n", ""),
    ("    stable: true\n", ""),
    (
        "so that the object is titled just as it is configured.",
        "which would leave a difference in every plan.",
    ),
    (
        "Lets configurations refer to the size that the server chooses.",
        "The server chooses where the configuration does not.",
    ),
];

/// What is left of the example in a product that no import has written yet.
pub(super) struct Example {
    /// Its files that hold something of the user's.
    pub edited: Vec<PathBuf>,
    /// Whether its resource cannot go without taking something of the user's along.
    pub stays: bool,
    /// Whether its product has no other resource, and no override of the user's.
    pub is_alone: bool,
    is_product_untouched: bool,
    /// The product's overrides.
    overrides: PathBuf,
    /// What remains of `terraform.yaml`, if that changes.
    remainder: Option<String>,
    /// The other overrides that go.
    leaving: Vec<&'static str>,
}

impl Example {
    /// `overrides` is the folder of this product's own.
    pub fn find(name: &str, folder: &Folder, overrides: PathBuf) -> Result<Self> {
        let ours = emit::scaffold(name, None, &Templates::new(None)?)?;
        let versions = |top: &str, file: &str| {
            let now = ours
                .get(&format!("{top}/{name}/{file}"))
                .cloned()
                .unwrap_or_default();
            let first = (FIRST_RELEASE.iter())
                .fold(now.clone(), |text, (now, then)| text.replace(now, then));
            [now, first]
        };
        let differs = |top, file, text: Option<&String>| {
            text.is_some_and(|text| {
                versions(top, file)
                    .iter()
                    .all(|own| own.trim_end() != text.trim_end())
            })
        };
        let [settings, hooks, configuration] =
            [OVERRIDE, HOOKS, CONFIGURATION].map(|file| text_of(&overrides.join(file)));
        let (settings, hooks, configuration) = (settings?, hooks?, configuration?);

        let is_product_untouched = versions("api-specs", PRODUCT)
            .iter()
            .any(|own| folder.has_product(own));
        let written = versions("overrides", OVERRIDE);
        let has_own_settings = differs("overrides", OVERRIDE, settings.as_ref());
        let rest = match &settings {
            Some(text) if has_own_settings => without_entry(text, &written),
            _ => emptied(&written[0]),
        };
        let edits = [
            (
                folder.path(RESOURCE),
                differs("api-specs", RESOURCE, folder.files().get(RESOURCE)),
            ),
            (overrides.join(OVERRIDE), rest.contains(ENTRY.trim_end())),
            (
                overrides.join(CONFIGURATION),
                differs("overrides", CONFIGURATION, configuration.as_ref()),
            ),
        ];
        let mut edited = Vec::from_iter(edits.into_iter().filter(|edit| edit.1).map(|edit| edit.0));
        // Once the resource is deleted, these names are free for the user's own.
        let has_own_configuration = edited.contains(&overrides.join(CONFIGURATION));
        edited.retain(|_| folder.files().contains_key(RESOURCE));
        let stays = !edited.is_empty();
        edited.extend((!is_product_untouched).then(|| folder.path(PRODUCT)));

        let others = folder
            .files()
            .iter()
            .filter(|(file, _)| ![PRODUCT, RESOURCE].contains(&file.as_str()));
        let others = Vec::from_iter(others.map(|(_, text)| text));
        let is_named = |word: &str| {
            others
                .iter()
                .chain([&&rest])
                .any(|text| text.contains(word))
        };
        let has_own_hooks = differs("overrides", HOOKS, hooks.as_ref());
        let leaving = [
            (HOOKS, hooks.is_some() && !has_own_hooks && !is_named(HOOK)),
            (
                CONFIGURATION,
                configuration.is_some() && !has_own_configuration && !is_named("name: basic"),
            ),
        ];
        Ok(Self {
            edited,
            stays,
            is_alone: others.is_empty()
                && !has_own_settings
                && !has_own_hooks
                && !has_own_configuration,
            is_product_untouched,
            overrides,
            remainder: settings.filter(|text| *text != rest).map(|_| rest),
            leaving: leaving
                .into_iter()
                .filter(|file| file.1)
                .map(|file| file.0)
                .collect(),
        })
    }

    /// Lets an import into the example's own folder replace what is not the user's.
    pub fn release(&self, folder: &mut Folder) {
        if self.is_product_untouched {
            folder.release(PRODUCT);
        }
        if !self.stays {
            folder.release(RESOURCE);
        }
    }

    /// Takes its part out of the overrides.
    pub fn remove_overrides(&self) -> Result<()> {
        if let Some(text) = &self.remainder {
            let path = self.overrides.join(OVERRIDE);
            Folder::replace(&path, text)
                .with_context(|| format!("cannot write {}", path.display()))?;
        }
        for file in &self.leaving {
            remove(&self.overrides.join(file))?;
        }
        remove_if_empty(&self.overrides.join("examples"));
        Ok(())
    }

    /// Removes its whole product, and leaves what remains of its override to the product `heir`.
    pub fn remove_product(&self, folder: &Folder, heir: &str) -> Result<()> {
        self.remove_overrides()?;
        let (from, to) = (
            self.overrides.join(OVERRIDE),
            self.overrides.with_file_name(heir),
        );
        if from.exists() && !to.exists() {
            let moved = fs::create_dir(&to).and_then(|()| fs::rename(&from, to.join(OVERRIDE)));
            moved.with_context(|| format!("cannot move {}", from.display()))?;
        }
        [from, folder.path(RESOURCE), folder.path(PRODUCT)]
            .iter()
            .try_for_each(|path| remove(path))?;
        remove_if_empty(&self.overrides);
        remove_if_empty(&folder.path(""));
        Ok(())
    }
}

/// Takes the example out of a new project's files, and gives its product's folder, ready for an import.
pub(super) fn take_from(files: &mut Files, name: &str, root: &Path) -> Folder {
    let product = format!("api-specs/{name}");
    files.remove(&format!("{product}/{RESOURCE}"));
    let text = files
        .remove(&format!("{product}/{PRODUCT}"))
        .unwrap_or_default();
    let root = root.join(product);
    let example = Folder::holding(root.clone(), [(PRODUCT.to_owned(), text)].into());
    let mut folder = Folder::holding(root, Files::new());
    folder.place(Some(&example), std::iter::empty());
    for file in [HOOKS, CONFIGURATION] {
        files.remove(&format!("overrides/{name}/{file}"));
    }
    if let Some(text) = files.get_mut(&format!("overrides/{name}/{OVERRIDE}")) {
        *text = emptied(text);
    }
    folder
}

/// The manifest of the hooks' crate, for a provider on this platform and not on the example's.
pub(super) fn manifest_for(manifest: &str, platform: &str) -> String {
    let line = |line: &str| match line.starts_with("tfsmith-plain.path = ") {
        true => {
            (line.replacen("plain", platform, 1)).replace("/plain\"", &format!("/{platform}\""))
        }
        false => line.to_owned(),
    };
    manifest.split_inclusive('\n').map(line).collect()
}

/// The example's own override with nothing but its comments.
fn emptied(text: &str) -> String {
    let comments = text
        .split_inclusive('\n')
        .take_while(|line| line.starts_with('#'));
    comments.chain([INVITATION]).collect()
}

/// An override without the example's entry, if that is just as one of `versions` has it.
fn without_entry(text: &str, versions: &[String]) -> String {
    let entries = versions
        .iter()
        .filter_map(|own| Some(&own[own.find(ENTRY)?..]));
    let ended = format!("{}\n", text.trim_end());
    for (before, after) in entries.filter_map(|entry| ended.split_once(entry)) {
        let next = after
            .lines()
            .find(|line| !(line.trim().is_empty() || line.trim().starts_with('#')));
        match next.map(|line| line.len() - line.trim_start().len()) {
            None | Some(0) => {
                return format!(
                    "{}{after}",
                    before.strip_suffix("resources:\n").unwrap_or(before)
                );
            }
            Some(1 | 2) => return format!("{before}{after}"),
            // The user has added to the entry.
            Some(_) => {}
        }
    }
    text.to_owned()
}

/// Git and editors change line ends and byte order marks without anyone editing the file.
fn text_of(path: &Path) -> Result<Option<String>> {
    match read::text(path) {
        Ok(text) => Ok(Some(text.replace("\r\n", "\n"))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => bail!("cannot read {}: {error}", path.display()),
    }
}

fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            bail!("cannot remove {}: {error}", path.display())
        }
        _ => Ok(()),
    }
}

/// A folder that holds a file of the user's stays.
fn remove_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder);
}
