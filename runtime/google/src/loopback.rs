//! An HTTP server on loopback, for this crate's tests.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tfsmith_rest::Json;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

pub(crate) type Request = http::Request<String>;

pub(crate) struct Server {
    /// With no slash at the end.
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
    _runtime: Runtime,
}

impl Server {
    /// `answer` gives the status and the body for each request in turn.
    pub fn start(answer: impl FnMut(&Request) -> (u16, Json) + Send + 'static) -> Self {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let (log, answer) = (requests.clone(), Arc::new(Mutex::new(answer)));
        let service = service_fn(move |request: http::Request<Incoming>| {
            let (log, answer) = (log.clone(), answer.clone());
            async move {
                let (head, body) = request.into_parts();
                let body = body.collect().await.unwrap().to_bytes().to_vec();
                let request = Request::from_parts(head, String::from_utf8(body).unwrap());
                let (status, body) = answer.lock().unwrap()(&request);
                log.lock().unwrap().push(request);
                let response = http::Response::builder().status(status);
                Ok::<_, Infallible>(response.body(body.to_string()).unwrap())
            }
        });
        runtime.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let stream = TokioIo::new(stream);
                tokio::spawn(http1::Builder::new().serve_connection(stream, service.clone()));
            }
        });
        Self {
            url,
            requests,
            _runtime: runtime,
        }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}
