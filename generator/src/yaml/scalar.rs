//! The plainest spelling of a text that reads back as that text.

use std::sync::LazyLock;

use regex::Regex;

/// What a reader could take for null, a boolean or a number.
static TYPED: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"|~|null|Null|NULL|true|True|TRUE|false|False|FALSE|\.(nan|NaN|NAN)";
    let infinite = r"\.(inf|Inf|INF)";
    let whole = r"0x\+?[0-9a-fA-F]+|0o\+?[0-7]+|0b[01]+";
    let decimal = r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?";
    Regex::new(&format!("^({words}|[-+]?({infinite}|{whole}|{decimal}))$"))
        .expect("the pattern is valid")
});

/// What a reader would take for YAML's own syntax, or trim. `<<` merges mappings.
static SYNTAX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^([ #,\[\]{}&*!|>'"%@`]|[-?]( |$)|---|\.\.\.|<<$)|:( |$)| #| $"#)
        .expect("the pattern is valid")
});

/// `indent` is that of the collection which holds the text, if it may take several lines there.
pub(super) fn spell(text: &str, indent: Option<usize>) -> String {
    if text.contains(needs_escape) {
        escaped(text)
    } else if text.contains('\n') {
        // Editors trim the ends of lines and of files.
        let ends_in_blanks = text.ends_with("\n\n")
            || text == "\n"
            || text.split('\n').any(|line| line.ends_with(' '));
        match indent.filter(|_| !ends_in_blanks) {
            Some(indent) => block(text, indent + 2),
            None => escaped(text),
        }
    } else if TYPED.is_match(text) || SYNTAX.is_match(text) {
        format!("'{}'", text.replace('\'', "''"))
    } else {
        text.to_owned()
    }
}

fn block(text: &str, indent: usize) -> String {
    let mut block = "|".to_owned();
    // Otherwise the first line would set the indentation.
    block.extend(text.starts_with([' ', '\n']).then_some('2'));
    block.extend((!text.ends_with('\n')).then_some('-'));
    for line in text.split_terminator('\n') {
        let indent = if line.is_empty() { 0 } else { indent };
        block += &format!("\n{:indent$}{line}", "");
    }
    block
}

/// In double quotes, on one line.
pub(super) fn escaped(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match (character, u32::from(character)) {
            ('"' | '\\', _) => quoted.extend(['\\', character]),
            ('\n', _) => quoted += r"\n",
            ('\r', _) => quoted += r"\r",
            ('\t', _) => quoted += r"\t",
            _ if !needs_escape(character) => quoted.push(character),
            (_, code @ ..=0xFF) => quoted += &format!(r"\x{code:02X}"),
            (_, code) => quoted += &format!(r"\u{code:04X}"),
        }
    }
    quoted + "\""
}

/// What cannot be seen, is not allowed in a file, or ends a line for some readers only.
fn needs_escape(character: char) -> bool {
    character.is_control() && character != '\n'
        || matches!(
            character,
            '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}
