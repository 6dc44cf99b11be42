//! The server's side of one HTTP/2 connection.

use std::convert::Infallible;
use std::future::{Ready, poll_fn, ready};
use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::sync::Arc;

use hyper::body::{Body as _, Incoming};
use hyper::server::conn::http2;
use hyper::service::service_fn;
use hyper_util::rt::{TokioExecutor, TokioIo};
use prost::bytes::Bytes;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;
use tokio_stream::wrappers::ReceiverStream;
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::server::{Grpc, ServerStreamingService, UnaryService};
use tonic::{Request, Response, Status};

use super::codec::{MAX_MESSAGE_BYTES, Verbatim};
use super::{Handler, SHUTDOWN, StoredReplies};

/// How far a stream's writer may be ahead of the connection.
const MESSAGES_AHEAD: usize = 16;
/// A provider opens no connections of its own. Terraform asks for them with a stream that it never ends.
const BROKER: &str = "/plugin.GRPCBroker/StartStream";

#[derive(Clone)]
pub struct Router {
    pub handler: Arc<dyn Handler>,
    pub stored: Arc<StoredReplies>,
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
        tracing::trace!("received {path}");
        if path == BROKER {
            return Ok(Status::unimplemented(path).into_http());
        }
        if let Some(reply) = self.stored.get(path.as_str()) {
            // A request that is left unread would reset the stream.
            let mut body = pin!(request.into_body());
            while let Some(Ok(_)) = poll_fn(|context| body.as_mut().poll_frame(context)).await {}
            return Ok(reply.clone().into_response());
        }
        let mut grpc = Grpc::new(Verbatim).max_decoding_message_size(MAX_MESSAGE_BYTES);
        let streams = self.handler.streams(&path);
        let call = Call { router: self, path };
        Ok(if streams {
            grpc.server_streaming(call, request).await
        } else {
            grpc.unary(call, request).await
        })
    }
}

#[derive(Clone)]
struct Call {
    router: Router,
    path: String,
}

impl UnaryService<Bytes> for Call {
    type Response = Vec<u8>;
    type Future = Pin<Box<dyn Future<Output = Result<Response<Vec<u8>>, Status>> + Send>>;

    fn call(&mut self, request: Request<Bytes>) -> Self::Future {
        let Self { router, path } = self.clone();
        Box::pin(async move {
            if path == SHUTDOWN {
                router.shutdown.cancel();
                return Ok(Response::new(Vec::new()));
            }
            let at_once = router.handler.answers_at_once(&path, request.get_ref());
            let call = move || router.handler.call(&path, request.get_ref());
            let reply = if at_once {
                call()
            } else {
                (spawn_blocking(call).await).map_err(|error| Status::internal(error.to_string()))?
            };
            reply.map(Response::new)
        })
    }
}

impl ServerStreamingService<Bytes> for Call {
    type Response = Vec<u8>;
    type ResponseStream = ReceiverStream<Result<Vec<u8>, Status>>;
    type Future = Ready<Result<Response<Self::ResponseStream>, Status>>;

    fn call(&mut self, request: Request<Bytes>) -> Self::Future {
        let Self { router, path } = self.clone();
        let (sender, receiver) = mpsc::channel(MESSAGES_AHEAD);
        spawn_blocking(move || {
            let send = |reply| match sender.blocking_send(reply) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            let emit = &mut |message| send(Ok(message));
            match router.handler.stream(&path, request.get_ref(), emit) {
                Ok(()) => ControlFlow::Break(()),
                Err(status) => send(Err(status)),
            }
        });
        ready(Ok(Response::new(ReceiverStream::new(receiver))))
    }
}
