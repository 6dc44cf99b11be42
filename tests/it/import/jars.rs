//! An OpenAPI document with one ordinary resource, of which a test changes a part.

use serde_json::{Value, json};

use super::{definition, imported, imported_as_sdk, yaml};
use crate::support::Project;

pub const CREATE: &str = "/paths/~1jars/post/requestBody/content/application~1json/schema";
pub const UPDATE: &str = "/paths/~1jars~1{id}/patch/requestBody/content/application~1json/schema";
pub const READ: &str = "/paths/~1jars~1{id}/get/responses/200/content/application~1json/schema";

pub struct Jars(pub Value);

/// A request's body, or a reply.
pub fn body(schema: &Value) -> Value {
    json!({"content": {"application/json": {"schema": schema}}})
}

/// An object with an id that the server assigns, and these properties in YAML.
pub fn object(properties: &str) -> Value {
    let mut properties = yaml(properties);
    properties["id"] = json!({"type": "string", "readOnly": true});
    json!({"properties": properties})
}

impl Jars {
    pub fn with(properties: &str) -> Self {
        let jar = body(&object(properties));
        Jars(json!({
            "openapi": "3.1.0",
            "info": {"title": "Jars"},
            "servers": [{"url": "https://jars.example/v1"}],
            "paths": {
                "/jars": {"post": {"requestBody": jar, "responses": {"201": jar}}},
                "/jars/{id}": {
                    "get": {"responses": {"200": jar}},
                    "patch": {"requestBody": jar},
                    "delete": {},
                },
            },
        }))
    }

    /// Puts a value at a JSON pointer whose last step may be new. Null takes a key away.
    #[track_caller]
    pub fn set(mut self, pointer: &str, value: Value) -> Self {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        self.0.pointer_mut(parent).unwrap()[key.replace("~1", "/")] = value;
        self
    }

    pub fn text(&self) -> String {
        self.0.to_string()
    }

    /// The resource, which must compile with no warning.
    #[track_caller]
    pub fn jar(&self) -> Value {
        checked_jar(&imported(&self.text()))
    }

    /// The same with `--typing sdk`.
    #[track_caller]
    pub fn sdk_jar(&self) -> Value {
        checked_jar(&imported_as_sdk(&self.text()))
    }
}

#[track_caller]
fn checked_jar(project: &Project) -> Value {
    project.run(&["check", "--deny-warnings"]).succeeds();
    definition(project, "jars/Jar")
}
