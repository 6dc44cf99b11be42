//! A user's hooks, from the guide to the compiled crate.

use std::process::Command;

use crate::support::{Project, Run, code_blocks};

#[test]
fn the_guide_leads_from_a_new_field_to_passing_tests() {
    let project = Project::with_shipped("cloudrun");
    let commit = "-c user.name=test -c user.email=test@example.com commit --message First";
    for arguments in ["init", "add --all", commit] {
        let mut git = Command::new("git");
        git.args(arguments.split(' ')).current_dir(project.root());
        Run::of(git.env("GIT_CONFIG_GLOBAL", "/dev/null")).succeeds();
    }

    let mut output = String::new();
    for (language, text) in code_blocks(include_str!("../../docs/guide.md")) {
        match language {
            "diff" => project.patch(text),
            "rust" => {
                let path = text.lines().next().unwrap().strip_prefix("// ").unwrap();
                project.run(&["check"]).exits(1).prints("mark_preview");
                project.write(
                    path,
                    text.replacen("runtime_class_name", "runtime_class_nam", 1),
                );
                output = project.run(&["check"]).exits(1).reports(path).to_string();
                project.write(path, text);
            }
            "sh" => {
                let arguments = text.strip_prefix("tfsmith ").unwrap().split_whitespace();
                output = project
                    .run(&Vec::from_iter(arguments))
                    .succeeds()
                    .to_string();
            }
            _ => assert!(output.contains(text.trim()), "no {text} in {output}"),
        }
    }
    assert!(output.contains("test service::"), "{output}");
}

#[test]
fn a_users_hooks_compile_beside_the_built_in_ones_and_may_call_them() {
    // The other file stays a copy, and this one has the name of a built-in file.
    let project = Project::with_shipped("appengine");
    project.write(
        "overrides/appengine/hooks/versions.rs",
        r#"use tfsmith_rest::hook::prelude::*;

#[hook]
pub fn encode_flexible_version(cx: &mut Context, body: &mut Json) -> Result<()> {
    body["id"] = cx.text("version_id").into();
    crate::built_in::encode_flexible_version(cx, body)
}

#[test]
fn hooks_of_both_kinds_run() -> Result<()> {
    let resource = &crate::resources::flexible_app_version::RESOURCE;
    assert!(tfsmith_rest::Trial::create(resource, json!({"version": "v1"})).is_err());
    let mut version = tfsmith_rest::Trial::create(resource, json!({"version_id": "v1"}))?;
    let mut body = json!({});
    resource.hooks.encoder[0](&mut version.context(), &mut body)?;
    assert_eq!(body, json!({"id": "v1", "env": "flex"}));
    Ok(())
}
"#,
    );
    let run = project.run(&["test", "--", "hooks_of_both", "manual_settings"]);
    run.succeeds().prints("hooks_of_both_kinds_run ... ok");
    assert_eq!(run.stdout.matches("manual_settings").count(), 1, "{run}");
    assert!(!run.stderr.contains("warning"), "{run}");
}
