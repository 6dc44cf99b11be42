//! Lays a `terraform.yaml` over a product.

use super::specs::Definition;
use crate::diagnostic::Diagnostics;
use crate::read::Node;

impl Definition {
    pub fn apply(&mut self, node: Node, diagnostics: &mut Diagnostics) {
        diagnostics.error(node.span, "overrides cannot be applied yet");
    }
}
