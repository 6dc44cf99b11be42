//! An operation, the same whichever version of the specification describes it.

use crate::definition::NotFoundBody;
use crate::import::document::Item;
use crate::import::schema::{Schema, Shape};
use crate::import::template::Template;

const METHODS: &[&str] = &[
    "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE",
];

pub(super) struct Operation<'d> {
    /// `POST /pets`.
    pub label: String,
    pub method: &'static str,
    pub id: Option<&'d str>,
    /// Absent if a definition cannot hold the path.
    pub path: Option<Template<'d>>,
    pub deprecated: bool,
    parameters: Vec<Item<'d>>,
    item: Item<'d>,
    root: Item<'d>,
}

pub(super) enum Body<'d> {
    None,
    Json {
        shape: Box<Shape<'d>>,
        media_type: &'d str,
    },
    /// A form, a file or a JSON Patch.
    Other,
}

pub(super) struct Parameter<'d> {
    pub name: &'d str,
    pub required: bool,
    /// Whether the properties of an object go into the query as `name[property]`.
    pub is_deep: bool,
    pub shape: Shape<'d>,
}

impl<'d> Operation<'d> {
    pub fn all(root: Item<'d>) -> Vec<Self> {
        let mut operations = Vec::new();
        for (path, shared) in root
            .entries("paths")
            .filter(|(path, _)| !path.starts_with("x-"))
        {
            let shared = shared.resolved();
            for &method in METHODS {
                let Some(item) = shared.get(&method.to_ascii_lowercase()).map(Item::resolved)
                else {
                    continue;
                };
                let mut parameters: Vec<Item> = Vec::new();
                // An operation's own parameter replaces the path's.
                for parameter in item
                    .list("parameters")
                    .chain(shared.list("parameters"))
                    .map(Item::resolved)
                {
                    let is_same = |known: &Item| {
                        ["name", "in"]
                            .iter()
                            .all(|key| known.text(key) == parameter.text(key))
                    };
                    if !parameters.iter().any(is_same) {
                        parameters.push(parameter);
                    }
                }
                operations.push(Operation {
                    label: format!("{method} {path}"),
                    method,
                    id: item.text("operationId"),
                    path: Template::parse(path),
                    deprecated: item.flag("deprecated"),
                    parameters,
                    item,
                    root,
                });
            }
        }
        operations
    }

    /// The parameters in the `path`, the `query` or a `header`.
    pub fn parameters(&self, place: &str) -> impl Iterator<Item = Parameter<'d>> {
        self.parameters
            .iter()
            .filter(move |parameter| parameter.text("in") == Some(place))
            .filter_map(|&parameter| {
                // In Swagger 2 a parameter is its own schema.
                let mut shape =
                    Schema::Written(parameter.get("schema").unwrap_or(parameter)).shape();
                shape.description = parameter
                    .text("description")
                    .filter(|text| !text.trim().is_empty())
                    .or(shape.description);
                shape.example = (parameter.get("example").and_then(Item::scalar)).or(shape.example);
                Some(Parameter {
                    name: parameter.text("name")?,
                    required: parameter.flag("required"),
                    is_deep: parameter.text("style") == Some("deepObject"),
                    shape,
                })
            })
    }

    pub fn body(&self) -> Body<'d> {
        let json = |schema, media_type| Body::Json {
            shape: Box::new(Schema::Written(schema).shape()),
            media_type,
        };
        if let Some(body) = self.item.get("requestBody") {
            return json_content(body.resolved())
                .map_or(Body::Other, |(media_type, schema)| json(schema, media_type));
        }
        let parameter = |place| {
            self.parameters
                .iter()
                .find(|parameter| parameter.text("in") == Some(place))
        };
        let Some(schema) = parameter("body").and_then(|body| body.get("schema")) else {
            return if parameter("formData").is_some() {
                Body::Other
            } else {
                Body::None
            };
        };
        let media_type =
            (self.media_types("consumes").into_iter()).find(|media_type| is_json(media_type));
        media_type.map_or(Body::Other, |media_type| json(schema, media_type))
    }

    /// What Swagger 2 lists under `consumes` or `produces`.
    fn media_types(&self, key: &str) -> Vec<&'d str> {
        ([self.item, self.root].into_iter())
            .map(|item| Vec::from_iter(item.list(key).filter_map(Item::as_str)))
            .find(|listed| !listed.is_empty())
            .unwrap_or_else(|| vec!["application/json"])
    }

    /// The JSON of a successful reply.
    pub fn reply(&self) -> Option<Shape<'d>> {
        let schema = self.successes().find_map(|reply| {
            reply
                .get("schema")
                .or(json_content(reply).map(|(_, schema)| schema))
        });
        schema.map(|schema| Schema::Written(schema).shape())
    }

    /// The headers of a successful reply.
    pub fn reply_headers(&self) -> impl Iterator<Item = &'d str> {
        (self.successes().flat_map(|reply| reply.entries("headers"))).map(|(name, _)| name)
    }

    pub fn replies_with_header(&self, name: &str) -> bool {
        self.reply_headers()
            .any(|header| header.eq_ignore_ascii_case(name))
    }

    /// What the API's own 404 looks like, if the document says.
    pub fn not_found_body(&self) -> Option<NotFoundBody> {
        let documented = |wanted: &str| {
            let mut replies = self.item.entries("responses");
            replies
                .find(|(status, _)| status.eq_ignore_ascii_case(wanted))
                .map(|(_, reply)| reply.resolved())
        };
        let reply = ["404", "4XX", "default"].into_iter().find_map(documented)?;
        if self.successes().any(|success| success == reply) {
            return None;
        }
        let media_types = match reply.get("schema") {
            Some(_) => self.media_types("produces"),
            None => reply
                .entries("content")
                .map(|(media_type, _)| media_type)
                .collect(),
        };
        let offers = |test: fn(&str) -> bool| media_types.iter().any(|media_type| test(media_type));
        let is_json = offers(|media_type| is_json(media_type) && !media_type.starts_with("*/*"));
        // Swagger's list is that of all replies together, so it does not say that this one is ever a page.
        let is_shared = is_json && reply.get("schema").is_some();
        if offers(|media_type| media_type.contains("html")) && !is_shared {
            Some(NotFoundBody::Any)
        } else {
            (is_json && !offers(|media_type| media_type.starts_with("text/plain")))
                .then_some(NotFoundBody::Json)
        }
    }

    /// Where no status of success is listed, `default` stands for it.
    fn successes(&self) -> impl Iterator<Item = Item<'d>> {
        let replies = || self.item.entries("responses");
        let wanted = if replies().any(|(status, _)| status.starts_with('2')) {
            "2"
        } else {
            "default"
        };
        replies()
            .filter(move |(status, _)| status.starts_with(wanted))
            .map(|(_, reply)| reply.resolved())
    }
}

fn json_content(item: Item<'_>) -> Option<(&str, Item<'_>)> {
    let json = item
        .entries("content")
        .filter(|(media_type, _)| is_json(media_type));
    let with_schema =
        json.filter_map(|(media_type, content)| Some((media_type, content.get("schema")?)));
    with_schema.min_by_key(|(media_type, _)| !media_type.starts_with("application/json"))
}

fn is_json(media_type: &str) -> bool {
    let essence = media_type.split(';').next().unwrap_or_default().trim();
    essence == "*/*" || essence.ends_with("json") && essence != "application/json-patch+json"
}
