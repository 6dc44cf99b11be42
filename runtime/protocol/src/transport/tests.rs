use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use tokio_util::sync::CancellationToken;
use tonic::{Code, Status};

use super::connection::Connection;
use super::router::Router;
use super::{Endpoint, Excerpt, Handler, StoredReplies};
use crate::Emit;

/// A connection to a server in this process.
pub fn connect(handler: impl Handler + 'static) -> Connection {
    connect_with(handler, StoredReplies::new())
}

fn connect_with(handler: impl Handler + 'static, stored: StoredReplies) -> Connection {
    let (near, far) = tokio::io::duplex(1 << 16);
    let router = Router {
        handler: Arc::new(handler),
        stored: Arc::new(stored),
        shutdown: CancellationToken::new(),
    };
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().build().unwrap();
    let server = thread::Builder::new().name("connection".to_owned());
    (server.spawn(move || runtime.block_on(router.serve(far)))).unwrap();
    Connection::open(async { Ok(near) }).unwrap()
}

/// Streams numbers: with no end, or as many as the request says and then an error.
struct Counter {
    stopped: Mutex<mpsc::Sender<()>>,
}

impl Handler for Counter {
    fn streams(&self, _: &str) -> bool {
        true
    }

    fn answers_at_once(&self, _: &str, _: &[u8]) -> bool {
        false
    }
}

impl Endpoint for Counter {
    fn call(&self, path: &str, _: &[u8]) -> Result<Vec<u8>, Status> {
        Err(Status::unimplemented(path))
    }

    fn stream(&self, _: &str, request: &[u8], emit: Emit<Vec<u8>>) -> Result<(), Status> {
        let count = request.first().map_or(usize::MAX, |count| (*count).into());
        let flow = (0..count).try_for_each(|number| emit(vec![number as u8; 1000]));
        if flow.is_break() {
            self.stopped.lock().unwrap().send(()).unwrap();
        }
        Err(Status::out_of_range("no more"))
    }
}

fn counter() -> (Connection, mpsc::Receiver<()>) {
    let (sender, stopped) = mpsc::channel();
    let counter = Counter {
        stopped: sender.into(),
    };
    (connect(counter), stopped)
}

#[test]
fn a_stream_gives_its_messages_in_order_and_then_its_error() {
    let mut numbers = Vec::new();
    let ended = counter().0.stream("/toy/Count", &[200], &mut |message| {
        numbers.push(message[0]);
        ControlFlow::Continue(())
    });
    assert_eq!(numbers, Vec::from_iter(0..200));
    assert_eq!(ended.unwrap_err().code(), Code::OutOfRange);
}

#[test]
fn a_reader_that_leaves_stops_the_writer() {
    let (connection, stopped) = counter();
    (connection.stream("/toy/Count", &[], &mut |_| ControlFlow::Break(()))).unwrap();
    stopped.recv().unwrap();
}

#[test]
fn a_stored_reply_arrives_whole_each_time() {
    let bytes = Vec::from_iter((0..300_000u32).flat_map(u32::to_le_bytes));
    let mut file = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut file, &bytes).unwrap();
    let file = Arc::new(file.into());
    let parts = [
        ("/toy/Long", 7..1_000_000),
        ("/toy/Empty", 5..5),
        ("/toy/Cut", 9..2_000_000),
    ];
    let stored = parts.map(|(path, range)| (path, Excerpt::new(&file, range)));
    let stopped = mpsc::channel().0.into();
    let connection = connect_with(Counter { stopped }, stored.into());
    for _ in 0..2 {
        assert!(connection.call("/toy/Long", b"unread").unwrap() == bytes[7..1_000_000]);
        assert_eq!(connection.call("/toy/Empty", &[]).unwrap(), b"");
    }
    connection.call("/toy/Cut", &[]).unwrap_err();
}

#[cfg(unix)]
mod launch {
    use std::process::Command;
    use std::{fs, io};

    use crate::Client;

    fn failure(command: Command) -> String {
        format!("{:#}", Client::launch(command, io::sink()).err().unwrap())
    }

    fn shell(script: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]);
        shell
    }

    #[test]
    fn a_binary_that_is_missing_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("terraform-provider-none");
        let wanted = format!("cannot start the provider {}: No such file", path.display());
        assert!(failure(Command::new(path)).starts_with(&wanted));
    }

    #[test]
    fn a_program_that_is_no_provider_is_told_apart() {
        for (script, cause) in [
            ("echo hello", r#"printed "hello" in place of a handshake"#),
            (
                "echo 'no such flag' >&2; exit 3",
                "ended (exit status: 3) with no handshake: no such flag",
            ),
            ("echo '1|4|unix|s|grpc|AA'", "protocol 4, and not 5 or 6"),
            ("echo '1|5|unix|s|netrpc|AA'", "and not gRPC"),
            ("echo '1|5|unix|s|grpc|'", "offers no TLS"),
            ("echo '1|5|unix|s|grpc|?'", "is damaged"),
            ("echo '1|5|pigeon|s|grpc|AA'", "unknown kind \"pigeon\""),
            ("echo '1|5|tcp|nowhere|grpc|AA'", "not on loopback"),
            (
                r#"echo "1|5|unix|$PLUGIN_UNIX_SOCKET_DIR/none|grpc|AA""#,
                "cannot connect to the provider sh",
            ),
        ] {
            let failure = failure(shell(script));
            assert!(failure.contains(cause), "{script}: {failure}");
        }
    }

    #[test]
    fn a_program_that_is_no_provider_is_not_left_running() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = shell("echo $$ > id; echo hello; exec sleep 600");
        command.current_dir(folder.path());
        failure(command);
        let id = fs::read_to_string(folder.path().join("id")).unwrap();
        let probe = shell(&format!("kill -0 {id}")).output().unwrap();
        assert!(!probe.status.success());
    }
}
