//! X.509 settings, in which an absent value differs from false and from zero.

use tfsmith_rest::hook::prelude::*;

/// Sends every value, and of the authority's options only those that the user decided.
#[hook]
pub fn send_x509(_site: &Site, value: &Value) -> Result<Json> {
    let settings = value.at("0");
    if is_bare(settings) {
        return Ok(Json::Null);
    }
    let mut json = verbatim(settings);
    json["caOptions"] = ca_options(settings.at("ca_options.0"))?;
    Ok(json)
}

/// The lists of blocks. Every other block stands once.
const REPEATED: [&str; 3] = [
    "policy_ids",
    "additional_extensions",
    "unknown_extended_key_usages",
];
const SINGLE: [&str; 3] = ["key_usage", "name_constraints", "object_id"];
/// The blocks of booleans. What is optional in any other block is a list, or `critical`.
const FLAGS: [&str; 2] = ["base_key_usage", "extended_key_usage"];

/// A block with nothing in it stands for none.
fn is_bare(block: &Value) -> bool {
    let is_unset = |value: &Value| value.is_null() || *value == Value::List(Vec::new());
    block.entries().values().all(is_unset)
}

fn flags(block: &Value) -> Json {
    let flag = |(name, value): (&String, &Value)| (tfsmith_rest::camel_case(name), value.as_bool());
    block.entries().iter().map(flag).collect()
}

fn verbatim(block: &Value) -> Json {
    let field = |(name, value): (&String, &Value)| {
        let is_single = FLAGS.contains(&name.as_str()) || SINGLE.contains(&name.as_str());
        let json = match value.items() {
            items if is_single && items.iter().all(is_bare) => Json::Null,
            items if REPEATED.contains(&name.as_str()) => items.iter().map(verbatim).collect(),
            [block] if FLAGS.contains(&name.as_str()) => flags(block),
            [block] if is_single => verbatim(block),
            _ if name == "critical" => value.as_bool().into(),
            _ if value.is_null() => json!([]),
            _ => to_json(value),
        };
        (tfsmith_rest::camel_case(name), json)
    };
    block.entries().iter().map(field).collect()
}

/// A certificate says `non_ca` for false. A template says `null_ca` for absent.
fn ca_options(options: &Value) -> Result<Json> {
    if is_bare(options) {
        return Ok(Json::Null);
    }
    let flag = |name| options.at(name).as_bool();
    let length = options.at("max_issuer_path_length").as_int();
    ensure!(
        !(flag("is_ca") && (flag("non_ca") || flag("null_ca"))),
        "is_ca contradicts non_ca and null_ca"
    );
    ensure!(
        !(flag("zero_max_issuer_path_length") && length > 0),
        "zero_max_issuer_path_length contradicts max_issuer_path_length = {length}"
    );
    let is_template = options.entries().contains_key("null_ca");
    let mut json = json!({});
    if flag("is_ca") || flag("non_ca") || (is_template && !flag("null_ca")) {
        json["isCa"] = json!(flag("is_ca"));
    }
    if length > 0 || flag("zero_max_issuer_path_length") {
        json["maxIssuerPathLength"] = json!(length);
    }
    Ok(json)
}

/// Reads the blocks that users must write, even where the API leaves them out.
#[hook]
pub fn read_x509(site: &Site, json: &Json) -> Result<Value> {
    read(site, json, ("non_ca", json.at("caOptions.isCa") == false))
}

/// The same for a template, which may leave open whether it is for an authority.
#[hook]
pub fn read_x509_template(site: &Site, json: &Json) -> Result<Value> {
    read(site, json, ("null_ca", json.at("caOptions.isCa").is_null()))
}

fn read(site: &Site, json: &Json, (marker, is_marked): (&str, bool)) -> Result<Value> {
    let mut whole = json.clone();
    for path in [
        "keyUsage.baseKeyUsage.certSign",
        "keyUsage.extendedKeyUsage.serverAuth",
        "caOptions.isCa",
    ] {
        whole.set(path, json.at(path) == true);
    }
    if json.at("nameConstraints").is_object() {
        whole.set(
            "nameConstraints.critical",
            json.at("nameConstraints.critical") == true,
        );
    }
    let length = from_json(json.at("caOptions.maxIssuerPathLength"));
    let options = Value::map([
        ("is_ca", (json.at("caOptions.isCa") == true).into()),
        (marker, is_marked.into()),
        (
            "zero_max_issuer_path_length",
            (length.to_text() == "0").into(),
        ),
        ("max_issuer_path_length", length),
    ]);
    let mut settings = site.flatten(&whole)?.at("0").entries().clone();
    settings.insert("ca_options".to_owned(), vec![options].into());
    Ok(vec![settings.into()].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(options: Json) -> Result<Json> {
        ca_options(&from_json(&options))
    }

    #[test]
    fn what_is_unset_is_sent_as_false_or_empty() {
        let settings = json!({
            "additional_extensions": [{"critical": null, "value": "AQ=="}],
            "aia_ocsp_servers": null,
            "base_key_usage": [{"cert_sign": true, "crl_sign": null}],
            "extended_key_usage": [{"server_auth": null}],
        });
        assert_eq!(
            verbatim(&from_json(&settings)),
            json!({
                "additionalExtensions": [{"critical": false, "value": "AQ=="}],
                "aiaOcspServers": [],
                "baseKeyUsage": {"certSign": true, "crlSign": false},
                "extendedKeyUsage": null,
            })
        );
    }

    #[test]
    fn false_and_zero_are_sent_only_when_they_are_meant() {
        assert_eq!(
            sent(json!({"is_ca": false, "non_ca": false})).unwrap(),
            json!({})
        );
        assert_eq!(
            sent(json!({"non_ca": true})).unwrap(),
            json!({"isCa": false})
        );
        assert_eq!(
            sent(json!({"null_ca": false})).unwrap(),
            json!({"isCa": false})
        );
        assert_eq!(
            sent(json!({"null_ca": true, "zero_max_issuer_path_length": true})).unwrap(),
            json!({"maxIssuerPathLength": 0})
        );
        assert_eq!(sent(json!({"null_ca": null})).unwrap(), Json::Null);
        assert!(sent(json!({"is_ca": true, "non_ca": true})).is_err());
    }
}
