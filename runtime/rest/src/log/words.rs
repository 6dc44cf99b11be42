//! The names and the forms by which secrets are known on any API.

/// A word that ends in one of these names a secret, as `dbpassword` does.
#[rustfmt::skip]
const SECRET_ENDINGS: &[&str] = &[
    "accesskey", "apikey", "credential", "passcode", "passphrase", "passwd", "password",
    "privatekey", "privkey", "secret", "secretkey", "token",
];

#[rustfmt::skip]
const SECRET_WORDS: &[&str] = &[
    "assertion", "authorization", "bearer", "cookie", "cred", "dsn", "hmac", "jwt", "keystore",
    "otp", "pass", "pin", "pkcs12", "psk", "pw", "pwd", "sig", "signature",
];

/// Words that name a secret only after one of certain others.
#[rustfmt::skip]
const PAIRS: &[(&str, &[&str])] = &[
    ("key", &[
        "access", "account", "admin", "api", "app", "application", "auth", "client", "encryption",
        "license", "master", "primary", "private", "raw", "secondary", "session", "shared",
        "signing", "subscription",
    ]),
    ("code", &["access", "auth", "backup", "recovery"]),
    ("string", &["connection"]),
];

/// Before a secret's word, these make it something else: `nextPageToken`, `max_tokens`.
#[rustfmt::skip]
const DISARMING: &[&str] = &[
    "continuation", "continue", "idempotency", "max", "next", "num", "page", "pagination", "public",
    "sync",
];

/// What describes a secret and is none: `token_id`, or `expires_at` in a `token`.
#[rustfmt::skip]
const METADATA: &[&str] = &[
    "algorithm", "at", "count", "created", "date", "description", "email", "enabled", "expiration",
    "expires", "expiry", "id", "in", "kind", "length", "lifetime", "method", "mode", "name",
    "namespace", "policy", "ref", "scope", "state", "status", "time", "ttl", "type", "updated",
    "username", "version",
];

/// Names that often hold something ordinary, and a secret if it looks like one.
const AMBIGUOUS: &[&str] = &["auth", "code", "key", "private", "session"];

/// From this length on, a run of letters and digits may be a key.
const RANDOM_LENGTH: usize = 20;

/// Whether a name is a usual one for a secret.
pub(super) fn names_a_secret(name: &str) -> bool {
    let words = words(name);
    let is_secret = |index: usize| {
        let (word, before) = (&words[index], words[..index].last().map_or("", |own| own));
        let is_paired =
            |(last, firsts): &(&str, &[&str])| is_among(word, &[last]) && firsts.contains(&before);
        let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
        let ends_so = |end: &&str| stem.strip_suffix('s').unwrap_or(stem).ends_with(end);
        (SECRET_ENDINGS.iter().any(ends_so)
            || is_among(word, SECRET_WORDS)
            || PAIRS.iter().any(is_paired))
            && !DISARMING.contains(&before)
            && !DISARMING
                .iter()
                .any(|own| word.strip_suffix("token") == Some(own))
    };
    (0..words.len()).any(is_secret) && !is_metadata(name)
}

/// Whether a name says something about an object.
pub(super) fn is_metadata(name: &str) -> bool {
    (words(name).last()).is_some_and(|last| is_among(last, METADATA))
}

/// Whether a name is that of a place in a list, which looks like a key and opens nothing.
pub(super) fn is_position(name: &str) -> bool {
    let marks = ["after", "before", "cursor", "marker"];
    (words(name).iter()).any(|word| is_among(word, DISARMING) || is_among(word, &marks))
}

/// Whether a name may be a secret's, so that its value decides.
pub(super) fn is_ambiguous(name: &str) -> bool {
    let words = words(name);
    words.last().is_some_and(|last| is_among(last, AMBIGUOUS)) && !is_position(name)
}

/// Whether a text has a long run of letters and digits together, as keys do and names and UUIDs do not.
pub(super) fn looks_random(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(|run| {
        run.len() >= RANDOM_LENGTH
            && run.contains(|c: char| c.is_ascii_digit())
            && run.contains(|c: char| c.is_ascii_alphabetic())
    })
}

/// Whether a text is more likely a value than a complaint, such as `required` or `at least 8`.
pub(super) fn is_no_prose(text: &str) -> bool {
    let is_word = |c: char| c.is_alphabetic() || "_-.".contains(c);
    let is_long_run = text.len() >= RANDOM_LENGTH && text.chars().all(char::is_alphanumeric);
    !text.contains(char::is_whitespace) && (is_long_run || !text.chars().all(is_word))
}

/// A name as it is in any of its spellings: `api_key` and `apiKey` give `apikey`.
pub(super) fn spelling(name: &str) -> String {
    name.to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.contains(&word)
        || word
            .strip_suffix('s')
            .is_some_and(|one| list.contains(&one))
}

/// The words of a name, in lowercase: `X-APIKey` gives `x`, `api` and `key`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for piece in name.split(|c: char| !c.is_ascii_alphanumeric()) {
        let bytes = piece.as_bytes();
        let starts_word = |at: &usize| {
            let is_followed = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            bytes[*at].is_ascii_uppercase() && (!bytes[at - 1].is_ascii_uppercase() || is_followed)
        };
        let mut start = 0;
        for end in (1..bytes.len()).filter(starts_word).chain([bytes.len()]) {
            words.extend((end > start).then(|| piece[start..end].to_ascii_lowercase()));
            start = end;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_told_from_what_describes_them() {
        let secrets = "password DB_PASSWORD dbpassword2 X-APIKey privateKeyData access_token tokens \
                       X-Amz-Signature client_secret password_v2 connectionString recovery_codes pass";
        for name in secrets.split_whitespace() {
            assert!(names_a_secret(name), "{name}");
        }
        let others = "token_type secretName secretKeyRef nextPageToken pagetoken max_tokens public_key \
                      token_expires_at key code bypass passed author é";
        for name in others.split_whitespace() {
            assert!(!names_a_secret(name), "{name}");
        }
    }
}
