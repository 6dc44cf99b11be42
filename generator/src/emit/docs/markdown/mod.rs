//! Puts text from definitions on a page so that it cannot affect anything around it.

#[cfg(test)]
mod tests;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::html;

const DIALECT: Options = Options::ENABLE_TABLES.union(Options::ENABLE_GFM);

/// A description, rewritten with only paragraphs, lists, tables, code, bold text and web links.
///
/// HTML that has no such form becomes text. So do single asterisks, which in API descriptions are mostly wildcards.
pub(super) fn blocks(source: &str) -> String {
    match is_plain(source) {
        true => source.trim_end().replace('\n', " "),
        false => rewritten(source),
    }
}

/// Whether it is one paragraph with no mark in it. Most are, and need no parser.
fn is_plain(source: &str) -> bool {
    let is_inert = |byte: u8| byte.is_ascii_alphanumeric() || b" .,:;?'\"()/-".contains(&byte);
    source.split_terminator('\n').all(|line| {
        line.starts_with(|first: char| first.is_ascii_alphabetic())
            && !line.ends_with(' ')
            && line.bytes().all(is_inert)
    })
}

fn rewritten(source: &str) -> String {
    let mut writer = Writer::default();
    let source = html::as_markdown(source, DIALECT);
    let mut events = Parser::new_ext(&source, DIALECT).into_offset_iter();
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
            Event::Start(Tag::BlockQuote(Some(kind))) => {
                writer.start_block();
                writer.push(&format!("**{kind:?}:**"));
            }
            Event::Start(Tag::Table(columns)) => {
                writer.start_block();
                writer.columns = columns;
            }
            Event::Start(Tag::TableHead) => writer.push("|"),
            Event::End(TagEnd::TableHead) => {
                let rule = String::from_iter(writer.columns.iter().map(|own| column_rule(*own)));
                writer.push(&format!("\n|{rule}"));
            }
            Event::Start(Tag::TableRow) => writer.push("\n|"),
            Event::Start(Tag::TableCell) => writer.push(" "),
            Event::End(TagEnd::TableCell) => writer.push(" |"),
            Event::End(TagEnd::Table) => writer.columns.clear(),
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
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => {
                writer.push("**");
                writer.is_bold = matches!(event, Event::Start(_));
            }
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                writer.pending.extend(source[range].chars().next());
            }
            Event::Code(text) if writer.columns.is_empty() => writer.push(&code(&text)),
            // A bar ends a cell even within code.
            Event::Code(text) => writer.push(&code(&text).replace('|', "\\|")),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                writer.pending.push_str(&text)
            }
            Event::HardBreak if !writer.is_bold && writer.links.is_empty() => writer.start_block(),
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

fn column_rule(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::None => "---|",
        Alignment::Left => ":--|",
        Alignment::Center => ":-:|",
        Alignment::Right => "--:|",
    }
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
    is_bold: bool,
    /// Those of the open table.
    columns: Vec<Alignment>,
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
        match markdown.contains('\n') {
            true => self.out += &markdown.replace('\n', &self.new_line(self.lists.len())),
            false => self.out += markdown,
        }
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
    let text = if needs_own_line(markdown) {
        format!("\n\n{markdown}")
    } else {
        format!(" {markdown}")
    };
    text.replace('\n', "\n  ")
        .replace("\n  \n", "\n\n")
        .trim_end()
        .to_owned()
}

/// A description, to follow a label such as `**Note:**` and a space.
pub(super) fn after_label(source: &str) -> String {
    let markdown = blocks(source);
    match needs_own_line(&markdown) {
        true => format!("\n\n{markdown}"),
        false => markdown,
    }
}

/// Markdown from [`blocks`] and further sentences, so that neither runs into the other.
pub(super) fn followed_by(markdown: String, sentences: &str) -> String {
    if markdown.is_empty() || sentences.is_empty() {
        return markdown + sentences;
    }
    let last = markdown.trim_end_matches(['*', ')', '"', '\'']);
    let separator = if markdown.contains('\n') || needs_own_line(&markdown) {
        "\n\n"
    } else if last.ends_with(['.', '!', '?', ':', ';', ',', '。']) {
        " "
    } else {
        ". "
    };
    [&markdown, separator, sentences].concat()
}

fn needs_own_line(markdown: &str) -> bool {
    let starts = ["- ", "1. ", "```", "|"];
    starts.iter().any(|start| markdown.starts_with(start))
}

/// The first paragraph of a description as plain text, without a last sentence that only leads on.
pub(super) fn summary(source: &str) -> String {
    let source = html::as_markdown(source, DIALECT);
    let paragraph = Parser::new_ext(&source, DIALECT)
        .into_offset_iter()
        .skip_while(|(event, _)| *event != Event::Start(Tag::Paragraph))
        .take_while(|(event, _)| *event != Event::End(TagEnd::Paragraph));
    let mut text = String::new();
    for (event, range) in paragraph {
        match event {
            Event::Text(own) | Event::Code(own) | Event::InlineHtml(own) => text.push_str(&own),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => {
                text.extend(source[range].chars().next());
            }
            _ => {}
        }
    }
    let text = one_line(&text);
    match text.strip_suffix(':') {
        Some(open) => format!(
            "{}.",
            open.rsplit_once(". ").map_or(open, |(whole, _)| whole)
        ),
        None => text,
    }
}

/// Plain text, on one line.
pub(super) fn text(text: &str) -> String {
    escape(&one_line(text), true)
}

fn one_line(text: &str) -> String {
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
