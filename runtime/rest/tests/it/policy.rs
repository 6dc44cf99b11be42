//! Every way to a delete passes `deletion_policy`.

use serde_json::json;
use tfsmith_rest::hook::Step;
use tfsmith_rest::{Hooks, Json, Method, RestResource};

use crate::harness::*;
use crate::server::{Server, reply};

const CLEAN_UPS: [&[Step]; 2] = [
    &[|cx| cx.standard_delete()],
    &[|cx| {
        cx.call(Method::Delete, "books/{{name}}", Json::Null)
            .map(drop)
    }],
];

fn cleans_up(post_create_failure: &'static [Step], policy: &str, status: u16) -> bool {
    let hooks = Hooks {
        post_create_failure,
        ..Hooks::DEFAULT
    };
    let server = Server::script([reply(status, "refused"), reply(204, "")]);
    let mut terraform = Terraform::new(RestResource { hooks, ..BOOK }, &server);
    let config = json!({"name": "dune", "deletion_policy": policy});
    assert_fails(terraform.apply(config), "refused");
    server.take_lines().contains(&"DELETE /books/dune".into())
}

#[test]
fn a_clean_up_deletes_only_where_a_destroy_would() {
    for clean_up in CLEAN_UPS {
        assert!(cleans_up(clean_up, "DELETE", 400));
        assert!(!cleans_up(clean_up, "PREVENT", 400));
        assert!(!cleans_up(clean_up, "ABANDON", 400));
    }
}

#[test]
fn a_clean_up_spares_the_object_that_was_in_the_way() {
    for status in [409, 412, 502] {
        assert!(!cleans_up(CLEAN_UPS[0], "DELETE", status), "{status}");
    }
}

#[test]
fn a_hook_that_deletes_in_an_update_passes_the_policy() {
    let hooks = Hooks {
        custom_update: CLEAN_UPS[0],
        ..Hooks::DEFAULT
    };
    let mut terraform = Terraform::new(RestResource { hooks, ..BOOK }, &Books::server());
    let config = |title| json!({"name": "dune", "title": title, "deletion_policy": "PREVENT"});
    terraform.apply(config("A")).unwrap();
    assert_fails(terraform.apply(config("B")), "PREVENT");
}

#[test]
fn a_change_of_the_policy_alone_updates_only_a_resource_that_always_does() {
    let hooks = Hooks {
        custom_update: &[|_| Err(tfsmith_plugin::anyhow!("updated"))],
        ..Hooks::DEFAULT
    };
    for always_updates in [false, true] {
        let resource = RestResource {
            hooks,
            always_updates,
            ..BOOK
        };
        let mut terraform = Terraform::new(resource, &Books::server());
        let config = |policy| json!({"name": "dune", "deletion_policy": policy});
        terraform.apply(config("DELETE")).unwrap();
        assert_eq!(terraform.apply(config("PREVENT")).is_err(), always_updates);
    }
}
