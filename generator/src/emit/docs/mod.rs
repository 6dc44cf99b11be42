//! A provider's documentation, in the layout of the Terraform Registry.
//!
//! Every text that reaches a template is finished Markdown, so a template need escape nothing.

mod iam;
mod markdown;
mod schema;

use anyhow::Result;
use heck::ToTitleCase;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::names::provider_folder;
use super::{Files, Member, Templates};
use crate::model::template::placeholder;
use crate::{embedded, ir};
use schema::Schema;

const RESOURCES: &str = "resources";
const DATA_SOURCES: &str = "data-sources";

/// What `docs/resource.md.tera` and `docs/data-source.md.tera` can use.
#[derive(Serialize)]
struct Page<'a> {
    type_name: &'a str,
    provider: &'a str,
    /// Plain text, as is `summary`, for the front matter.
    subcategory: &'a str,
    summary: String,
    description: String,
    deprecation: Option<String>,
    note: Option<String>,
    warning: Option<String>,
    missing_hooks: Vec<String>,
    links: Vec<String>,
    examples: Vec<Example>,
    #[serde(flatten)]
    schema: Schema,
    id_format: String,
    timeouts: Vec<Timeout>,
    import_forms: Vec<String>,
    import_example: Option<String>,
    identity: &'a [ir::IdentityMember],
}

#[derive(Serialize)]
struct Example {
    title: String,
    code: String,
}

#[derive(Serialize)]
struct Timeout {
    operation: &'static str,
    minutes: u32,
}

pub(super) fn folder(provider: &str) -> String {
    format!("{}/docs", provider_folder(provider))
}

/// The Registry names a page after its type, without the provider's prefix.
pub(super) fn page_name<'a>(provider: &str, type_name: &'a str) -> &'a str {
    let rest = type_name.strip_prefix(provider);
    rest.and_then(|rest| rest.strip_prefix('_'))
        .unwrap_or(type_name)
}

/// A product's pages, by path in the docs folder.
pub(super) fn pages(product: &ir::Product, templates: &Templates) -> Result<Files> {
    let pages = product.resources.par_iter().flat_map_iter(|resource| {
        let own = (
            RESOURCES,
            "docs/resource.md.tera",
            Page::of_resource(product, resource),
        );
        let data_source = resource.data_source.as_ref().map(|data_source| {
            let page = Page::of_data_source(product, resource, data_source);
            (DATA_SOURCES, "docs/data-source.md.tera", page)
        });
        [own].into_iter().chain(data_source)
    });
    pages
        .map(|(section, template, page)| {
            let name = page_name(page.provider, page.type_name);
            Ok((
                format!("{section}/{name}.md"),
                templates.render(template, &page)?,
            ))
        })
        .chain(
            product
                .iam
                .par_iter()
                .flat_map_iter(|own| iam::pages(product, own, templates)),
        )
        .collect()
}

/// The front page of the provider that holds these products, and the pages of its platform.
pub(super) fn provider_pages(products: &[&Member], templates: &Templates) -> Result<Files> {
    let Member {
        provider,
        address,
        platform,
        authentication,
        ..
    } = products[0];
    let docs = folder(provider) + "/";
    let pages = |product: &Member, section: &str| -> Vec<_> {
        let entry = |file: &String| {
            let path = file.strip_prefix(&docs)?;
            let name = path
                .strip_prefix(section)?
                .strip_prefix('/')?
                .strip_suffix(".md")?;
            Some(json!({"type_name": format!("{provider}_{name}"), "path": path}))
        };
        product.files.iter().filter_map(entry).collect()
    };
    let products = products.iter().map(|product| {
        json!({
            "title": markdown::text(&product.display_name),
            "resources": pages(product, RESOURCES),
            "data_sources": pages(product, DATA_SOURCES),
        })
    });
    let values = json!({
        "provider": provider,
        "address": address,
        "platform": platform,
        "authentication": authentication,
        "products": products.collect::<Vec<_>>(),
    });
    let index = templates.render("docs/index.md.tera", &values)?;
    let mut files = Files::from([("index.md".to_owned(), index)]);
    let own = format!("docs/platforms/{platform}");
    for (template, _) in embedded::subfolder(embedded::TEMPLATES, &own) {
        let page = templates.render(&format!("{own}/{template}"), &values)?;
        files.insert(template.trim_end_matches(".tera").to_owned(), page);
    }
    Ok(files)
}

impl<'a> Page<'a> {
    fn of_resource(product: &'a ir::Product, resource: &'a ir::Resource) -> Self {
        let ir::Resource {
            docs,
            lifecycle,
            timeouts,
            ..
        } = resource;
        let examples = docs.examples.iter().map(|example| Example {
            title: markdown::text(&example.name.to_title_case()),
            code: markdown::fenced("terraform", &example.text),
        });
        let timeouts = [
            ("create", timeouts.create),
            ("update", timeouts.update),
            ("delete", timeouts.delete),
        ];
        let forms: Vec<_> = lifecycle.import_forms.iter().map(shown).collect();
        let first_paragraph = resource.description.trim().split("\n\n").next();
        Self {
            type_name: &resource.type_name,
            provider: &product.provider.name,
            subcategory: &product.display_name,
            summary: markdown::one_line(first_paragraph.unwrap_or_default()),
            description: markdown::blocks(&resource.description),
            deprecation: resource.deprecation.as_deref().map(markdown::blocks),
            note: docs.note.as_deref().map(markdown::blocks),
            warning: docs.warning.as_deref().map(markdown::blocks),
            missing_hooks: resource
                .missing_hooks
                .iter()
                .map(|hook| markdown::code(hook))
                .collect(),
            links: docs
                .links
                .iter()
                .map(|(title, url)| markdown::link(title, url))
                .collect(),
            examples: examples.collect(),
            schema: Schema::of_resource(&resource.fields),
            id_format: markdown::code(
                &lifecycle
                    .own_id
                    .as_deref()
                    .map_or_else(|| shown(&lifecycle.id), placeholder),
            ),
            timeouts: timeouts
                .into_iter()
                .filter_map(|(operation, minutes)| {
                    Some(Timeout {
                        operation,
                        minutes: minutes?,
                    })
                })
                .collect(),
            import_forms: forms.iter().map(|form| markdown::code(form)).collect(),
            import_example: forms.first().map(|form| {
                let block = format!(
                    "import {{\n  to = {}.example\n  id = {}\n}}",
                    resource.type_name,
                    json!(form)
                );
                markdown::fenced("terraform", &block)
            }),
            identity: resource
                .identity
                .as_ref()
                .map_or(&[], |identity| &identity.members),
        }
    }

    fn of_data_source(
        product: &'a ir::Product,
        resource: &'a ir::Resource,
        data_source: &'a ir::DataSource,
    ) -> Self {
        Self {
            type_name: &data_source.type_name,
            summary: format!("Reads an existing {}.", resource.type_name),
            schema: Schema::of_data_source(&data_source.fields),
            ..Self::of_resource(product, resource)
        }
    }
}

/// A template without the mark of wide placeholders, which means nothing to a reader.
fn shown(template: &ir::Template) -> String {
    template.fill(|name| Some(placeholder(name)))
}
