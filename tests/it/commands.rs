//! `check`, `inspect`, and what all commands have in common.

use serde_json::json;

use crate::support::{Project, Run};

const WIDGET: &str = "api-specs/shop/Widget.yaml";

#[test]
fn a_wrong_call_exits_with_2() {
    let project = Project::sample();
    for (arguments, message) in [
        (
            &["generate", "--specs", "api-specs"][..],
            "--specs needs --out",
        ),
        (&["build", "--specs", "api-specs"], "--specs needs --out"),
        (&["check", "--specs", "nowhere"], "there is no such folder"),
        (&["check", "--api-version", "gamma"], "ga, beta"),
        (&["generate", "--product", "shpo"], "the products are shop"),
        (&["check", "--product", "shpo"], "did you mean `shop`?"),
    ] {
        project.run(arguments).exits(2).reports(message);
    }
    assert!(!project.path("generated").exists());
}

#[test]
fn check_lists_the_missing_hooks_of_each_resource() {
    let project = Project::sample();
    project.add_product("depot");
    project.edit(
        WIDGET,
        "properties:",
        "custom_code: {encoder: wrap_widget}\nproperties:",
    );

    let check = ["check", "--missing-hooks", "refuse", "--format", "json"];
    assert_eq!(
        project.run(&check).succeeds().json()["resources"],
        json!([
            {"name": "google_depot_widget", "product": "depot", "missing_hooks": []},
            {"name": "google_shop_widget", "product": "shop", "missing_hooks": ["wrap_widget"]},
        ])
    );
    project
        .run(&["check"])
        .exits(1)
        .prints("1 of 2 resources complete")
        .prints("1  wrap_widget");
    assert!(!project.path("generated").exists());
}

#[test]
fn check_gives_a_mistakes_place_as_json() {
    let project = Project::sample();
    project.edit(WIDGET, "type: String", "type: Strnig");
    let report = project.run(&["check", "--format", "json"]).exits(1).json();
    let found = &report["diagnostics"][0];
    assert_eq!(
        json!([found["file"], found["line"], found["column"]]),
        json!([WIDGET, 8, 11])
    );
}

#[test]
fn a_warning_fails_only_under_deny_warnings() {
    let project = Project::sample();
    project.run(&["check", "--deny-warnings"]).succeeds();
    project.edit(
        "api-specs/shop/product.yaml",
        "versions:",
        "display_nmae: Shop\nversions:",
    );
    project
        .run(&["check"])
        .succeeds()
        .prints("0 errors, 1 warning.");
    project
        .run(&["check", "--deny-warnings"])
        .exits(1)
        .reports("display_nmae");
}

#[test]
fn inspect_gives_the_same_as_yaml_and_as_json() {
    let project = Project::sample();
    let json = project
        .run(&["inspect", "--format", "json"])
        .succeeds()
        .json();
    let yaml: serde_json::Value =
        serde_yaml::from_str(&project.run(&["inspect"]).succeeds().stdout).unwrap();
    assert_eq!(json[0]["resources"][0]["type_name"], "google_shop_widget");
    assert_eq!(yaml, json);
}

#[test]
fn the_era_decides_what_is_derived() {
    let project = Project::sample();
    project
        .run(&["inspect"])
        .succeeds()
        .prints("deletion_policy");
    assert!(
        !project
            .run(&["inspect", "--era", "6"])
            .succeeds()
            .stdout
            .contains("deletion_policy")
    );
}

#[test]
fn a_pipe_gets_no_colour_or_progress_bar_unless_forced() {
    let project = Project::sample();
    let stderr = |variables: &[&str]| {
        let mut command = project.command(&["generate"]);
        Run::of(command.envs(variables.iter().map(|name| (name, "1"))))
            .succeeds()
            .stderr
            .clone()
    };
    assert!(!stderr(&[]).contains(['\x1b', '\r']));
    assert!(stderr(&["CLICOLOR_FORCE"]).contains('\x1b'));
    assert!(!stderr(&["CLICOLOR_FORCE", "NO_COLOR"]).contains('\x1b'));
}

#[test]
fn each_command_has_examples_a_completion_and_a_line_in_the_manual() {
    let project = Project::empty();
    let manual = include_str!("../../docs/commands.md");
    let help = project.run(&["--help"]);
    let completions = project.run(&["completions", "bash"]);
    let lines = help
        .succeeds()
        .stdout
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    let commands = lines.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|command| *command != "help").collect();
    assert!(commands.contains(&"generate"));

    for command in commands {
        project
            .run(&[command, "--help"])
            .succeeds()
            .prints("\nExample");
        completions
            .succeeds()
            .prints(&format!("tfsmith,{command})"));
        assert!(manual.contains(&format!("`tfsmith {command}")), "{command}");
    }
}

#[test]
fn under_github_actions_no_text_of_a_definition_is_a_command() {
    let project = Project::sample();
    let description = "A ##[warning]thing.\n\n```\n::warning::one\n```\n\nOld.";
    project.edit(
        WIDGET,
        "A thing on a shelf.",
        &json!(description).to_string(),
    );
    project.run(&["generate"]).succeeds();
    project.edit(WIDGET, "Old.", "New.");
    let run = |arguments: &[&str]| {
        let run = Run::of(project.command(arguments).env("GITHUB_ACTIONS", "true"));
        for line in run.stdout.lines().chain(run.stderr.lines()) {
            assert!(
                !line.trim_start().starts_with("::warning") && !line.contains("##["),
                "{run}"
            );
        }
        run
    };
    run(&["generate", "--check"])
        .exits(1)
        .prints(r"\::warning::one")
        .prints("\n::error file=");
    let data =
        |run: Run| serde_yaml::from_str::<serde_yaml::Value>(&run.succeeds().stdout).unwrap();
    assert_eq!(data(run(&["inspect"])), data(project.run(&["inspect"])));
    let inspected = run(&["inspect", "--format", "json"]).json();
    assert_eq!(
        inspected[0]["resources"][0]["description"],
        description.replace("Old", "New")
    );

    project.edit(WIDGET, "update_verb:", r#""a\n::warning::two":"#);
    run(&["check"]).reports("warning::two");
}

#[test]
fn an_override_that_is_not_applied_is_reported() {
    let check = ["check", "--deny-warnings"];
    for (root, flags) in [
        ("Overrides", &[][..]),
        ("override", &[]),
        ("api-specs/overrides", &[]),
        ("overrides", &["--specs", "api-specs"]),
    ] {
        let file = format!("{root}/acme/terraform.yaml");
        let project = Project::with(&[
            (
                "api-specs/acme/product.yaml",
                "{name: Acme, platform: plain, provider: {name: acme}, versions: [{name: ga, base_url: 'https://acme.example/'}]}",
            ),
            (
                "api-specs/acme/Safe.yaml",
                "{name: Safe, base_url: safes, properties: [{name: name, required: true}, {name: code}]}",
            ),
            (
                &file,
                "resources: {Safe: {fields: {code: {sensitive: true}}}}",
            ),
        ]);
        (project.run(&[&check, flags].concat()).exits(1)).reports("terraform.yaml is not applied");
        (project.run(&[&check, flags, &["--overrides", root]].concat())).succeeds();
    }
    let shipped = Project::with_shipped("appengine");
    (shipped.run(&["check", "--deny-warnings", "--specs", "api-specs"])).succeeds();
}
