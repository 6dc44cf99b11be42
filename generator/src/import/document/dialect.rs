//! Which kind of API document a file is.

use super::files::File;
use crate::diagnostic::Diagnostics;
use crate::read::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::import) enum Dialect {
    Discovery,
    /// OpenAPI 3, or its predecessor Swagger 2.
    OpenApi,
}

/// `None`, or an error beside the dialect, if the file is not a whole document.
pub(super) fn of(File { path, tree }: &File, diagnostics: &mut Diagnostics) -> Option<Dialect> {
    const KNOWN: &str = "import reads Google API Discovery documents, OpenAPI 3.0 and 3.1, Swagger 2.0, and Kubernetes CRDs";
    let root = tree.root();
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
                    version.span(),
                    format!("version {} is not supported", version.describe()),
                )
                .help(KNOWN);
            return None;
        }
        (Dialect::OpenApi, &["paths"])
    } else if root.get("kind").and_then(Cursor::as_str) == Some("discovery#restDescription")
        || root.get("discoveryVersion").is_some()
    {
        (Dialect::Discovery, &["resources", "schemas"])
    } else {
        let message = format!(
            "{} is not an API document: it has no key `openapi`, `swagger` or `discoveryVersion`",
            path.display()
        );
        diagnostics.error(root.span(), message).help(KNOWN);
        return None;
    };
    for key in needed {
        match root.get(key) {
            Some(value) if value.is_mapping() => {}
            Some(other) => drop(diagnostics.error(
                other.span(),
                format!("`{key}` must be a mapping, not {}", other.describe()),
            )),
            None => drop(
                diagnostics
                    .error(root.span(), format!("the document has no `{key}`"))
                    .help("is it cut short?"),
            ),
        }
    }
    Some(dialect)
}
