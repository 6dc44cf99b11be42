//! Finds declarations in Go, and the names that they use.
//!
//! Much of this Go is inside templates, which no Go parser reads. So this goes by lines and words.

use std::ops::Range;

/// A function, method, type, variable or constant, or a group of them in parentheses.
#[derive(Debug)]
pub(super) struct Declaration<'a> {
    /// A method goes by the name of its type, as whoever has the type may call it.
    pub names: Vec<&'a str>,
    /// How the name ends, where only that is written out.
    pub ending: Option<&'a str>,
    pub is_function: bool,
    pub range: Range<usize>,
}

/// A name in code, with the word before its dot.
#[derive(Debug)]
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
        if let Some(name) = function_name(line) {
            // A template may make up the start of a name, as in `{{.Prefix}}Suppress`.
            let ending = name.rsplit_once(['}', '>']).map(|(_, ending)| ending);
            found.push(Declaration {
                names: Vec::from_iter(ending.is_none().then_some(name)),
                ending: ending.and_then(word),
                is_function: true,
                range,
            });
            (in_function, in_group) = (!code.ends_with('}'), false);
        } else if let Some(rest) = value_or_type(line).filter(|_| !in_function) {
            // An interface does nothing, and gains a method whenever some caller wants one.
            let name = word(rest).filter(|_| !code.ends_with(" interface {"));
            found.push(Declaration {
                names: Vec::from_iter(name),
                ending: None,
                is_function: false,
                range,
            });
            in_group = rest.starts_with('(');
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
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let rest = text.trim_start_matches(is_letter);
    (rest.len() < text.len()).then(|| &text[..text.len() - rest.len()])
}

/// The names outside comments, strings and Ruby, in order.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_kind_of_declaration_without_the_comment_above_the_next() {
        let text = "package shelves

const (
\tlow  = 1
\thigh = map[string]int{
\t\tinner: 2,
\t}
)

// Stacks.
func (s *Shelf) Stack() {
var local int
}
type Reader interface {
}
  func indented[T any]() {}
var größe = 1
func {{$.Name}}Suppress(k string) bool {
}
";
        let found = declarations(text);
        let names = found.iter().map(|own| (own.names.join(" "), own.ending));
        let expected = [
            ("low high", None),
            ("Shelf", None),
            ("", None),
            ("indented", None),
            ("größe", None),
            ("", Some("Suppress")),
        ];
        assert_eq!(
            Vec::from_iter(names),
            expected.map(|(names, ending)| (names.to_owned(), ending))
        );
        assert!(text[found[0].range.clone()].ends_with("}\n)"));
        assert!(text[found[1].range.clone()].ends_with("var local int\n}"));
    }

    #[test]
    fn finds_names_in_code_alone() {
        let code = r#"a(pkg.B, "no \" no", '"', `no
            no`, c().d) // no
            /* no */ {{- /* no's */}} <%= no %> "open
            é"#;
        let spelt = |own: &Mention| match own.qualifier {
            Some(qualifier) => format!("{qualifier}.{}", own.name),
            None => own.name.to_owned(),
        };
        let found = Vec::from_iter(mentions(code).iter().map(spelt));
        assert_eq!(found, ["a", "pkg", "pkg.B", "c", ".d", "é"]);
    }
}
