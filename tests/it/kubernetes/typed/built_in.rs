//! The API server's own kinds, whose defaults and spellings its schemas do not tell.

use serde_json::json;

use super::start;

const DEPLOYMENTS: &str = "/apis/apps/v1/namespaces/default/deployments";

const WORKLOADS: &str = r#"
    locals {
      labels = { app = "shop" }
      pod = {
        containers = [{
          name      = "web"
          image     = "shop:1"
          ports     = [{ container_port = 8080, name = "http" }]
          env       = [{ name = "EMPTY", value = "" }, { name = "POD", value_from = { field_ref = { field_path = "metadata.name" } } }]
          resources = { limits = { cpu = 0.5, memory = "1024Mi" } }
          readiness_probe = { http_get = { port = "http" } }
        }]
        host_network = false
        volumes      = [{ name = "scratch", empty_dir = {} }]
      }
    }
    resource "kinds_deployment_v1" "it" {
      metadata = { name = "shop" }
      spec = {
        selector = { match_labels = local.labels }
        strategy = { rolling_update = { max_surge = "25%", max_unavailable = 0 } }
        template = { metadata = { labels = local.labels }, spec = local.pod }
      }
    }
    resource "kinds_service_v1" "it" {
      metadata = { name = "shop" }
      spec     = { selector = local.labels, ports = [{ port = 80, target_port = 8080 }] }
    }
    resource "kinds_ingress_v1" "it" {
      metadata = { name = "shop" }
      spec     = { default_backend = { service = { name = kinds_service_v1.it.metadata.name, port = { number = 80 } } } }
    }
    resource "kinds_stateful_set_v1" "it" {
      metadata = { name = "shop" }
      spec = {
        service_name = "shop"
        selector     = { match_labels = local.labels }
        template     = { metadata = { labels = local.labels }, spec = local.pod }
        volume_claim_templates = [{
          metadata = { name = "data" }
          spec     = { access_modes = ["ReadWriteOnce"], resources = { requests = { storage = "1024Mi" } } }
        }]
      }
    }
    resource "kinds_job_v1" "it" {
      metadata = { name = "shop" }
      spec     = { template = { spec = merge(local.pod, { restart_policy = "Never" }) } }
    }"#;

#[test]
fn workloads_settle_and_a_restart_or_a_scaler_is_no_drift() {
    let (cluster, terraform) = start();
    terraform.configure(WORKLOADS);
    let applied = terraform.apply();
    assert_eq!(
        applied.succeeds().stdout.matches("Warning:").count(),
        1,
        "only of overrides: {applied}"
    );
    terraform.plan().succeeds();
    let service = cluster
        .get("/api/v1/namespaces/default/services/shop")
        .unwrap();
    assert_eq!(service["spec"]["ports"][0]["targetPort"], 8080);
    assert_eq!(
        terraform.state("kinds_service_v1.it")["spec"]["cluster_ip"],
        service["spec"]["clusterIP"]
    );

    let path = format!("{DEPLOYMENTS}/shop");
    let restarted = json!({ "kubectl.kubernetes.io/restartedAt": "2030-01-02T03:04:05Z" });
    cluster.patch(&path, json!({ "spec": { "replicas": 5, "template": { "metadata": { "annotations": restarted } } } }));
    terraform.plan().succeeds();

    // Only a job's template cannot change.
    let changed = WORKLOADS.replace("shop:1", "shop:2");
    terraform.configure(&changed.replace(
        "selector = local.labels,",
        r#"selector = local.labels, type = "NodePort","#,
    ));
    terraform
        .plan()
        .exits(2)
        .prints("1 to add, 3 to change, 1 to destroy");
    terraform.converge();
    assert!(terraform.state("kinds_service_v1.it")["spec"]["ports"][0]["node_port"].is_number());
    let spec = cluster.get(&path).unwrap()["spec"].take();
    assert_eq!(spec["template"]["spec"]["containers"][0]["image"], "shop:2");
    assert_eq!(
        (
            &spec["replicas"],
            &spec["template"]["metadata"]["annotations"]
        ),
        (&json!(5), &restarted)
    );

    terraform.destroy().succeeds();
    assert_eq!(cluster.get(&path), None);
}

#[test]
fn to_want_the_same_as_another_manager_in_another_spelling_is_no_conflict() {
    let (cluster, terraform) = start();
    let path = format!("{DEPLOYMENTS}/adopted");
    let labels = json!({ "app": "adopted" });
    let container = json!({
        "name": "web", "image": "shop:1", "resources": { "limits": { "cpu": "500m" } },
        "env": [{ "name": "POD", "valueFrom": { "fieldRef": { "fieldPath": "metadata.name" } } }],
    });
    let template =
        json!({ "metadata": { "labels": labels }, "spec": { "containers": [container] } });
    let spec = json!({ "selector": { "matchLabels": labels }, "template": template });
    cluster.create(
        DEPLOYMENTS,
        json!({ "metadata": { "name": "adopted" }, "spec": spec }),
    );
    let uid = cluster.get(&path).unwrap()["metadata"]["uid"].take();
    terraform.configure(
        r#"import {
             to = kinds_deployment_v1.it
             id = "adopted"
           }
           resource "kinds_deployment_v1" "it" {
             metadata = { name = "adopted", labels = { owner = "terraform" } }
             spec = {
               selector = { match_labels = { app = "adopted" } }
               template = {
                 metadata = { labels = { app = "adopted" } }
                 spec = { containers = [{
                   name      = "web"
                   image     = "shop:1"
                   resources = { limits = { cpu = 0.5 } }
                   env       = [{ name = "POD", value_from = { field_ref = { field_path = "metadata.name" } } }]
                 }] }
               }
             }
           }"#,
    );

    terraform.converge();

    let metadata = cluster.get(&path).unwrap()["metadata"].take();
    assert_eq!(
        (&metadata["uid"], &metadata["labels"]["owner"]),
        (&uid, &json!("terraform"))
    );
    assert_eq!(metadata["generation"], 1);
}

#[test]
fn a_secrets_text_is_hidden_read_back_and_removed() {
    let (cluster, terraform) = start();
    let path = "/api/v1/namespaces/default/secrets/typed";
    let secret = |texts: &str| {
        format!(
            r#"resource "kinds_secret_v1" "it" {{
                 metadata    = {{ name = "typed" }}
                 string_data = {{ {texts} }}
               }}"#
        )
    };
    terraform.configure(&secret(r#"a = "hunter2", b = "x""#));
    let applied = terraform.apply();
    assert!(!applied.succeeds().stdout.contains("hunter2"), "{applied}");
    terraform.plan().succeeds();

    terraform.configure(&secret(r#"a = "hunter2""#));
    terraform.converge();
    assert_eq!(
        cluster.get(path).unwrap()["data"],
        json!({ "a": "aHVudGVyMg==" })
    );
    cluster.patch(path, json!({ "data": { "a": "eA==" } }));
    terraform.plan().exits(2);
}

#[test]
fn a_default_that_an_update_forbids_goes_unless_the_update_has_another_fault() {
    let (cluster, terraform) = start();
    let deployment = |strategy: &str| {
        format!(
            r#"resource "kinds_deployment_v1" "it" {{
                 metadata = {{ name = "recreated" }}
                 spec = {{
                   strategy = {strategy}
                   selector = {{ match_labels = {{ app = "recreated" }} }}
                   template = {{
                     metadata = {{ labels = {{ app = "recreated" }} }}
                     spec     = {{ containers = [{{ name = "web", image = "shop:1" }}] }}
                   }}
                 }}
               }}"#
        )
    };
    let held = || cluster.get(&format!("{DEPLOYMENTS}/recreated")).unwrap();
    terraform.configure(&deployment("null"));
    terraform.converge();
    let (before, recreating) = (held(), deployment(r#"{ type = "Recreate" }"#));

    terraform.configure(&recreating.replace(r#", image = "shop:1""#, ""));
    terraform.apply().exits(1).reports("image");
    assert_eq!(held(), before);

    terraform.configure(&recreating);
    terraform.converge();
    assert_eq!(held()["spec"]["strategy"], json!({ "type": "Recreate" }));
}

#[test]
fn what_an_import_found_beyond_the_configuration_replaces_nothing() {
    let (cluster, terraform) = start();
    let (jobs, secrets) = (
        "/apis/batch/v1/namespaces/default/jobs",
        "/api/v1/namespaces/default/secrets",
    );
    let pod =
        json!({ "restartPolicy": "Never", "containers": [{ "name": "once", "image": "shop:1" }] });
    let template = json!({ "metadata": { "labels": { "app": "inherited" } }, "spec": pod });
    let metadata = json!({ "name": "inherited" });
    cluster.create(
        jobs,
        json!({ "metadata": metadata, "spec": { "template": template } }),
    );
    cluster.create(
        secrets,
        json!({ "metadata": metadata, "immutable": true, "data": { "a": "eA==" } }),
    );
    let uids = || {
        [jobs, secrets]
            .map(|own| cluster.get(&format!("{own}/inherited")).unwrap()["metadata"]["uid"].take())
    };
    let before = uids();
    terraform.configure(
        r#"resource "kinds_job_v1" "it" {
             metadata = { name = "inherited", labels = { owner = "terraform" } }
             spec = { template = {
               metadata = { labels = { app = "inherited" } }
               spec     = { restart_policy = "Never", containers = [{ name = "once", image = "shop:1" }] }
             } }
           }
           resource "kinds_secret_v1" "it" {
             metadata    = { name = "inherited" }
             string_data = { a = "x" }
           }"#,
    );
    for address in ["kinds_job_v1.it", "kinds_secret_v1.it"] {
        terraform.run(&["import", address, "inherited"]).succeeds();
    }

    terraform.converge();

    assert_eq!(uids(), before);
}
