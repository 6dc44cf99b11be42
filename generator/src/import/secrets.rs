//! Which values are secrets, by what a document says of them and by their names.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::document::{Dialect, Item};
use super::names::identifier;
use super::schema::{Kind, Schema, Shape};

/// Words that say how a value is written, and not what it is.
const FORMS: &str = "values?|data|text|string|plain|plaintext|cleartext|raw|hash|hashed|base64|b64|hex|pem|json|pkcs\\d*\
    |material|contents?|payload|encoded|encrypted|bytes|blob|base|list|map|confirm|confirmation|repeat|headers?\
    |old|new|current|previous|primary|secondary|\\d+";

/// What makes a `key` a secret.
const KINDS_OF_KEY: &str = "api|private|priv|secret|access|client|signing|sign|encryption|decryption|master|root\
    |licen[cs]e|auth|authentication|shared|preshared|session|account|app|application|admin|hmac|integration\
    |subscription|consumer|service|server|tls|ssl|write|ingest|ingestion|symmetric|aes|recovery|activation\
    |webhook|stream|security|raw|unseal";

static SECRET: LazyLock<Regex> = LazyLock::new(|| {
    let endings = "password|passwd|passphrase|passcode|secret|token|credential";
    let words = "pass|pwd|pin|psk|otp|totp|jwt|dsn|cred|bearer|authorization|kubeconfig|keytab|mnemonic\
        |conn(ection)?_?(str|string|uri|url)|(database|db)_(uri|url)|(auth|authorization|recovery|backup|pin)_code\
        |(session|auth)_cookie|shared_access_signature";
    let secret = format!("({endings}|(^|_)({words}|({KINDS_OF_KEY})_?key))s?");
    pattern(&format!(r"{secret}\d*(_({FORMS}))*(_for_.*)?$"))
});

/// Such a token or key is a position, a count, or meant to be seen.
static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    let positions = "page|paging|pagination|next|continuation|sync|idempotency";
    pattern(&format!(
        "(^|_)(({positions})_token$|(public|publishable)_(\\w+_)?keys?($|_))|^(max|min|num|total)_"
    ))
});

/// What describes a secret or points to one.
static METADATA: LazyLock<Regex> = LazyLock::new(|| {
    let words = "id|uuid|name|type|kind|ref|reference|version|url|uri|href|link|path|at|on|by|time|timestamp|date\
        |user|username|login|email|owner|account|project|namespace|region|host|port|endpoint|arn|provider\
        |scope|role|permission|audience|issuer|description|label|tag|title|status|state|algorithm|format|method|mode\
        |prefix|hint|fingerprint|created|updated|expire|expiry|expiration|ttl|public_key";
    pattern(&format!("(^|_)({words})s?$"))
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Whether a name says that its text is a secret. Within something so named, all but metadata is.
pub(super) fn is_named(name: &str, nodes: &[Item], within_secret: bool) -> bool {
    let name = identifier(name);
    let is_secret = SECRET.is_match(&name) || within_secret && !METADATA.is_match(&name);
    is_secret
        && !HARMLESS.is_match(&name)
        && !nodes
            .iter()
            .any(|&node| is_kept_elsewhere(&name, node) || is_policy(&name, node))
}

/// Whether a property is the secret that its resource is named after, as the `value` of a `secret` is.
pub(super) fn is_essence(resource: &str, name: &str) -> bool {
    static ESSENCE: LazyLock<Regex> = LazyLock::new(|| {
        let forms = "encrypted|plain|plaintext|raw|secret|string|binary";
        pattern(&format!(
            "^(({forms})_)?(value|data|payload|content|text|plaintext)$"
        ))
    });
    let (resource, name) = (identifier(resource), identifier(name));
    let is_key = name == "key" && (resource.ends_with("key") || resource.ends_with("token"));
    (is_key || ESSENCE.is_match(&name)) && is_named(&resource, &[], false)
}

/// In Google's APIs these names stand for resources of Secret Manager and Cloud KMS.
fn is_kept_elsewhere(name: &str, node: Item) -> bool {
    let mentions = |word| {
        node.text("description")
            .is_some_and(|text| text.contains(word))
    };
    node.dialect() == Dialect::Discovery
        && (["secret", "secrets"].contains(&name)
            || name.ends_with("encryption_key") && (mentions("KMS") || mentions("CMEK")))
}

/// As text, an `authorization` is a header's value. As an object, it says who may do what.
fn is_policy(name: &str, node: Item) -> bool {
    name.ends_with("authorization") && Schema::Written(node).shape().kind == Kind::Object
}

/// Whether a parameter of a URL is a secret.
pub(super) fn is_parameter(name: &str, shape: &Shape) -> bool {
    let is_named = is_named(name, &shape.written, false);
    is_named && shape.written.is_empty() || Search::default().finds(name, shape, is_named)
}

/// Looks through all that a schema allows, for Terraform hides a value whole or not at all.
#[derive(Default)]
pub(super) struct Search<'d> {
    /// The schemas that hold no secret, each with whether its name promised one.
    cleared: HashSet<(Item<'d>, bool)>,
}

impl<'d> Search<'d> {
    pub fn finds(&mut self, name: &str, shape: &Shape<'d>, is_named: bool) -> bool {
        let mut pending: Vec<_> = (shape.written.iter())
            .map(|&node| (name, node, is_named))
            .collect();
        let mut seen = HashSet::new();
        while let Some((name, node, is_named)) = pending.pop() {
            if self.cleared.contains(&(node, is_named)) || !seen.insert((node, is_named)) {
                continue;
            }
            let shape = is_named.then(|| Schema::Written(node).shape());
            if is_marked(node)
                || shape
                    .as_ref()
                    .is_some_and(|shape| can_be_secret(name, shape))
            {
                return true;
            }
            let is_named =
                shape.is_some_and(|shape| matches!(shape.kind, Kind::Array | Kind::Object));
            pending.extend(parts(node).map(|part| (name, part, is_named)));
            pending.extend((node.entries("properties")).map(|(name, property)| {
                (name, property, self::is_named(name, &[property], is_named))
            }));
        }
        self.cleared.extend(seen);
        false
    }
}

fn is_marked(node: Item) -> bool {
    node.text("format") == Some("password")
        || ["x-sensitive", "x-secret", "x-ms-secret"]
            .iter()
            .any(|key| node.flag(key))
}

/// Whether a value with a secret's name is one itself, and no count, choice, time or holder of others.
fn can_be_secret(name: &str, shape: &Shape) -> bool {
    static DIGITS: LazyLock<Regex> =
        LazyLock::new(|| pattern("(^|_)(pin|pin_code|passcode|password|otp)s?$"));
    match shape.kind {
        Kind::String => {
            shape.choices.is_empty()
                && !matches!(shape.format, Some("date" | "date-time" | "int64"))
        }
        Kind::Integer | Kind::Number => DIGITS.is_match(&identifier(name)),
        Kind::Array | Kind::Object => shape.properties.is_empty() && shape.element.is_none(),
        Kind::Mixed | Kind::Unspecified => true,
        Kind::Boolean | Kind::Null => false,
    }
}

/// The schemas that describe the same value, or its items.
fn parts(node: Item<'_>) -> impl Iterator<Item = Item<'_>> {
    let single = ["items", "additionalProperties", "then", "else"].into_iter();
    let lists = ["allOf", "oneOf", "anyOf", "items", "prefixItems"].into_iter();
    (single.filter_map(move |key| node.get(key)))
        .chain(lists.flat_map(move |key| node.list(key)))
        .chain(node.entries("patternProperties").map(|(_, schema)| schema))
        .chain(node.target())
        .filter(|part| part.is_mapping())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_secrets_in_any_spelling() {
        let names = "password dbpassword passwd smtp_pass password2 password_confirmation passwords tokens accessToken \
            refresh-token secret_value secretString CLIENT_SECRET client_key signingKeys APIKey apikey api_keys \
            private_key_pem secret_key_base credentials_json connection_string ConnectionStrings database_url dsn \
            Authorization authorization_header recovery_codes token_for_ci secret_access_key";
        for name in names.split(' ') {
            assert!(is_named(name, &[], false), "{name}");
        }
    }

    #[test]
    fn references_and_metadata_are_no_secrets() {
        let names = "token_id secret_name token_expires_at public_key ssh_public_key public_signing_key max_tokens key \
            sort_key primary_key access_key_id token_url token_type password_policy secret_ref next_page_token \
            bypass spin secretary kms_key";
        for name in names.split(' ') {
            assert!(!is_named(name, &[], false), "{name}");
        }
    }
}
