//! Each way to prove who we are, against a server that lets no stranger in.

use serde_json::json;

use super::cluster::{Cluster, TOKEN};
use super::{PROVIDER, SOURCE};
use crate::support::Terraform;

#[test]
fn a_token_a_certificate_or_a_plugin_opens_the_cluster() {
    let terraform = Terraform::new(SOURCE, &PROVIDER);
    let cluster = Cluster::shared();
    let file = |name| format!("file({:?})", cluster.path(name));
    let plan = |settings: &str| {
        terraform.configure(&format!(
            r#"
            provider "kubernetes" {{
              host = "{}"
              {settings}
            }}
            data "kubernetes_namespace_v1" "it" {{
              metadata {{ name = "default" }}
            }}
            output "spec" {{ value = data.kubernetes_namespace_v1.it.spec }}"#,
            cluster.host
        ));
        terraform.plan()
    };
    let trust = format!("cluster_ca_certificate = {}\n", file("apiserver.crt"));
    let exec = |script: &str| {
        let version = "client.authentication.k8s.io/v1";
        let reply =
            json!({"apiVersion": version, "kind": "ExecCredential", "status": {"token": TOKEN}});
        format!(
            "{trust}exec {{\napi_version = {version:?}\ncommand = \"sh\"\n\
             args = [\"-c\", {script:?}]\nenv = {{ REPLY = jsonencode({reply}) }}\n}}"
        )
    };
    let (certificate, key) = (file("client.crt"), file("client.key"));
    for settings in [
        format!("{trust}token = {TOKEN:?}"),
        format!("insecure = true\ntoken = {TOKEN:?}"),
        format!("{trust}client_certificate = {certificate}\nclient_key = {key}"),
        exec("echo $REPLY"),
    ] {
        plan(&settings).exits(2).prints("finalizers");
    }
    plan(&format!("{trust}token = \"wrong\""))
        .exits(1)
        .reports("Unauthorized");
    plan(&format!("token = {TOKEN:?}"))
        .exits(1)
        .reports("certificate");
    plan(&exec("echo session-expired >&2; exit 1"))
        .exits(1)
        .reports("session-expired");
}
