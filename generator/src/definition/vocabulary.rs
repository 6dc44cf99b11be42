//! What is known of each key, and how a YAML node becomes its value.

use crate::diagnostic::{Diagnostics, Severity, Spanned, nearest};
use crate::read::{Node, Value};

/// A value that a definition can hold.
pub(crate) trait Decode: Sized {
    const FORM: Form;

    /// `None` after reporting why the node is no such value.
    fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self>;

    /// Lays a node over the value. Mappings merge key by key, and anything else is replaced.
    fn merge(&mut self, node: &Node, decoder: &mut Decoder) {
        if let Some(value) = Self::decode(node, decoder) {
            *self = value;
        }
    }

    /// Takes out the key at a dotted path within the value, and tells whether it was there.
    fn remove(&mut self, _path: &str) -> bool {
        false
    }

    /// Whether a key with this value is the same as no key, and so is not written.
    fn is_absent(&self) -> bool {
        false
    }
}

/// What a value looks like in YAML.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    Any,
    Boolean,
    Integer,
    Number,
    Text,
    Hooks,
    Choice(&'static [&'static str]),
    /// `true`, `false`, or the options of what it turns on.
    Switch(&'static Form),
    List(&'static Form),
    Map(&'static Form),
    Record(fn() -> &'static Vocabulary),
}

/// The keys of one kind of mapping.
pub(crate) struct Vocabulary {
    pub name: &'static str,
    pub keys: &'static [Key],
    pub required: &'static [&'static str],
    /// Keys that only steer Magic Modules' other outputs. They are accepted with any value.
    pub no_effect: &'static [&'static str],
    /// How grave an unknown key is. Where Magic Modules overlooks one, real definitions have some.
    pub unknown: Severity,
}

pub(crate) struct Key {
    pub identifier: &'static str,
    pub description: &'static str,
    pub form: Form,
}

impl Key {
    pub fn name(&self) -> &'static str {
        self.identifier.trim_start_matches("r#")
    }
}

pub(crate) struct Decoder<'a> {
    pub diagnostics: &'a mut Diagnostics,
    /// Every unknown key is an error: the file is of a kind that only tfsmith reads.
    pub strict: bool,
}

impl Decoder<'_> {
    pub fn expected<T>(&mut self, what: &str, node: &Node) -> Option<T> {
        self.diagnostics.error(
            node.span,
            format!("expected {what}, found {}", node.describe()),
        );
        None
    }

    /// The position of a node's word among `words`. After reporting a misspelling it gives the
    /// likely word, so that later stages find no mistakes that merely follow from this one.
    pub(super) fn choose(&mut self, what: &str, words: &[&str], node: &Node) -> Option<usize> {
        let position = |word: &str| words.iter().position(|known| *known == word);
        let listed = || format!("one of {}", words.join(", "));
        let Some(word) = node.as_str() else {
            return self.expected(&listed(), node);
        };
        position(word).or_else(|| {
            let error = self
                .diagnostics
                .error(node.span, format!("unknown {what} `{word}`"));
            error
                .suggest(word, words)
                .help(format!("it must be {}", listed()));
            position(nearest(word, words)?)
        })
    }

    pub(super) fn require(&mut self, vocabulary: &Vocabulary, node: &Node) -> Option<()> {
        if !matches!(node.value, Value::Mapping(_)) {
            return self.expected("a mapping", node);
        }
        let mut complete = Some(());
        for key in vocabulary
            .required
            .iter()
            .filter(|key| node.get(key).is_none())
        {
            self.diagnostics.error(
                node.span,
                format!("this {} has no `{key}`", vocabulary.name),
            );
            complete = None;
        }
        complete
    }

    pub(super) fn other_key(&mut self, vocabulary: &Vocabulary, key: &Spanned<String>) {
        if vocabulary.no_effect.contains(&key.as_str()) {
            if self.strict {
                (self.diagnostics)
                    .warning(key.span, format!("`{key}` has no effect"))
                    .help("only Magic Modules reads this key, and it does not read this file");
            }
            return;
        }
        let severity = if self.strict {
            Severity::Error
        } else {
            vocabulary.unknown
        };
        let known = vocabulary.keys.iter().map(Key::name);
        self.diagnostics
            .report(
                severity,
                key.span,
                format!("unknown {} key `{key}`", vocabulary.name),
            )
            .suggest(key, known.chain(vocabulary.no_effect.iter().copied()));
    }
}
