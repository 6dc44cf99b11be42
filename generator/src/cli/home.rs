//! The project that `init` made around an import, whose provider keeps its name and its address.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::console;
use super::example::{self, Example, PRODUCT, RESOURCE};
use crate::import::{Folder, Report};
use crate::read;

/// Files that `init` writes with the provider's name in them. Any may have been deleted since.
const MARKS: [&str; 3] = ["Cargo.toml", "package.sh", "README.md"];

pub(super) struct Home {
    pub provider: String,
    root: PathBuf,
    /// The product that is named after the provider, or else any of the provider's.
    product: String,
    /// That product's folder and its example, unless an import wrote it.
    example: Option<(Folder, Example)>,
}

/// What becomes of the example in one import.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Stays,
    /// The import takes its folder.
    Replaced,
    /// The import makes another product, and the example's goes whole.
    Removed,
}

impl Home {
    /// `products` are the outlines of those in `out`.
    pub fn find(
        out: &Path,
        overrides: &Path,
        products: &BTreeMap<String, Folder>,
    ) -> Result<Option<Self>> {
        let root = out.parent().unwrap_or(Path::new(""));
        let texts = MARKS.map(|file| read::text(&root.join(file)).unwrap_or_default());
        let is_marked = |provider: &str| {
            let marks = [
                format!("name = \"{provider}-hooks\""),
                format!("name={provider}"),
                format!("provider=terraform-provider-{provider}"),
                format!("# terraform-provider-{provider}"),
            ];
            let mut lines = texts.iter().flat_map(|text| text.lines());
            lines.any(|line| marks.iter().any(|mark| mark == line))
        };
        let members = (products.iter()).filter_map(|(name, own)| Some((name, own.provider()?.0)));
        let members = members.filter(|(_, provider)| is_marked(provider));
        let Some((product, provider)) = members.min_by_key(|(name, provider)| *name != provider)
        else {
            return Ok(None);
        };
        let mut example = None;
        if *product == provider && !products[product].is_imported() {
            let folder = Folder::open(out.join(product))?;
            let found = Example::find(product, &folder, overrides.join(product))?;
            example = Some((folder, found));
        }
        Ok(Some(Self {
            provider,
            root: root.to_owned(),
            product: product.clone(),
            example,
        }))
    }

    /// The product that a first import goes into, unless it is given another.
    pub fn first_product(&self) -> Option<&str> {
        self.example.as_ref().map(|_| self.product.as_str())
    }

    /// Readies `folder`, that of the product `name`, for an import into this `provider` or else the project's.
    pub fn receive(
        &self,
        name: &str,
        provider: Option<&str>,
        folder: &mut Folder,
        products: &BTreeMap<String, Folder>,
    ) -> Fate {
        let joins = folder.files().is_empty() && provider.is_none_or(|own| own == self.provider);
        let fate = match &self.example {
            Some((_, example)) if name == self.product => {
                example.release(folder);
                if example.stays {
                    Fate::Stays
                } else {
                    Fate::Replaced
                }
            }
            Some((_, example)) if joins && example.is_alone && example.edited.is_empty() => {
                Fate::Removed
            }
            _ => Fate::Stays,
        };
        let stays = |own: &str| own != name && !(fate == Fate::Removed && own == self.product);
        let neighbours = products.iter().filter(|(own, _)| stays(own));
        folder.place(products.get(&self.product), neighbours.map(|(_, own)| own));
        fate
    }

    /// Fails if an import into the product `name` would take an edited example's place.
    pub fn refuse_edits(&self, name: &str, report: &Report) -> Result<()> {
        let example = self.example.as_ref().filter(|_| name == self.product);
        let Some((folder, example)) = example.filter(|(_, own)| !own.edited.is_empty()) else {
            return Ok(());
        };
        for path in &example.edited {
            console::error(format_args!(
                "{} is not as `tfsmith init` wrote it",
                path.display()
            ));
        }
        let product = folder.path(PRODUCT);
        let mut ways = Vec::new();
        if example.edited.contains(&product) {
            ways.push(
                "move your changes from product.yaml to `product:` in the override, and import with --force, \
                 which keeps only that file's provider and address".to_owned()
            );
        }
        let in_the_way = (report.files.iter()).filter(|file| file.protected.is_some());
        let in_the_way = in_the_way.map(|file| Path::new(&file.path));
        let in_the_way = Vec::from_iter(in_the_way.filter(|path| *path != product));
        let resource = folder.path(RESOURCE);
        if example.stays && !in_the_way.contains(&resource.as_path()) {
            ways.push(format!(
                "to keep `Widget` beside the imported resources, import with --force; to drop it, delete {}",
                resource.display()
            ));
        }
        ways.extend(in_the_way.iter().map(|path| {
            format!("--force would replace {}, as the document has a type of that name, so move it away first", path.display())
        }));
        ways.push(
            "to leave this product alone, give the document one of its own with --name".to_owned(),
        );
        bail!("nothing was written\n  {}", ways.join("\n  "))
    }

    /// Clears the example away, once the import into the product `name` is written.
    pub fn clear(&self, fate: Fate, name: &str, imported: &Folder) -> Result<()> {
        let Some((folder, example)) = self.example.as_ref().filter(|_| fate != Fate::Stays) else {
            return Ok(());
        };
        match fate {
            Fate::Removed => example.remove_product(folder, name)?,
            _ => example.remove_overrides()?,
        }
        let path = self.root.join("Cargo.toml");
        if let (Ok(old), Some((_, platform))) = (read::text(&path), imported.provider()) {
            let new = example::manifest_for(&old, &platform);
            if new != old {
                Folder::replace(&path, &new)
                    .with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        if folder.files().contains_key(RESOURCE) {
            console::status("Removed", "the example `Widget`");
        }
        Ok(())
    }
}
