//! `generate` harms no file that it did not write, however it ends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread;

use crate::support::{Project, Run};

const NOTES: &str = "generated/products/shop/src/notes.txt";

/// A project whose next `generate` must add, change and remove files, with a user's file among them.
fn project_with_work_to_do() -> Project {
    let project = Project::sample();
    project.add_product("depot");
    project.run(&["generate"]).succeeds();
    project.write(NOTES, "mine");
    std::fs::remove_dir_all(project.path("api-specs/depot")).unwrap();
    project.edit("api-specs/shop/Widget.yaml", "name: colour", "name: shade");
    for name in ["aisle", "bay", "crane", "dock"] {
        project.add_product(name);
    }
    project
}

fn finished_output() -> BTreeMap<String, String> {
    let project = project_with_work_to_do();
    project.run(&["generate"]).succeeds();
    assert_eq!(project.read(NOTES), "mine");
    project.files("generated")
}

#[test]
fn a_users_file_in_the_way_stops_the_run_before_any_write() {
    let project = Project::sample();
    project.write("generated/Cargo.toml", "mine");
    project
        .run(&["generate"])
        .exits(1)
        .reports("did not write")
        .reports("Cargo.toml");
    assert_eq!(project.read("generated/Cargo.toml"), "mine");
    assert!(!project.path("generated/products").exists());
}

#[test]
fn a_killed_run_is_finished_by_the_next() {
    let expected = finished_output();
    for sign_of_progress in [
        ".tfsmith/journal.json",
        "products/aisle",
        "products/crane",
        "providers/google/docs/resources/bay_widget.md",
    ] {
        let project = project_with_work_to_do();
        let sign = project.path("generated").join(sign_of_progress);
        let mut child = project
            .command(&["generate"])
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while !sign.exists() && child.try_wait().unwrap().is_none() {
            thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();

        project.run(&["generate"]).succeeds();
        assert_eq!(project.files("generated"), expected, "{sign_of_progress}");
    }
}

#[cfg(unix)]
#[test]
fn a_run_without_room_leaves_no_half_file_and_is_finished_by_the_next() {
    let expected = finished_output();
    // A limit on a file's size, in blocks of 512 bytes, fails a write halfway as a full disk does.
    for blocks in [0, 1, 4] {
        let project = project_with_work_to_do();
        let before = project.files("generated");
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" generate");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tfsmith")]);
        Run::of(shell.current_dir(project.root()))
            .exits(1)
            .reports("cannot write generated/");

        for (path, text) in project.files("generated") {
            let whole = [&before, &expected]
                .iter()
                .any(|files| files.get(&path) == Some(&text));
            assert!(whole || path.starts_with(".tfsmith/"), "{path}");
        }
        project.run(&["generate"]).succeeds();
        assert_eq!(project.files("generated"), expected, "{blocks} blocks");
    }
}

#[test]
fn runs_at_the_same_time_take_turns() {
    let project = Project::sample();
    project.run(&["generate"]).succeeds();
    let lock = File::open(project.path("generated/.tfsmith/lock")).unwrap();
    lock.lock().unwrap();

    let names = ["aisle", "bay", "crane"];
    names.iter().for_each(|name| project.add_product(name));
    let waiting = names.map(|name| {
        let mut command = project.command(&["generate", "--product", name]);
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("Waiting for another tfsmith")));
        child
    });
    assert!(!project.path("generated/products/aisle").exists());

    lock.unlock().unwrap();
    for mut child in waiting {
        assert!(child.wait().unwrap().success());
    }
    project.run(&["generate", "--check"]).succeeds();
}
