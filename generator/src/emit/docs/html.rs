//! Turns the HTML that API documents use for layout into Markdown.

use std::borrow::Cow;
use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

static TAG: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"<!--.*?-->|<(?<end>/)?(?<name>[A-Za-z][A-Za-z0-9]*)(?<rest>[\s/][^<>]*)?>")
        .expect("the pattern is valid")
});
static HREF: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"\bhref\s*=\s*["']?([^"'\s]*)"#).expect("the pattern is valid"));

/// Any other tag stays, as it is mostly a placeholder such as `<name>`. So does all that is code.
pub(super) fn as_markdown(source: &str, options: Options) -> Cow<'_, str> {
    if !source.contains('<') {
        return source.into();
    }
    let mut rewriter = Rewriter {
        lowercase: source.to_lowercase(),
        target: String::new(),
        in_table: false,
    };
    let (mut out, mut done) = (String::new(), 0);
    for (event, range) in Parser::new_ext(source, options).into_offset_iter() {
        match event {
            Event::Start(Tag::Table(_)) => rewriter.in_table = true,
            Event::End(TagEnd::Table) => rewriter.in_table = false,
            Event::Html(_) | Event::InlineHtml(_) if range.start >= done => {
                out += &source[done..range.start];
                done = range.end;
                // Indented HTML would become a block of code.
                out += &TAG.replace_all(source[range].trim_start(), |tag: &Captures| {
                    rewriter.markdown(tag).unwrap_or_else(|| tag[0].to_owned())
                });
            }
            _ => {}
        }
    }
    (out + &source[done..]).into()
}

struct Rewriter {
    lowercase: String,
    /// Where the open link leads.
    target: String,
    in_table: bool,
}

impl Rewriter {
    fn markdown(&mut self, tag: &Captures) -> Option<String> {
        let Some(name) = tag.name("name").map(|name| name.as_str().to_lowercase()) else {
            return Some(String::new());
        };
        let opens = tag.name("end").is_none();
        let is_closed = self.lowercase.contains(&format!("</{name}>"));
        let markdown = match name.as_str() {
            "br" => "  \n",
            "li" if opens => "\n- ",
            _ if !is_closed => return None,
            "a" if opens => {
                let href = HREF.captures(&tag[0]);
                self.target = href.map(|href| href[1].to_owned()).unwrap_or_default();
                "["
            }
            "a" => return Some(format!("](<{}>)", self.target)),
            "code" | "tt" | "kbd" => "`",
            "b" | "strong" => "**",
            "p" | "div" | "ul" | "ol" | "table" | "h1" | "h2" | "h3" | "h4" => "\n\n",
            "tr" if opens => "\n- ",
            "td" | "th" if !opens => " ",
            "i" | "em" | "u" | "span" | "sup" | "sub" | "li" => "",
            "thead" | "tbody" | "tr" | "td" | "th" => "",
            _ => return None,
        };
        // A row ends with its line.
        let would_end_row = self.in_table && markdown.contains('\n');
        Some(if would_end_row { " " } else { markdown }.to_owned())
    }
}
