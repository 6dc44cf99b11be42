//! The key `remove` of an override. Null cannot do its job, as a key with no value changes nothing.

use crate::definition::Texts;
use crate::definition::vocabulary::{Decode, Decoder, Form, Key};
use crate::diagnostic::{Diagnostics, Spanned};
use crate::model::path;
use crate::read::Node;

const REMOVE: &str = "remove";

/// What an override finds its target by.
const FIXED: [&str; 3] = ["name", "shape", "arguments"];

/// What it means that a key to remove is not there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Absence {
    Reported,
    /// Other uses of a shape may have the key.
    Expected,
}

/// Takes `remove` out of `keys`, and the keys that it lists out of the record. Gives those.
pub(super) fn apply<Record: Decode>(
    record: &mut Record,
    keys: &mut Node,
    absence: Absence,
    decoder: &mut Decoder,
) -> Texts {
    let listed = keys.remove(REMOVE);
    let listed = listed.and_then(|entry| Texts::decode(&entry.value, decoder));
    let mut paths = listed.unwrap_or_default();
    paths.retain(|path| is_removable(Record::FORM, path, path, decoder.diagnostics));
    for path in &paths {
        if !record.remove(path) && absence == Absence::Reported {
            (decoder.diagnostics)
                .warning(path.span, format!("there is no `{path}` to remove"))
                .help("the definition does not set this key here");
        }
    }
    paths
}

/// Follows `rest`, the end of `whole`, through a value of this form. False after reporting why not.
fn is_removable(
    form: Form,
    rest: &str,
    whole: &Spanned<String>,
    diagnostics: &mut Diagnostics,
) -> bool {
    let (step, below) = path::split_first(rest);
    let vocabulary = match form {
        Form::Record(get) => get(),
        Form::Switch(options) => return is_removable(*options, rest, whole, diagnostics),
        // The keys in these are the writer's own.
        Form::Map(_) | Form::Any => return true,
        _ => {
            diagnostics
                .error(
                    whole.span,
                    format!("`{whole}` leads into a value that has no keys"),
                )
                .help("a list is replaced whole, and `exclude: true` leaves a field out");
            return false;
        }
    };
    let Some(key) = vocabulary.keys.iter().find(|key| key.name() == step) else {
        diagnostics
            .error(
                whole.span,
                format!("unknown {} key `{step}`", vocabulary.name),
            )
            .suggest(step, vocabulary.keys.iter().map(Key::name))
            .help("`remove` takes keys of a definition, and `exclude: true` leaves a field out");
        return false;
    };
    let is_needed = below.is_empty() && vocabulary.required.contains(&step);
    if is_needed || rest == whole.as_str() && FIXED.contains(&step) {
        let message = format!(
            "an override cannot remove the {}'s `{step}`",
            vocabulary.name
        );
        diagnostics.error(whole.span, message);
        return false;
    }
    below.is_empty() || is_removable(key.form, below, whole, diagnostics)
}
