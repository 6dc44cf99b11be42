//! The states of a certificate authority, which change by requests of their own.

use tfsmith_rest::hook::prelude::*;

const AUTHORITY: &str = "projects/{{project}}/locations/{{location}}/caPools/{{pool}}/certificateAuthorities/{{certificate_authority_id}}";

/// An authority starts staged or enabled, and never becomes staged again.
#[hook(fields("desired_state", "state"))]
pub fn check_desired_state(_client: &Client, plan: &mut Plan) -> Result<()> {
    let desired = plan.get("desired_state").as_str();
    if plan.is_create() {
        ensure!(
            matches!(desired, "" | "STAGED" | "ENABLED"),
            "a new authority's desired_state is STAGED or ENABLED"
        );
    } else if plan.has_change("desired_state") && desired == "STAGED" {
        ensure!(
            plan.prior("state").as_str() == desired,
            "only a new authority's desired_state can be STAGED"
        );
    }
    Ok(())
}

/// The issuer is named when the authority is activated, not when it is created.
#[hook(json("subordinateConfig"))]
pub fn withhold_issuer(_cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.remove("subordinateConfig");
    Ok(())
}

/// Activates a subordinate that names its issuer, and enables what is then staged.
#[hook(fields("type", "subordinate_config", "desired_state"))]
pub fn bring_into_service(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let has_issuer = cx.text("type") == "SUBORDINATE" && !cx.get("subordinate_config").is_empty();
    if has_issuer {
        activate_by_issuer(cx)?;
    }
    if (has_issuer || cx.text("type") == "SELF_SIGNED")
        && matches!(cx.text("desired_state"), "" | "ENABLED")
    {
        act(cx, "enable", Json::Null)?;
    }
    Ok(())
}

/// Activates, enables or disables before the rest of an update.
#[hook(fields(
    "type",
    "state",
    "desired_state",
    "pem_ca_certificate",
    "subordinate_config.pem_issuer_chain.pem_certificates"
))]
pub fn follow_desired_state(cx: &mut Context, request: &mut Request) -> Result<()> {
    if cx.has_change("subordinate_config") {
        ensure!(
            cx.text("type") == "SUBORDINATE",
            "only a subordinate authority takes subordinate_config"
        );
        match (cx.text("state"), cx.text("pem_ca_certificate")) {
            ("AWAITING_USER_ACTIVATION", "") => activate_by_issuer(cx)?,
            ("AWAITING_USER_ACTIVATION", certificate) => {
                let chain = cx.get("subordinate_config.0.pem_issuer_chain.0.pem_certificates");
                ensure!(
                    !chain.is_empty(),
                    "pem_ca_certificate needs subordinate_config.pem_issuer_chain"
                );
                activate(cx, certificate, to_json(chain))?;
            }
            _ => {}
        }
    }
    match cx.text("desired_state") {
        desired
            if desired.is_empty()
                || desired == cx.text("state")
                || !cx.has_change("desired_state") => {}
        "ENABLED" => act(cx, "enable", Json::Null)?,
        "DISABLED" => act(cx, "disable", Json::Null)?,
        other => bail!("desired_state cannot change to {other}"),
    }
    // The API takes a chain or an issuer, not both.
    if !request
        .body
        .at("subordinateConfig.pemIssuerChain")
        .is_null()
    {
        request
            .body
            .remove("subordinateConfig.certificateAuthority");
    }
    Ok(())
}

/// An enabled authority cannot be deleted.
#[hook(fields("state"))]
pub fn disable_first(cx: &mut Context, _request: &mut Request) -> Result<()> {
    if cx.text("state") == "ENABLED" {
        act(cx, "disable", Json::Null)
    } else {
        Ok(())
    }
}

/// Has another authority of the same service sign this one's request.
fn activate_by_issuer(cx: &Context) -> Result<()> {
    let issuer = cx.text("subordinate_config.0.certificate_authority");
    let (pool, issuer_id) = issuer
        .split_once("/certificateAuthorities/")
        .with_context(|| {
            format!(
                "subordinate_config.certificate_authority is {issuer:?}, which names no authority"
            )
        })?;
    let fetched = cx.call(Method::Get, &format!("{AUTHORITY}:fetch"), Json::Null)?;
    let signing = Request::new(Method::Post, cx.url("")? + pool + "/certificates")
        .with_query(
            "certificateId",
            tfsmith_google::hooks::unique_name("subordinate-"),
        )
        .with_query("issuingCertificateAuthorityId", issuer_id)
        .with_body(json!({"pemCsr": fetched["pemCsr"], "lifetime": cx.text("lifetime")}));
    let signed = cx.send(&signing)?;
    activate(
        cx,
        signed.text("pemCertificate"),
        signed["pemCertificateChain"].clone(),
    )
}

fn activate(cx: &Context, certificate: &str, chain: Json) -> Result<()> {
    let body = json!({"pemCaCertificate": certificate, "subordinateConfig": {"pemIssuerChain": {"pemCertificates": chain}}});
    act(cx, "activate", body)
}

fn act(cx: &Context, verb: &str, body: Json) -> Result<()> {
    cx.wait(&cx.call(Method::Post, &format!("{AUTHORITY}:{verb}"), body)?)
        .map(drop)
}
