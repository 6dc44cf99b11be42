//! The life of some objects under Terraform, with each step checked on the server itself.
//!
//! A configuration has two variables: the text `edition`, and `full`, which sets its optional values.

use std::fs;

use serde_json::{Value, json};
use tfsmith_plugin::Typing;

use crate::support::{Project, Server, Terraform};

/// A resource of the configuration. Parents come before their children.
pub struct Object {
    pub address: &'static str,
    /// Where the API keeps it. Here and in `import_id`, `{id}` stands for that attribute in state.
    pub path: &'static str,
    pub import_id: &'static str,
    pub kind: Kind,
}

pub enum Kind {
    /// `edited` is a field that holds the edition, and `optional` one that only `full` sets.
    Ordinary {
        edited: &'static str,
        optional: &'static str,
    },
    /// It is always there, and keeps a value that leaves the configuration.
    Singleton { edited: &'static str },
    /// It has nothing to change.
    Link,
}

pub struct Steps<'a> {
    pub server: &'a Server,
    pub terraform: &'a Terraform,
    pub objects: &'a [Object],
}

/// Imports some types of a document, builds their provider, and gives it to Terraform.
pub fn provider(name: &str, document: &str, overrides: &str, flags: &[&str]) -> Terraform {
    let project = Project::with(&[
        ("api.json", document),
        (&format!("overrides/{name}/terraform.yaml"), overrides),
    ]);
    let import = [&["import", "api.json", "--name", name], flags].concat();
    project.run(&import).succeeds();
    let provider = project.run(&["build"]).succeeds().path();
    Terraform::new(&format!("example.com/tfsmith/{name}"), &provider)
}

impl Steps<'_> {
    pub fn create(&self) {
        self.set_variables("first", true);
        self.converge(self.objects.len(), 0);
        self.assert_edition("first");
    }

    pub fn update(&self) {
        self.set_variables("second", true);
        self.converge(0, self.edited().count());
        self.assert_edition("second");
    }

    pub fn remove_values(&self) {
        let assert_set = |expected: bool| {
            for (object, field) in self.optional() {
                let value = &self.held(object)[field];
                let is_set =
                    ![json!(null), json!(0), json!(""), json!([]), json!({})].contains(value);
                assert_eq!(is_set, expected, "{}.{field}: {value}", object.address);
            }
        };
        assert_set(true);
        self.set_variables("second", false);
        self.converge(0, self.optional().count());
        assert_set(false);
    }

    /// Applies a file of data sources, and gives the one output that it has.
    pub fn look_up(&self, data_sources: &str) -> Value {
        self.terraform.write("data.tf", data_sources);
        self.terraform.converge();
        let output = self.terraform.run(&["output", "-json", "found"]);
        let found = output.succeeds().json();
        fs::remove_file(self.terraform.folder().join("data.tf")).unwrap();
        self.terraform.converge();
        found
    }

    pub fn import(&self, typing: Typing) {
        let id = |object: &Object| self.filled(object, object.import_id);
        let ids = Vec::from_iter(self.objects.iter().map(id));
        let held = || Vec::from_iter(self.objects.iter().map(|own| comparable(self.held(own))));
        let before = held();
        fs::remove_file(self.terraform.folder().join("terraform.tfstate")).unwrap();
        for (object, id) in self.objects.iter().zip(&ids) {
            let import = ["import", object.address, id];
            self.terraform.run(&import).succeeds();
        }
        if typing == Typing::Exact {
            // State now has what the server filled in. The first apply learns that, and changes nothing there.
            self.terraform
                .apply()
                .succeeds()
                .prints("0 added")
                .prints("0 destroyed");
        }
        self.terraform.plan().succeeds();
        assert_eq!(held(), before);
    }

    pub fn repair_changes(&self) {
        for (object, field) in self.edited() {
            let drifted = self.held(object)[field]
                .to_string()
                .replace("second", "drifted");
            let body = json!({field: drifted.parse::<Value>().unwrap()});
            (self.server).write(self.server.api.update_verb, &self.path(object), &body);
        }
        self.assert_edition("drifted");
        self.converge(0, self.edited().count());
        self.assert_edition("second");
    }

    pub fn repair_deletions(&self) {
        for object in self.deletable().rev() {
            self.server
                .write("DELETE", &self.path(object), &Value::Null);
        }
        self.converge(self.deletable().count(), 0);
        self.assert_edition("second");
    }

    /// One at a time, since a server may delete children with their parent.
    pub fn destroy(&self) {
        for object in self.objects.iter().rev() {
            let path = self.path(object);
            let destroy = ["destroy", "-auto-approve", "-target", object.address];
            self.terraform
                .run(&destroy)
                .succeeds()
                .prints("1 destroyed");
            assert_eq!(
                self.server.get(&path).is_some(),
                object.is_singleton(),
                "{path}"
            );
        }
    }

    fn set_variables(&self, edition: &str, full: bool) {
        let variables = json!({"edition": edition, "full": full});
        self.terraform
            .write("terraform.tfvars.json", &variables.to_string());
    }

    #[track_caller]
    fn converge(&self, added: usize, changed: usize) {
        let summary = format!("{added} added, {changed} changed, 0 destroyed");
        self.terraform.apply().succeeds().prints(&summary);
        self.terraform.plan().succeeds();
    }

    /// Asserts also that each link is there.
    #[track_caller]
    fn assert_edition(&self, edition: &str) {
        for object in self.objects {
            let held = self.held(object);
            let has_edition = |field| held[field].to_string().contains(edition);
            assert!(
                object.edited().is_none_or(has_edition),
                "{}: {held}",
                object.address
            );
        }
    }

    fn held(&self, object: &Object) -> Value {
        let path = self.path(object);
        (self.server.get(&path)).unwrap_or_else(|| panic!("the server has no {path}"))
    }

    fn path(&self, object: &Object) -> String {
        self.filled(object, object.path)
    }

    fn filled(&self, object: &Object, template: &str) -> String {
        let Some((before, rest)) = template.split_once('{') else {
            return template.to_owned();
        };
        let (attribute, after) = rest.split_once('}').unwrap();
        let value = self.terraform.state(object.address)[attribute].to_string();
        // With the SDK's typing, `id` is the object's path.
        let id = value.trim_matches('"').rsplit('/').next().unwrap();
        format!("{before}{id}{after}")
    }

    fn edited(&self) -> impl Iterator<Item = (&Object, &str)> {
        (self.objects.iter()).filter_map(|object| Some((object, object.edited()?)))
    }

    fn optional(&self) -> impl Iterator<Item = (&Object, &str)> {
        self.objects.iter().filter_map(|object| match object.kind {
            Kind::Ordinary { optional, .. } => Some((object, optional)),
            Kind::Singleton { .. } | Kind::Link => None,
        })
    }

    fn deletable(&self) -> impl DoubleEndedIterator<Item = &Object> {
        self.objects.iter().filter(|object| !object.is_singleton())
    }
}

impl Object {
    fn edited(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Ordinary { edited, .. } | Kind::Singleton { edited } => Some(edited),
            Kind::Link => None,
        }
    }

    fn is_singleton(&self) -> bool {
        matches!(self.kind, Kind::Singleton { .. })
    }
}

/// Without what marks each write, and with its lists in one order, which a server need not keep.
fn comparable(mut object: Value) -> Value {
    let fields = object.as_object_mut().unwrap();
    fields.retain(|key, _| {
        !["updated_at", "last_update_time", "modify_index"].contains(&key.as_str())
    });
    // A server may store an empty list as null when it writes the object again.
    fields.retain(|_, value| !value.is_null() && *value != json!([]));
    for value in fields.values_mut() {
        if let Value::Array(items) = value {
            items.sort_by_key(Value::to_string);
        }
    }
    object
}
