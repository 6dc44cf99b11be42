//! Kubernetes' rules for names and keys, checked at plan time.

use tfsmith_rest::hook::prelude::*;

use crate::bytes;

const MAX_LABEL: usize = 63;
const MAX_SUBDOMAIN: usize = 253;

/// The name of most kinds: DNS labels joined by dots.
#[hook]
pub fn dns_subdomain(value: &Value) -> Result<()> {
    check_subdomain(value.as_str())
}

/// The name of a namespace: one DNS label.
#[hook]
pub fn dns_label(value: &Value) -> Result<()> {
    let name = value.as_str();
    ensure!(
        name.len() <= MAX_LABEL && is_dns_word(name),
        "{name:?} must be 1 to {MAX_LABEL} lowercase letters, digits and '-', with no '-' at either end"
    );
    Ok(())
}

/// The start of a generated name: a DNS label that may end in `-`.
#[hook]
pub fn name_prefix(value: &Value) -> Result<()> {
    let prefix = value.as_str();
    ensure!(
        prefix.len() <= MAX_LABEL && is_dns_word(prefix.trim_end_matches('-')),
        "{prefix:?} must be 1 to {MAX_LABEL} lowercase letters, digits and '-', and cannot start with '-'"
    );
    Ok(())
}

/// The name of a role or a binding: anything that can stand in a URL's path.
#[hook]
pub fn path_segment(value: &Value) -> Result<()> {
    let name = value.as_str();
    ensure!(
        !matches!(name, "." | "..") && !name.contains(['/', '%']),
        "{name:?} cannot be \".\" or \"..\", nor hold '/' or '%'"
    );
    Ok(())
}

/// The keys and values of labels.
#[hook]
pub fn valid_labels(value: &Value) -> Result<()> {
    for (key, value) in value.entries() {
        check_key(key).with_context(|| format!("the key {key:?} is not valid"))?;
        if !value.as_str().is_empty() {
            check_word(value.as_str())
                .with_context(|| format!("the value of {key:?} is not valid"))?;
        }
    }
    Ok(())
}

/// The keys of annotations, whose prefix may have capitals.
#[hook]
pub fn valid_annotations(value: &Value) -> Result<()> {
    value.entries().keys().try_for_each(|key| {
        check_key(&key.to_ascii_lowercase())
            .with_context(|| format!("the key {key:?} is not valid"))
    })
}

/// A map whose values are base64. No value is shown.
#[hook]
pub fn base64_values(value: &Value) -> Result<()> {
    for (key, value) in value.entries() {
        bytes::decode(value.as_str())
            .with_context(|| format!("the value of {key:?} is not valid"))?;
    }
    Ok(())
}

fn check_subdomain(name: &str) -> Result<()> {
    ensure!(
        name.len() <= MAX_SUBDOMAIN && name.split('.').all(is_dns_word),
        "{name:?} must be 1 to {MAX_SUBDOMAIN} lowercase letters, digits, '-' and '.', with a letter \
         or digit at each end and on both sides of each '.'"
    );
    Ok(())
}

fn check_key(key: &str) -> Result<()> {
    match key.split_once('/') {
        Some((prefix, name)) => check_subdomain(prefix).and_then(|()| check_word(name)),
        None => check_word(key),
    }
}

fn check_word(word: &str) -> Result<()> {
    ensure!(
        word.len() <= MAX_LABEL && is_made_of(word, |c| c.is_ascii_alphanumeric(), "-_."),
        "{word:?} must be 1 to {MAX_LABEL} letters, digits, '-', '_' and '.', with a letter or digit at each end"
    );
    Ok(())
}

fn is_dns_word(word: &str) -> bool {
    is_made_of(word, |c| c.is_ascii_lowercase() || c.is_ascii_digit(), "-")
}

fn is_made_of(word: &str, anywhere: fn(char) -> bool, inside: &str) -> bool {
    word.starts_with(anywhere)
        && word.ends_with(anywhere)
        && word.chars().all(|c| anywhere(c) || inside.contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn sorts(check: impl Fn(&Value) -> Result<()>, good: &[&str], bad: &[&str]) {
        for text in good {
            assert!(check(&(*text).into()).is_ok(), "{text:?} is refused");
        }
        for text in bad {
            assert!(check(&(*text).into()).is_err(), "{text:?} passes");
        }
    }

    #[test]
    fn names() {
        let [a63, a64, a253, a254] = [63, 64, 253, 254].map(|length| "a".repeat(length));
        sorts(
            dns_subdomain,
            &["0", "a-b.c", &a253],
            &["", "A", "a_b", "a..b", "a-.b", "ü", &a254],
        );
        sorts(dns_label, &["a-b", &a63], &["a.b", "a-", &a64]);
        sorts(
            name_prefix,
            &["job", "job-", "job--"],
            &["-", "Job-", "-job", &a64],
        );
        sorts(
            path_segment,
            &["system:Reader", "a b", "..."],
            &[".", "..", "a/b", "5%"],
        );
    }

    #[test]
    fn labels_and_annotations() {
        let as_key = |text: &Value| Value::map([(text.as_str(), "v".into())]);
        let as_value = |text: &Value| Value::map([("k", text.clone())]);
        let long = "a".repeat(64);
        let bad_keys = ["", "a b", "a/b/c", "/a", "a/", "_a", &long];
        sorts(
            |key| valid_labels(&as_key(key)),
            &["A_b.c", "example.com/B"],
            &bad_keys,
        );
        sorts(|key| valid_labels(&as_key(key)), &[], &["Example.com/b"]);
        sorts(
            |key| valid_annotations(&as_key(key)),
            &["Example.com/b"],
            &bad_keys,
        );
        sorts(
            |value| valid_labels(&as_value(value)),
            &["", "A_1"],
            &["c d", "a/b", &long],
        );
        assert!(valid_labels(&as_value(&Value::Unknown)).is_ok());
    }
}
