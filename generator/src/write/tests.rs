use std::fs;
use std::path::Path;

use anyhow::Result;
use tempfile::TempDir;

use super::{Listing, Output, Plan, Report};
use crate::emit::Files;

fn plan(output: &Output, files: &[(&str, &str)]) -> Result<Plan> {
    let files: Files = files
        .iter()
        .map(|&(path, text)| (path.into(), text.into()))
        .collect();
    let mut listing = Listing::new("ga".into());
    listing.files = files.keys().cloned().collect();
    Plan::new(output, &listing, files)
}

fn write(root: &Path, files: &[(&str, &str)]) -> Result<()> {
    let output = Output::writable(root, || panic!("no other run holds the lock"))?;
    plan(&output, files)?.apply(&output, "seed")
}

fn read(root: &Path, path: &str) -> String {
    fs::read_to_string(root.join(path)).unwrap()
}

#[test]
fn removes_its_own_stale_files_and_no_others() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    write(root, &[("a/old", "1"), ("b/c/old", "2"), ("kept", "3")]).unwrap();
    fs::write(root.join("a/notes"), "mine").unwrap();
    write(root, &[("kept", "4")]).unwrap();

    assert!(!root.join("a/old").exists());
    assert!(!root.join("b").exists());
    assert_eq!(read(root, "a/notes"), "mine");
    assert_eq!(read(root, "kept"), "4");
}

#[test]
fn refuses_to_replace_a_file_that_it_did_not_write() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    fs::write(root.join("z"), "mine").unwrap();
    let error = write(root, &[("a", "1"), ("z", "2")]).unwrap_err();

    assert!(
        error
            .to_string()
            .contains("did not write and would have to replace:\n  z\n")
    );
    assert_eq!(read(root, "z"), "mine");
    assert!(!root.join("a").exists());
}

#[test]
fn a_run_that_died_halfway_is_finished_or_undone_by_the_next() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    let output = Output::writable(root, || ()).unwrap();
    let first = plan(&output, &[("a", "1"), ("b", "1"), ("c", "1")]).unwrap();
    fs::create_dir(root.join("c")).unwrap();
    first.apply(&output, "seed").unwrap_err();
    assert_eq!(read(root, "b"), "1");
    assert!(!root.join(Listing::FILE).exists());
    drop(output);
    fs::remove_dir(root.join("c")).unwrap();

    write(root, &[("a", "2")]).unwrap();
    assert_eq!(read(root, "a"), "2");
    assert!(!root.join("b").exists());
}

#[test]
fn seeds_the_lock_file_once() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    write(root, &[]).unwrap();
    assert_eq!(read(root, "Cargo.lock"), "seed");
    fs::write(root.join("Cargo.lock"), "Cargo's").unwrap();
    write(root, &[]).unwrap();
    assert_eq!(read(root, "Cargo.lock"), "Cargo's");
}

#[test]
fn a_listing_cannot_name_a_file_outside_the_folder() {
    let folder = TempDir::new().unwrap();
    let root = folder.path().join("out");
    fs::write(folder.path().join("neighbour"), "mine").unwrap();
    write(&root, &[("file", "1")]).unwrap();
    let listing = read(&root, Listing::FILE).replace("\"file\"", "\"../neighbour\"");
    fs::write(root.join(Listing::FILE), listing).unwrap();

    let error = write(&root, &[]).unwrap_err();
    assert!(format!("{error:#}").contains("`../neighbour` is not a path inside"));
    assert_eq!(read(folder.path(), "neighbour"), "mine");
}

#[test]
fn a_listing_of_another_format_is_refused() {
    let error = Listing::parse(br#"{"format": 2, "files": {}}"#).unwrap_err();
    assert_eq!(
        error.to_string(),
        "it has format 2, and this tfsmith reads format 1"
    );
}

#[test]
fn reports_each_kind_of_difference() {
    let folder = TempDir::new().unwrap();
    let root = folder.path();
    write(root, &[("a,b", "1\n2\n"), ("gone", "3\n")]).unwrap();
    fs::write(root.join("extra"), "").unwrap();
    let output = Output::read_only(root, || ()).unwrap();
    let mut plan = plan(&output, &[("a,b", "1\n4\n"), ("new", "5\n")]).unwrap();
    plan.changes.remove(Listing::FILE);
    let strays = plan.strays(&output).unwrap();
    let report = Report::new(Path::new("out"), &plan, &strays, |_| "acme_widget".into());

    insta::assert_snapshot!(report, @r"
    --- a/out/a,b
    +++ b/out/a,b
    @@ -1,2 +1,2 @@
     1
    -2
    +4
    --- a/out/gone
    +++ /dev/null
    @@ -1 +0,0 @@
    -3
    --- /dev/null
    +++ b/out/new
    @@ -0,0 +1 @@
    +5

    Lines that `tfsmith generate` would change:
      acme_widget  +2 -2
    stale: out/gone is no longer generated
    stray: out/extra was not written by tfsmith
    ");
    insta::assert_snapshot!(report.github_annotations(), @r"
    ::error file=out/a%2Cb,line=2::This file of acme_widget is out of date. Run `tfsmith generate`.
    ::error file=out/gone,line=1::This file of acme_widget is no longer generated. Run `tfsmith generate`.
    ::error file=out/new,line=1::This file of acme_widget is missing. Run `tfsmith generate`.
    ::error file=out/extra,line=1::tfsmith did not write this file.
    ");
}
