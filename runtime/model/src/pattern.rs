//! Regular expressions in Go's syntax, which definitions use.

use std::iter::Peekable;
use std::str::Chars;

type Input<'a> = Peekable<Chars<'a>>;

/// The same pattern for the regex crate. In Go, `\d`, `\s`, `\w` and `\b` are ASCII, a brace that
/// starts no repetition is text, and a class has neither nesting nor operators.
pub fn translate(pattern: &str) -> String {
    let mut input = pattern.chars().peekable();
    let mut output = String::new();
    while let Some(c) = input.next() {
        match c {
            '\\' if input.next_if_eq(&'Q').is_some() => {
                let text = take_through(&mut input, "\\E");
                output += &regex_syntax::escape(text.strip_suffix("\\E").unwrap_or(&text));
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
    regex_syntax::escape(c.encode_utf8(&mut [0; 4]))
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
