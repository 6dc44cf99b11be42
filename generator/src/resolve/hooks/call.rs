//! How a definition names a hook: a Rust name, a Go name or a template's path, perhaps with constants.

use crate::ir::Argument;
use crate::resolve::names::snake_case;

/// Lists and tuples nest no deeper than this in any hook's parameters.
const MAX_DEPTH: usize = 8;

#[derive(Debug, PartialEq)]
pub(crate) struct Call {
    /// What a table of bindings calls it: `encoders/widget`, or a name without its package.
    pub key: String,
    /// The function that it binds to where no table says otherwise.
    pub function: String,
    pub arguments: Vec<Argument>,
}

impl Call {
    /// `None` for what is neither a name nor a call with constant arguments, such as inline Go.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (name, arguments) = match text.find('(') {
            Some(start) => (&text[..start], constants(&text[start..])?),
            None => (text, Vec::new()),
        };
        if name.is_empty()
            || !name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "_./-".contains(c))
        {
            return None;
        }
        let key = if name.contains('/') {
            template_key(name)
        } else {
            name.rsplit('.').next()?
        };
        let function = snake_case(key.rsplit('/').next()?);
        Some(Self {
            key: key.to_owned(),
            function,
            arguments,
        })
    }
}

/// Text that cannot be parsed is bound as a whole, whatever its spacing.
pub(super) fn whole_key(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn template_key(path: &str) -> &str {
    let path = path.strip_prefix("templates/terraform/").unwrap_or(path);
    [".tmpl", ".erb", ".go"]
        .iter()
        .fold(path, |path, extension| {
            path.strip_suffix(extension).unwrap_or(path)
        })
}

fn constants(text: &str) -> Option<Vec<Argument>> {
    let mut parser = Parser {
        rest: text.strip_prefix('(')?,
    };
    let arguments = parser.sequence(")", 0)?;
    parser.rest.is_empty().then_some(arguments)
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest
            .strip_prefix(token)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn sequence(&mut self, close: &str, depth: usize) -> Option<Vec<Argument>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(self.constant(depth)?);
            if !self.eat(",") {
                return self.eat(close).then_some(items);
            }
        }
        Some(items)
    }

    fn constant(&mut self, depth: usize) -> Option<Argument> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("[]string{") || self.eat("[]int{") {
            self.sequence("}", depth + 1).map(Argument::List)
        } else if self.eat("[") {
            self.sequence("]", depth + 1).map(Argument::List)
        } else if self.eat("(") {
            self.sequence(")", depth + 1).map(Argument::Tuple)
        } else if self.eat("`") {
            let (text, rest) = self.rest.split_once('`')?;
            self.rest = rest;
            Some(Argument::String(text.to_owned()))
        } else if self.rest.starts_with('"') {
            self.quoted().map(Argument::String)
        } else {
            self.word()
        }
    }

    /// Go's and Rust's usual escapes are JSON's.
    fn quoted(&mut self) -> Option<String> {
        let mut strings = serde_json::Deserializer::from_str(self.rest).into_iter::<String>();
        let text = strings.next()?.ok()?;
        self.rest = &self.rest[strings.byte_offset()..];
        Some(text)
    }

    fn word(&mut self) -> Option<Argument> {
        let end = self
            .rest
            .find(|c: char| !(c.is_ascii_alphanumeric() || "+-.".contains(c)))?;
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        let float = || {
            word.parse()
                .ok()
                .filter(|number: &f64| number.is_finite())
                .map(Argument::Float)
        };
        word.parse()
            .map(Argument::Bool)
            .or(word.parse().map(Argument::Int))
            .ok()
            .or_else(float)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> (String, String, String) {
        let call = Call::parse(text).unwrap();
        (
            call.key,
            call.function,
            Argument::Tuple(call.arguments).to_string(),
        )
    }

    #[test]
    fn reads_each_way_to_name_a_hook() {
        let cases = [
            ("encode_widget", ("encode_widget", "encode_widget", "()")),
            (
                "templates/terraform/encoders/widget.go.tmpl",
                ("encoders/widget", "widget", "()"),
            ),
            (
                "templates/terraform/encoders/widget.erb",
                ("encoders/widget", "widget", "()"),
            ),
            (
                "validation.IntBetween(-1, 5)",
                ("IntBetween", "int_between", "(-1, 5)"),
            ),
            (
                r#"pkg.OneOf([]string{"a", `\d`,}, false)"#,
                ("OneOf", "one_of", r#"(["a", "\\d"], false)"#),
            ),
            (
                r#"rename([("a", "b\n")], 0.5)"#,
                ("rename", "rename", r#"([("a", "b\n")], 0.5)"#),
            ),
        ];
        for (text, (key, function, arguments)) in cases {
            assert_eq!(
                parsed(text),
                (key.into(), function.into(), arguments.into())
            );
        }
    }

    #[test]
    fn refuses_what_is_not_constant() {
        let deep = format!("f({}", "[".repeat(100_000));
        for text in [
            "",
            "f(",
            "f(g())",
            "f(1) + 2",
            "f(inf)",
            "func(v any) { }",
            "a b",
            "f(\"open)",
            &deep,
        ] {
            assert_eq!(Call::parse(text), None, "{text}");
        }
    }
}
