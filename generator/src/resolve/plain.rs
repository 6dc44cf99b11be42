//! The keys for APIs that do not follow Google's conventions: authentication and lists.

use super::context::Context;
use super::conventions::Conventions;
use super::keys::{is_header_name, self_link, text};
use crate::definition::{self as def, AuthenticationType, PagingType};
use crate::diagnostic::Diagnostics;
use crate::ir::{self, Authentication, Field, Paging, Reading, Template};
use crate::model::path;

pub(super) fn authentication(
    product: &def::Product,
    conventions: &Conventions,
    diagnostics: &mut Diagnostics,
) -> Option<Authentication> {
    let declared = product.authentication.as_ref()?;
    let scheme = declared.r#type?;
    if !conventions.declared_authentication {
        diagnostics
            .error(
                declared.span,
                format!(
                    "the {} platform has credentials of its own",
                    conventions.platform.folder()
                ),
            )
            .help("remove `authentication`, or set `platform: plain`");
        return None;
    }
    let is_key = scheme.value == AuthenticationType::ApiKey;
    let is_oauth2 = scheme.value == AuthenticationType::OAuth2;
    for (key, value, applies, owner) in [
        ("header", declared.header.as_ref(), is_key, "`api_key`"),
        ("query", declared.query.as_ref(), is_key, "`api_key`"),
        (
            "prefix",
            declared.prefix.as_ref(),
            is_key && declared.query.is_none(),
            "`api_key` in a header",
        ),
        (
            "token_url",
            declared.token_url.as_ref(),
            is_oauth2,
            "`oauth2`",
        ),
        ("scopes", declared.scopes.first(), is_oauth2, "`oauth2`"),
    ] {
        if let Some(value) = value.filter(|_| !applies) {
            diagnostics.error(value.span, format!("`{key}` applies only to {owner}"));
        }
    }
    let problem = match (scheme.value, &declared.header, &declared.query) {
        (AuthenticationType::Bearer, ..) => return Some(Authentication::Bearer),
        (AuthenticationType::Basic, ..) => return Some(Authentication::Basic),
        (AuthenticationType::ApiKey, Some(header), None) if is_header_name(header) => {
            let prefix = text(&declared.prefix).unwrap_or_default();
            return Some(Authentication::ApiKeyHeader {
                header: header.value.clone(),
                prefix,
            });
        }
        (AuthenticationType::ApiKey, Some(_), None) => {
            "`header` must be the name of an HTTP header"
        }
        (AuthenticationType::ApiKey, None, Some(query)) => {
            return Some(Authentication::ApiKeyQuery {
                parameter: query.value.clone(),
            });
        }
        (AuthenticationType::ApiKey, ..) => "`api_key` needs exactly one of `header` and `query`",
        (AuthenticationType::OAuth2, ..) => match text(&declared.token_url) {
            Some(token_url) => {
                let scopes = declared
                    .scopes
                    .iter()
                    .map(|scope| scope.value.clone())
                    .collect();
                return Some(Authentication::OAuth2 { token_url, scopes });
            }
            None => "`oauth2` needs a `token_url`",
        },
    };
    diagnostics.error(scheme.span, problem);
    None
}

/// The URL of the list in which the object is found, if it has no URL to read.
pub(super) fn list_url(cx: &Context) -> Option<String> {
    text(&cx.definition.list.as_ref()?.url).or(text(&cx.definition.base_url))
}

/// How the object is picked out of its list: by `identity`, or else by what its own URL adds to the list's.
pub(super) fn list_query(cx: &mut Context, fields: &[Field]) -> Option<ir::NestedQuery> {
    let definition = cx.definition;
    let list = definition.list.as_ref()?;
    if let Some(query) = &definition.nested_query {
        cx.diagnostics
            .error(
                list.span,
                "`list` and `nested_query` both say where the object is found",
            )
            .label(query.span, "remove one of them");
    }
    let mut identity: Vec<_> = definition
        .identity
        .iter()
        .map(|name| cx.attribute_named(name, fields))
        .collect();
    if identity.is_empty() {
        let list_url = Template::parse(&list_url(cx).unwrap_or_default());
        let own_url = Template::parse(&self_link(definition));
        identity.extend(
            own_url
                .names()
                .filter(|name| !list_url.has(name))
                .map(str::to_owned),
        );
    }
    let is_read = |name: &String| {
        ir::attribute_at(fields, name)
            .is_some_and(|field| matches!(field.read, Reading::Reply { .. }))
    };
    if !identity.iter().any(is_read) {
        cx.diagnostics
            .error(
                list.span,
                "nothing tells the object from the other items of this list",
            )
            .help("name fields that the items hold in `identity`");
    }
    let items = text(&list.items).unwrap_or_default();
    Some(ir::NestedQuery {
        keys: path::steps(&items).map(str::to_owned).collect(),
        identity,
        list_of_ids: false,
        item: super::bodies::envelope(&list.item),
        modify_by_patch: false,
        mask: false,
        hooks_see_parent: false,
    })
}

pub(super) fn paging(cx: &mut Context, paging: Option<&def::Paging>) -> Option<Paging> {
    let paging = paging?;
    let style = paging.r#type?;
    let needs = match (style.value, text(&paging.parameter), text(&paging.next)) {
        (PagingType::Link, _, next) => return next.map(|next| Paging::Url { next }),
        (PagingType::Page, Some(parameter), _) => {
            return Some(Paging::Number {
                parameter,
                first: paging.first.unwrap_or(1),
            });
        }
        (PagingType::Offset, Some(parameter), _) => return Some(Paging::Offset { parameter }),
        (PagingType::Token, Some(parameter), Some(next)) => {
            return Some(Paging::Token { parameter, next });
        }
        (_, None, _) => "the query `parameter` that asks for a page",
        (_, Some(_), _) => "`next`, the path to the token in a reply",
    };
    cx.diagnostics
        .error(style.span, format!("this kind of paging needs {needs}"));
    None
}
