//! Finds declarations in Go, and the names that they use.
//!
//! Much of this Go is inside templates, which no Go parser reads. So this goes by lines and words.

use std::ops::Range;

/// A function, method, type, variable or constant, or a group of them in parentheses.
#[derive(Debug, PartialEq)]
pub(super) struct Declaration<'a> {
    /// A method goes by the name of its type, as whoever has the type may call it.
    pub names: Vec<&'a str>,
    /// How the name ends, where only that is written out.
    pub ending: Option<&'a str>,
    pub is_function: bool,
    pub range: Range<usize>,
}

/// A name in code, with the word before its dot.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Mention<'a> {
    pub qualifier: Option<&'a str>,
    pub name: &'a str,
}

pub(super) fn declarations(text: &str) -> Vec<Declaration<'_>> {
    let mut found: Vec<Declaration> = Vec::new();
    let (mut end, mut in_function, mut in_group) = (0, false, false);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let code = line.trim_ascii();
        if code.is_empty() || code.starts_with("//") {
            continue;
        }
        let range = start..start + line.trim_ascii_end().len();
        let mut open = |names, is_function| {
            let range = range.clone();
            found.push(Declaration {
                names,
                ending: None,
                is_function,
                range,
            });
        };
        if let Some(name) = function_name(line) {
            // A template may make up the start of a name, as `{{.Prefix}}Suppress`.
            let (start, ending) = name.rsplit_once(['}', '>']).unzip();
            open(Vec::from_iter(start.is_none().then_some(name)), true);
            if let Some(last) = found.last_mut() {
                last.ending = ending.and_then(word);
            }
            (in_function, in_group) = (!code.ends_with('}'), false);
        } else if let Some(rest) = value_or_type(line).filter(|_| !in_function) {
            in_group = rest.starts_with('(');
            // An interface does nothing, and gains a method whenever some caller wants one.
            let name = word(rest).filter(|_| !code.ends_with(" interface {"));
            open(Vec::from_iter(name), false);
        } else if let Some(last) = found.last_mut() {
            last.range.end = range.end;
            in_function &= !line.starts_with('}');
            in_group &= !line.starts_with(')');
            if in_group {
                last.names.extend(line.strip_prefix('\t').and_then(word));
            }
        }
    }
    found
}

fn function_name(line: &str) -> Option<&str> {
    match line.strip_prefix("func (") {
        Some(method) => word(method.split(')').next()?.rsplit([' ', '*']).next()?),
        // Templates are not formatted, and a function with a name is never inside another.
        None => {
            let rest = line.trim_ascii_start().strip_prefix("func ")?;
            let name = rest.split(['(', '[']).next()?.trim_ascii();
            (!name.is_empty()).then_some(name)
        }
    }
}

fn value_or_type(line: &str) -> Option<&str> {
    (line.strip_prefix("var "))
        .or_else(|| line.strip_prefix("const "))
        .or_else(|| line.strip_prefix("type "))
}

/// The name or number that the text starts with.
fn word(text: &str) -> Option<&str> {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let length = text.bytes().take_while(is_letter).count();
    (length > 0).then(|| &text[..length])
}

/// The names outside comments, strings and a template's actions, in order.
pub(super) fn mentions(mut code: &str) -> Vec<Mention<'_>> {
    const SKIPPED: [(&str, &str); 6] = [
        ("//", "\n"),
        ("/*", "*/"),
        ("`", "`"),
        ("{{/*", "*/"),
        ("{{- /*", "*/"),
        ("<%", "%>"),
    ];
    let mut found = Vec::new();
    let (mut previous, mut qualifier) = ("", None);
    while let Some(first) = code.chars().next() {
        if let Some(name) = word(code) {
            let qualifier = qualifier.take();
            found.push(Mention { qualifier, name });
            (previous, code) = (name, &code[name.len()..]);
            continue;
        }
        let skipped = || {
            SKIPPED.iter().find_map(|(open, close)| {
                let inside = code.strip_prefix(open)?;
                Some(inside.split_once(close).map_or("", |(_, rest)| rest))
            })
        };
        let rest = &code[first.len_utf8()..];
        code = match first {
            '"' | '\'' => after_quoted(rest, first),
            '/' | '`' | '{' | '<' => skipped().unwrap_or(rest),
            _ => rest,
        };
        if !first.is_whitespace() {
            qualifier = (first == '.').then_some(previous);
            previous = "";
        }
    }
    found
}

/// What follows the closing quote, or the end of the line if a template's syntax hides that.
fn after_quoted(text: &str, quote: char) -> &str {
    let mut is_escaped = false;
    let closes = |letter: char| {
        let closes = letter == '\n' || letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        closes
    };
    text.split_once(closes).map_or("", |(_, rest)| rest)
}
