//! A binding's subjects, whose `api_group` the server fills in by their kind.

use serde_json::{Value as Json, json};

use super::start;

const RBAC: &str = "rbac.authorization.k8s.io";

#[test]
fn a_subject_never_takes_the_api_group_of_the_one_that_had_its_place() {
    let (cluster, terraform) = start();
    // A module's optional variable gives an unset group as null or as empty text.
    for (name, unset) in [("slides-null", "null"), ("slides-empty", "\"\"")] {
        for kinds in [
            &["User", "ServiceAccount", "Group"][..],
            &["ServiceAccount", "Group"],
            &["Group", "ServiceAccount", "User"],
            &["ServiceAccount", "User", "Group"],
        ] {
            terraform.configure(&format!(
                r#"resource "kubernetes_role_binding_v1" "it" {{
                  metadata {{ name = "{name}" }}
                  role_ref {{
                    api_group = "{RBAC}"
                    kind      = "ClusterRole"
                    name      = "view"
                  }}
                  dynamic "subject" {{
                    for_each = {kinds:?}
                    content {{
                      kind      = subject.value
                      name      = lower(subject.value)
                      api_group = subject.value == "User" ? "{RBAC}" : {unset}
                    }}
                  }}
                }}"#
            ));
            terraform.converge();
            let path = format!("/apis/{RBAC}/v1/namespaces/default/rolebindings/{name}");
            let subjects = cluster.get(&path).unwrap()["subjects"].take();
            let held = subjects.as_array().unwrap().iter();
            let held: Json = held
                .map(|one| json!([one["kind"], one["apiGroup"]]))
                .collect();
            let expected = |kind: &&str| json!([kind, (*kind != "ServiceAccount").then_some(RBAC)]);
            assert_eq!(held, kinds.iter().map(expected).collect::<Json>());
        }
    }
}
