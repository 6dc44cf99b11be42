//! Definitions as a git revision has them, without touching the working tree.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::WrongCall;
use crate::load::Tree;

/// The specs and, for a project, the overrides of `REVISION` or `REVISION:FOLDER`.
pub(super) fn trees(name: &str) -> Result<(Tree, Option<Tree>)> {
    let names_folder = name.contains(':');
    let tree = if names_folder {
        name.to_owned()
    } else {
        format!("{name}:./")
    };
    let listing = git(
        &[
            "ls-tree",
            "-r",
            "-z",
            "--full-tree",
            "--end-of-options",
            &tree,
        ],
        Stdio::null(),
    )
    .map_err(|error| {
        WrongCall(format!(
            "`{name}` is neither a folder nor a git revision: {error:#}"
        ))
    })?;
    let listing = String::from_utf8_lossy(&listing);
    // An entry is `MODE blob OBJECT<tab>PATH`.
    let files: Vec<_> = listing
        .split('\0')
        .filter_map(|entry| entry.split_once(" blob ")?.1.split_once('\t'))
        .filter(|(_, path)| {
            [".yaml", ".yml", ".rs", ".tf"]
                .iter()
                .any(|extension| path.ends_with(extension))
        })
        .collect();
    let below = |folder: &str| {
        let inside: Vec<_> = files
            .iter()
            .filter_map(|(object, path)| Some((*object, path.strip_prefix(folder)?)))
            .collect();
        let label = format!("{name}{}{folder}", if names_folder { "/" } else { ":" });
        read(label.trim_end_matches('/'), &inside)
    };
    if files.iter().any(|(_, path)| path.starts_with("api-specs/")) {
        return Ok((below("api-specs/")?, Some(below("overrides/")?)));
    }
    ensure!(
        names_folder,
        WrongCall(format!(
            "`{name}` has no api-specs here; name a folder of products as `{name}:FOLDER`"
        ))
    );
    Ok((below("")?, None))
}

/// `files` holds each one's object and path.
fn read(label: &str, files: &[(&str, &str)]) -> Result<Tree> {
    let mut objects = tempfile::tempfile()?;
    files
        .iter()
        .try_for_each(|(object, _)| writeln!(objects, "{object}"))?;
    objects.rewind()?;
    let output = git(&["cat-file", "--batch=%(objectsize)"], objects.into())?;
    let mut rest = output.as_slice();
    let mut texts = Vec::new();
    for (_, path) in files {
        let contents = take_contents(&mut rest)
            .with_context(|| format!("git has no contents for {label}/{path}"))?;
        let text =
            crate::read::decode(contents).with_context(|| format!("cannot read {label}/{path}"))?;
        texts.push((*path, text));
    }
    Ok(Tree::memory(label, texts))
}

/// Takes `SIZE<newline>CONTENTS<newline>` off the front.
fn take_contents<'a>(output: &mut &'a [u8]) -> Option<&'a [u8]> {
    let header = output.split_off(..output.iter().position(|byte| *byte == b'\n')? + 1)?;
    let size: usize = str::from_utf8(header).ok()?.trim().parse().ok()?;
    output.split_off(..size + 1)?.get(..size)
}

fn git(arguments: &[&str], input: Stdio) -> Result<Vec<u8>> {
    let output = Command::new("git")
        .args(arguments)
        .stdin(input)
        .output()
        .context("cannot run git")?;
    ensure!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(output.stdout)
}
