//! Finds the object within the bodies of a resource's requests and replies.

use super::operation::{Body, Operation};
use super::pairing::Pairing;
use crate::import::fields::Views;
use crate::import::model::Paging;
use crate::import::names;
use crate::import::schema::{Kind, Shape};

pub(super) struct Bodies<'d> {
    /// The update is absent if its body does not fit the create's.
    pub views: Views<'d>,
    /// The object as the reply to a create gives it.
    pub created: Option<Shape<'d>>,
    pub request_wrapper: Option<&'d str>,
    pub response_wrapper: Option<&'d str>,
    /// For an object that is found in a list, the key of that list in a reply.
    pub items: Option<&'d str>,
}

impl<'d> Bodies<'d> {
    pub fn of(pairing: &Pairing<'_, 'd>) -> Result<Self, &'static str> {
        let noun = pairing.noun();
        let reply = pairing
            .read
            .reply()
            .ok_or("the document does not say what JSON a read gives")?;
        let created = pairing.create.reply();
        let (items, response_wrapper, read) = if pairing.is_listed() {
            let (items, item) = listed(reply).ok_or(
                "an object has no read of its own, and its collection gives no list of objects",
            )?;
            (items, None, item)
        } else {
            let key = wrapper(&reply, &noun);
            (None, key, unwrap(reply, key).unwrap_or_default())
        };
        if read.kind != Kind::Object || read.properties.is_empty() {
            return Err("a read gives no object with properties");
        }
        // A reply that lacks the wrapper is read as it is, so one that only a create uses does no harm.
        let of_create = created.as_ref().and_then(|created| wrapper(created, &noun));
        let response_wrapper =
            response_wrapper.or(of_create.filter(|key| !read.properties.contains_key(key)));
        let create = match pairing.create.body() {
            Body::None => Shape::default(),
            // A body that may also be a list, to create several at once, still has the object's properties.
            Body::Json { shape, .. } if !shape.properties.is_empty() => *shape,
            Body::Json { .. } => {
                return Err("the body of a create is not one object with properties");
            }
            Body::Other => return Err("the body of a create is not JSON"),
        };
        let request_wrapper = wrapper(&create, &noun)
            .filter(|key| create.properties.len() == 1 && !read.properties.contains_key(key));
        let update = pairing.update.and_then(|update| match update.body() {
            Body::Json { shape, .. } => unwrap(*shape, request_wrapper),
            Body::None | Body::Other => None,
        });
        Ok(Bodies {
            views: Views {
                create: unwrap(create, request_wrapper),
                update,
                read: Some(read),
            },
            created: created
                .map(|created| unwrap(created.clone(), response_wrapper).unwrap_or(created)),
            request_wrapper,
            response_wrapper,
            items,
        })
    }
}

/// The key under which a body holds the object, if the body is only an envelope.
fn wrapper<'d>(body: &Shape<'d>, noun: &str) -> Option<&'d str> {
    if ["id", "name"]
        .iter()
        .any(|key| body.properties.contains_key(key))
    {
        return None;
    }
    let is_usual = |key: &str| {
        body.properties.len() == 1
            || [noun, "data", "result"].contains(&names::identifier(key).as_str())
    };
    let holds_object = |key: &str| {
        body.property(key)
            .is_some_and(|inner| inner.kind == Kind::Object && !inner.properties.is_empty())
    };
    body.properties
        .keys()
        .copied()
        .find(|key| is_usual(key) && holds_object(key))
}

fn unwrap<'d>(body: Shape<'d>, wrapper: Option<&str>) -> Option<Shape<'d>> {
    match wrapper {
        Some(key) => body.property(key),
        None => Some(body),
    }
}

/// The items of a reply that is a list of objects, or that holds one such list.
fn listed(reply: Shape<'_>) -> Option<(Option<&str>, Shape<'_>)> {
    if reply.kind == Kind::Array {
        return Some((None, reply.element()?));
    }
    let lists = reply
        .properties
        .iter()
        .map(|(key, property)| (*key, property.shape()))
        .filter(|(_, list)| list.kind == Kind::Array);
    let mut lists =
        lists.filter(|(key, _)| !["errors", "messages", "included", "links"].contains(key));
    let (key, list) = lists
        .next()
        .filter(|(key, _)| !key.contains('.') && lists.next().is_none())?;
    Some((Some(key), list.element()?))
}

/// How a list goes on after its first page, by the usual names of parameters and properties.
pub(super) fn paging(list: &Operation) -> Option<Paging> {
    let parameter = |usual: &[&str]| {
        list.parameters("query")
            .find(|parameter| usual.contains(&names::identifier(parameter.name).as_str()))
    };
    if list.replies_with_header("Link") {
        return Some(Paging::Link);
    }
    if let Some(token) = parameter(&[
        "cursor",
        "page_token",
        "next_token",
        "page_cursor",
        "after",
        "marker",
    ]) && let Some(next) = list.reply().and_then(|reply| next_token(&reply))
    {
        return Some(Paging::Token {
            parameter: token.name.to_owned(),
            next,
        });
    }
    if let Some(page) = parameter(&["page", "page_number"]) {
        let is_from_zero = page.shape.default.is_some_and(|first| first == 0);
        return Some(Paging::Page {
            parameter: page.name.to_owned(),
            first: u64::from(!is_from_zero),
        });
    }
    parameter(&["offset", "skip", "page_offset"]).map(|offset| Paging::Offset {
        parameter: offset.name.to_owned(),
    })
}

/// The dotted path of the next page's token, at the top of a reply or one level down.
fn next_token(reply: &Shape) -> Option<String> {
    const USUAL: &[&str] = &[
        "next_cursor",
        "next_page_token",
        "next_token",
        "next_marker",
        "cursor",
        "after",
        "next",
    ];
    let within = |object: &Shape| {
        USUAL
            .iter()
            .find_map(|usual| {
                object
                    .properties
                    .keys()
                    .find(|key| names::identifier(key) == *usual)
            })
            .map(|&key| key.to_owned())
    };
    within(reply).or_else(|| {
        reply
            .properties
            .iter()
            .find_map(|(key, inner)| Some(format!("{key}.{}", within(&inner.shape())?)))
    })
}
