use super::*;

const LIBRARY: Service = Service {
    name: "public_library",
    base_url: "https://library.googleapis.com/v1/",
    ..Service::DEFAULT
};

fn load(block: &[(&str, Value)], variables: &[(&str, &str)]) -> Result<Settings> {
    let variables = BTreeMap::from_iter(variables.iter().copied());
    let inputs = Inputs {
        block: &Value::map(block.iter().cloned()),
        environment: &|name| variables.get(name).map(|value| value.to_string()),
    };
    inputs.settings(&[LIBRARY.name])
}

fn refusal(block: &[(&str, Value)], variables: &[(&str, &str)]) -> String {
    format!("{:#}", load(block, variables).err().unwrap())
}

#[test]
fn the_block_wins_and_then_the_first_variable_that_is_not_empty() {
    let variables = [
        ("GOOGLE_PROJECT", ""),
        ("GCLOUD_PROJECT", "third"),
        ("CLOUDSDK_CORE_PROJECT", "fourth"),
        ("GOOGLE_ZONE", "ignored"),
        (
            "GOOGLE_REGION",
            "https://example.com/compute/v1/projects/p/regions/r1",
        ),
        (
            "GOOGLE_PUBLIC_LIBRARY_CUSTOM_ENDPOINT",
            "https://example.com/v2/",
        ),
    ];
    let settings = load(&[("zone", "r1-a".into())], &variables).unwrap();
    assert_eq!(
        [settings.project, settings.region, settings.zone],
        ["third", "r1", "r1-a"]
    );
    assert_eq!(
        settings.endpoints["public_library"],
        "https://example.com/v2/"
    );
}

#[test]
fn credentials_in_the_block_win_over_any_variable() {
    let source = |block, variables| load(block, variables).unwrap().identity.source;
    let variables = [
        ("GOOGLE_OAUTH_ACCESS_TOKEN", "token"),
        ("GCLOUD_KEYFILE_JSON", "key.json"),
        ("GOOGLE_APPLICATION_CREDENTIALS", "default.json"),
    ];
    let block = [("credentials", "own.json".into())];
    assert_eq!(source(&block, &variables), Source::File("own.json".into()));
    assert_eq!(source(&[], &variables), Source::Token("token".into()));
    assert_eq!(
        source(&[], &variables[1..]),
        Source::File("key.json".into())
    );
    let default = Source::Default {
        named: Some("default.json".into()),
        gcloud: None,
    };
    assert_eq!(source(&[], &variables[2..]), default);
}

#[test]
fn a_billing_project_counts_only_with_the_override() {
    let billing = |block, variables| load(block, variables).unwrap().billing;
    let variables = [
        ("GOOGLE_BILLING_PROJECT", "payer"),
        ("USER_PROJECT_OVERRIDE", "True"),
    ];
    let off = [("user_project_override", false.into())];
    assert_eq!(billing(&[], &variables), Billing::Project("payer".into()));
    assert_eq!(billing(&[], &variables[1..]), Billing::Resource);
    assert_eq!(billing(&[], &variables[..1]), Billing::Credentials);
    assert_eq!(billing(&off, &variables), Billing::Credentials);
}

#[test]
fn an_endpoint_that_only_a_fallback_declares_holds_for_hooks() {
    let block = [
        ("far_custom_endpoint", "http://far/".into()),
        ("near_custom_endpoint", Value::Null),
    ];
    let variables = [("GOOGLE_NEAR_CUSTOM_ENDPOINT", "http://near/")];
    let endpoints = load(&block, &variables).unwrap().endpoints;
    assert_eq!(
        [&endpoints["far"], &endpoints["near"]],
        ["http://far/", "http://near/"]
    );
}

#[test]
fn a_setting_with_no_effect_warns() {
    let variables = [("GOOGLE_API_USE_CLIENT_CERTIFICATE", "true")];
    let warnings = load(&[], &variables).unwrap().warnings;
    assert!(matches!(&warnings[..], [only] if only.contains("no client certificate")));
    assert!(load(&[], &[]).unwrap().warnings.is_empty());
}

#[test]
fn a_bad_value_is_refused_by_name() {
    for name in [
        "request_timeout",
        "poll_interval",
        "terraform_attribution_label_addition_strategy",
    ] {
        assert!(refusal(&[(name, "soon".into())], &[]).contains(name));
    }
    for name in [
        "USER_PROJECT_OVERRIDE",
        "GOOGLE_PUBLIC_LIBRARY_CUSTOM_ENDPOINT",
    ] {
        assert!(refusal(&[], &[(name, "yes")]).contains(name));
    }
    let both = ["prefer_global_endpoints", "prefer_regional_endpoints"];
    assert!(refusal(&both.map(|name| (name, true.into())), &[]).contains("only one"));
}

#[test]
fn nothing_stands_in_for_a_setting_that_is_unknown() {
    let variables = [
        ("GOOGLE_PROJECT", "other"),
        ("GOOGLE_OAUTH_ACCESS_TOKEN", "other"),
        (
            "GOOGLE_PUBLIC_LIBRARY_CUSTOM_ENDPOINT",
            "https://other.example/v2/",
        ),
    ];
    let without = |name| load(&[(name, Value::Unknown)], &variables).unwrap();

    let settings = without("project");
    assert_eq!(settings.project, "");
    settings.ensure_identity_known().unwrap();
    settings.ensure_endpoint_known(&LIBRARY).unwrap();
    for name in ["credentials", "impersonate_service_account"] {
        assert!(without(name).ensure_identity_known().is_err(), "{name}");
    }
    let settings = without("public_library_custom_endpoint");
    assert!(settings.ensure_endpoint_known(&LIBRARY).is_err());
}
