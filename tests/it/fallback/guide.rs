//! `docs/fallback.md`, block by block.

use tfsmith_testing::{Api, Method, Mock};

use super::{SERVICE, installation, rule, write_registry};
use crate::support::{Program, Project, Stage, code_blocks};

const GUIDE: &str = include_str!("../../../docs/fallback.md");

/// The APIs once Cloud Run has gained the guide's field.
fn mock() -> Mock {
    let project = Project::with_shipped("cloudrun");
    let mut diffs = code_blocks(GUIDE).filter(|(language, _)| *language == "diff");
    project.patch(diffs.next().unwrap().1);
    project.run(&["generate"]).succeeds();
    let apis = [
        project.read("generated/products/cloudrun/tests/api.json"),
        Stage::test_data("appengine", "api.json"),
    ];
    Mock::start_all(apis.map(|text| Api::from_json(&text).unwrap())).unwrap()
}

#[test]
fn the_guide_leads_from_the_official_provider_to_a_new_field_and_back() {
    let (project, mock) = (Project::with_shipped("cloudrun"), mock());
    write_registry(&project.path("registry"));
    let registry = project.path("registry");
    let registry = installation("filesystem_mirror", "path", registry.to_str().unwrap());
    project.write("home/.terraformrc", registry);
    project.write("infra/provider.tf", mock.provider_block());
    project.write("infra/main.tf", format!("{SERVICE}{}", rule("*")));
    let setting = format!(
        r#"terraform() {{
            [ "$2" != apply ] || set -- "$@" -auto-approve
            HOME="$PWD/home" CHECKPOINT_DISABLE=1 HTTPS_PROXY=http://127.0.0.1:1 {:?} "$@" -no-color
        }}
        tfsmith() {{
            [ "$1" != pack ] || set -- "$@" --debug
            command tfsmith "$@"
        }}
        unset TF_CLI_CONFIG_FILE TF_PLUGIN_CACHE_DIR
        [ ! -e variables ] || source variables
        "#,
        Program::TERRAFORM.path()
    );
    let run = |script: &str| {
        let keep = "declare -p official TF_CLI_CONFIG_FILE > variables || true";
        project
            .shell(&format!("{setting}{script}\n{keep}"))
            .succeeds()
            .to_string()
    };

    let mut output = run("terraform -chdir=infra init; terraform -chdir=infra apply");
    // Switching must not bring a later release with it.
    let releases = project.path("registry/registry.terraform.io/hashicorp/google");
    std::os::unix::fs::symlink("7.33.0", releases.join("7.34.0")).unwrap();
    for (language, text) in code_blocks(GUIDE) {
        match language {
            "diff" => project.patch(text),
            "sh" => output = run(text),
            _ => assert!(output.contains(text.trim()), "no {text} in {output}"),
        }
    }
    assert!(output.contains("hashicorp/google v7.33.0"), "{output}");
    let mut updates = mock.requests();
    updates.retain(|request| request.method == Method::PUT);
    let [update] = &updates[..] else {
        panic!("the service was not updated once");
    };
    assert_eq!(
        update.body["spec"]["template"]["spec"]["runtimeClassName"],
        "gvisor"
    );
}
