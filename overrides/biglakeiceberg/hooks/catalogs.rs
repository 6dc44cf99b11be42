//! Catalogs.

use tfsmith_rest::hook::prelude::*;

const CATALOG: &str = "iceberg/v1/restcatalog/extensions/projects/{{project}}/catalogs/{{name}}";

/// Changes the credential mode, where nothing else of a catalog can change.
#[hook(fields("name", "credential_mode"))]
pub fn update_catalog(cx: &mut Context) -> Result<()> {
    patch_catalog(cx, &["credential_mode"])
}

/// Changes a catalog's locations and federation too.
#[hook(fields("name", "credential_mode", "federated_catalog_options"))]
pub fn update_federated_catalog(cx: &mut Context) -> Result<()> {
    patch_catalog(
        cx,
        &[
            "credential_mode",
            "default_location",
            "restricted_locations_config",
            "description",
            "federated_catalog_options.0.secret_name",
            "federated_catalog_options.0.service_directory_name",
            "federated_catalog_options.0.refresh_options",
            "federated_catalog_options.0.glue_catalog_info.0.aws_role_arn",
            "federated_catalog_options.0.unity_catalog_info.0.service_principal_application_id",
        ],
    )
}

/// The mask spells fields as Terraform does, and the body with hyphens.
fn patch_catalog(cx: &Context, changeable: &[&str]) -> Result<()> {
    let attributes: Vec<_> = changeable
        .iter()
        .filter_map(|path| path.split('.').next())
        .collect();
    let mut request = cx
        .request(Method::Patch, CATALOG)?
        .with_body(cx.expand_fields(&attributes)?);
    for path in changeable.iter().filter(|path| cx.has_change(path)) {
        request.add_mask(&path.replace(".0.", "."));
    }
    if !request.mask.is_empty() {
        cx.send(&request)?;
    }
    Ok(())
}

/// A catalog that vends credentials needs this header on each request for a table. Others refuse it.
#[hook(fields("catalog"))]
pub fn accept_vended_credentials(cx: &mut Context, request: &mut Request) -> Result<()> {
    let url = "iceberg/v1/restcatalog/extensions/projects/{{project}}/catalogs/{{catalog}}";
    let catalog = cx
        .call(Method::Get, url, Json::Null)
        .context("cannot read the catalog's credential mode")?;
    if catalog["credential-mode"] == "CREDENTIAL_MODE_VENDED_CREDENTIALS" {
        request.set_header("x-iceberg-access-delegation", "vended-credentials")?;
    }
    Ok(())
}
