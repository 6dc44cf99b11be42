//! The client's side of one HTTP/2 connection.

use std::pin::Pin;
use std::task::{Context, Poll};

use anyhow::Result;
use http::Uri;
use http::uri::PathAndQuery;
use hyper::body::Incoming;
use hyper::client::conn::http2::{self, SendRequest};
use hyper_util::rt::{TokioExecutor, TokioIo};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::runtime::{Builder, Handle, Runtime};
use tonic::body::Body;
use tonic::client::{Grpc, GrpcService};
use tonic::{Request, Status};

use super::Endpoint;
use super::codec::{MAX_MESSAGE_BYTES, Verbatim};
use crate::Emit;

/// Any number of threads may call through it at once.
pub struct Connection {
    grpc: Grpc<Channel>,
    runtime: Background,
}

impl Connection {
    /// Speaks gRPC over what `connect` opens.
    pub fn open<S>(connect: impl Future<Output = Result<S>>) -> Result<Self>
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let runtime = Background::start()?;
        let sender = runtime.handle.block_on(async {
            let stream = TokioIo::new(connect.await?);
            let (sender, connection) = http2::handshake(TokioExecutor::new(), stream).await?;
            tokio::spawn(connection);
            anyhow::Ok(sender)
        })?;
        let grpc = Grpc::with_origin(Channel(sender), Uri::from_static("https://localhost"))
            .max_decoding_message_size(MAX_MESSAGE_BYTES);
        Ok(Self { grpc, runtime })
    }

    /// Makes a call that has no arguments, and does not wait for its reply.
    pub fn notify(&self, path: &'static str) {
        let mut grpc = self.grpc.clone();
        let (request, path) = (Request::new(Vec::new()), PathAndQuery::from_static(path));
        (self.runtime.handle).spawn(async move { grpc.unary(request, path, Verbatim).await });
    }
}

impl Endpoint for Connection {
    fn call(&self, path: &str, request: &[u8]) -> Result<Vec<u8>, Status> {
        let mut grpc = self.grpc.clone();
        let call = grpc.unary(Request::new(request.to_vec()), parse(path)?, Verbatim);
        Ok(self.runtime.handle.block_on(call)?.into_inner().into())
    }

    fn stream(&self, path: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        let (mut grpc, runtime) = (self.grpc.clone(), &self.runtime.handle);
        let call = grpc.server_streaming(Request::new(request.to_vec()), parse(path)?, Verbatim);
        let mut replies = runtime.block_on(call)?.into_inner();
        while let Some(reply) = runtime.block_on(replies.message())?
            && emit(reply.into()).is_continue()
        {}
        Ok(())
    }
}

fn parse(path: &str) -> Result<PathAndQuery, Status> {
    (path.parse()).map_err(|_| Status::invalid_argument(format!("{path:?} names no call")))
}

/// The thread that moves a connection's bytes. Unlike a bare runtime, it may be dropped anywhere.
struct Background {
    handle: Handle,
    runtime: Option<Runtime>,
}

impl Background {
    fn start() -> Result<Self> {
        let mut builder = Builder::new_multi_thread();
        let runtime = builder.worker_threads(1).enable_all().build()?;
        Ok(Self {
            handle: runtime.handle().clone(),
            runtime: Some(runtime),
        })
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(runtime) = self.runtime.take() {
            runtime.shutdown_background();
        }
    }
}

#[derive(Clone)]
struct Channel(SendRequest<Body>);

impl GrpcService<Body> for Channel {
    type ResponseBody = Incoming;
    type Error = hyper::Error;
    type Future = Pin<Box<dyn Future<Output = hyper::Result<http::Response<Incoming>>> + Send>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<hyper::Result<()>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: http::Request<Body>) -> Self::Future {
        Box::pin(self.0.send_request(request))
    }
}
