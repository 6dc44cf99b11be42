//! How a list goes on after its first page, by the usual names of parameters and properties.
//!
//! A search that ends too soon takes an object for gone, and the next apply makes it again.

use std::sync::LazyLock;

use regex::Regex;

use super::operation::{Operation, Parameter};
use crate::definition::{Paging, PagingType};
use crate::import::names::identifier;
use crate::import::records::given;
use crate::import::schema::{Kind, Shape};
use crate::model::path;

/// Each is a whole name in snake case. A property's name has those of the objects around it in front.
macro_rules! names {
    ($($(#[$meta:meta])* $name:ident = $pattern:literal;)*) => {
        $($(#[$meta])* static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(concat!("^(", $pattern, ")$")).expect("the pattern is valid"));)*
    };
}

names! {
    TOKEN_PARAMETER = "((next|start|starting|after)_?)?((page|paging|pagination|continuation|skip)_?)?(cursor|marker)\
        |(next|start|starting|(next_?)?page|paging|pagination|continuation|skip|resume)_?token\
        |(page_)?after|continue|continuation|next|next_page|bookmark|scroll_id|(page|next|start|exclusive_start)_key";
    PAGE_PARAMETER = "(current_?)?page(_?(number|num|no|nr|index|idx))?|page_page|p|pg";
    OFFSET_PARAMETER = "((page|start|result)_?)?offset|(page_)?skip|skip_count|(start|first)_?(index|result|row|position|record)";
    /// These may also bound a time or a range.
    VAGUE_OFFSET_PARAMETER = "start|start_?at|from|first";
    LAST_ID_PARAMETER = "start(ing)?_after(_id)?|(after|last)_id|id_after";
    SIZE_PARAMETER = "(page_)?(limit|size)|per_?page|page_?(size|len|length)|(items|results)_per_page\
        |max(_?(results|items|records|count|keys))?|top|take|count|rows|first";

    NEXT_URL = "(.*_)?next(_page|_records)?_?(url|uri|link|href)|(.*_)?links?_next(_page)?";
    /// A URL or a token.
    NEXT = "(.*_)?next(_page)?";
    NEXT_TOKEN = "(.*_)?next_?(page_?)?(cursor|token|marker|key|after|start|offset|from)";
    OTHER_TOKEN = "(.*_)?((end|after|page|paging|pagination|continuation|skip|resume)_?(cursor|token)|cursor|marker\
        |after|continue|continuation|bookmark|scroll_id|last_evaluated_key|last_id)";
    BACKWARD = "(.*_)?(prev|previous|before|first|self|current)(_.*)?";
    MORE = "(.*_)?(has_?(more|next)|more|is_last|is_truncated|truncated|next|cursor|continuation|marker\
        |total_pages|page_count|last_page|num_pages)(_.*)?|pages";
    POSITION = "(.*_)?(total|start|start_at|offset|limit|size|max_results)(_.*)?";
}

/// What a description may say, in any case.
macro_rules! phrase {
    ($pattern:literal) => {{
        static PHRASE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(concat!("(?i)", $pattern)).expect("the pattern is valid"));
        &PHRASE
    }};
}

/// How deep in a reply its paging is looked for, as in `meta.pagination.links.next`.
const MAX_DEPTH: usize = 4;

/// A parameter, or a property of the reply that is no object.
struct Named<'d> {
    /// The key in the query, or the dotted path in the reply.
    key: String,
    name: String,
    shape: Shape<'d>,
}

struct List<'d> {
    parameters: Vec<Named<'d>>,
    properties: Vec<Named<'d>>,
}

/// `None` for a list that comes whole. The error is what shows that it pages in a way that is not known.
///
/// `items` is the path to the items in a reply, and `item` is one of them.
pub(super) fn of(
    operation: &Operation,
    items: &str,
    item: &Shape,
) -> Result<Option<Paging>, String> {
    let in_body = operation
        .takes()
        .into_iter()
        .flat_map(|body| &body.properties);
    let in_body = in_body.map(|(key, schema)| Named::new((*key).to_owned(), schema.shape()));
    let mut list = List {
        parameters: operation
            .parameters("query")
            .flat_map(spread)
            .chain(in_body)
            .collect(),
        properties: Vec::new(),
    };
    list.add_properties(&operation.reply().unwrap_or_default(), "", MAX_DEPTH);
    list.properties.retain(|property| property.key != items);

    let next = list.next_url();
    if next.is_some() || operation.replies_with_header("Link") {
        return Ok(Some(paging(PagingType::Link, None, next.as_deref())));
    }
    let found = (list.by_token().or_else(|| list.by_last_id(items, item)))
        .or_else(|| list.by_page())
        .or_else(|| list.by_offset())
        .or_else(|| list.by_bare_next())
        .or_else(|| list.by_echoed_offset())
        .or_else(|| (operation.has_linked_cursor).then(|| paging(PagingType::Link, None, None)));
    match (found, list.sign_of_pages(operation)) {
        (None, Some(sign)) => Err(sign),
        (found, _) => Ok(found),
    }
}

/// Whether a parameter only says which part of a list to give.
pub(super) fn is_about_pages(parameter: &str) -> bool {
    let all = [
        &TOKEN_PARAMETER,
        &LAST_ID_PARAMETER,
        &PAGE_PARAMETER,
        &OFFSET_PARAMETER,
        &SIZE_PARAMETER,
    ];
    all.iter()
        .any(|names| names.is_match(&identifier(parameter)))
}

/// The parameter that counts pages or items, and its value on the first page.
pub(super) fn start(paging: &Paging) -> Option<(&str, u32)> {
    let counts = matches!(*paging.r#type?, PagingType::Page | PagingType::Offset);
    let parameter = paging.parameter.as_ref().filter(|_| counts)?;
    Some((parameter, paging.first.unwrap_or(0)))
}

fn paging(kind: PagingType, parameter: Option<&Named>, next: Option<&str>) -> Paging {
    Paging {
        r#type: given(kind),
        parameter: parameter.and_then(|parameter| given(&parameter.key)),
        next: next.and_then(given),
        ..Paging::default()
    }
}

/// An object in a query stands for one parameter for each property, such as `page[number]`.
fn spread(parameter: Parameter<'_>) -> Vec<Named<'_>> {
    if parameter.shape.properties.is_empty() {
        return vec![Named::new(parameter.name.to_owned(), parameter.shape)];
    }
    let key = |key: &str| match parameter.is_deep {
        true => format!("{}[{key}]", parameter.name),
        false => key.to_owned(),
    };
    let properties = parameter.shape.properties.iter();
    properties
        .map(|(name, schema)| Named::new(key(name), schema.shape()))
        .collect()
}

impl<'d> Named<'d> {
    fn new(key: String, shape: Shape<'d>) -> Self {
        Named {
            name: identifier(&key),
            key,
            shape,
        }
    }

    fn is_text(&self) -> bool {
        matches!(self.shape.kind, Kind::String | Kind::Unspecified) && !self.is_time()
    }

    fn is_number(&self) -> bool {
        matches!(self.shape.kind, Kind::Integer | Kind::Number) && !self.is_time()
    }

    /// Many documents call every parameter text.
    fn counts(&self) -> bool {
        self.is_number()
            || self.is_text()
                && self.name.len() > 1
                && !self.says(phrase!(r"\b(token|cursor|opaque)\b"))
    }

    fn is_time(&self) -> bool {
        matches!(self.shape.format, Some("date" | "date-time"))
            || self.says(phrase!(r"\b(timestamp|epoch|unix time)\b"))
    }

    fn is_url(&self) -> bool {
        let example = self
            .shape
            .example
            .as_ref()
            .and_then(|example| example.as_str());
        matches!(
            self.shape.format,
            Some("uri" | "url" | "uri-reference" | "iri")
        ) || example.is_some_and(|text| text.contains("://") || text.starts_with(['/', '?']))
            || self.says(phrase!(r"\b(ur[li]|link)\b"))
                && !self.says(phrase!(r"\b(token|cursor)\b"))
    }

    fn says(&self, phrase: &Regex) -> bool {
        (self.shape.description).is_some_and(|description| phrase.is_match(description))
    }
}

impl<'d> List<'d> {
    fn add_properties(&mut self, object: &Shape<'d>, above: &str, depth: usize) {
        for (key, schema) in &object.properties {
            let property = Named::new(path::join(above, key), schema.shape());
            if property.shape.properties.is_empty() {
                self.properties.push(property);
            } else if depth > 1 {
                self.add_properties(&property.shape, &property.key, depth - 1);
            }
        }
    }

    fn parameters(&self, names: &'static Regex) -> impl Iterator<Item = &Named<'d>> {
        (self.parameters.iter())
            .filter(|parameter| names.is_match(&parameter.name) && !parameter.is_time())
    }

    /// The properties that may lead to the next page.
    fn leads(&self, names: &'static Regex) -> impl Iterator<Item = &Named<'d>> {
        (self.properties.iter()).filter(|property| {
            names.is_match(&property.name)
                && !BACKWARD.is_match(&property.name)
                && (property.is_text() || property.is_number())
        })
    }

    fn next_url(&self) -> Option<String> {
        let urls = self.leads(&NEXT).filter(|next| next.is_url());
        let mut links = self.leads(&NEXT_URL).chain(urls);
        links
            .find(|next| next.is_text())
            .map(|next| next.key.clone())
    }

    /// Where no parameter could take it back, `next` can only be a URL.
    fn by_bare_next(&self) -> Option<Paging> {
        let next = self
            .leads(&NEXT)
            .find(|next| next.is_text() && !next.says(phrase!(r"\b(token|cursor)\b")))?;
        Some(paging(PagingType::Link, None, Some(&next.key)))
    }

    fn by_token(&self) -> Option<Paging> {
        // A reply may also repeat the token that it was asked for, so those that say "next" come first.
        let usual = || {
            let parameter = self.parameters(&TOKEN_PARAMETER).next()?;
            let mut tokens = self
                .leads(&NEXT_TOKEN)
                .chain(self.leads(&NEXT))
                .chain(self.leads(&OTHER_TOKEN));
            Some((parameter, tokens.next()?))
        };
        let namesakes = |parameter: &Named, property: &Named| {
            let is_offset = parameter.name == "offset" && parameter.shape.default.is_none();
            property.name.ends_with(&format!("next_{}", parameter.name))
                || property
                    .name
                    .ends_with(&format!("next_page_{}", parameter.name))
                || is_offset && property.name == "offset"
        };
        let mut texts = self
            .parameters
            .iter()
            .filter(|parameter| parameter.is_text());
        let paired = texts.find_map(|parameter| {
            let mut tokens = self.properties.iter().filter(|property| property.is_text());
            Some((
                parameter,
                tokens.find(|property| namesakes(parameter, property))?,
            ))
        });
        let (parameter, token) = paired.or_else(usual)?;
        Some(paging(PagingType::Token, Some(parameter), Some(&token.key)))
    }

    /// The next page starts after the id of this one's last item.
    fn by_last_id(&self, items: &str, item: &Shape) -> Option<Paging> {
        let takes_id = |parameter: &&Named| {
            parameter.says(phrase!(r"\bid\b")) && !parameter.says(phrase!(r"\b(link|opaque)\b"))
        };
        let parameter = (self.parameters(&LAST_ID_PARAMETER).next())
            .or_else(|| self.parameters(&TOKEN_PARAMETER).find(takes_id))?;
        let last_id = path::join(items, "-1.id");
        let has_id = item.properties.contains_key("id");
        has_id.then(|| paging(PagingType::Token, Some(parameter), Some(&last_id)))
    }

    fn by_page(&self) -> Option<Paging> {
        let page = self
            .parameters(&PAGE_PARAMETER)
            .find(|page| page.counts())?;
        let default = page
            .shape
            .default
            .as_ref()
            .and_then(|default| default.as_f64().or_else(|| default.as_str()?.parse().ok()));
        let says_zero = page.says(phrase!(
            r"\b(0|zero)[- ](based|indexed)|\b(from|at|with|first page is) (0|zero)\b|\(0\.\."
        ));
        let says_one = page.says(phrase!(
            r"\b(1|one)[- ](based|indexed)|\b(from|at|with|first page is) (1|one)\b|\(1\.\."
        ));
        let is_from_zero = match default {
            Some(default) => default == 0.0,
            None => says_zero || page.shape.limits.minimum == Some(0.0) && !says_one,
        };
        Some(Paging {
            first: Some(u32::from(!is_from_zero)),
            ..paging(PagingType::Page, Some(page), None)
        })
    }

    fn by_offset(&self) -> Option<Paging> {
        let is_paged = |offset: &Named| {
            self.parameters(&SIZE_PARAMETER)
                .any(|size| size.key != offset.key)
                || (self.properties.iter())
                    .any(|own| POSITION.is_match(&own.name) || MORE.is_match(&own.name))
        };
        // Beside a cursor, `first` is the size of a page.
        let has_cursor = self.parameters(&TOKEN_PARAMETER).next().is_some();
        let vague = self.parameters(&VAGUE_OFFSET_PARAMETER).filter(|offset| {
            offset.is_number() && (offset.name.ends_with("at") || is_paged(offset) && !has_cursor)
        });
        let offset = self
            .parameters(&OFFSET_PARAMETER)
            .filter(|offset| offset.counts())
            .chain(vague)
            .next()?;
        Some(paging(PagingType::Offset, Some(offset), None))
    }

    /// A reply that has its offset, and says when there is more, shows if the parameter is ignored.
    fn by_echoed_offset(&self) -> Option<Paging> {
        let named = |name: &str| self.properties.iter().find(|own| own.key == name);
        let offset = named("offset")
            .filter(|own| own.is_number() && named("more").or(named("has_more")).is_some())?;
        Some(paging(PagingType::Offset, Some(offset), None))
    }

    fn sign_of_pages(&self, operation: &Operation) -> Option<String> {
        // A bare `limit` may only shorten a list that otherwise comes whole.
        let cuts = |size: &&Named| {
            size.name.contains("page")
                || size.shape.default.is_some()
                || size.shape.limits.maximum.is_some()
                || size.says(phrase!("default"))
        };
        let positions = [
            &TOKEN_PARAMETER,
            &LAST_ID_PARAMETER,
            &PAGE_PARAMETER,
            &OFFSET_PARAMETER,
        ];
        let has_total = self
            .properties
            .iter()
            .any(|property| property.name.contains("total"));
        let parameter = (positions
            .into_iter()
            .flat_map(|names| self.parameters(names)))
        .chain(
            self.parameters(&SIZE_PARAMETER)
                .filter(|size| size.is_number() && (has_total || cuts(size))),
        )
        .map(|parameter| format!("it takes `{}`", parameter.key));
        let property = (self.properties.iter())
            .filter(|property| MORE.is_match(&property.name) && !property.is_time())
            .map(|property| format!("it gives `{}`", property.key));
        let headers = (operation
            .reply_headers()
            .chain(operation.parameters("header").map(|header| header.name)))
        .filter(|header| {
            MORE.is_match(&identifier(header)) || identifier(header).ends_with("range")
        })
        .map(|header| format!("it has the header `{header}`"));
        parameter.chain(property).chain(headers).next()
    }
}
