//! A small invented API, for tests that are about the tool and not about a product.

use super::Project;

const WIDGET: &str = "\
name: Widget
description: A thing on a shelf.
base_url: projects/{{project}}/widgets
self_link: projects/{{project}}/widgets/{{name}}
update_verb: PATCH
properties:
  - name: name
    type: String
    description: What it is called.
    required: true
    immutable: true
  - name: colour
    type: String
    description: How it looks.
";

impl Project {
    /// A folder that holds the product `shop`, whose one resource is `google_shop_widget`.
    pub fn sample() -> Self {
        let project = Self::empty();
        project.add_product("shop");
        project
    }

    /// Adds `api-specs/<name>/`, with a `Widget.yaml` whose last key is `properties`.
    pub fn add_product(&self, name: &str) {
        let title = name[..1].to_uppercase() + &name[1..];
        let product = format!(
            "name: {title}\nversions:\n  \
             - {{name: ga, base_url: 'https://{name}.example/v1/'}}\n  \
             - {{name: beta, base_url: 'https://{name}.example/v1beta/'}}\n"
        );
        self.write(&format!("api-specs/{name}/product.yaml"), product);
        self.write(&format!("api-specs/{name}/Widget.yaml"), WIDGET);
    }
}
