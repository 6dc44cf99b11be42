//! Rust code as words that comments and formatting do not change.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Attributes that change nothing of what code does.
const INERT: [&str; 6] = ["allow", "doc", "expect", "hook", "inline", "must_use"];

pub(super) fn words(tokens: TokenStream) -> Vec<String> {
    let mut words = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Punct(mark)
                if mark.as_char() == '#' && tokens.next_if(is_inert).is_some() => {}
            TokenTree::Ident(word) if word == "pub" => drop(tokens.next_if(is_scope)),
            TokenTree::Group(group) => add_group(&mut words, &group),
            TokenTree::Literal(literal) => words.push(match syn::Lit::new(literal.clone()) {
                syn::Lit::Str(text) => format!("{:?}", text.value()),
                _ => literal.to_string(),
            }),
            other => add(&mut words, other.to_string()),
        }
    }
    words.pop_if(|last| last == ",");
    words
}

/// A formatter puts a comma at the end of whatever it spreads over lines.
fn add(words: &mut Vec<String>, word: String) {
    if matches!(word.as_str(), "," | ">" | "{") {
        words.pop_if(|last| last == ",");
    }
    words.push(word);
}

/// It also adds or drops the braces of an arm or a closure, and the `;` after a `return`.
fn add_group(words: &mut Vec<String>, group: &Group) {
    let mut inner = self::words(group.stream());
    let (open, close) = match group.delimiter() {
        Delimiter::Parenthesis => ("(", ")"),
        Delimiter::Bracket => ("[", "]"),
        Delimiter::Brace | Delimiter::None => ("{", "}"),
    };
    let tokens = Vec::from_iter(group.stream());
    let mut statements = Vec::from_iter(tokens.split(|token| is_mark(token, ';')));
    if let [.., [TokenTree::Ident(first), ..], []] = statements[..]
        && ["return", "break", "continue"]
            .iter()
            .any(|jump| first == jump)
    {
        statements.pop();
        inner.pop();
    }
    let is_arm = open == "{" && matches!(&words[..], [.., a, b] if a == "=" && b == ">");
    let is_closure = open == "{" && words.last().is_some_and(|last| last == "|");
    if (is_arm || is_closure) && statements.len() == 1 && !inner.is_empty() {
        words.append(&mut inner);
    } else {
        add(words, open.to_owned());
        words.append(&mut inner);
        words.push(close.to_owned());
    }
    if is_arm {
        add(words, ",".to_owned());
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(own) if own.as_char() == mark)
}

/// What a hook declares of fields is only checked, but `sees_unknown` acts.
fn is_inert(token: &TokenTree) -> bool {
    let is_name = |token: TokenTree, names: &[&str]| names.contains(&token.to_string().as_str());
    let acts = |token: TokenTree| matches!(token, TokenTree::Group(list) if list.stream().into_iter().any(|own| is_name(own, &["sees_unknown"])));
    matches!(token, TokenTree::Group(attribute) if attribute.delimiter() == Delimiter::Bracket
        && attribute.stream().into_iter().next().is_some_and(|name| is_name(name, &INERT))
        && !attribute.stream().into_iter().any(acts))
}

/// The `(crate)` of `pub(crate)`.
fn is_scope(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(scope) if ["crate", "super", "self"].contains(&scope.stream().to_string().as_str()))
}

#[cfg(test)]
mod tests {
    fn words(code: &str) -> Vec<String> {
        super::words(code.parse().unwrap())
    }

    #[test]
    fn what_a_formatter_changes_is_the_same() {
        for (one, other) in [
            (
                "/// Why.\n#[hook(fields(\"a\"))] pub(super) fn f() {}",
                "fn f() {} // How.",
            ),
            ("f(a, [b,],)", "f(a, [b])"),
            ("fn f<A,>() where A: B, {}", "fn f<A>() where A: B {}"),
            (
                "match a { 1 => { b } _ => { return c; } }",
                "match a { 1 => b, _ => return c }",
            ),
            (
                "match a { 1 => { b; c }, _ => {} }",
                "match a { 1 => { b; c } _ => {}, }",
            ),
            ("f(|a| { a.b() })", "f(|a| a.b())"),
            ("\"a \\\n   b\"", "r#\"a b\"#"),
        ] {
            assert_eq!(words(one), words(other), "{one}");
        }
    }

    #[test]
    fn what_means_something_else_differs() {
        for (one, other) in [
            ("f(a, -b)", "f(a - b)"),
            ("(a + b) * c", "a + b * c"),
            ("f(|a| { g(a); })", "f(|a| g(a))"),
            ("\"a b\"", "\"a  b\""),
            ("#[hook(sees_unknown)] fn f() {}", "#[hook] fn f() {}"),
            ("#[cfg(unix)] fn f() {}", "fn f() {}"),
        ] {
            assert_ne!(words(one), words(other), "{one}");
        }
    }
}
