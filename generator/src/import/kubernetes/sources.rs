//! Finds each served version of a kind, among manifests and in a cluster's OpenAPI documents.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indexmap::IndexMap;

use crate::import::document::{CRD, Document, Item, KIND_KEY};
use crate::import::found::LeftOut;

const CRD_VERSION: &str = "apiextensions.k8s.io/v1";

/// One version of a kind.
pub(super) struct Kind<'d> {
    /// Empty for the core group.
    pub group: &'d str,
    pub version: &'d str,
    pub name: &'d str,
    plural: &'d str,
    pub is_namespaced: bool,
    pub schema: Option<Item<'d>>,
    /// Whether the API server itself implements it.
    pub is_built_in: bool,
    pub deprecation: Option<String>,
}

pub(super) struct Sources<'d> {
    pub kinds: Vec<Kind<'d>>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Default)]
struct Search<'d> {
    /// By their labels, each with its file.
    of_crds: IndexMap<String, (Kind<'d>, &'d Path)>,
    of_documents: IndexMap<String, Kind<'d>>,
    left_out: IndexMap<String, &'static str>,
}

impl Kind<'_> {
    /// Such as `apps/v1 Deployment`. It finds the kind again in the next import.
    pub fn label(&self) -> String {
        label(self.group, self.version, self.name)
    }

    pub fn collection(&self) -> String {
        let root = match self.group {
            "" => "api".to_owned(),
            group => format!("apis/{group}"),
        };
        let namespace = match self.is_namespaced {
            true => "namespaces/{{metadata.0.namespace}}/",
            false => "",
        };
        format!("{root}/{}/{namespace}{}", self.version, self.plural)
    }

    /// Its names go into URLs and type names as they are.
    fn check_names(&self) -> Result<()> {
        let fits = |c: char| c.is_ascii_alphanumeric() || "-.".contains(c);
        let group = Some(self.group).filter(|own| !own.is_empty());
        for name in [self.version, self.name, self.plural]
            .into_iter()
            .chain(group)
        {
            ensure!(
                name.starts_with(|c: char| c.is_ascii_alphanumeric()) && name.chars().all(fits),
                "{name:?} cannot name a group, a version or a kind"
            );
        }
        Ok(())
    }
}

impl<'d> Sources<'d> {
    pub fn of(document: &'d Document) -> Result<Self> {
        let mut search = Search::default();
        for (file, root) in document.files() {
            (search.visit(root, file)).with_context(|| format!("in {}", file.display()))?;
        }
        // A CRD says more than the document that a cluster makes of it.
        let mut kinds = search.of_documents;
        kinds.extend(
            search
                .of_crds
                .into_iter()
                .map(|(label, (kind, _))| (label, kind)),
        );
        kinds.sort_keys();
        let left_out = (search.left_out.into_iter())
            .filter(|(label, _)| !kinds.contains_key(label))
            .map(|(operation, reason)| LeftOut {
                operation,
                reason: reason.to_owned(),
            });
        Ok(Self {
            left_out: left_out.collect(),
            kinds: kinds.into_values().collect(),
        })
    }
}

/// Whether an OpenAPI document is a cluster's.
pub(super) fn has_kinds(root: Item) -> bool {
    (root.entries("paths")).any(|(path, item)| of_path(path, item).is_some())
}

impl<'d> Search<'d> {
    fn visit(&mut self, node: Item<'d>, file: &'d Path) -> Result<()> {
        match node.text("kind") {
            Some(CRD) => self.add_crd(node, file),
            // The API's own list does not repeat the kind of its items.
            Some(list) if list.strip_suffix("List") == Some(CRD) => node
                .list("items")
                .try_for_each(|own| self.add_crd(own, file)),
            Some("List") => node.list("items").try_for_each(|own| self.visit(own, file)),
            _ if node.get("paths").is_some() => self.add_document(node),
            _ => node.own_items().try_for_each(|own| self.visit(own, file)),
        }
    }

    fn add_crd(&mut self, crd: Item<'d>, file: &'d Path) -> Result<()> {
        // A patch for kustomize has the kind of a CRD, and only a part of one.
        let Some((spec, names)) = crd
            .get("spec")
            .and_then(|own| Some((own, own.get("names")?)))
        else {
            return Ok(());
        };
        let title =
            (crd.get("metadata").and_then(|own| own.text("name"))).unwrap_or("with no name");
        let api_version = crd.text("apiVersion").unwrap_or(CRD_VERSION);
        ensure!(
            api_version == CRD_VERSION,
            "the CRD {title} is of {api_version}, which no cluster has served since 1.22: use its {CRD_VERSION} form"
        );
        let need = |holder: Item<'d>, key| {
            (holder.text(key).filter(|own| !own.is_empty()))
                .with_context(|| format!("the CRD {title} has no `{key}`"))
        };
        let is_namespaced = match need(spec, "scope")? {
            "Namespaced" => true,
            "Cluster" => false,
            other => {
                bail!("the scope of the CRD {title} is {other:?}, and not Namespaced or Cluster")
            }
        };
        ensure!(
            spec.list("versions").next().is_some(),
            "the CRD {title} has no `versions`"
        );
        for version in spec.list("versions") {
            let warning = version.text("deprecationWarning");
            let warning = warning.unwrap_or("This version of the kind is deprecated.");
            let kind = Kind {
                group: need(spec, "group")?,
                version: need(version, "name")?,
                name: need(names, "kind")?,
                plural: need(names, "plural")?,
                is_namespaced,
                schema: version
                    .get("schema")
                    .and_then(|own| own.get("openAPIV3Schema")),
                is_built_in: false,
                deprecation: version.flag("deprecated").then(|| warning.to_owned()),
            };
            kind.check_names()?;
            match version.flag("served") {
                true => self.add_served(kind, file)?,
                false => drop(self.left_out.insert(kind.label(), "it is not served")),
            }
        }
        Ok(())
    }

    fn add_served(&mut self, kind: Kind<'d>, file: &'d Path) -> Result<()> {
        let label = kind.label();
        if let Some((first, first_file)) = self.of_crds.get(&label) {
            let schemas = first.schema.zip(kind.schema);
            ensure!(
                first.collection() == kind.collection()
                    && schemas.map_or(first.schema == kind.schema, |(one, other)| one
                        .is_alike(other)),
                "{label} is defined otherwise in {}: import only the one that your cluster has",
                first_file.display()
            );
        }
        self.of_crds.entry(label).or_insert((kind, file));
        Ok(())
    }

    fn add_document(&mut self, root: Item<'d>) -> Result<()> {
        for (path, item) in root.entries("paths") {
            if let Some(kind) = of_path(path, item) {
                kind.check_names()?;
                self.of_documents.entry(kind.label()).or_insert(kind);
            } else if !path.contains("{name}/") {
                let operations = item.own_entries().filter_map(|(_, own)| names_in(own));
                for [group, version, name] in operations {
                    let reason = "its objects cannot be applied, read and deleted";
                    self.left_out.insert(label(group, version, name), reason);
                }
            }
        }
        Ok(())
    }
}

/// The kind whose objects lie at a path, if they can be managed there.
fn of_path<'d>(path: &'d str, item: Item<'d>) -> Option<Kind<'d>> {
    let (_, plural) = path.strip_suffix("/{name}")?.rsplit_once('/')?;
    let (read, patch, _) = (item.get("get")?, item.get("patch")?, item.get("delete")?);
    let [group, version, name] = names_in(patch)?;
    let reply = read.get("responses")?.get("200")?.resolved();
    let body = reply
        .get("content")
        .and_then(|own| own.get("application/json"));
    let bodies = patch
        .get("requestBody")
        .into_iter()
        .flat_map(|own| own.resolved().entries("content"));
    let mut media_types =
        (bodies.map(|(name, _)| name)).chain(patch.list("consumes").filter_map(Item::as_str));
    Some(Kind {
        group,
        version,
        name,
        plural,
        is_namespaced: path.contains("/{namespace}/"),
        schema: body.unwrap_or(reply).get("schema"),
        // Only Go's own types have the tags that such a patch goes by.
        is_built_in: media_types.any(|own| own.contains("strategic-merge-patch")),
        deprecation: None,
    })
}

/// The group, the version and the kind that an operation is for.
fn names_in(operation: Item<'_>) -> Option<[&str; 3]> {
    let names = operation.get(KIND_KEY)?;
    let group = names.text("group").unwrap_or_default();
    Some([group, names.text("version")?, names.text("kind")?])
}

fn label(group: &str, version: &str, name: &str) -> String {
    match group {
        "" => format!("{version} {name}"),
        _ => format!("{group}/{version} {name}"),
    }
}
