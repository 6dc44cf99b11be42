//! How a key is declared, and how a YAML node becomes its value.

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

/// The Rust spelling of a key.
pub(super) fn identifier(key: &str) -> &str {
    match key {
        "type" => "r#type",
        "async" => "r#async",
        other => other,
    }
}

/// Declares a struct whose fields are the keys of a mapping, described by their doc comments.
macro_rules! record {
    (
        $(#[$attribute:meta])*
        $record:ident($name:literal, unknown: $unknown:ident $(, required: $($required:ident)+)?) {
            $($(#[doc = $description:literal])+ $key:ident: $type:ty,)*
        }
        $(no_effect { $($no_effect:ident)* })?
        $(not_keys { $($(#[$extra_attribute:meta])* $extra:ident: $extra_type:ty,)* })?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, Default, serde::Serialize)]
        pub(crate) struct $record {
            #[serde(skip)]
            #[allow(dead_code, reason = "some mappings have no mistake to be reported at")]
            pub span: $crate::diagnostic::Span,
            #[serde(skip)]
            pub written: $crate::definition::Written,
            $($(#[doc = $description])+ pub $key: $type,)*
            $($($(#[$extra_attribute])* pub $extra: $extra_type,)*)?
        }

        const _: () = {
            use $crate::definition::vocabulary::{Decode, Decoder, Form, Key, Vocabulary, identifier};
            use $crate::read::{Node, Value};

            static VOCABULARY: Vocabulary = Vocabulary {
                name: $name,
                keys: &[$(Key {
                    identifier: stringify!($key),
                    description: concat!($($description),+),
                    form: <$type>::FORM,
                }),*],
                required: &[$($(stringify!($required)),+)?],
                no_effect: &[$($(stringify!($no_effect)),*)?],
                unknown: $crate::diagnostic::Severity::$unknown,
            };

            impl Decode for $record {
                const FORM: Form = Form::Record(|| &VOCABULARY);

                fn decode(node: &Node, decoder: &mut Decoder) -> Option<Self> {
                    let complete = decoder.require(&VOCABULARY, node);
                    let mut record = Self { span: node.span, ..Self::default() };
                    if !node.entries().is_empty() {
                        record.merge(node, decoder);
                    }
                    complete.map(|()| record)
                }

                fn merge(&mut self, node: &Node, decoder: &mut Decoder) {
                    let Value::Mapping(entries) = &node.value else {
                        decoder.expected::<()>("a mapping", node);
                        return;
                    };
                    for entry in entries {
                        match identifier(&entry.key) {
                            $(stringify!($key) => if !entry.value.is_null() {
                                Decode::merge(&mut self.$key, &entry.value, decoder);
                                self.written.note(stringify!($key), <$type>::FORM, entry);
                            })*
                            _ => decoder.other_key(&VOCABULARY, &entry.key),
                        }
                    }
                }
            }
        };
    };
}

/// Declares an enum that is written as one of a few words.
macro_rules! choice {
    ($(#[$attribute:meta])* $choice:ident($name:literal) { $($variant:ident = $word:literal,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        pub(crate) enum $choice {
            $(#[serde(rename = $word)] $variant,)+
        }

        impl $choice {
            pub const WORDS: &[&str] = &[$($word),+];
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str(match self { $(Self::$variant => $word,)+ })
            }
        }

        const _: () = {
            use $crate::definition::vocabulary::{Decode, Decoder, Form};

            impl Decode for $choice {
                const FORM: Form = Form::Choice(Self::WORDS);

                fn decode(node: &$crate::read::Node, decoder: &mut Decoder) -> Option<Self> {
                    Some([$(Self::$variant),+][decoder.choose($name, Self::WORDS, node)?])
                }
            }
        };
    };
}

pub(crate) use {choice, record};
