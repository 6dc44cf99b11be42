//! Follows code to all that it reaches in the checkout, and makes a fingerprint of that.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::files::{self, Files, TEMPLATES};
use super::go::{self, Mention};
use super::package::{File, Piece};
use crate::definition::Fingerprint;

/// Parts of the paths of the provider's settings and HTTP clients. The runtime stands for those and
/// no hook does, and they change with every new product.
const CLIENT: [&str; 4] = [
    "/transport/",
    "/registry/",
    "/client.go",
    "/utils/config.go",
];
/// The files among those that hold hooks.
const HOOKS_OF_CLIENT: [&str; 2] = ["/error_retry_predicates.go", "/common_polling.go"];
/// Before 5.0 the provider was one package, whose helpers lay here.
const OLD_HELPERS: &str = "utils";

pub(super) struct Trace<'a> {
    files: &'a Files,
    /// Code to read, each piece with its package.
    pending: VecDeque<(Piece, String)>,
    /// By the path of their file, and their place in it.
    reached: IndexMap<String, HashMap<Range<usize>, Piece>>,
    looked_up: HashSet<(String, String)>,
}

impl<'a> Trace<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self {
            files,
            pending: VecDeque::new(),
            reached: IndexMap::new(),
            looked_up: HashSet::new(),
        }
    }

    pub fn template(&mut self, path: &str, package: &str) {
        if let Some(file) = self.files.get(path) {
            self.reach(Piece::whole(file), package);
        }
    }

    /// Code that stands in a definition, and so is itself no part of the fingerprint.
    pub fn code(&mut self, code: &str, package: &str) {
        self.follow_names(code, package, |_| true);
    }

    pub fn finish(mut self) -> Fingerprint {
        while let Some((piece, package)) = self.pending.pop_front() {
            self.follow_names(piece.text(), &package, |file| !is_client(&file.path));
            if files::is_template(&piece.file.path) {
                self.follow_includes(&piece, &package);
            }
        }
        let with_digest = |(path, pieces): (String, HashMap<_, Piece>)| {
            let pieces = pieces.values();
            // Every line of a template counts. It is short, and all of it is about the resource.
            let mut texts = match files::is_template(&path) {
                true => Vec::from_iter(pieces.take(1).map(|own| own.file.text.as_str())),
                false => pieces.map(Piece::text).collect(),
            };
            texts.sort_unstable();
            let digest = digest(&texts.join("\n"));
            (path, digest)
        };
        self.reached.into_iter().map(with_digest).collect()
    }

    fn reach(&mut self, piece: Piece, package: &str) {
        let known = self.reached.entry(piece.file.path.clone()).or_default();
        if known.insert(piece.range.clone(), piece.clone()).is_none() {
            self.pending.push_back((piece, package.to_owned()));
        }
    }

    fn follow_names(&mut self, code: &str, package: &str, enters: fn(&File) -> bool) {
        for Mention { qualifier, name } in go::mentions(code) {
            let home = qualifier.map_or(package, package_name);
            if home.is_empty() || !self.looked_up.insert((home.to_owned(), name.to_owned())) {
                continue;
            }
            let homes = [home].into_iter();
            for home in homes.chain(qualifier.is_none().then_some(OLD_HELPERS)) {
                for piece in self.files.package(home).declarations(name) {
                    if enters(&piece.file) {
                        self.reach(piece, home);
                    }
                }
            }
        }
    }

    /// A template includes another by its path, or by a name that a file near it defines.
    fn follow_includes(&mut self, piece: &Piece, package: &str) {
        for path in files::template_paths(piece.text()) {
            self.template(path, package);
        }
        let files = self.files;
        let (folder, _) = piece.file.path.rsplit_once('/').unwrap_or_default();
        for call in piece.text().split("template \"").skip(1) {
            let (name, _) = call.split_once('"').unwrap_or_default();
            let definition = format!("define \"{name}\"");
            let near = files.in_folder(folder).chain(files.in_folder(TEMPLATES));
            let mut near = [Arc::clone(&piece.file)]
                .into_iter()
                .chain(near.filter_map(|path| files.get(&path)));
            if let Some(file) = near.find(|file| file.text.contains(&definition)) {
                self.reach(Piece::whole(file), package);
            }
        }
    }
}

/// A package is imported as `tpgx` or `x_tpg` where `x` is taken.
fn package_name(qualifier: &str) -> &str {
    let is_own_name = qualifier.starts_with("tpg") && qualifier.ends_with("resource");
    let plain = qualifier.strip_prefix("tpg").filter(|_| !is_own_name);
    plain
        .or(qualifier.strip_suffix("_tpg"))
        .unwrap_or(qualifier)
}

fn is_client(path: &str) -> bool {
    let has = |part: &&str| path.contains(part);
    CLIENT.iter().any(has) && !HOOKS_OF_CLIENT.iter().any(has)
}

/// Short enough to read in a diff. It guards against oversights, and not against forgery.
pub(super) fn digest(text: &str) -> String {
    let hash = Sha256::digest(text);
    hash[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
