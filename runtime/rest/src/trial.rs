//! An object to try a hook on, in its unit test.

use tfsmith_model::misread;
use tfsmith_plugin::{Data, Result, Value, bail};

use crate::{Client, Context, Json, Platform, Request, Response, RestResource};

/// One object of a resource, with no provider and no API behind it.
///
/// Its attributes are given as state has them, so a block is a list of objects. One that the
/// resource lacks is an error. From the first trial on, a read as the wrong type panics.
pub struct Trial<'a> {
    client: Client,
    resource: &'a RestResource,
    data: Data,
}

impl<'a> Trial<'a> {
    /// An object that is being created.
    pub fn create(resource: &'a RestResource, planned: Json) -> Result<Self> {
        Self::update(resource, Json::Null, planned)
    }

    /// An object that is being changed.
    pub fn update(resource: &'a RestResource, prior: Json, planned: Json) -> Result<Self> {
        misread::forbid();
        Ok(Self {
            client: Client::new(Offline),
            resource,
            data: Data::detached(&resource.schema, Value::from(prior), Value::from(planned))?,
        })
    }

    /// What a hook takes as `cx`. What the hook sets shows in the next one.
    pub fn context(&mut self) -> Context<'_> {
        Context::for_resource(&self.client, self.resource, &mut self.data)
    }
}

struct Offline;

impl Platform for Offline {
    fn send(&self, _: &Context, request: Request) -> Result<Response> {
        bail!("a trial has no API for {} {}", request.method, request.url)
    }

    fn mask_parameter(&self) -> &'static str {
        "mask"
    }
}
