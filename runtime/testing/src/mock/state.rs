//! All that a mock holds, and which part of it answers a request.

use std::sync::Arc;
use std::time::Duration;

use http::StatusCode;
use serde_json::{Value as Json, json};

use super::call::{Answer, Call, Refusal};
use super::fault::Effect;
use super::object::Object;
use super::operations::Operations;
use super::policies::Policies;
use super::{Fault, Request};
use crate::Api;
use crate::template::{Pattern, render_json};

type Observer = Box<dyn Fn(&Request) + Send>;

#[derive(Default)]
pub(super) struct State {
    pub origin: String,
    pub services: Vec<Service>,
    pub faults: Vec<Fault>,
    pub lag: u32,
    pub log: Vec<Request>,
    pub observer: Option<Observer>,
}

/// One API and what has been written to it.
pub(super) struct Service {
    pub api: Arc<Api>,
    pub objects: Vec<Object>,
    /// How many objects have been created, from which ids are made.
    pub created: u64,
    pub operations: Operations,
    pub policies: Policies,
}

pub(super) struct Reply {
    pub status: StatusCode,
    pub body: Json,
    pub delay: Option<Duration>,
}

impl State {
    pub fn new(apis: impl IntoIterator<Item = Api>) -> Self {
        let service = |api| Service {
            api: Arc::new(api),
            objects: Vec::new(),
            created: 0,
            operations: Operations::default(),
            policies: Policies::default(),
        };
        Self {
            services: apis.into_iter().map(service).collect(),
            ..Self::default()
        }
    }

    pub fn apis(&self) -> impl Iterator<Item = &Api> {
        self.services.iter().map(|service| &*service.api)
    }

    pub fn answer(&mut self, mut request: Request) -> Reply {
        let effect = (self.faults.iter_mut()).find_map(|fault| fault.strike(&request));
        let (status, body) = match self.route(&request, effect.as_ref()) {
            Ok(body) => (StatusCode::OK, body),
            Err(refusal) => {
                let body = self.error_body(&request, &refusal);
                request.refusal = Some(refusal.message);
                (refusal.status, body)
            }
        };
        request.status = status.as_u16();
        if let Some(observer) = &self.observer {
            observer(&request);
        }
        self.log.push(request);
        let delay = match effect {
            Some(Effect::Delay(delay)) => Some(delay),
            _ => None,
        };
        Reply {
            status,
            body,
            delay,
        }
    }

    fn route(&mut self, request: &Request, effect: Option<&Effect>) -> Answer {
        if let Some(Effect::Refuse(refusal)) = effect {
            return Err(refusal.clone());
        }
        let not_found = || Refusal::not_found(&request.path);
        let (name, below) = split_service(request);
        let service = (self.services.iter_mut())
            .find(|service| service.api.service == name)
            .ok_or_else(not_found)?;
        let (scope, path) =
            (Pattern(service.api.root.clone()).capture_prefix(below)).ok_or_else(not_found)?;
        let root = below[..below.len() - path.len()].trim_end_matches('/');
        let call = Call {
            request,
            base: (format!("{}/{name}/{root}", self.origin).trim_end_matches('/')).to_owned(),
            scope,
            path,
            mask: (service.api.conventions.mask_parameters.iter())
                .find_map(|key| request.parameter(key)),
            lag: self.lag,
        };
        match effect {
            Some(Effect::FailOperation(message)) => {
                Ok(service
                    .operations
                    .fail(&service.api.conventions.job, &call, message))
            }
            _ => service.answer(&call),
        }
    }

    fn error_body(&self, request: &Request, refusal: &Refusal) -> Json {
        let (name, _) = split_service(request);
        let Some(api) = self.apis().find(|api| api.service == name) else {
            return json!({ "message": refusal.message });
        };
        let reason = refusal.status.canonical_reason().unwrap_or_default();
        render_json(&api.conventions.error, &|name| match name {
            "status" => Some(refusal.status.as_u16().into()),
            "reason" => Some(reason.replace(' ', "").into()),
            "message" => Some(refusal.message.as_str().into()),
            _ => None,
        })
    }
}

fn split_service(request: &Request) -> (&str, &str) {
    let path = request.path.trim_matches('/');
    path.split_once('/').unwrap_or((path, ""))
}

impl Service {
    fn answer(&mut self, call: &Call) -> Answer {
        let answer = (self.operations.poll(call).map(Ok))
            .or_else(|| self.policies.answer(&self.api.policies, call))
            .or_else(|| self.read(call).map(Ok))
            .unwrap_or_else(|| self.write(call));
        match answer {
            Err(refusal) if refusal.status == StatusCode::NOT_FOUND => {
                self.fixed_reply(call).ok_or(refusal)
            }
            answer => answer,
        }
    }

    fn fixed_reply(&self, call: &Call) -> Option<Json> {
        self.api.replies.iter().find_map(|reply| {
            let bindings = call.matches(&reply.operation)?;
            let value = |name: &str| Some(bindings.get(name)?.as_str().into());
            Some(render_json(&reply.body, &value))
        })
    }
}
