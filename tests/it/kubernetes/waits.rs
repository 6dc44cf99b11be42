//! Waiting for controllers, which the test plays.

use std::thread;
use std::time::Duration;

use serde_json::json;

use super::start;

/// Time for a provider that does not wait to give itself away.
const DELAY: Duration = Duration::from_secs(2);

#[test]
fn a_create_waits_for_the_service_account_and_its_token_and_a_destroy_for_the_namespace() {
    let (cluster, terraform) = start();
    let config = r#"
        resource "kubernetes_namespace_v1" "it" {
          metadata { name = "patient" }
          wait_for_default_service_account = true
        }
        resource "kubernetes_secret_v1" "it" {
          metadata {
            name        = "token"
            namespace   = kubernetes_namespace_v1.it.id
            annotations = { "kubernetes.io/service-account.name" = "default" }
          }
          type = "kubernetes.io/service-account-token"
          timeouts { create = "3m" }
        }"#;
    terraform.configure(config);
    let namespace = "/api/v1/namespaces/patient";
    let secret = &format!("{namespace}/secrets/token");
    thread::scope(|scope| {
        let apply = scope.spawn(|| terraform.apply());
        cluster.wait_for(namespace);
        thread::sleep(DELAY);
        let too_early = cluster.get(secret);
        let account = json!({"metadata": {"name": "default"}});
        cluster.create(&format!("{namespace}/serviceaccounts"), account);
        cluster.wait_for(secret);
        thread::sleep(DELAY);
        cluster.patch(secret, json!({"data": {"token": "aXNzdWVk"}}));
        apply.join().unwrap().succeeds();
        assert_eq!(too_early, None);
    });
    assert_eq!(
        terraform.state("kubernetes_secret_v1.it")["data"],
        json!({"token": "issued"})
    );
    terraform.plan().succeeds();

    // A token that never comes is an error, and the secret stays in state.
    let orphan = config
        .replace("\"token\"", "\"orphan\"")
        .replace("3m", "3s");
    terraform.configure(&orphan);
    terraform
        .apply()
        .exits(1)
        .reports("service account's token");
    assert_eq!(
        terraform.state("kubernetes_secret_v1.it")["id"],
        "patient/orphan"
    );

    terraform.destroy().succeeds();
    assert_eq!(cluster.get(namespace), None);
}
