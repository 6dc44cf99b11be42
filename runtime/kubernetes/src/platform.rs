//! The way to a cluster's API server.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use http::HeaderValue;
use http::header::USER_AGENT;
use k8s_openapi::jiff::Timestamp;
use kube::client::Body;
use tfsmith_plugin::{Error, ErrorContext, Plan, Result};
use tfsmith_rest::{
    ApiError, Context, NoAnswer, Patience, Platform, Reply, Request, RequestLog, Response,
    RestResource, Service,
};

use crate::applied;
use crate::settings::Settings;

/// The API server gives up on a request after a minute.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(90);
/// The server records the part before the slash as the manager of the fields that we write.
const AGENT: HeaderValue = HeaderValue::from_static(concat!("tfsmith/", env!("CARGO_PKG_VERSION")));

pub(crate) const NAME: &str = "metadata.0.name";
pub(crate) const NAMESPACE: &str = "metadata.0.namespace";
pub(crate) const UID: &str = "metadata.0.uid";

pub(crate) struct Kubernetes {
    pub settings: Arc<Settings>,
    /// Made at the first request, since the same apply may create the cluster or its kubeconfig.
    client: Arc<Mutex<Option<Connection>>>,
}

#[derive(Clone)]
struct Connection {
    client: kube::Client,
    /// What the client puts before each path.
    address: String,
}

impl Kubernetes {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings: Arc::new(settings),
            client: Arc::default(),
        }
    }

    /// The client, made again once a credential plugin's certificate has expired.
    async fn client(&self) -> Result<Connection> {
        let (settings, slot) = (Arc::clone(&self.settings), Arc::clone(&self.client));
        let is_valid = |own: &&Connection| {
            own.client
                .valid_until()
                .is_none_or(|end| Timestamp::now() < end)
        };
        // A credential plugin may take long, and the handler must be able to stop meanwhile.
        tokio::task::spawn_blocking(move || {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(client) = slot.as_ref().filter(is_valid) {
                return Ok(client.clone());
            }
            let config = settings.connection()?;
            let address = config.cluster_url.to_string();
            let client = kube::Client::try_from(config)
                .context("cannot set up the connection to the cluster")?;
            Ok(slot.insert(Connection { client, address }).clone())
        })
        .await?
    }
}

impl Platform for Kubernetes {
    fn send(&self, context: &Context, request: Request) -> Result<Response> {
        let Connection { client, address } = context.block_on(self.client())?;
        let method = request.method;
        let request = outgoing(request)?;
        let url = format!("{}{}", address.trim_end_matches('/'), request.uri());
        let mut log = RequestLog::new(context);
        let outcome = context.exchange(method, REQUEST_TIMEOUT, async {
            log.start(method.as_str(), &url, request.body());
            let request = request.map(Body::from);
            let (head, body) = client.send(request).await.map_err(no_answer)?.into_parts();
            Ok(Response {
                status: head.status.as_u16(),
                headers: head.headers,
                body: body.collect_bytes().await.map_err(no_answer)?.into(),
            })
        });
        log.end(&outcome);
        outcome
    }

    fn negotiate(
        &self,
        context: &Context,
        request: &Request,
        send: &dyn Fn(&Request) -> Result<Reply>,
    ) -> Result<Reply> {
        match context.resource() {
            Ok(resource) if resource.writes_by_apply() => {
                applied::negotiate(context, request, send)
            }
            _ => send(request),
        }
    }

    fn adjust_plan(&self, resource: &RestResource, plan: &mut Plan) -> Result<()> {
        match resource.writes_by_apply() {
            true => applied::adjust_plan(resource, plan),
            false => Ok(()),
        }
    }

    /// The server has no better status for an apply that its schema does not admit.
    fn may_resend_create(&self, error: &ApiError) -> bool {
        error.status != 500 || applied::misfits_schema(error)
    }

    /// The client puts the cluster's address before each path.
    fn base_url(&self, _service: &Service) -> String {
        String::new()
    }

    fn default_for(&self, name: &str) -> Option<String> {
        (name == NAMESPACE).then(|| "default".to_owned())
    }

    /// For many fields, such as `replicas`, zero differs from unset.
    fn takes_zeros(&self) -> bool {
        true
    }

    fn patience(&self) -> Patience {
        Patience {
            request: REQUEST_TIMEOUT,
            // A broken admission webhook answers 500 for good.
            errors: Duration::from_secs(15),
            ..Patience::USUAL
        }
    }

    fn mask_parameter(&self) -> &'static str {
        "updateMask"
    }

    fn has_exact_definitions(&self) -> bool {
        true
    }

    fn poll_interval(&self) -> Duration {
        Duration::from_secs(1)
    }
}

fn outgoing(request: Request) -> Result<http::Request<Vec<u8>>> {
    let uri = request.url.parse()?;
    let mut outgoing = request.encode()?;
    *outgoing.uri_mut() = uri;
    outgoing.headers_mut().entry(USER_AGENT).or_insert(AGENT);
    Ok(outgoing)
}

fn no_answer(error: kube::Error) -> Error {
    let unsent = match &error {
        kube::Error::Auth(_) => return error.into(),
        kube::Error::Service(cause) => cause
            .downcast_ref()
            .is_some_and(hyper_util::client::legacy::Error::is_connect),
        _ => false,
    };
    let cause = match error {
        kube::Error::Service(cause) => Error::from_boxed(cause),
        other => other.into(),
    };
    let cause = cause.context("the cluster does not answer");
    if unsent {
        NoAnswer::unsent(cause).into()
    } else {
        NoAnswer::lost(cause).into()
    }
}
