//! Changes to hooks: which run where, what their code is, and whether a type has all that it needs.

use indexmap::IndexMap;

use super::code::Program;
use super::markup::{codes, listed};
use super::places::Place;
use super::{Log, Rule};
use crate::diagnostic::Span;
use crate::ir::{Home, Hook};

/// The files of hooks of one type's product, on both sides.
#[derive(Clone, Copy)]
pub(super) struct Programs<'a> {
    pub old: &'a Program<'a>,
    pub new: &'a Program<'a>,
}

/// The hooks of a type that cannot be relied on.
#[derive(Clone, Copy)]
pub(super) struct Gaps<'a> {
    pub missing: &'a [String],
    /// `None` where there is no source to hold them against.
    pub unverified: Option<&'a [String]>,
}

/// A finding that holds at several keys of one field, or of the type, is told once for all of them.
pub(super) fn compare(places: &[Place], programs: Programs, log: &mut Log) {
    let mut found = IndexMap::<_, (Span, Vec<&str>)>::new();
    for place in places {
        let rebound = binding(&place.old, &place.new).filter(|_| !place.is_told);
        let rewritten = place.new.iter().filter_map(|new| {
            let old = place.old.iter().find(|old| old.function == new.function)?;
            let names =
                programs.differences((old.home, &old.function), (new.home, &new.function))?;
            Some((Rule::HookCodeChanged, format!("runs other code in {names}")))
        });
        let rebound = rebound.map(|detail| (Rule::HookChanged, detail));
        for (rule, detail) in rebound.into_iter().chain(rewritten) {
            let entry = found.entry((rule, &place.path, detail));
            let (_, keys) = entry.or_insert((place.span, Vec::new()));
            if !keys.contains(&place.key.as_str()) {
                keys.push(&place.key);
            }
        }
    }
    for ((rule, path, detail), (span, keys)) in found {
        let each = if keys.len() > 1 { "each of " } else { "" };
        log.add(
            rule,
            path,
            span,
            format!("{each}{} {detail}", listed(&keys)),
        );
    }
}

fn binding(old: &[&Hook], new: &[&Hook]) -> Option<String> {
    let [old, new] = [old, new].map(|hooks| Vec::from_iter(hooks.iter().map(ToString::to_string)));
    let (gained, kept): (Vec<_>, Vec<_>) = new.iter().partition(|own| !old.contains(own));
    let (lost, stayed): (Vec<_>, Vec<_>) = old.iter().partition(|own| !new.contains(own));
    Some(match (&gained[..], &lost[..]) {
        _ if kept != stayed => format!("ran {}, and runs {}", codes(&old), codes(&new)),
        ([], []) => return None,
        (gained, []) => format!("now runs {}", codes(gained)),
        ([], lost) => format!("no longer runs {}", codes(lost)),
        (gained, lost) => format!("runs {} in place of {}", codes(gained), codes(lost)),
    })
}

impl Programs<'_> {
    /// The items in which two hooks, or two statics, differ.
    pub fn differences(self, old: (Home, &str), new: (Home, &str)) -> Option<String> {
        if old == new && self.old.has_same_files(self.new) {
            return None;
        }
        let (was, is) = (self.old.reach(old.0, old.1), self.new.reach(new.0, new.1));
        let names = was.differences(&is);
        (!names.is_empty()).then(|| codes(&names))
    }
}

/// `old` is `None` for a type that is new.
pub(super) fn compare_gaps(old: Option<Gaps>, new: Gaps, span: Span, log: &mut Log) {
    let missing = match (old.map(|old| old.missing), new.missing) {
        (Some([]), lacked @ [_, ..]) => Some((Rule::NowIncomplete, "now lacks", lacked)),
        (Some(lacked @ [_, ..]), []) => Some((Rule::NowComplete, "no longer lacks", lacked)),
        (was, lacked @ [_, ..]) if was != Some(lacked) => Some((Rule::Incomplete, "lacks", lacked)),
        _ => None,
    };
    if let Some((rule, verb, names)) = missing {
        log.add(rule, "", span, format!("{verb} {}", codes(names)));
    }
    let Some(unverified) = new.unverified else {
        return;
    };
    let was = old.and_then(|old| old.unverified).unwrap_or_default();
    let doubted = Vec::from_iter(unverified.iter().filter(|own| !was.contains(own)));
    if !doubted.is_empty() {
        let detail = format!("the source of {} is not accepted", codes(&doubted));
        log.add(Rule::NowUnverified, "", span, detail);
    } else if unverified.is_empty() && !was.is_empty() {
        let detail = format!(
            "no longer depends on an unaccepted source of {}",
            codes(was)
        );
        log.add(Rule::NowVerified, "", span, detail);
    }
}
