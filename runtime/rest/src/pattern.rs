//! Regular expressions in Go's syntax, which definitions use.

use std::collections::HashMap;
use std::iter::Peekable;
use std::str::Chars;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use regex::{Regex, RegexBuilder};
use tfsmith_plugin::{ErrorContext, Result};

/// Room for a repetition such as `\p{L}{1,1000}`, which Go accepts.
const SIZE_LIMIT: usize = 128 << 20;

type Input<'a> = Peekable<Chars<'a>>;

/// Compiles a pattern in Go's (RE2) syntax, once for the life of the process.
pub fn regex(pattern: &str) -> Result<Arc<Regex>> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(regex) = compiled.get(pattern) {
        return Ok(Arc::clone(regex));
    }
    let regex = RegexBuilder::new(&translate(pattern))
        .octal(true)
        .size_limit(SIZE_LIMIT)
        .build()
        .with_context(|| format!("{pattern:?} is no regular expression"))?;
    Ok(Arc::clone(
        compiled
            .entry(pattern.to_owned())
            .or_insert(Arc::new(regex)),
    ))
}

/// The same pattern for the regex crate. In Go, `\d`, `\s`, `\w` and `\b` are ASCII, a brace that
/// starts no repetition is text, and a class has neither nesting nor operators.
fn translate(pattern: &str) -> String {
    let mut input = pattern.chars().peekable();
    let mut output = String::new();
    while let Some(c) = input.next() {
        match c {
            '\\' if input.next_if_eq(&'Q').is_some() => {
                let text = take_through(&mut input, "\\E");
                output += &regex::escape(text.strip_suffix("\\E").unwrap_or(&text));
            }
            '\\' => output += &escape(&mut input).0,
            '[' => class(&mut input, &mut output),
            '{' if !starts_repetition(input.clone()) => output += "\\{",
            _ => output.push(c),
        }
    }
    output
}

fn take_through(input: &mut Input, end: &str) -> String {
    let mut text = String::new();
    while let Some(c) = input.next_if(|_| !text.ends_with(end)) {
        text.push(c);
    }
    text
}

fn starts_repetition(mut input: Input) -> bool {
    let digits =
        |input: &mut Input| std::iter::from_fn(|| input.next_if(char::is_ascii_digit)).count();
    let has_minimum = digits(&mut input) > 0;
    if input.next_if_eq(&',').is_some() {
        digits(&mut input);
    }
    has_minimum && input.next() == Some('}')
}

/// What follows a backslash, and whether it is one character, which can start a range.
fn escape(input: &mut Input) -> (String, bool) {
    let Some(c) = input.next() else {
        return ("\\".to_owned(), false);
    };
    let set = |text: &str| (text.to_owned(), false);
    match c {
        'd' => set("[0-9]"),
        'D' => set("[^0-9]"),
        'w' => set("[0-9A-Za-z_]"),
        'W' => set("[^0-9A-Za-z_]"),
        's' => set(r"[\t\n\f\r ]"),
        'S' => set(r"[^\t\n\f\r ]"),
        'b' | 'B' => set(&format!("(?-u:\\{c})")),
        'p' | 'P' | 'x' if input.peek() == Some(&'{') => {
            let name = take_through(input, "}");
            match name.strip_prefix("{^") {
                Some(name) => set(&format!("\\{}{{{name}", if c == 'p' { 'P' } else { 'p' })),
                None => (format!("\\{c}{name}"), c == 'x'),
            }
        }
        'p' | 'P' => set(&format!("\\{c}{}", input.next().unwrap_or_default())),
        'x' => (format!("\\x{}", input.take(2).collect::<String>()), true),
        _ if c.is_ascii_alphanumeric() => (format!("\\{c}"), true),
        _ => (literal(c), true),
    }
}

fn literal(c: char) -> String {
    regex::escape(c.encode_utf8(&mut [0; 4]))
}

fn class(input: &mut Input, output: &mut String) {
    output.push('[');
    output.extend(input.next_if_eq(&'^'));
    let mut first = true;
    while let Some(c) = input.next() {
        if c == ']' && !first {
            output.push(']');
            return;
        }
        first = false;
        let (member, starts_range) = match c {
            '[' if input.peek() == Some(&':') => (format!("[{}", take_through(input, ":]")), false),
            '\\' => escape(input),
            _ => (literal(c), true),
        };
        *output += &member;
        let mut ahead = input.clone();
        if starts_range
            && ahead.next() == Some('-')
            && let Some(end) = ahead.next().filter(|end| *end != ']')
        {
            *input = ahead;
            output.push('-');
            *output += &if end == '\\' {
                escape(input).0
            } else {
                literal(end)
            };
        }
    }
}
