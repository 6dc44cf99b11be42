//! What the words of a path or a summary say that an operation does.

use crate::import::names::{identifier, singular};

#[rustfmt::skip]
const VERBS: &[&str] = &[
    "abort", "accept", "activate", "add", "apply", "approve", "archive", "assign", "associate", "attach", "authenticate",
    "authorize", "batch", "bulk", "calculate", "cancel", "change", "check", "clear", "clone", "close", "commit", "compare",
    "complete", "confirm", "connect", "convert", "copy", "count", "create", "deactivate", "decline", "decode", "decrement",
    "decrypt", "delete", "demote", "deploy", "destroy", "detach", "disable", "disconnect", "dismiss", "dispatch", "download",
    "dry", "duplicate", "edit", "enable", "encode", "encrypt", "enqueue", "evaluate", "exec", "execute", "expire", "export",
    "failover", "filter", "find", "flush", "generate", "grant", "import", "increment", "init", "install", "introspect",
    "invoke", "lint", "lock", "login", "logout", "lookup", "merge", "migrate", "move", "notify", "opt", "paginate", "pause",
    "ping", "power", "preview", "promote", "propose", "prune", "publish", "purge", "query", "reboot", "rebuild", "recover",
    "redeliver", "refresh", "regenerate", "register", "reindex", "reject", "rekey", "reload", "remove", "rename", "render",
    "renew", "reopen", "replay", "rerun", "resend", "reset", "resize", "resolve", "restart", "restore", "resume", "retry",
    "revert", "revoke", "rewrap", "rollback", "rotate", "run", "scale", "scan", "seal", "search", "send", "set", "shutdown",
    "sign", "simulate", "start", "stop", "submit", "subscribe", "suspend", "sync", "test", "tidy", "toggle", "transfer",
    "trigger", "trim", "tune", "unassign", "undelete", "unlock", "unseal", "unsubscribe", "unwrap", "update", "upgrade",
    "upload", "validate", "verify", "wrap",
];

/// Verbs that give a field a new value.
#[rustfmt::skip]
const SETTERS: &[&str] = &[
    "change", "configure", "edit", "migrate", "modify", "move", "rename", "resize", "scale", "set", "switch", "transfer",
    "tune", "update", "upgrade",
];

/// A verb that makes a link, the verbs that undo it, and what the link is called.
const LINKS: &[(&str, &[&str], &str)] = &[
    ("add", &["remove", "delete"], "entry"),
    ("apply", &["remove"], "attachment"),
    ("assign", &["unassign"], "assignment"),
    ("associate", &["disassociate", "dissociate"], "association"),
    ("attach", &["detach"], "attachment"),
    ("bind", &["unbind"], "binding"),
    ("connect", &["disconnect"], "connection"),
    ("grant", &["revoke"], "grant"),
    ("link", &["unlink"], "link"),
    ("register", &["deregister", "unregister"], "registration"),
    ("subscribe", &["unsubscribe"], "subscription"),
];

/// A flag's name, and the verbs that turn it on and off.
pub(super) const SWITCHES: &[(&str, &str, &str)] = &[
    ("active", "activate", "deactivate"),
    ("active", "enable", "disable"),
    ("archived", "archive", "unarchive"),
    ("disabled", "disable", "enable"),
    ("enabled", "enable", "disable"),
    ("locked", "lock", "unlock"),
    ("paused", "pause", "resume"),
    ("paused", "pause", "unpause"),
    ("published", "publish", "unpublish"),
    ("suspended", "suspend", "resume"),
    ("suspended", "suspend", "unsuspend"),
];

pub(super) const CREATES: &[&str] = &["create", "new", "add", "import"];
pub(super) const READS: &[&str] = &["get", "show", "describe", "info"];
pub(super) const UPDATES: &[&str] = &["update", "edit", "modify"];
pub(super) const DELETES: &[&str] = &["delete", "destroy", "remove"];
pub(super) const LISTS: &[&str] = &["filter", "search", "list", "query"];
pub(super) const SETTINGS: &[&str] = &["config", "configuration", "settings"];
const JOBS: &[&str] = &["action", "job", "operation", "task"];

/// A segment's first word, and the others without prepositions: `attach` and `network` for `attach_to_network`.
pub(super) fn split(segment: &str) -> (String, String) {
    let name = identifier(segment);
    let (first, rest) = name.split_once('_').unwrap_or((&name, ""));
    let rest = rest
        .split('_')
        .filter(|word| !["to", "from", "with"].contains(word));
    (first.to_owned(), Vec::from_iter(rest).join("_"))
}

pub(super) fn is_plural(segment: &str) -> bool {
    singular(segment) != identifier(segment)
}

/// Whether a segment says what to do, as `restart` does, and `restart_policy` and `deploy_keys` do not.
pub(super) fn is_verb(segment: &str) -> bool {
    const NOUNS: &[&str] = &["config", "configuration", "policy", "schedule", "status"];
    let name = identifier(segment);
    let (first, last) = (name.split('_').next(), name.rsplit('_').next());
    let is_among =
        |word: Option<&str>, words: &[&str]| word.is_some_and(|word| words.contains(&word));
    is_among(first, VERBS) && !is_plural(&name) && !is_among(last, NOUNS)
}

pub(super) fn is_setter(segment: &str) -> bool {
    SETTERS.contains(&split(segment).0.as_str())
}

/// The verbs that undo this one, and the word for what it makes.
pub(super) fn link_of(verb: &str) -> Option<(&'static [&'static str], &'static str)> {
    let (_, undoers, noun) = LINKS.iter().find(|(own, ..)| *own == verb)?;
    Some((undoers, noun))
}

pub(super) fn is_undoer(segment: &str) -> bool {
    LINKS
        .iter()
        .any(|(_, undoers, _)| undoers.contains(&segment))
}

/// Whether a collection is named as those of jobs are.
pub(super) fn is_job(segment: &str) -> bool {
    (singular(segment).rsplit('_').next()).is_some_and(|word| JOBS.contains(&word))
}

#[rustfmt::skip]
const CHANGES: &[&str] = &[
    "chang", "configur", "edit", "modif", "overwrit", "put", "replac", "sav", "set", "updat", "upsert", "writ",
];
const MAKES: &[&str] = &["add", "creat", "enabl", "generat", "regist"];

/// Whether an operation's own words say that it only makes an object, and so cannot be sent again to change it.
pub(super) fn only_creates(text: &str) -> bool {
    says(text, MAKES) && !says(text, CHANGES)
}

/// Whether they say that it does both, as "Create or replace" does.
pub(super) fn upserts(text: &str) -> bool {
    let text = identifier(text);
    let words = Vec::from_iter(text.split('_'));
    let offers_both = |words: &[&str]| {
        let is_pair = |one, other| says(one, MAKES) && says(other, CHANGES);
        words[1] == "or" && (is_pair(words[0], words[2]) || is_pair(words[2], words[0]))
    };
    says(&text, &["upsert"]) || words.windows(3).any(offers_both)
}

fn says(text: &str, stems: &[&str]) -> bool {
    let text = identifier(text);
    let is_form = |word: &str, stem: &&str| {
        (word.strip_prefix(stem))
            .is_some_and(|end| ["", "e", "s", "es", "y", "ies", "er", "ers"].contains(&end))
    };
    text.split('_')
        .any(|word| stems.iter().any(|stem| is_form(word, stem)))
}
