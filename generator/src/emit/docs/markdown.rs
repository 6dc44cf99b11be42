//! Puts text from definitions on a page so that it cannot affect anything around it.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

/// A description, rewritten with only paragraphs, lists, code, bold text and web links.
///
/// HTML becomes text. So do single asterisks, which in API descriptions are mostly wildcards.
pub(super) fn blocks(source: &str) -> String {
    let mut writer = Writer::default();
    let mut events = Parser::new(source).into_offset_iter();
    while let Some((event, range)) = events.next() {
        match event {
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::HtmlBlock) => {
                writer.start_block()
            }
            Event::Start(Tag::List(first)) => {
                writer.start_block();
                writer
                    .lists
                    .push(if first.is_some() { "1. " } else { "- " });
            }
            Event::End(TagEnd::List(_)) => drop(writer.lists.pop()),
            Event::Start(Tag::Item) => writer.start_item(),
            Event::End(TagEnd::Item) => {
                writer.push("");
                writer.started = true;
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let language = match &kind {
                    CodeBlockKind::Fenced(name) if name.chars().all(char::is_alphanumeric) => name,
                    _ => "",
                };
                let mut body = String::new();
                while let Some((Event::Text(line), _)) = events.next() {
                    body.push_str(&line);
                }
                writer.start_block();
                writer.push(&fenced(language, &body));
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let target = destination(&dest_url).filter(|_| writer.links.is_empty());
                writer.push(if target.is_some() { "[" } else { "" });
                writer.links.push(target);
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some(target) = writer.links.pop().flatten() {
                    writer.push(&format!("]({target})"));
                }
            }
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => writer.push("**"),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                writer.pending.extend(source[range].chars().next());
            }
            Event::Code(text) => writer.push(&code(&text)),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                writer.pending.push_str(&text)
            }
            Event::SoftBreak | Event::HardBreak => writer.pending.push(' '),
            Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::HtmlBlock) => {
                writer.push("")
            }
            _ => {}
        }
    }
    writer.out.truncate(writer.out.trim_end().len());
    writer.out
}

#[derive(Default)]
struct Writer {
    out: String,
    /// Text that is not escaped yet. The parser hands it over in arbitrary pieces.
    pending: String,
    /// Whether anything stands in the current block or item.
    started: bool,
    /// The marker of each open list.
    lists: Vec<&'static str>,
    links: Vec<Option<String>>,
}

impl Writer {
    fn push(&mut self, markdown: &str) {
        let pending = std::mem::take(&mut self.pending);
        let pending = if self.started {
            &pending
        } else {
            pending.trim_start()
        };
        self.out += &escape(pending, !self.started);
        self.out += &markdown.replace('\n', &self.new_line(self.lists.len()));
        self.started |= !pending.is_empty() || !markdown.is_empty();
    }

    fn start_block(&mut self) {
        self.push("");
        if self.started {
            self.out.truncate(self.out.trim_end().len());
            self.out += &format!("\n{}", self.new_line(self.lists.len()));
            self.started = false;
        }
    }

    fn start_item(&mut self) {
        if self.started {
            self.out += &self.new_line(self.lists.len().saturating_sub(1));
        }
        self.out.extend(self.lists.last().copied());
        self.started = false;
    }

    fn new_line(&self, depth: usize) -> String {
        format!("\n{}", " ".repeat(self.lists[..depth].concat().len()))
    }
}

/// Markdown from [`blocks`], to follow other text in a list item.
pub(super) fn item(markdown: &str) -> String {
    let markdown = markdown.trim();
    let starts_line = ["- ", "1. ", "```"]
        .iter()
        .any(|start| markdown.starts_with(start));
    let text = if starts_line {
        format!("\n\n{markdown}")
    } else {
        format!(" {markdown}")
    };
    text.replace('\n', "\n  ")
        .replace("\n  \n", "\n\n")
        .trim_end()
        .to_owned()
}

/// Plain text, on one line.
pub(super) fn text(text: &str) -> String {
    escape(&one_line(text), true)
}

pub(super) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

pub(super) fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let ticks = "`".repeat(longest_ticks(&text) + 1);
    let pad = if ticks.len() > 1 || text.is_empty() {
        " "
    } else {
        ""
    };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

pub(super) fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_ticks(text).max(2) + 1);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}

pub(super) fn link(title: &str, url: &str) -> String {
    match destination(url) {
        Some(target) => format!("[{}]({target})", text(title)),
        None => text(title),
    }
}

/// Only a web address can be trusted to lead somewhere from wherever the page is shown.
fn destination(url: &str) -> Option<String> {
    let url = url.trim();
    let escape = |c: char| match c {
        '\0'..=' ' | '(' | ')' | '<' | '>' | '\\' | '`' | '\x7f' => {
            format!("%{:02X}", u32::from(c))
        }
        _ => c.to_string(),
    };
    (url.starts_with("https://") || url.starts_with("http://"))
        .then(|| url.chars().map(escape).collect())
}

fn longest_ticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

fn escape(text: &str, starts_line: bool) -> String {
    // Where a mark would begin a heading, a quote, a list or a rule.
    let opening = text
        .find(|c: char| !c.is_ascii_digit())
        .filter(|_| starts_line);
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let special = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' | '|' => true,
            '_' => {
                !(before.ends_with(char::is_alphanumeric)
                    && after.starts_with(char::is_alphanumeric))
            }
            '&' => after.starts_with(|c: char| c.is_ascii_alphabetic() || c == '#'),
            '!' => after.is_empty(),
            '#' | '>' | '-' | '+' | '=' => opening == Some(0) && at == 0,
            '.' | ')' => opening == Some(at) && at > 0,
            _ => false,
        };
        out.extend(special.then_some('\\'));
        out.push(if c.is_control() { ' ' } else { c });
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_harmless_markup_and_turns_the_rest_into_text() {
        for (source, expected) in [
            (
                "One\nline, `a<b` and **bold**.\n\nTwo.",
                "One line, `a<b` and **bold**.\n\nTwo.",
            ),
            (
                "Either:\n* a\n  * b\n* c\n\nEnd.",
                "Either:\n\n- a\n\n  - b\n- c\n\nEnd.",
            ),
            (
                "shops/*/items/* of snake_case",
                r"shops/\*/items/\* of snake_case",
            ),
            (
                "[web](https://a.test/x_(y)) [local](#gone)",
                "[web](https://a.test/x_%28y%29) local",
            ),
            (
                "# Title\n<script>x</script>",
                "Title\n\n\\<script>x\\</script>",
            ),
            ("Open:\n```json\n{}", "Open:\n\n```json\n{}\n```"),
            (r"\# not a heading", r"\# not a heading"),
        ] {
            assert_eq!(blocks(source), expected);
        }
    }

    #[test]
    fn no_text_reaches_beyond_its_list_item() {
        let pieces = [
            "\n",
            "\n\n",
            "\r",
            " ",
            "    ",
            "a",
            "#",
            "`",
            "```",
            "~~~",
            "<!--",
            "<b>",
            "- ",
            "1. ",
            "---",
            "===",
            "> ",
            "[",
            "](#x)",
            "](http://a)",
            "!",
            "**",
            "_",
            "\\",
            "&#10;",
            "[a]: b",
        ];
        let mut seed = 1_u64;
        let mut piece = || {
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            pieces[(seed >> 33) as usize % pieces.len()]
        };
        for _ in 0..20_000 {
            let source: String = (0..8).map(|_| piece()).collect();
            let page = format!("- `name`{}\n\n# End\n", item(&blocks(&source)));
            let mut depth = 0;
            let mut outermost = Vec::new();
            for event in Parser::new(&page) {
                let allowed = match &event {
                    Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                        false
                    }
                    Event::Start(Tag::Heading { .. }) => depth == 0,
                    Event::Start(Tag::Link { dest_url, .. }) => dest_url.starts_with("http"),
                    _ => true,
                };
                assert!(allowed, "{source:?} gave {page:?}");
                match event {
                    Event::Start(_) => depth += 1,
                    Event::End(end) => {
                        depth -= 1;
                        outermost.extend((depth == 0).then_some(end));
                    }
                    _ => {}
                }
            }
            assert!(
                matches!(outermost[..], [TagEnd::List(_), TagEnd::Heading(_)]),
                "{source:?} gave {page:?}"
            );
        }
    }
}
