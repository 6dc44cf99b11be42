//! A complete provider, written by hand. It keeps each note as a JSON file in a folder.
//!
//! ```terraform
//! provider "notes" {
//!   folder = "notes"
//! }
//!
//! resource "notes_note" "shopping" {
//!   name = "shopping"
//!   text = "Milk"
//!   tags = ["home"]
//! }
//!
//! data "notes_names" "all" {}
//! ```
//!
//! Build it with `cargo build -p tfsmith-plugin --example notes`, copy the program to a folder as
//! `terraform-provider-notes`, and name that folder in Terraform's `dev_overrides`.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use serde_json::{Value as Json, json};
use tfsmith_plugin::{
    Attribute, Change, Data, DataSource, ErrorContext, IdentityAttribute, Literal, Plan, Provider,
    Resource, Result, Schema, Timeouts, Type, Value, ensure,
};

fn main() -> ExitCode {
    Provider::new([Attribute::string("folder").required()], Folder::open)
        .resources(&[&Note])
        .data_sources(&[&Names])
        .serve()
}

/// What the handlers share. Most providers have an API client here.
struct Folder(PathBuf);

impl Folder {
    fn open(settings: &mut Data) -> Result<Self> {
        let path = settings.get("folder").as_str();
        fs::create_dir_all(path).with_context(|| format!("creating the folder {path:?}"))?;
        Ok(Self(path.into()))
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}.json"))
    }
}

struct Note;

static NOTE: Schema = Schema {
    name: "notes_note",
    description: "A note in a file.",
    version: 1,
    attributes: &[
        Attribute::string("name")
            .required()
            .force_new()
            .validate(&[is_plain_name]),
        Attribute::string("text")
            .required()
            .suppress(differs_in_trailing_space),
        Attribute::string("colour")
            .default(Literal::String("yellow"))
            .allowed(&["yellow", "blue"]),
        Attribute::set("tags", &Type::String),
        Attribute::int("length")
            .computed()
            .describe("The number of characters in the text."),
    ],
    timeouts: Timeouts {
        update: Some(Duration::from_secs(60)),
        ..Timeouts::NONE
    },
    identity: &[IdentityAttribute::required("name", Type::String)],
    ..Schema::EMPTY
};

fn is_plain_name(name: &Value) -> Result<()> {
    let name = name.as_str();
    ensure!(
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
        "{name:?} must be letters, digits and hyphens"
    );
    Ok(())
}

fn differs_in_trailing_space(change: &Change) -> bool {
    change.old.as_str().trim_end() == change.new.as_str().trim_end()
}

impl Note {
    fn save(&self, folder: &Folder, data: &mut Data) -> Result<()> {
        let file = folder.file(data.id());
        let tags: Vec<_> = data.get("tags").items().iter().map(Value::as_str).collect();
        let note = json!({
            "text": data.get("text").as_str().trim_end(),
            "colour": data.get("colour").as_str(),
            "tags": tags,
        });
        fs::write(&file, note.to_string())
            .with_context(|| format!("writing {}", file.display()))?;
        self.read(folder, data)
    }
}

impl Resource<Folder> for Note {
    fn schema(&self) -> &Schema {
        &NOTE
    }

    fn create(&self, folder: &Folder, data: &mut Data) -> Result<()> {
        let name = data.get("name").to_text();
        File::create_new(folder.file(&name))
            .with_context(|| format!("creating the note {name:?}"))?;
        // From here on, a failure leaves the note in state, tainted.
        data.set_id(name);
        self.save(folder, data)
    }

    fn read(&self, folder: &Folder, data: &mut Data) -> Result<()> {
        let file = folder.file(data.id());
        let bytes = match fs::read(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                data.set_id("");
                return Ok(());
            }
            bytes => bytes.with_context(|| format!("reading {}", file.display()))?,
        };
        let note: Json = serde_json::from_slice(&bytes)
            .with_context(|| format!("{} is not JSON", file.display()))?;
        data.set("name", data.id().to_owned())?;
        for name in ["text", "colour", "tags"] {
            data.set(name, note[name].clone())?;
        }
        data.set("length", data.get("text").as_str().chars().count() as i64)
    }

    fn update(&self, folder: &Folder, data: &mut Data) -> Result<()> {
        // An editor holds this file while the note is open. The wait ends on timeout or Ctrl-C.
        let lock = folder.file(data.id()).with_extension("lock");
        while lock.exists() {
            data.sleep(Duration::from_millis(200))
                .context("waiting for the note to be closed")?;
        }
        self.save(folder, data)
    }

    fn delete(&self, folder: &Folder, data: &mut Data) -> Result<()> {
        match fs::remove_file(folder.file(data.id())) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("deleting the note {:?}", data.id())),
        }
    }

    fn plan(&self, _: &Folder, plan: &mut Plan) -> Result<()> {
        if plan.has_change("text") {
            plan.set("length", Value::Unknown)?;
        }
        Ok(())
    }

    fn import(&self, _: &Folder, data: &mut Data) -> Result<()> {
        if data.id().is_empty() {
            data.set_id(data.identity().at("name").to_text());
        }
        is_plain_name(data.get("id"))
    }

    /// Version 0 called the text `body`.
    fn upgrade(&self, _from: u32, state: &mut Json) -> Result<()> {
        state["text"] = state["body"].take();
        Ok(())
    }
}

struct Names;

static NAMES: Schema = Schema {
    name: "notes_names",
    description: "The names of all notes.",
    attributes: &[Attribute::set("names", &Type::String).computed()],
    ..Schema::EMPTY
};

impl DataSource<Folder> for Names {
    fn schema(&self) -> &Schema {
        &NAMES
    }

    fn read(&self, folder: &Folder, data: &mut Data) -> Result<()> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&folder.0)? {
            let file_name = entry?.file_name();
            names.extend(
                file_name
                    .to_string_lossy()
                    .strip_suffix(".json")
                    .map(Value::from),
            );
        }
        data.set_id(folder.0.display().to_string());
        data.set("names", names)
    }
}
