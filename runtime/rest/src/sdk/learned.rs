//! Reading an object whose definition does not say all that the server does to it.
//!
//! A server may fill an attribute in, respell it, or never return it. Where the attribute forces a
//! replacement, no apply could mend that difference, and each would replace the object again. So
//! the first read is remembered in notes, which later reads and plans consult.

use tfsmith_plugin::{Attribute, Result, Type};

use crate::typing::Occasion;
use crate::{Context, Json};

impl Context<'_> {
    pub(super) fn flatten_and_learn(&mut self, object: &Json, occasion: Occasion) -> Result<()> {
        let before = self.get("").clone();
        self.flatten_body(object)?;
        self.keep_unreturned(object, &before, occasion)?;
        self.keep_nulls(object, occasion)?;
        self.note_exact_address();
        self.note_servers_forms(&before, occasion);
        Ok(())
    }
}

/// Whether a change to the attribute, or to one inside it, forces a replacement.
pub(super) fn replaces(attribute: &Attribute) -> bool {
    match attribute.ty {
        Type::BlockList(block) | Type::BlockSet(block) if block.iter().any(replaces) => true,
        _ => attribute.force_new,
    }
}
