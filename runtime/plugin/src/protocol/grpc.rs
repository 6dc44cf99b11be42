//! Unary gRPC over one HTTP/2 connection. Messages pass through as bytes.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;

use hyper::body::Incoming;
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::bytes::{Buf, BufMut, Bytes};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio_util::sync::CancellationToken;
use tonic::Status;
use tonic::body::Body;
use tonic::codec::{Codec, DecodeBuf, Decoder, EncodeBuf, Encoder};
use tonic::server::{Grpc, UnaryService};

/// What Go providers accept.
const MAX_MESSAGE_BYTES: usize = 256 << 20;
const PROVIDER_SERVICE: &str = "/tfplugin5.Provider/";
const SHUTDOWN: &str = "/plugin.GRPCController/Shutdown";

/// Answers the calls of the provider service.
pub trait Handler: Send + Sync {
    /// Whether a call may wait, and so needs a thread of its own.
    fn may_block(&self, method: &str) -> bool;

    fn call(&self, method: &str, request: &[u8]) -> Result<Vec<u8>, Status>;
}

#[derive(Clone)]
pub struct Router {
    pub handler: Arc<dyn Handler>,
    /// Cancelled when the client asks the process to end.
    pub shutdown: CancellationToken,
}

impl Router {
    pub async fn serve(
        self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    ) -> hyper::Result<()> {
        let shutdown = self.shutdown.clone();
        let service = service_fn(move |request| self.clone().route(request));
        let connection = http2::Builder::new(TokioExecutor::new())
            // Stop must get through however many applies are in flight.
            .max_concurrent_streams(None)
            .serve_connection(TokioIo::new(stream), service);
        tokio::pin!(connection);
        match shutdown.run_until_cancelled(connection.as_mut()).await {
            Some(outcome) => outcome,
            None => {
                connection.as_mut().graceful_shutdown();
                // The client hangs up as soon as it has the reply, which is no fault.
                connection.await.or(Ok(()))
            }
        }
    }

    async fn route(
        self,
        request: http::Request<Incoming>,
    ) -> Result<http::Response<Body>, Infallible> {
        let path = request.uri().path().to_owned();
        if path != SHUTDOWN && !path.starts_with(PROVIDER_SERVICE) {
            return Ok(Status::unimplemented(path).into_http());
        }
        Ok(Grpc::new(Verbatim)
            .max_decoding_message_size(MAX_MESSAGE_BYTES)
            .unary(Call { router: self, path }, request)
            .await)
    }
}

struct Call {
    router: Router,
    path: String,
}

impl UnaryService<Bytes> for Call {
    type Response = Vec<u8>;
    type Future = Pin<Box<dyn Future<Output = Result<tonic::Response<Vec<u8>>, Status>> + Send>>;

    fn call(&mut self, request: tonic::Request<Bytes>) -> Self::Future {
        let router = self.router.clone();
        let method = self.path.strip_prefix(PROVIDER_SERVICE).map(str::to_owned);
        Box::pin(async move {
            let Some(method) = method else {
                router.shutdown.cancel();
                return Ok(tonic::Response::new(Vec::new()));
            };
            let may_block = router.handler.may_block(&method);
            let call = move || router.handler.call(&method, request.get_ref());
            let reply = if may_block {
                (tokio::task::spawn_blocking(call).await)
                    .map_err(|error| Status::internal(error.to_string()))?
            } else {
                call()
            };
            reply.map(tonic::Response::new)
        })
    }
}

struct Verbatim;

impl Codec for Verbatim {
    type Encode = Vec<u8>;
    type Decode = Bytes;
    type Encoder = Self;
    type Decoder = Self;

    fn encoder(&mut self) -> Self {
        Self
    }

    fn decoder(&mut self) -> Self {
        Self
    }
}

impl Encoder for Verbatim {
    type Item = Vec<u8>;
    type Error = Status;

    fn encode(&mut self, message: Vec<u8>, buffer: &mut EncodeBuf<'_>) -> Result<(), Status> {
        buffer.put_slice(&message);
        Ok(())
    }
}

impl Decoder for Verbatim {
    type Item = Bytes;
    type Error = Status;

    fn decode(&mut self, buffer: &mut DecodeBuf<'_>) -> Result<Option<Bytes>, Status> {
        Ok(Some(buffer.copy_to_bytes(buffer.remaining())))
    }
}
