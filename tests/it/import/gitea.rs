//! A provider made from the document that a real Gitea serves, under real Terraform.

mod server;

use serde_json::{Value, json};
use tfsmith_plugin::Typing;

use crate::support::{Project, Terraform};
use server::Gitea;

/// Each resource, and a field of it that holds the edition.
const RESOURCES: [(&str, &str); 5] = [
    ("gitea_organization.it", "description"),
    ("gitea_repository.it", "description"),
    ("gitea_team.it", "description"),
    ("gitea_label.it", "description"),
    ("gitea_webhook.it", "branch_filter"),
];

#[test]
fn terraform_creates_updates_imports_repairs_and_destroys() {
    live(Typing::Exact);
}

#[test]
fn so_it_does_with_the_sdks_typing() {
    live(Typing::Sdk);
}

fn live(typing: Typing) {
    let gitea = Gitea::start();
    let terraform = terraform(&gitea, typing);
    let get = |path: &str| gitea.call("GET", path, &Value::Null);
    let assert_edition = |paths: &[String], edition: &str| {
        for (path, (_, field)) in paths.iter().zip(RESOURCES) {
            let (_, object) = get(path);
            assert!(
                object[field]
                    .as_str()
                    .is_some_and(|text| text.contains(edition)),
                "{path}: {object}"
            );
        }
    };

    terraform.write("terraform.tfvars", "edition = \"first\"");
    terraform.converge();
    let created = paths(&terraform);
    assert_edition(&created, "first");
    let (_, repository) = get("repos/bakers/recipes");
    assert_eq!(
        [&repository["private"], &repository["has_wiki"]],
        [true, false]
    );

    terraform.write("terraform.tfvars", "edition = \"second\"");
    terraform
        .plan()
        .exits(2)
        .prints("0 to add, 5 to change, 0 to destroy");
    terraform.converge();
    assert_edition(&created, "second");
    let (_, repository) = get("repos/bakers/recipes");
    assert_eq!(
        [&repository["private"], &repository["has_wiki"]],
        [false, true]
    );
    assert_eq!(get("orgs/bakers").1["website"], "");

    let ids = match typing {
        Typing::Exact => import_ids(&terraform),
        Typing::Sdk => RESOURCES
            .map(|(address, _)| terraform.state(address)["id"].as_str().unwrap().to_owned()),
    };
    std::fs::remove_file(terraform.folder().join("terraform.tfstate")).unwrap();
    for ((address, _), id) in RESOURCES.iter().zip(&ids) {
        terraform.run(&["import", address, id]).succeeds();
    }
    if typing == Typing::Exact {
        // State now has what Gitea filled in. The first apply learns that, and changes nothing there.
        let held = || Vec::from_iter(created.iter().map(|path| untimed(get(path).1)));
        let before = held();
        (terraform.plan().exits(2)).prints("0 to add, 5 to change, 0 to destroy");
        terraform.converge();
        assert_eq!(held(), before);
    }
    terraform.plan().succeeds();

    for (path, (_, field)) in created.iter().zip(RESOURCES) {
        let mut object = get(path).1;
        object[field] = json!("drifted");
        let (status, reply) = gitea.call("PATCH", path, &object);
        assert_eq!(status, 200, "{path}: {reply}");
    }
    terraform
        .plan()
        .exits(2)
        .prints("0 to add, 5 to change, 0 to destroy");
    terraform.converge();
    assert_edition(&created, "second");

    for path in created.iter().rev() {
        assert_eq!(gitea.call("DELETE", path, &Value::Null).0, 204, "{path}");
    }
    terraform
        .plan()
        .exits(2)
        .prints("5 to add, 0 to change, 0 to destroy");
    terraform.converge();
    let restored = paths(&terraform);
    assert_edition(&restored, "second");

    // One at a time, since Gitea deletes the children with their parent.
    for (path, (address, _)) in restored.iter().zip(RESOURCES).rev() {
        terraform
            .run(&["destroy", "-auto-approve", "-target", address])
            .succeeds()
            .prints("1 destroyed");
        assert_eq!(get(path).0, 404, "{path}");
    }
}

/// Imports the server's document, builds the provider, and points Terraform at both.
fn terraform(gitea: &Gitea, typing: Typing) -> Terraform {
    let (flag, overrides) = match typing {
        Typing::Exact => ("--typing exact", include_str!("gitea/terraform.yaml")),
        Typing::Sdk => ("--typing sdk", include_str!("gitea/sdk.yaml")),
    };
    let project = Project::with(&[
        ("swagger.json", &gitea.document()),
        ("overrides/gitea/terraform.yaml", overrides),
    ]);
    let import = [
        "import swagger.json --resource Organization --resource Team",
        "--operations Repository=create:createOrgRepo,read:repoGet",
        "--operations Label=create:issueCreateLabel",
        "--operations Webhook=create:repoCreateHook",
        flag,
    ];
    project
        .run(&Vec::from_iter(
            import.iter().flat_map(|line| line.split(' ')),
        ))
        .succeeds()
        .reports("5 resources");
    let provider = project.run(&["build"]).succeeds().path();
    let terraform = Terraform::new("example.com/tfsmith/gitea", &provider)
        .env("GITEA_ENDPOINT", format!("{}/api/v1", gitea.url))
        .env("GITEA_API_KEY", &gitea.token);
    terraform.configure(include_str!("gitea/main.tf"));
    terraform
}

/// Without its time of change, and with its lists in one order, which Gitea does not keep.
fn untimed(mut object: Value) -> Value {
    object["updated_at"] = Value::Null;
    for value in object.as_object_mut().unwrap().values_mut() {
        if let Value::Array(items) = value {
            items.sort_by_key(Value::to_string);
        }
    }
    object
}

/// The API's id, which the SDK's typing has under a longer name.
fn id(terraform: &Terraform, kind: &str) -> String {
    let state = terraform.state(&format!("gitea_{kind}.it"));
    match state.get(format!("{kind}_id")) {
        Some(number) => number.to_string(),
        None => state["id"].as_str().unwrap().to_owned(),
    }
}

/// An import needs the organization of a team or a repository, which their own paths lack.
fn import_ids(terraform: &Terraform) -> [String; 5] {
    [
        "bakers".to_owned(),
        "bakers/recipes".to_owned(),
        format!("bakers/{}", id(terraform, "team")),
        format!("bakers/recipes/{}", id(terraform, "label")),
        format!("bakers/recipes/{}", id(terraform, "webhook")),
    ]
}

/// Where the API keeps each of the resources.
fn paths(terraform: &Terraform) -> [String; 5] {
    let id = |kind| id(terraform, kind);
    [
        "orgs/bakers".to_owned(),
        "repos/bakers/recipes".to_owned(),
        format!("teams/{}", id("team")),
        format!("repos/bakers/recipes/labels/{}", id("label")),
        format!("repos/bakers/recipes/hooks/{}", id("webhook")),
    ]
}
