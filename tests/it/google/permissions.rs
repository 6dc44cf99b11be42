//! The hooks for upstream's products read with no more permission than the official provider needs.

use std::path::PathBuf;
use std::sync::LazyLock;

use tfsmith_testing::{Api, Fault, Method, Mock};

use crate::support::{Project, Terraform};

const VERSION: &str = "\
name: Version
description: One value of a secret.
base_url: projects/{{project}}/versions
create_url: projects/{{project}}/versions?versionId={{number}}
self_link: projects/{{project}}/versions/{{number}}
import_format: ['projects/{{project}}/versions/{{number}}']
immutable: true
parameters:
  - {name: number, type: String, required: true, url_param_only: true}
  - {name: secretDataWoVersion, type: Integer, url_param_only: true}
properties:
  - {name: name, type: String, output: true}
  - {name: state, type: String, output: true}
  - name: payload
    type: NestedObject
    flatten_object: true
    custom_flatten: read_payload_unless_write_only
    properties:
      - {name: secretData, api_name: data, type: String, sensitive: true}
mock:
  sets: {name: 'projects/{{project}}/versions/{{number}}', state: ENABLED}
  replies:
    - {request: 'GET {{%name}}:access', body: {payload: {data: aGVsbG8=}}}
";

const LIEN: &str = "\
name: Lien
description: Keeps a project from being deleted.
base_url: liens
create_url: liens?lienId={{name}}
self_link: liens/{{name}}
immutable: true
custom_code: {decoder: keep_spelling_of_parent}
parameters:
  - {name: name, type: String, required: true, url_param_only: true}
properties:
  - {name: parent, type: String, required: true}
mock:
  sets: {parent: projects/42}
  replies:
    - {request: 'GET projects/{{id}}', body: {projectNumber: '42'}}
";

/// The provider's binary, and the descriptions of its APIs.
static BUILT: LazyLock<(PathBuf, [String; 2])> = LazyLock::new(|| {
    let project = Project::empty();
    let products = [
        ("SecretManager", "Version", VERSION),
        ("ResourceManager", "Lien", LIEN),
    ];
    let folders = products.map(|(product, resource, definition)| {
        let folder = product.to_lowercase();
        project.write(&format!("api-specs/{folder}/{resource}.yaml"), definition);
        project.write(
            &format!("api-specs/{folder}/product.yaml"),
            format!("name: {product}\nversions: [{{name: ga, base_url: 'https://{folder}.example/v1/'}}]\n"),
        );
        folder
    });
    let binary = project.lasting_provider("permissions");
    let api = |folder| project.read(&format!("generated/products/{folder}/tests/api.json"));
    (binary, folders.map(api))
});

/// A mock that holds what `configuration` describes, and Terraform with that in its state.
fn applied(configuration: &str) -> (Mock, Terraform) {
    let (binary, apis) = &*BUILT;
    let mock = Mock::start_all(apis.iter().map(|api| Api::from_json(api).unwrap())).unwrap();
    let terraform = Terraform::new("hashicorp/google", binary);
    terraform.write("provider.tf", &mock.provider_block());
    terraform.configure(configuration);
    terraform.converge();
    (mock, terraform)
}

fn deny(mock: &Mock, path: &str) {
    mock.inject(Fault::status(Method::GET, path, 403, "Permission denied").times(u32::MAX));
}

#[test]
fn a_version_is_read_and_imported_without_access_to_its_data() {
    const ADDRESS: &str = "google_secret_manager_version.it";
    let (mock, terraform) = applied(
        r#"resource "google_secret_manager_version" "it" {
          number      = "1"
          secret_data = "hello"
        }"#,
    );
    let id = terraform.state(ADDRESS)["id"].as_str().unwrap().to_owned();
    let imported_data = || {
        terraform.run(&["state", "rm", ADDRESS]).succeeds();
        terraform.run(&["import", ADDRESS, &id]).succeeds();
        terraform.state(ADDRESS)["secret_data"].clone()
    };
    assert_eq!(imported_data(), "hello");

    deny(&mock, ":access");
    terraform.run(&["plan", "-detailed-exitcode"]).exits(0);
    assert_eq!(imported_data(), "");
}

#[test]
fn a_lien_is_read_without_access_to_its_project() {
    const ADDRESS: &str = "google_resource_manager_lien.it";
    let (mock, terraform) = applied(
        r#"resource "google_resource_manager_lien" "it" {
          name   = "keep"
          parent = "projects/shop"
        }"#,
    );
    assert_eq!(terraform.state(ADDRESS)["parent"], "projects/shop");

    deny(&mock, "projects/shop");
    terraform.run(&["refresh"]).succeeds();
    assert_eq!(terraform.state(ADDRESS)["parent"], "projects/42");
}
