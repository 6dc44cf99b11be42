//! CRDs that come and go.

use serde_json::json;

use super::{DEFINITIONS, assert_fails_with, crd, install, start};

#[test]
fn one_apply_installs_a_crd_and_creates_an_object_of_it() {
    let (cluster, terraform) = start();
    let schema = &crd("Kettle")["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    // With no `depends_on`, the kettle's create may well come first.
    terraform.configure(&format!(
        r#"resource "kinds_custom_resource_definition_v1" "it" {{
             metadata = {{ name = "kettles.kitchen.example.com" }}
             spec = {{
               group = "kitchen.example.com"
               scope = "Cluster"
               names = {{ kind = "Kettle", plural = "kettles" }}
               versions = [{{
                 name    = "v1beta1"
                 served  = true
                 storage = true
                 schema  = {{ open_apiv3_schema = jsonencode({schema}) }}
               }}]
             }}
           }}
           resource "kinds_kettle_v1beta1" "it" {{
             metadata = {{ name = "copper" }}
             spec     = {{ litres = 1.5 }}
           }}"#
    ));
    let definition = format!("{DEFINITIONS}/kettles.kitchen.example.com");
    assert_eq!(cluster.get(&definition), None);

    terraform.converge();

    let kettle = cluster
        .get("/apis/kitchen.example.com/v1beta1/kettles/copper")
        .unwrap();
    assert_eq!(kettle["spec"], json!({ "litres": 1.5 }));
    assert_eq!(terraform.state("kinds_kettle_v1beta1.it")["id"], "copper");
    terraform.destroy().succeeds();
    assert_eq!(cluster.get(&definition), None);
}

#[test]
fn an_object_whose_version_is_no_longer_served_stays_in_state() {
    let (cluster, terraform) = start();
    let mut jars = crd("Jar");
    install(&cluster, &jars);
    terraform.configure(
        r#"resource "kinds_jar_v1beta1" "it" {
             metadata          = { name = "honey" }
             spec              = jsonencode({ grams = 500 })
             additional_fields = jsonencode({ lid = { tight = true } })
           }"#,
    );
    terraform
        .apply()
        .succeeds()
        .prints("Jars have moved to v1.");
    terraform.plan().succeeds();
    let jar = cluster
        .get("/apis/pantry.example.com/v1/jars/honey")
        .unwrap();
    assert_eq!(
        (&jar["spec"], &jar["lid"]),
        (&json!({ "grams": 500 }), &json!({ "tight": true }))
    );

    jars["spec"]["versions"][0]["served"] = json!(false);
    install(&cluster, &jars);
    cluster.wait_for_absence("/apis/pantry.example.com/v1beta1/jars");

    assert_fails_with(
        &terraform.plan(),
        &["has the object as pantry.example.com/v1"],
    );
    assert_fails_with(
        &terraform.run(&["destroy", "-auto-approve", "-refresh=false"]),
        &["no longer serves"],
    );
    assert_eq!(terraform.state("kinds_jar_v1beta1.it")["id"], "honey");

    // With the CRD go its objects.
    cluster.delete(&format!("{DEFINITIONS}/jars.pantry.example.com"));
    cluster.wait_for_absence("/apis/pantry.example.com/v1/jars");
    terraform.plan().exits(2).prints("1 to add");
}
