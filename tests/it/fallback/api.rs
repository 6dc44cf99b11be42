//! A server on loopback for APIs of which there is no mock, with answers that a test chooses.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;

use serde_json::Value as Json;

/// Serves each request on a thread of its own, and gives a provider block for these services.
/// `answer` gets the method and the path.
pub fn serve(
    services: &[&str],
    answer: impl Fn(&str, &str) -> (u16, Json) + Send + Sync + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, answer) = (listener.local_addr().unwrap(), Arc::new(answer));
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let answer = Arc::clone(&answer);
            thread::spawn(move || respond(&stream, &*answer));
        }
    });
    let endpoint = |name| format!("{name}_custom_endpoint = \"http://{address}/{name}/v1/\"\n");
    let endpoints: String = services.iter().map(endpoint).collect();
    format!(
        r#"provider "google" {{
  project       = "shop"
  region        = "us-central1"
  zone          = "us-central1-a"
  access_token  = "test-token"
  poll_interval = "1s"
  {endpoints}}}
"#
    )
}

fn respond(mut stream: &TcpStream, answer: &dyn Fn(&str, &str) -> (u16, Json)) -> io::Result<()> {
    let mut reader = BufReader::new(stream);
    let lines = reader.by_ref().lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let length = (head.iter().map(|line| line.to_lowercase()))
        .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    io::copy(&mut reader.take(length.unwrap_or(0)), &mut io::sink())?;

    let words = Vec::from_iter(head[0].split([' ', '?']));
    let (status, body) = answer(words[0], words[1]);
    let body = body.to_string();
    let headers = format!(
        "content-type: application/json\r\ncontent-length: {}",
        body.len()
    );
    write!(
        stream,
        "HTTP/1.1 {status} -\r\n{headers}\r\nconnection: close\r\n\r\n{body}"
    )
}
