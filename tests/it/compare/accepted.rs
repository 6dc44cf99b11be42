//! The file of deliberate differences.

use super::{Forge, HOOKS_FILE};

const FILE: &str = "accepted-differences.yaml";

const ENTRY: &str = "\
- resource: google_forge_anvil
  during: destroy*
  at: requests
  given: bolted = true
  reason: Bolts no longer hold.
";

#[test]
fn an_entry_accepts_only_what_it_describes_and_is_stale_once_that_is_gone() {
    let forge = Forge::new();
    let project = &forge.project;
    project.write(FILE, format!("\u{feff}{}", ENTRY.replace('\n', "\r\n")));
    let run = forge.compare(&["--format", "json"]);
    run.succeeds().reports("this accepts no difference");
    assert_eq!(run.json()["stale"][0]["reason"], "Bolts no longer hold.");
    // A sample may miss the case that needs it.
    let sampled = forge.compare(&["--sample", "0"]);
    assert!(!sampled.succeeds().stderr.contains("accepts no difference"));

    project.edit(HOOKS_FILE, "request.skip();", "let _ = request;");
    let run = forge.compare(&[]);
    run.succeeds().prints("no difference");
    assert!(!run.stderr.contains("accepts no difference"));

    project.edit(
        FILE,
        "  reason:",
        "  set: user_project_override=true\n  reason:",
    );
    let only_bolts = ["--field", "bolted", "--set"];
    let with = |setting| forge.compare(&[&only_bolts[..], &[setting]].concat());
    with("user_project_override=true").succeeds();
    with("user_project_override=false").exits(1);

    project.write(FILE, ENTRY.replace("bolted = true", "bolted = false"));
    (forge.compare(&[]).exits(1))
        .prints("delete: google_forge_anvil\n  at requests, during destroy");
}

#[test]
fn a_mistake_in_the_file_stops_the_run_before_any_build() {
    let project = crate::support::Project::sample();
    for (old, new, message) in [
        ("  reason: Bolts no longer hold.\n", "", "has no `reason`"),
        ("during:", "durin:", "did you mean `during`?"),
        ("at: requests", "at: []", "expected text for `at`"),
        (
            "given: bolted = true",
            "set: bolted",
            "expected NAME=VALUE for `set`",
        ),
        ("- resource", "  resource", "expected a list of differences"),
    ] {
        project.write(FILE, ENTRY.replace(old, new));
        (project.run(&["compare", "/bin/true"]).exits(1)).reports(message);
        assert!(!project.path("generated").exists());
    }
}
