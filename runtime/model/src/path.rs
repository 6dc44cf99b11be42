//! Dotted paths such as `spec.0.name`. The empty path is the whole.

/// The steps of a path.
pub fn steps(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    path.split('.').filter(|step| !step.is_empty())
}

/// The position that a step names, if it is a number.
pub fn index(step: &str) -> Option<usize> {
    step.parse().ok()
}

/// The steps that are no positions: `spec` and `name` of `spec.0.name`.
pub fn names(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    steps(path).filter(|step| index(step).is_none())
}

/// The path of an attribute in its schema: `spec.name` for `spec.0.name`.
pub fn without_indexes(path: &str) -> String {
    Vec::from_iter(names(path)).join(".")
}

/// The first step, and the path below it.
pub fn split_first(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// The path above the last step, and that step.
pub fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

/// The first step.
pub fn first(path: &str) -> &str {
    split_first(path).0
}

/// The last step.
pub fn last(path: &str) -> &str {
    split_last(path).1
}

/// The path above the last step.
pub fn parent(path: &str) -> &str {
    split_last(path).0
}

/// A path, and each one above it.
pub fn lineage(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |own| Some(parent(own))).take_while(|own| !own.is_empty())
}

/// The path of `below` within `above`. Either may be empty.
pub fn join(above: &str, below: &str) -> String {
    let dot = if above.is_empty() || below.is_empty() {
        ""
    } else {
        "."
    };
    format!("{above}{dot}{below}")
}

/// Whether `path` is `above`, or lies below it.
pub fn is_within(path: &str, above: &str) -> bool {
    let rest = path.strip_prefix(above);
    above.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The JSON Pointer to a key of the object at `above`.
pub fn pointer(above: &str, key: &str) -> String {
    format!("{above}/{}", key.replace('~', "~0").replace('/', "~1"))
}
