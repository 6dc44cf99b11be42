//! The macros that declare keys and their words.

/// The Rust spelling of a key.
pub(super) fn identifier(key: &str) -> &str {
    match key {
        "type" => "r#type",
        "async" => "r#async",
        other => other,
    }
}

/// Declares a struct whose fields are the keys of a mapping, described by their doc comments.
/// It serializes as a definition: the keys that are not absent, in the order of the declaration.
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
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $record {
            #[allow(dead_code, reason = "some mappings have no mistake to be reported at")]
            pub span: $crate::diagnostic::Span,
            pub written: $crate::definition::written::Written,
            $($(#[doc = $description])+ pub $key: $type,)*
            $($($(#[$extra_attribute])* pub $extra: $extra_type,)*)?
        }

        const _: () = {
            use serde::ser::{Serialize, SerializeMap, Serializer};
            use $crate::definition::declare::identifier;
            use $crate::definition::vocabulary::{Decode, Decoder, Form, Key, Vocabulary};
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

                fn remove(&mut self, path: &str) -> bool {
                    let (key, below) = $crate::model::path::split_first(path);
                    match identifier(key) {
                        $(stringify!($key) if below.is_empty() => {
                            self.written.forget(key);
                            !std::mem::take(&mut self.$key).is_absent()
                        }
                        stringify!($key) => Decode::remove(&mut self.$key, below),)*
                        _ => false,
                    }
                }

                fn is_absent(&self) -> bool {
                    $(self.$key.is_absent())&&*
                }
            }

            impl Serialize for $record {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    let mut map = serializer.serialize_map(None)?;
                    $(
                        let name = stringify!($key).trim_start_matches("r#");
                        if !self.$key.is_absent() || self.written.keeps(name) {
                            map.serialize_entry(name, &self.$key)?;
                        }
                    )*
                    $($(if !self.$extra.is_absent() {
                        map.serialize_entry(stringify!($extra), &self.$extra)?;
                    })*)?
                    map.end()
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
