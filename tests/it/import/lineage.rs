//! A document continues a product only if it is plainly the same API.

use serde_json::json;

use super::jars::{body, object};
use super::{definition, imported};
use crate::support::Project;

/// An API whose collections each hold objects with one field of their own.
fn document(title: &str, server: &str, collections: &[(&str, &str)]) -> String {
    let mut document =
        json!({"openapi": "3.1.0", "info": {"title": title}, "servers": [{"url": server}]});
    for (path, field) in collections {
        let item = body(&object(&format!(
            "{{name: {{type: string}}, {field}: {{type: string}}}}"
        )));
        document["paths"][path] =
            json!({"post": {"requestBody": item, "responses": {"201": item}}});
        document["paths"][format!("{path}/{{id}}")] =
            json!({"get": {"responses": {"200": item}}, "delete": {}});
    }
    document.to_string()
}

fn billing_then_chat(servers: [&str; 2], field_of_user: &str) -> Project {
    let billing = [("/users", "iban"), ("/invoices", "total")];
    let project = imported(&document("Billing", servers[0], &billing));
    let chat = [("/users", field_of_user), ("/rooms", "topic")];
    project.write("api", document("Chat", servers[1], &chat));
    project
}

#[test]
fn two_apis_with_a_path_in_common_are_two_products() {
    let on_one_host = [
        "https://api.example/billing/v1",
        "https://api.example/chat/v1",
    ];
    for (servers, field) in [
        (on_one_host, "nickname"),
        (on_one_host, "iban"),
        (["/billing/v1", "/chat/v1"], "nickname"),
        (["", ""], "nickname"),
    ] {
        let project = billing_then_chat(servers, field);
        let billing = project.files("api-specs/billing");
        (project.run(&["import", "api"]).succeeds()).reports("chat: 2 resources");
        assert_eq!(project.files("api-specs/billing"), billing);
    }
}

#[test]
fn in_doubt_nothing_is_written() {
    for (server, field) in [
        ("https://api.example/v1", "nickname"),
        ("https://api.example/v1", "iban"),
        ("", "iban"),
    ] {
        let project = billing_then_chat([server; 2], field);
        let before = project.files("api-specs");
        project.run(&["import", "api"]).exits(1).reports("--name");
        assert_eq!(project.files("api-specs"), before);
    }
}

#[test]
fn a_new_title_and_a_new_version_continue_the_product() {
    let host = "https://api.example";
    for (older, newer) in [
        ((host, "/v1/trees"), (host, "/v2/trees")),
        ((host, "/trees"), (host, "/v2beta1/trees")),
        (
            ("https://api.example/v1", "/trees"),
            (host, "/2024-05-01/trees"),
        ),
        (("", "/v1/trees"), ("", "/v2/trees")),
    ] {
        let project = imported(&document("Orchard API", older.0, &[(older.1, "species")]));
        project.write("api", document("Grove", newer.0, &[(newer.1, "species")]));
        (project.run(&["import", "api"]).succeeds()).reports("the name `orchard`");
        assert_eq!(
            definition(&project, "orchard/Tree")["base_url"],
            newer.1[1..]
        );
        assert!(!project.path("api-specs/grove").exists());
    }
}
