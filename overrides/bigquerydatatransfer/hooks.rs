//! A transfer's parameters: text in Terraform, any JSON in the API, and one of them a secret.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::json_text;

const SECRET: &str = "secret_access_key";
const STORED_SECRET: &str = "sensitive_params.0.secret_access_key";
const WRITE_ONLY_SECRET: &str = "sensitive_params.0.secret_access_key_wo";
const SECRET_VERSION: &str = "sensitive_params.0.secret_access_key_wo_version";

/// A transfer from a bucket cannot change where it reads or writes.
#[hook(fields("params", "data_source_id"))]
pub fn replace_on_new_source(_client: &Client, plan: &mut Plan) -> Result<()> {
    let data_source = plan.get("data_source_id").as_str();
    if moves(data_source, plan.prior("params"), plan.get("params")) {
        plan.force_replace("params");
    }
    Ok(())
}

/// Parameters that hold an unknown are not judged yet.
fn moves(data_source: &str, old: &Value, new: &Value) -> bool {
    let source = match data_source {
        "google_cloud_storage" => "data_path_template",
        "amazon_s3" => "data_path",
        _ => return false,
    };
    let differs = |key| {
        let (old, new) = (old.at(key), new.at(key));
        !old.is_null() && !new.is_null() && old != new
    };
    new.is_known() && (differs(source) || differs("destination_table_name_template"))
}

/// The secret has one place, and a write-only one needs a version to show its changes.
#[hook(fields("params", "sensitive_params"))]
pub fn check_secret(_client: &Client, plan: &mut Plan) -> Result<()> {
    let is_write_only = !plan.config(WRITE_ONLY_SECRET).is_empty();
    let is_sensitive = is_write_only || !plan.get(STORED_SECRET).is_empty();
    ensure!(
        !is_sensitive || plan.get("params").at(SECRET).is_empty(),
        "{SECRET} is in both params and sensitive_params: keep one"
    );
    ensure!(
        !is_write_only || !plan.config(SECRET_VERSION).is_null(),
        "secret_access_key_wo needs a secret_access_key_wo_version"
    );
    Ok(())
}

/// Numbers stay text, as long ids would lose digits.
fn typed(text: &str) -> Json {
    let parsed = text.parse::<Json>().ok();
    parsed
        .filter(|json| !json.is_number())
        .unwrap_or_else(|| text.into())
}

/// Sends parameters that hold JSON as that JSON, and the secret among them.
#[hook(fields("params", "sensitive_params"))]
pub fn encode_params(cx: &mut Context, body: &mut Json) -> Result<()> {
    let params = cx.get("params").entries().iter();
    let mut params: Json = params
        .map(|(key, text)| (key.clone(), typed(text.as_str())))
        .collect();
    match (cx.config(WRITE_ONLY_SECRET), cx.text(STORED_SECRET)) {
        (Value::String(secret), _) => params.set(SECRET, secret.as_str()),
        (_, "") => {}
        (_, secret) => params.set(SECRET, secret),
    }
    body.set("params", params);
    Ok(())
}

/// Reads every parameter as text. The API masks the secret, so that stays as it is in state.
#[hook(fields("params", "sensitive_params"))]
pub fn decode_params(cx: &mut Context, body: &mut Json) -> Result<()> {
    let Some(params) = body.at_mut("params").and_then(Json::as_object_mut) else {
        return Ok(());
    };
    for value in params.values_mut().filter(|value| !value.is_string()) {
        *value = json_text(value).into();
    }
    if params.remove(SECRET).is_some() && cx.get("sensitive_params").is_empty() {
        params.insert(SECRET.into(), cx.get("params").at(SECRET).as_str().into());
    }
    Ok(())
}

/// An update must name the data source, and can change the service account but not remove it.
/// It has a mask even if that names nothing.
#[hook(fields("data_source_id", "service_account_name"))]
pub fn prepare_transfer_update(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body.set("dataSourceId", cx.text("data_source_id"));
    if cx.has_change("service_account_name") && !cx.text("service_account_name").is_empty() {
        request.add_mask("serviceAccountName");
    }
    if request.mask.is_empty() {
        request.set_query("updateMask", "");
    }
    Ok(())
}

/// The secret's version was a number, in which zero stood for none.
#[hook]
pub fn upgrade_config_v0(state: &mut Json) -> Result<()> {
    for secrets in state.items_mut("sensitive_params") {
        let version = match secrets.remove("secret_access_key_wo_version") {
            Json::Number(number) if number.as_f64() != Some(0.0) => number.to_string(),
            _ => String::new(),
        };
        secrets.set("secret_access_key_wo_version", version);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_is_sent_as_json_but_for_numbers() {
        let sent = ["true", "[\"a\"]", "007", "12", "SELECT 1"].map(typed);
        assert_eq!(json!(sent), json!([true, ["a"], "007", "12", "SELECT 1"]));
    }

    #[test]
    fn a_new_path_moves_a_transfer_once_all_its_parameters_are_known() {
        let params = |path: &str, format: Value| {
            Value::map([("data_path", path.into()), ("file_format", format)])
        };
        let old = params("a", "CSV".into());
        assert!(moves("amazon_s3", &old, &params("b", "CSV".into())));
        assert!(!moves("amazon_s3", &old, &params("a", "JSON".into())));
        assert!(!moves("amazon_s3", &old, &params("b", Value::Unknown)));
        assert!(!moves("scheduled_query", &old, &params("b", "CSV".into())));
    }

    #[test]
    fn a_secrets_version_becomes_text() {
        for (number, text) in [(json!(12), "12"), (json!(0), ""), (Json::Null, "")] {
            let mut state = json!({"sensitive_params": [{"secret_access_key_wo_version": number}]});
            upgrade_config_v0(&mut state).unwrap();
            assert_eq!(state.at(SECRET_VERSION), text);
        }
    }
}
