//! Requests that add several objects and may remove others, all or nothing.

use http::StatusCode;
use serde_json::{Value as Json, json};
use tfsmith_model::JsonPath;
use tfsmith_model::api::{Batch, Resource};

use super::call::{Answer, Call, Refusal};
use super::object::Object;
use super::state::Service;
use super::update;
use crate::template::Bindings;

impl Service {
    /// The answer, unless the call is no batch.
    pub fn batch(&mut self, call: &Call) -> Option<Answer> {
        let api = self.api.clone();
        api.resources.iter().find_map(|(name, resource)| {
            let batch = resource.batch.as_ref()?;
            let given = call.matches(&batch.operation)?;
            let before = self.objects.clone();
            let outcome = self.exchange(name, resource, batch, call, &given);
            if outcome.is_err() {
                self.objects = before;
            }
            let (job, reply) = (&api.conventions.job, batch.reply.clone());
            Some(outcome.map(|()| match batch.operation.wait {
                true => self.operations.succeed(job, call, call.path, reply),
                false => reply,
            }))
        })
    }

    fn exchange(
        &mut self,
        name: &str,
        resource: &Resource,
        batch: &Batch,
        call: &Call,
        given: &Bindings,
    ) -> Answer<()> {
        let api = self.api.clone();
        let described = |item: &Json| {
            let mut given = given.clone();
            let body = match &batch.placeholder {
                Some(name) => {
                    given.insert(name.clone(), item.text("").to_owned());
                    json!({})
                }
                None => item.clone(),
            };
            let call = Call {
                object: Some(body),
                ..call.clone()
            };
            let mut object = Object::place(&api, resource, &call, given, 0);
            object.body = update::overlaid(resource, &call, &object.body)?;
            object.owners.insert(name.to_owned());
            object.settle(resource, &call);
            Answer::Ok(object)
        };
        for item in (batch.removes.iter()).flat_map(|path| call.request.body.items(path)) {
            let old = described(item)?;
            let found = self.objects.iter().position(|own| own.is_at(&old));
            let held =
                (self.objects).remove(found.ok_or_else(|| Refusal::not_found(&old.label()))?);
            if held.show(&api) != old.show(&api) {
                return Err(Refusal {
                    status: StatusCode::PRECONDITION_FAILED,
                    message: format!("{} is not as the request describes it", old.label()),
                });
            }
        }
        for item in call.request.body.items(&batch.adds) {
            let new = described(item)?;
            if self.objects.iter().any(|own| own.is_at(&new)) {
                return Err(Refusal::conflict(format!("{} already exists", new.label())));
            }
            self.objects.push(new);
        }
        Ok(())
    }
}
