//! Deleting an object.

use tfsmith_plugin::Result;

use crate::{ApiError, Context};

impl Context<'_> {
    /// The delete request and the wait for it, for a `custom_delete` hook to wrap.
    pub fn standard_delete(&mut self) -> Result<()> {
        let resource = self.resource()?;
        let Some(delete) = resource.delete else {
            let (name, id) = (resource.schema.name, self.id());
            self.warn(format!(
                "The API cannot delete a {name}, so {id:?} is only removed from state."
            ));
            return Ok(());
        };
        let _lock = self.lock_resource()?;
        let mut request = self.request(delete.method, delete.url)?;
        if !self.remove_from_parent(&mut request)?
            || !self.prepare(resource.hooks.pre_delete, &mut request)?
        {
            return Ok(());
        }
        self.reply = match self.send(&request) {
            Err(error) if ApiError::is(&error, 404) => return Ok(()),
            outcome => outcome?,
        };
        let mut result = self.settle(delete.wait)?;
        self.rewrite(resource.hooks.post_delete, &mut result)
    }
}
