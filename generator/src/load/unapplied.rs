//! Overrides of the loaded products that lie in another folder than the one whose overrides apply.

use super::folder::Folder;
use super::{Inputs, Outline, Tree};
use crate::diagnostic::{Diagnostics, Sources, Span, nearest};

const USUAL_NAME: &str = "overrides";

/// Warns of each `terraform.yaml` that does not apply, in a folder of `place` that is named like `overrides`.
pub(crate) fn report_unapplied(
    place: &Tree,
    inputs: &Inputs,
    loaded: &[Outline],
    diagnostics: &mut Diagnostics,
) {
    let sources = Sources::default();
    // What cannot be listed holds nothing that could apply.
    let open = |path: &str| Folder::open(place, path, &sources, &mut Diagnostics::default());
    let is_loaded =
        |name: &&String| (loaded.iter()).any(|product| product.folder.eq_ignore_ascii_case(name));
    for root in &open("").listing.folders {
        let is_in_use = place.display(&format!("{root}/")) == inputs.overrides.display("");
        if nearest(root, [USUAL_NAME]).is_none() || is_in_use && inputs.apply_overrides {
            continue;
        }
        for product in open(root).listing.folders.iter().filter(is_loaded) {
            let folder = open(&format!("{root}/{product}"));
            for (_, file) in folder.yaml_files().filter(|file| file.0 == "terraform") {
                // Those that tfsmith ships are for its own definitions.
                if inputs.built_in(&format!("{product}/{file}")) == folder.peek(file) {
                    continue;
                }
                let message = format!("{} is not applied", folder.display(file));
                diagnostics.warning(Span::default(), message).help(format!(
                    "give `--overrides {}`; by default only `{USUAL_NAME}` applies, and only without --specs",
                    place.display(root)
                ));
            }
        }
    }
}
