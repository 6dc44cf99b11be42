//! The files that the binary carries, so that it works outside the checkout.
//!
//! The build script defines `RUNTIME`, `TEMPLATES`, `SPECS` and `OVERRIDES`, each a copy of a
//! top-level folder, and `CARGO_LOCK`.

/// Each file's path inside the folder, with `/` between its parts, and its text. Sorted by path.
pub(crate) type Folder = &'static [(&'static str, &'static str)];

include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The files below one subfolder, by their path inside it.
pub(crate) fn subfolder(
    folder: Folder,
    name: &str,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    folder
        .iter()
        .filter_map(move |(path, text)| Some((path.strip_prefix(name)?.strip_prefix('/')?, *text)))
}
