//! What the words of a name say about its value.

use std::sync::LazyLock;

use regex::Regex;

use crate::import::names::identifier;

/// Words that say how a value is written or which of several it is, and not what it is.
const FORMS: &str = "values?|data|text|string|plain|plaintext|cleartext|raw|hash|hashed|base64|b64|hex|pem|json|pkcs\\d*\
    |material|contents?|payload|encoded|encrypted|bytes|blob|base|list|map|confirm|confirmation|repeat|headers?\
    |old|new|current|previous|primary|secondary|override|prod|production|live|test|dev|staging|sandbox|v?\\d+";

/// What makes a `key` a secret.
const KINDS_OF_KEY: &str = "api|private|priv|secret|access|client|signing|sign|encryption|decryption|master|root\
    |licen[cs]e|auth|authentication|shared|preshared|session|account|app|application|admin|hmac|integration\
    |subscription|consumer|service|server|tls|ssl|write|ingest|ingestion|symmetric|aes|recovery|activation\
    |webhook|stream|security|raw|unseal|sas|storage";

/// Words that make a secret wherever they stand, even joined to the word before.
const STRONG: &str = "password|passwd|passphrase|passcode|secret|token|credential";

/// Words that have other meanings too, and so count at the end of a name only.
const WEAK: &str = "pass|pwd|pw|pin|psk|otp|totp|jwt|dsn|cred|bearer|authorization|kubeconfig|keytab|mnemonic\
    |(db|sql|admin|root|user|bind|ldap|smtp|ftp|ssh|proxy|key|store|auth|login)(pass|pwd|pw)\
    |conn(ection)?_?(str|string|uri|url)|(database|db)_(uri|url)|(auth|authorization|recovery|backup|pin)_code\
    |(session|auth)_cookie|shared_access_signature|auth_?(header|string)|basic_?auth|(seed|recovery|pass)_?phrase\
    |security_?answer|key_?material|service_?account_?json";

/// What describes a secret or points to one.
const METADATA: &str = "id|uuid|name|type|kind|ref|reference|version|url|uri|href|link|path|at|on|by|time|timestamp|date\
    |user|username|login|email|owner|account|project|namespace|region|host|port|endpoint|arn|provider\
    |scope|role|permission|audience|issuer|description|label|tag|title|status|state|algorithm|format|method|mode\
    |prefix|hint|fingerprint|created|updated|expire|expiry|expiration|ttl|public_key";

/// What after a secret's name makes it that of a rule, a measure or a place.
const ABOUT: &str = "policy|policies|rule|requirement|complexity|strength|count|length|size|limit|usage|age|duration\
    |lifetime|bound|validity|timeout|interval|period|rotation|last|enabled|required|source|location|selector|manager\
    |store|volume|mount|file|filename|alias|identifier|identity";

macro_rules! pattern {
    ($($text:tt)+) => {
        LazyLock::new(|| Regex::new(&format!($($text)+)).expect("the pattern is valid"))
    };
}

/// Whether a name in snake case is that of a secret. Within a secret, all but metadata is.
pub(super) fn is_secret(name: &str, within_secret: bool) -> bool {
    static ENDS_IN_ONE: LazyLock<Regex> =
        pattern!(r"({STRONG}|(^|_)({WEAK}|({KINDS_OF_KEY})_?key))s?(_?({FORMS}))*(_for_.*)?$");
    static DESCRIBES: LazyLock<Regex> = pattern!("(^|_)({METADATA})s?$");
    let says_so = ENDS_IN_ONE.is_match(name)
        || qualifies_one(name)
        || within_secret && !DESCRIBES.is_match(name);
    is_beyond_doubt(name) || says_so && !is_harmless(name)
}

/// Whether a name ends in a word that nothing before it can make harmless.
pub(in crate::import) fn is_beyond_doubt(name: &str) -> bool {
    static ENDING: LazyLock<Regex> = pattern!(
        "(^|_)(password|passphrase|secret|token|credentials?|authorization(_header)?|(api|private|secret|access)_?key)$"
    );
    ENDING.is_match(name)
}

/// Whether a strong word is followed by others that say which secret it is, and nothing about it.
fn qualifies_one(name: &str) -> bool {
    static AROUND: LazyLock<Regex> =
        pattern!("^.*({STRONG}|(^|_)({KINDS_OF_KEY})_?key)s?({FORMS})*_(?<rest>.+)$");
    static DESCRIBES: LazyLock<Regex> = pattern!("(^|_)({METADATA}|{ABOUT})s?($|_)");
    static HOLDS: LazyLock<Regex> = pattern!("_(value|data|payload|content)s?$");
    (AROUND.captures(name))
        .is_some_and(|found| !DESCRIBES.is_match(&found["rest"]) || HOLDS.is_match(name))
}

/// Such a key is meant to be seen, and such tokens are counted.
fn is_harmless(name: &str) -> bool {
    static HARMLESS: LazyLock<Regex> =
        pattern!(r"(^|_)(public|publishable)_(\w+_)?keys?($|_)|^(max|min|num|total)_");
    static GRAVE: LazyLock<Regex> = pattern!("secret|private|pass(w|phrase)");
    HARMLESS.is_match(name) && !GRAVE.is_match(name)
}

/// Whether a name in snake case is that of a secret which may be all digits.
pub(super) fn is_secret_number(name: &str) -> bool {
    static DIGITS: LazyLock<Regex> = pattern!("(^|_)(pin|pin_code|passcode|password|otp)s?$");
    DIGITS.is_match(name)
}

/// Whether a property is the secret that its resource is named after, as the `value` of a `secret` is.
pub(in crate::import) fn is_essence(resource: &str, name: &str) -> bool {
    static ESSENCE: LazyLock<Regex> = pattern!(
        "^((encrypted|plain|plaintext|raw|secret|string|binary)_)?(value|data|payload|content|text|plaintext|sha1|sha256)$"
    );
    let (resource, name) = (identifier(resource), identifier(name));
    let is_key = name == "key" && (resource.ends_with("key") || resource.ends_with("token"));
    (is_key || ESSENCE.is_match(&name)) && is_secret(&resource, false)
}

/// Whether a property is the private one of a pair of keys.
pub(in crate::import) fn is_private_half(owner: &str, name: &str) -> bool {
    is_private(&identifier(name)) && is_key_pair(&identifier(owner))
}

pub(super) fn is_private(name: &str) -> bool {
    static PRIVATE: LazyLock<Regex> = pattern!("^priv(ate)?(_({FORMS}|part|half))*$");
    PRIVATE.is_match(name)
}

pub(super) fn is_key_pair(name: &str) -> bool {
    static KEYS: LazyLock<Regex> = pattern!("(key|pair|cert|certificate|rsa|ssh|tls)s?$");
    KEYS.is_match(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_secrets_in_any_spelling() {
        let names = "password dbpassword passwd smtp_pass password2 password_confirmation passwords tokens accessToken \
            refresh-token secret_value secretString CLIENT_SECRET client_key signingKeys APIKey apikey api_keys \
            private_key_pem secret_key_base credentials_json connection_string ConnectionStrings database_url dsn \
            Authorization authorization_header recovery_codes token_for_ci secret_access_key \
            public_api_secret_key publishable_secret_key total_secret min_password sync_token password_v2 \
            api_key_v2 access_token_prod api_key_live password_override secretvalue tokenvalue passwordhash \
            privatekeypem dbpass bindpw admin_pw auth_header basic_auth secret_phrase seed_phrase secret_answer \
            key_material service_account_json sas_key storage_key token_github password_for_user secret_version_data";
        for name in names.split(' ') {
            assert!(is_secret(&identifier(name), false), "{name}");
        }
    }

    #[test]
    fn references_and_metadata_are_no_secrets() {
        let names = "token_id secret_name token_expires_at public_key ssh_public_key public_signing_key max_tokens key \
            sort_key primary_key access_key_id token_url token_type password_policy secret_ref \
            bypass spin secretary kms_key tokenizer secretname token_expires_in password_last_changed \
            min_password_length secret_key_ref api_key_id_v2 public_key_material compass pass_rate token_bound_cidrs";
        for name in names.split(' ') {
            assert!(!is_secret(&identifier(name), false), "{name}");
        }
    }
}
