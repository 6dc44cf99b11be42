//! Provider settings that are unknown until apply, and proxies.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;

use tfsmith_testing::{Fault, Method};

use super::Stage;

const SHELF: &str = r#"resource "google_library_shelf" "top" { name = "top" }"#;

/// A provider block whose setting is unknown in each plan with a new `round`.
fn late(setting: &str, value: &str, round: u32) -> String {
    format!(
        r#"
resource "terraform_data" "late" {{
  input            = {value}
  triggers_replace = {round}
}}
provider "google" {{ {setting} = terraform_data.late.output }}
{SHELF}
"#
    )
}

#[test]
fn an_unknown_endpoint_is_not_replaced_by_the_environments() {
    let stage = Stage::new();
    let endpoint = format!("{:?}", stage.mock.endpoint("library"));
    stage.converge(&late("library_custom_endpoint", &endpoint, 1));

    let earlier = stage.mock.requests().len();
    stage
        .terraform
        .configure(&late("library_custom_endpoint", &endpoint, 2));
    let plan = stage.terraform.plan();
    plan.exits(2).prints("Objects were not refreshed");
    assert!(
        !plan.stdout.contains("google_library_shelf.top will"),
        "{plan}"
    );
    assert_eq!(stage.mock.requests().len(), earlier);
}

#[test]
fn unknown_defaults_are_planned_as_unknown() {
    for (setting, value, attribute, expected) in [
        ("project", r#""annex""#, "/project", "annex"),
        (
            "deletion_policy",
            r#""PREVENT""#,
            "/deletion_policy",
            "PREVENT",
        ),
        (
            "default_labels",
            r#"{ team = "east" }"#,
            "/effective_labels/team",
            "east",
        ),
    ] {
        let stage = Stage::new();
        stage.converge(&late(setting, value, 1));
        let state = stage.terraform.state("google_library_shelf.top");
        assert_eq!(state.pointer(attribute).unwrap(), expected);
    }
}

#[test]
fn a_rate_limit_is_waited_out() {
    let stage = Stage::new();
    stage
        .mock
        .inject(Fault::status(Method::POST, "shelves", 429, "Too quick").times(2));
    stage.converge(SHELF);
    assert_eq!(stage.mock.objects().len(), 1);
}

/// Serves one SOCKS 5 connection (RFC 1928), and leads it to `upstream` whatever name it asks for.
fn relay(mut client: TcpStream, upstream: &str) -> io::Result<()> {
    let mut greeting = [0; 2];
    client.read_exact(&mut greeting)?;
    client.read_exact(&mut vec![0; greeting[1].into()])?;
    client.write_all(&[5, 0])?;
    let mut request = [0; 5];
    client.read_exact(&mut request)?;
    client.read_exact(&mut vec![0; usize::from(request[4]) + 2])?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;

    let mut server = TcpStream::connect(upstream)?;
    let (mut from_server, mut to_client) = (server.try_clone()?, client.try_clone()?);
    thread::spawn(move || io::copy(&mut from_server, &mut to_client));
    io::copy(&mut client, &mut server)?;
    server.shutdown(Shutdown::Both)
}

#[test]
fn requests_go_through_a_socks_proxy() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("socks5h://{}", listener.local_addr().unwrap());
    let stage = Stage::with_variables(&[("HTTP_PROXY", &proxy)]);
    let endpoint = stage.mock.endpoint("library");
    let upstream = endpoint.split('/').nth(2).unwrap().to_owned();
    let endpoint = endpoint.replace(&upstream, "library.invalid");
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let upstream = upstream.clone();
            thread::spawn(move || relay(client, &upstream));
        }
    });
    stage.converge(&format!(
        "provider \"google\" {{ library_custom_endpoint = {endpoint:?} }}\n{SHELF}"
    ));
    assert_eq!(stage.mock.objects().len(), 1);
}
