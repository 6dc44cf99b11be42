//! One exchange with an API, as data.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A request, and how to take its reply. Resources, data sources and hooks compose these.
///
/// `Text` is `String` in the compiler and the mock, and `&'static str` in a provider's tables.
/// Each of them has its own idea of how to `Wait`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[serde(bound(
    serialize = "Text: Serialize + PartialEq, Wait: Serialize + Waiting + PartialEq",
    deserialize = "Text: Deserialize<'de>, Wait: Deserialize<'de> + Waiting"
))]
pub struct Operation<Text, Wait> {
    /// Its method.
    pub method: Method,
    /// The template of its URL.
    pub url: Text,
    /// How its body is written.
    #[serde(default, skip_serializing_if = "is_default")]
    pub encoding: Encoding,
    /// The media type of its body, where that is not the encoding's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub media_type: Option<Text>,
    /// The key that its body is wrapped in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request_wrapper: Option<Text>,
    /// The key that its reply is wrapped in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub response_wrapper: Option<Text>,
    /// The [`Envelope`](super::Envelope) of its body, as JSON text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Text>,
    /// That of its reply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Text>,
    /// How its reply continues, where that is a list.
    #[serde(default = "Paging::default", skip_serializing_if = "is_default")]
    pub paging: Paging<Text>,
    /// How to tell that it has taken effect.
    #[serde(default = "no_wait", skip_serializing_if = "is_no_wait")]
    pub wait: Wait,
}

impl<Text, Wait: Waiting> Operation<Text, Wait> {
    /// Plain JSON both ways, in one reply that comes when all is done.
    pub const fn new(method: Method, url: Text) -> Self {
        Self {
            method,
            url,
            encoding: Encoding::Json,
            media_type: None,
            request_wrapper: None,
            response_wrapper: None,
            body: None,
            reply: None,
            paging: Paging::None,
            wait: Wait::NONE,
        }
    }
}

/// What can say how an [`Operation`] is awaited.
pub trait Waiting {
    /// The reply says that it is done.
    const NONE: Self;
}

impl Waiting for bool {
    const NONE: Self = false;
}

impl<Wait> Waiting for Option<Wait> {
    const NONE: Self = None;
}

/// An HTTP method. They sort as their names do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Method {
    /// `DELETE`
    Delete,
    /// `GET`
    Get,
    /// `PATCH`
    Patch,
    /// `POST`
    Post,
    /// `PUT`
    Put,
}

impl Method {
    /// The method that HTTP spells so.
    pub fn parse(name: &str) -> Option<Self> {
        let all = [Self::Delete, Self::Get, Self::Patch, Self::Post, Self::Put];
        all.into_iter().find(|method| method.as_str() == name)
    }

    /// Its name in HTTP.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Delete => "DELETE",
            Self::Get => "GET",
            Self::Patch => "PATCH",
            Self::Post => "POST",
            Self::Put => "PUT",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// What a request does to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Write {
    /// Makes it.
    Create,
    /// Changes it.
    Update,
    /// Removes it.
    Delete,
}

/// How a request's body is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Encoding {
    /// JSON.
    #[default]
    Json,
    /// A JSON merge patch (RFC 7396), in which null removes a field or a key.
    MergePatch,
    /// A JSON Patch (RFC 6902), with a step for each top-level field that changes.
    JsonPatch,
    /// All the fields that the client sets, from which the server tells what it no longer does.
    /// The body is JSON, which is YAML too.
    Apply,
    /// The fields of an HTML form, as `owner[city]=Oslo&tags=a&tags=b`.
    Form,
    /// The same with lists as `tags[0]=a&tags[1]=b`.
    IndexedForm,
    /// The same with lists as `tags=a,b`.
    JoinedForm,
}

impl Encoding {
    /// Its registered media type.
    pub fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::MergePatch => "application/merge-patch+json",
            Self::JsonPatch => "application/json-patch+json",
            Self::Apply => "application/apply-patch+yaml",
            Self::Form | Self::IndexedForm | Self::JoinedForm => {
                "application/x-www-form-urlencoded"
            }
        }
    }

    /// A media type without its parameters.
    pub fn essence(media_type: &str) -> &str {
        media_type.split(';').next().unwrap_or_default().trim()
    }

    /// Whether it is a form of any kind.
    pub fn is_form(self) -> bool {
        matches!(self, Self::Form | Self::IndexedForm | Self::JoinedForm)
    }
}

/// How a list continues. A `Link: <...>; rel="next"` header is followed in every case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Paging<Text = &'static str> {
    /// It does not, but for that header.
    #[default]
    None,
    /// A query parameter counts pages.
    Number {
        /// Its name.
        parameter: Text,
        /// The number of the first page, which is read without the parameter.
        first: u32,
    },
    /// A query parameter counts the items to skip.
    Offset {
        /// Its name.
        parameter: Text,
    },
    /// Each reply has a token for the next request.
    Token {
        /// The query parameter that takes it.
        parameter: Text,
        /// The dotted JSON path that gives it.
        next: Text,
    },
    /// Each reply has the next page's URL.
    Url {
        /// The dotted JSON path that gives it.
        next: Text,
    },
}

/// The body with which the API itself says that an object is not there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NotFoundBody {
    /// Anything but an HTML page.
    #[default]
    NoPage,
    /// JSON.
    Json,
    /// Anything.
    Any,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn no_wait<Wait: Waiting>() -> Wait {
    Wait::NONE
}

fn is_no_wait<Wait: Waiting + PartialEq>(wait: &Wait) -> bool {
    *wait == Wait::NONE
}
