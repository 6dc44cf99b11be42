//! `docs/fallback.md`, block by block.

use tfsmith_testing::Method;

use super::{SERVICE, installation, rule, write_registry};
use crate::support::{Program, Project, Stage, code_blocks};

#[test]
fn the_guide_leads_from_the_official_provider_to_a_new_field_and_back() {
    let (project, stage) = (Project::with_shipped("cloudrun"), Stage::official());
    write_registry(&project.path("registry"));
    let registry = project.path("registry");
    let registry = installation("filesystem_mirror", "path", registry.to_str().unwrap());
    project.write("home/.terraformrc", registry);
    project.write("infra/provider.tf", stage.mock.provider_block());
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
    for (language, text) in code_blocks(include_str!("../../../docs/fallback.md")) {
        match language {
            "diff" => project.patch(text),
            "sh" => output = run(text),
            _ => assert!(output.contains(text.trim()), "no {text} in {output}"),
        }
    }
    assert!(output.contains("hashicorp/google v7.33.0"), "{output}");
    let [update] = &stage.sent(Method::PUT)[..] else {
        panic!("the service was not updated once");
    };
    assert_eq!(
        update.body["spec"]["template"]["spec"]["runtimeClassName"],
        "gvisor"
    );
}
