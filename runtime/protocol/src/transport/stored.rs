//! Replies that lie in a file. They are sent piece by piece, as a large provider's schemas take
//! more memory than all of a plan.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use hyper::body::Frame;
use prost::bytes::Bytes;
use tonic::Status;
use tonic::body::Body;

use crate::lock;

const PIECE_BYTES: u64 = 64 << 10;

/// By the path of their call.
pub type StoredReplies = HashMap<&'static str, Excerpt>;

/// A part of a file.
#[derive(Clone)]
pub struct Excerpt {
    file: Arc<Mutex<File>>,
    range: Range<u64>,
}

impl Excerpt {
    pub fn new(file: &Arc<Mutex<File>>, range: Range<u64>) -> Self {
        let file = Arc::clone(file);
        Self { file, range }
    }

    fn len(&self) -> u64 {
        self.range.end.saturating_sub(self.range.start)
    }

    /// Takes bytes from its start, up to a limit or the end of the file.
    pub fn take(&mut self, limit: u64) -> io::Result<Vec<u8>> {
        let (mut file, length) = (lock(&self.file), self.len().min(limit));
        let mut bytes = Vec::with_capacity(length.min(PIECE_BYTES) as usize);
        file.seek(SeekFrom::Start(self.range.start))?;
        (&mut *file).take(length).read_to_end(&mut bytes)?;
        self.range.start += length;
        Ok(bytes)
    }

    /// The response of gRPC that has this as its one message.
    pub(super) fn into_response(self) -> http::Response<Body> {
        let Ok(length) = u32::try_from(self.len()) else {
            return Status::internal("a stored reply is too long").into_http();
        };
        // A message starts with a flag for compression, and its length.
        let prefix = [&[0][..], &length.to_be_bytes()].concat();
        let mut response = http::Response::new(Body::new(Pieces {
            prefix: Some(prefix),
            rest: Some(self),
        }));
        let content_type = tonic::metadata::GRPC_CONTENT_TYPE;
        (response.headers_mut()).insert(http::header::CONTENT_TYPE, content_type);
        response
    }
}

struct Pieces {
    prefix: Option<Vec<u8>>,
    /// `None` once the status is sent.
    rest: Option<Excerpt>,
}

impl Pieces {
    fn next(&mut self) -> Option<Result<Frame<Bytes>, Status>> {
        if let Some(prefix) = self.prefix.take() {
            return Some(Ok(Frame::data(prefix.into())));
        }
        let status = match self.rest.as_mut()?.take(PIECE_BYTES) {
            Ok(piece) if piece.is_empty() => Status::ok(""),
            Ok(piece) => return Some(Ok(Frame::data(piece.into()))),
            Err(error) => Status::internal(format!("cannot read the provider's file: {error}")),
        };
        self.rest = None;
        let mut trailers = http::HeaderMap::new();
        Some((status.add_header(&mut trailers)).map(|()| Frame::trailers(trailers)))
    }
}

impl hyper::body::Body for Pieces {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        Poll::Ready(self.next())
    }
}
