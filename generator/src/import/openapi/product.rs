//! What a document says of the API as a whole: its name, its address and how to sign in.

use crate::definition::{self, Authentication, AuthenticationType, Platform, Product, Provider};
use crate::import::document::Item;
use crate::import::names::{identifier, product_type_name};
use crate::import::records::{given, only_version};
use crate::model::Typing;

/// `petstore` for "Swagger Petstore - OpenAPI 3.0".
pub(in crate::import) fn name(root: Item) -> Option<String> {
    Some(title_words(root)?.concat().to_ascii_lowercase())
}

fn title_words(root: Item<'_>) -> Option<Vec<&str>> {
    const NOISE: &[&str] = &[
        "api",
        "apis",
        "rest",
        "restful",
        "http",
        "openapi",
        "swagger",
        "the",
        "s",
        "official",
        "public",
        "spec",
        "specification",
        "reference",
        "documentation",
    ];
    let is_version = |word: &str| {
        word.trim_start_matches(['v', 'V'])
            .starts_with(|first: char| first.is_ascii_digit())
    };
    let is_noise = |word: &&str| {
        word.is_empty() || is_version(word) || NOISE.contains(&word.to_ascii_lowercase().as_str())
    };
    let words = root
        .get("info")?
        .text("title")?
        .split(|character: char| !character.is_ascii_alphanumeric());
    Some(
        words
            .skip_while(is_noise)
            .take_while(|word| !is_noise(word))
            .collect(),
    )
}

pub(super) fn define(
    root: Item,
    name: &str,
    provider: &str,
    typing: Typing,
    notes: &mut Vec<String>,
) -> Product {
    let title = title_words(root)
        .map(|words| words.join(" "))
        .filter(|title| !title.is_empty());
    let base_url = base_url(root);
    if !base_url.contains("://") {
        notes.push(
            "the document names no host, so the provider needs its `endpoint` setting".to_owned(),
        );
    }
    Product {
        name: product_type_name(name, name).into(),
        display_name: given(title.as_deref().unwrap_or(name)),
        platform: given(Platform::Plain),
        typing: given(definition::Typing::Exact).filter(|_| typing == Typing::Exact),
        provider: Some(Provider {
            name: provider.to_owned().into(),
            ..Provider::default()
        }),
        authentication: authentication(root, &base_url, notes),
        versions: only_version(base_url),
        ..Product::default()
    }
}

pub(in crate::import) fn base_url(root: Item) -> String {
    let path = root.text("basePath").unwrap_or_default();
    let url = if let Some(server) = root.list("servers").next() {
        return server_url(server);
    } else if let Some(host) = root.text("host") {
        let offers = |scheme| {
            root.list("schemes")
                .any(|offered| offered.as_str() == Some(scheme))
        };
        format!(
            "{}://{host}{path}",
            if offers("http") && !offers("https") {
                "http"
            } else {
                "https"
            }
        )
    } else {
        path.to_owned()
    };
    as_base(&url)
}

pub(super) fn server_url(server: Item) -> String {
    let fill = |url: String, (name, variable): (&str, Item)| {
        // Credentials must not go to a host that only stands for the user's own.
        let default = variable.text("default").unwrap_or(name);
        let text = format!("{name} {default}").to_lowercase();
        let is_users = variable.list("enum").next().is_none()
            && (text.contains("your") || default.starts_with("subdomain"));
        if is_users {
            url
        } else {
            url.replace(&format!("{{{name}}}"), default)
        }
    };
    let url = server.text("url").unwrap_or_default().to_owned();
    as_base(&server.entries("variables").fold(url, fill))
}

/// Adds a further server to the product, and gives its name. `None` if it is the product's own.
pub(super) fn add_server(product: &mut Product, url: &str) -> Option<String> {
    let base = product
        .versions
        .first()
        .map_or("", |own| own.base_url.as_str());
    let url = absolute(url, base);
    if url == base {
        return None;
    }
    if let Some((name, _)) = product.servers.iter().find(|(_, own)| own.value == url) {
        return Some(name.clone());
    }
    let words = |url: &str| {
        Vec::from_iter(
            url.split(|c: char| !c.is_ascii_alphanumeric())
                .map(str::to_lowercase),
        )
    };
    let (usual, own) = (words(base), words(&url));
    let word = own
        .iter()
        .find(|word| !usual.contains(word) && !word.starts_with("http"));
    let word = identifier(word.map_or("other", String::as_str));
    let mut names = [word.clone()]
        .into_iter()
        .chain((2..).map(|number| format!("{word}_{number}")));
    let name = names
        .find(|name| !product.servers.contains_key(name) && *name != identifier(&product.name))?;
    product.servers.insert(name.clone(), url.into());
    Some(name)
}

fn as_base(url: &str) -> String {
    // A variable with no value leaves the host unknown.
    let url = if url.contains(['{', '}']) {
        let after_scheme = url.split_once("://").map_or(url, |(_, rest)| rest);
        let path = after_scheme.find('/').map(|at| &after_scheme[at..]);
        path.filter(|path| !path.contains(['{', '}']))
            .unwrap_or_default()
            .trim_end_matches('/')
    } else {
        url.trim_end_matches('/')
    };
    if url.contains("://") {
        format!("{url}/")
    } else {
        format!("/{}/", url.trim_start_matches(['.', '/'])).replace("//", "/")
    }
}

/// A provider has one scheme: the first that the document asks for and that a provider can use.
fn authentication(root: Item, base_url: &str, notes: &mut Vec<String>) -> Option<Authentication> {
    let components = root
        .get("components")
        .into_iter()
        .flat_map(|components| components.entries("securitySchemes"));
    let mut schemes: Vec<_> = components
        .chain(root.entries("securityDefinitions"))
        .collect();
    let asked: Vec<_> = root
        .list("security")
        .flat_map(Item::own_entries)
        .map(|(name, _)| name)
        .collect();
    schemes.sort_by_key(|(name, _)| {
        asked
            .iter()
            .position(|asked| asked == name)
            .unwrap_or(usize::MAX)
    });
    let chosen = schemes
        .iter()
        .find_map(|(name, item)| Some((*name, scheme(item.resolved(), base_url)?)));
    let others: Vec<_> = schemes
        .iter()
        .map(|(name, _)| *name)
        .filter(|name| chosen.as_ref().is_none_or(|(chosen, _)| chosen != name))
        .collect();
    match &chosen {
        Some((name, _)) if !others.is_empty() => notes.push(format!("the provider signs in with {name}, and not with {}", others.join(", "))),
        Some(_) => {}
        None => notes.push("the document names no security scheme that a provider can use; set `authentication` in the override".to_owned()),
    }
    if let Some(needed) = root
        .list("security")
        .next()
        .filter(|needed| needed.own_entries().count() > 1)
    {
        let together: Vec<_> = needed.own_entries().map(|(name, _)| name).collect();
        notes.push(format!(
            "the API asks for {} together; give the rest in the provider's `headers` setting",
            together.join(" and ")
        ));
    }
    chosen.map(|(_, authentication)| authentication)
}

fn scheme(scheme: Item, base_url: &str) -> Option<Authentication> {
    let http_scheme = scheme.text("scheme").map(str::to_ascii_lowercase);
    let of = |kind| Authentication {
        r#type: given::<AuthenticationType>(kind),
        ..Authentication::default()
    };
    match (scheme.text("type")?, http_scheme.as_deref()) {
        ("basic", _) | ("http", Some("basic")) => Some(of(AuthenticationType::Basic)),
        ("http", Some("bearer")) | ("openIdConnect", _) => Some(of(AuthenticationType::Bearer)),
        ("apiKey", _) => {
            let name_in = |place| {
                scheme
                    .text("name")
                    .filter(|_| scheme.text("in") == Some(place))
                    .and_then(given)
            };
            let (header, query) = (name_in("header"), name_in("query"));
            (header.is_some() || query.is_some()).then_some(Authentication {
                header,
                query,
                ..of(AuthenticationType::ApiKey)
            })
        }
        ("oauth2", _) => {
            let flow = scheme
                .get("flows")
                .and_then(|flows| flows.get("clientCredentials"));
            let flow = flow.or((scheme.text("flow") == Some("application")).then_some(scheme));
            // The other flows need a person, who can hand over the token that they end with.
            let token_url = flow.and_then(|flow| flow.text("tokenUrl"));
            Some(
                token_url.map_or(of(AuthenticationType::Bearer), |url| Authentication {
                    token_url: given(absolute(url, base_url)),
                    ..of(AuthenticationType::OAuth2)
                }),
            )
        }
        _ => None,
    }
}

fn absolute(url: &str, base_url: &str) -> String {
    let joined =
        oxiri::Iri::parse(base_url).and_then(|base| base.resolve(&oxiri::IriRef::parse(url)?));
    joined.map_or_else(|_| url.to_owned(), oxiri::Iri::into_inner)
}
