//! Writes a value as YAML in block style, with the data that its JSON would have.

mod scalar;
#[cfg(test)]
mod tests;

use std::io::{self, Write};
use std::{fmt, mem};

use serde::Serialize;
use serde_json::ser::{CharEscape, Formatter};

/// YAML allows a key with no `?` before it 1024 characters.
const LONGEST_SIMPLE_KEY: usize = 1000;

pub(crate) fn to_string(value: &impl Serialize) -> serde_json::Result<String> {
    to_string_escaping(value, &|_| false)
}

/// Each text that `escapes` picks stands in double quotes on one line, with no `[` in it.
pub(crate) fn to_string_escaping(
    value: &impl Serialize,
    escapes: &dyn Fn(&str) -> bool,
) -> serde_json::Result<String> {
    let mut writer = Writer {
        yaml: String::new(),
        open: Vec::new(),
        text: None,
        escapes,
    };
    let mut serializer = serde_json::Serializer::with_formatter(io::sink(), &mut writer);
    value.serialize(&mut serializer)?;
    Ok(writer.yaml + "\n")
}

/// Takes the events of serde_json, which has brought all of serde's types down to those of JSON.
struct Writer<'a> {
    yaml: String,
    /// The collections around the next value, from the outermost.
    open: Vec<Collection>,
    /// The string that is arriving piece by piece.
    text: Option<String>,
    escapes: &'a dyn Fn(&str) -> bool,
}

#[derive(Clone, Copy)]
struct Collection {
    indent: usize,
    is_mapping: bool,
    is_empty: bool,
    /// Whether what comes next is one of its keys.
    awaits_key: bool,
}

impl Writer<'_> {
    fn open(&mut self, is_mapping: bool) {
        let indent = match self.open.last() {
            None => 0,
            // A list stands level with its key.
            Some(outer) if outer.is_mapping && !is_mapping => outer.indent,
            Some(outer) => outer.indent + 2,
        };
        self.open.push(Collection {
            indent,
            is_mapping,
            is_empty: true,
            awaits_key: false,
        });
    }

    fn close(&mut self, if_empty: &str) {
        if self.open.pop().is_some_and(|closed| closed.is_empty) {
            self.yaml += if_empty;
        }
    }

    /// Goes to where the next key or item of the innermost collection starts.
    fn entry(&mut self) {
        let Some((own, outer)) = self.open.split_last_mut() else {
            return;
        };
        let is_first = mem::take(&mut own.is_empty);
        own.awaits_key = own.is_mapping;
        let follows_key = is_first && outer.last().is_some_and(|outer| outer.is_mapping);
        if follows_key {
            // The space after the colon.
            self.yaml.pop();
        }
        if follows_key || !is_first {
            self.yaml += &line(own.indent);
        }
        if !own.is_mapping {
            self.yaml += "- ";
        }
    }

    fn string(&mut self, text: &str) {
        let around = self.open.last().copied();
        let is_key = around.is_some_and(|own| own.awaits_key);
        let indent = around.map(|own| own.indent);
        let spelled = match (self.escapes)(text) {
            true => scalar::escaped(text).replace('[', r"\x5B"),
            false => scalar::spell(text, indent.filter(|_| !is_key)),
        };
        if is_key && spelled.len() > LONGEST_SIMPLE_KEY {
            self.yaml += &format!("? {spelled}{}", line(indent.unwrap_or_default()));
        } else {
            self.yaml += &spelled;
        }
    }

    /// Adds to the string that is open, as a number does that is a key, or else to the YAML.
    fn piece(&mut self, piece: impl fmt::Display) {
        let target = self.text.as_mut().unwrap_or(&mut self.yaml);
        target.push_str(&piece.to_string());
    }
}

fn line(indent: usize) -> String {
    format!("\n{:indent$}", "")
}

/// Implements methods of `Formatter`, none of which needs its output or can fail.
macro_rules! events {
    ($writer:ident: $($event:ident($($argument:ident: $type:ty)?) => $action:expr,)*) => {
        $(fn $event<W: ?Sized + Write>(&mut self, _: &mut W $(, $argument: $type)?) -> io::Result<()> {
            let $writer = self;
            $action;
            Ok(())
        })*
    };
}

impl Formatter for &mut Writer<'_> {
    events! { writer:
        begin_array() => writer.open(false),
        begin_array_value(_is_first: bool) => writer.entry(),
        end_array() => writer.close("[]"),
        begin_object() => writer.open(true),
        begin_object_key(_is_first: bool) => writer.entry(),
        begin_object_value() => {
            if let Some(own) = writer.open.last_mut() {
                own.awaits_key = false;
            }
            writer.piece(": ");
        },
        end_object() => writer.close("{}"),

        begin_string() => writer.text = Some(String::new()),
        write_string_fragment(fragment: &str) => writer.piece(fragment),
        write_char_escape(escape: CharEscape) => writer.piece(unescaped(escape)),
        end_string() => {
            let text = writer.text.take().unwrap_or_default();
            writer.string(&text);
        },

        write_null() => writer.piece("null"),
        write_bool(value: bool) => writer.piece(value),
        write_number_str(number: &str) => writer.piece(number.replace("e+", "e")),
        write_f32(number: f32) => writer.piece(format_args!("{number:?}")),
        write_f64(number: f64) => writer.piece(format_args!("{number:?}")),
        write_i8(number: i8) => writer.piece(number),
        write_i16(number: i16) => writer.piece(number),
        write_i32(number: i32) => writer.piece(number),
        write_i64(number: i64) => writer.piece(number),
        write_i128(number: i128) => writer.piece(number),
        write_u8(number: u8) => writer.piece(number),
        write_u16(number: u16) => writer.piece(number),
        write_u32(number: u32) => writer.piece(number),
        write_u64(number: u64) => writer.piece(number),
        write_u128(number: u128) => writer.piece(number),
    }
}

fn unescaped(escape: CharEscape) -> char {
    match escape {
        CharEscape::Quote => '"',
        CharEscape::ReverseSolidus => '\\',
        CharEscape::Solidus => '/',
        CharEscape::Backspace => '\u{8}',
        CharEscape::FormFeed => '\u{c}',
        CharEscape::LineFeed => '\n',
        CharEscape::CarriageReturn => '\r',
        CharEscape::Tab => '\t',
        CharEscape::AsciiControl(byte) => byte.into(),
    }
}
