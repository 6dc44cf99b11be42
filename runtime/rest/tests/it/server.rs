//! A small HTTP server on loopback that answers as a closure says.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value as Json;

#[derive(Clone, Debug)]
pub struct Received {
    /// The method and the target, such as `GET /books/a`.
    pub line: String,
    pub headers: HashMap<String, String>,
    pub text: String,
}

impl Received {
    pub fn json(&self) -> Json {
        serde_json::from_str(&self.text).unwrap_or_default()
    }
}

/// Bytes to send, after which the connection closes or, if it hangs, waits for the client to.
pub struct Answer {
    pub raw: Vec<u8>,
    pub hangs: bool,
}

impl Answer {
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        let end = self.raw.iter().position(|byte| *byte == b'\n').unwrap() + 1;
        self.raw
            .splice(end..end, format!("{name}: {value}\r\n").into_bytes());
        self
    }
}

pub fn reply(status: u16, body: impl ToString) -> Answer {
    bytes(status, body.to_string().as_bytes())
}

/// No reply: the connection closes or, if it hangs, stays open.
pub fn silence(hangs: bool) -> Answer {
    Answer {
        raw: Vec::new(),
        hangs,
    }
}

pub fn bytes(status: u16, body: &[u8]) -> Answer {
    let head = format!(
        "HTTP/1.1 {status} X\r\nconnection: close\r\ncontent-length: {}",
        body.len()
    );
    Answer {
        raw: [head.as_bytes(), b"\r\n\r\n", body].concat(),
        hangs: false,
    }
}

pub struct Server {
    pub url: String,
    log: Arc<Mutex<Vec<Received>>>,
}

impl Server {
    pub fn start(answer: impl FnMut(&Received) -> Answer + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let log = Arc::new(Mutex::new(Vec::new()));
        let shared = (Arc::new(Mutex::new(answer)), Arc::clone(&log));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (answer, log) = shared.clone();
                thread::spawn(move || {
                    let request = receive(&stream)?;
                    log.lock().unwrap().push(request.clone());
                    let answer = answer.lock().unwrap()(&request);
                    stream.write_all(&answer.raw)?;
                    if answer.hangs {
                        io::copy(&mut stream, &mut io::sink())?;
                    }
                    io::Result::Ok(())
                });
            }
        });
        Self { url, log }
    }

    /// Gives these answers in turn, and the last one from then on.
    pub fn script(answers: impl IntoIterator<Item = Answer>) -> Self {
        let mut answers = Vec::from_iter(answers);
        Self::start(move |_| match &answers[..] {
            [last] => Answer {
                raw: last.raw.clone(),
                ..*last
            },
            _ => answers.remove(0),
        })
    }

    /// The requests since the last call.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    pub fn take_lines(&self) -> Vec<String> {
        self.take()
            .into_iter()
            .map(|request| request.line)
            .collect()
    }
}

fn receive(stream: &TcpStream) -> io::Result<Received> {
    let mut reader = BufReader::new(stream);
    let mut lines = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty());
    let line = lines
        .next()
        .ok_or(io::ErrorKind::UnexpectedEof)?
        .replace(" HTTP/1.1", "");
    let headers: HashMap<_, _> = lines
        .filter_map(|line| {
            line.split_once(": ")
                .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        })
        .collect();
    let length = headers
        .get("content-length")
        .map_or(0, |length| length.parse().unwrap());
    let text = io::read_to_string(reader.take(length))?;
    Ok(Received {
        line,
        headers,
        text,
    })
}
