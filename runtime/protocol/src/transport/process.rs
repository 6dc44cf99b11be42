//! A child process that is listened to, and that does not outlive its owner.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::handshake::shortened;
use crate::lock;

/// A longer line is handed on in pieces.
const LINE_BYTES: u64 = 64 << 10;
/// How long a process that has ended may take to be read to its end.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub struct Process {
    children: Mutex<Children>,
    stderr: JoinHandle<()>,
    pub log: Log,
}

struct Children {
    main: Child,
    guard: Option<Child>,
}

impl Process {
    /// Also gives the first line of its stdout, which closes with none if it prints none.
    pub fn spawn(
        command: &mut Command,
        log: impl Write + Send + 'static,
    ) -> io::Result<(Self, Receiver<String>)> {
        command.stdin(Stdio::null());
        let mut main = (command.stdout(Stdio::piped()).stderr(Stdio::piped())).spawn()?;
        let log = Log(Arc::new(Mutex::new(Heard {
            writer: Box::new(log),
            first_line: None,
            crash: None,
        })));

        let (sender, first_line) = mpsc::channel();
        let (mut sender, stdout_log) = (Some(sender), log.clone());
        read_lines(main.stdout.take(), move |line| match sender.take() {
            Some(sender) => drop(sender.send(String::from_utf8_lossy(line).into_owned())),
            None => stdout_log.write(line),
        });
        let stderr_log = log.clone();
        let stderr = read_lines(main.stderr.take(), move |line| stderr_log.hear(line));

        let guard = guard(main.id());
        let process = Self {
            children: Mutex::new(Children { main, guard }),
            stderr,
            log,
        };
        Ok((process, first_line))
    }

    /// How it ended, if it does within this time.
    pub fn exit(&self, patience: Duration) -> Option<ExitStatus> {
        let status = poll(patience, || {
            let mut children = lock(&self.children);
            let status = children.main.try_wait().ok()??;
            // Another process may get its id from now on.
            children.guard.take().map(end);
            Some(status)
        })?;
        poll(LAST_WORDS, || self.stderr.is_finished().then_some(()));
        Some(status)
    }

    pub fn kill(&self) {
        let mut children = lock(&self.children);
        let _ = children.main.kill();
        children.guard.take().map(end);
        let _ = children.main.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Where a process's output goes, and what of it may explain its end.
#[derive(Clone)]
pub struct Log(Arc<Mutex<Heard>>);

struct Heard {
    writer: Box<dyn Write + Send>,
    first_line: Option<String>,
    crash: Option<String>,
}

impl Log {
    /// A log that takes no more must not stall the process, so errors are dropped.
    pub fn write(&self, text: &[u8]) {
        let _ = lock(&self.0).writer.write_all(text);
    }

    /// The first line of its stderr.
    pub fn first_line(&self) -> Option<String> {
        lock(&self.0).first_line.clone()
    }

    /// The line with which Go's runtime reported a crash. Other lines may hold requests and their secrets.
    pub fn crash(&self) -> Option<String> {
        lock(&self.0).crash.clone()
    }

    fn hear(&self, line: &[u8]) {
        self.write(line);
        let text = || shortened(&String::from_utf8_lossy(line));
        let mut heard = lock(&self.0);
        heard.first_line.get_or_insert_with(text);
        if line.starts_with(b"panic: ") || line.starts_with(b"fatal error: ") {
            heard.crash.get_or_insert_with(text);
        }
    }
}

fn read_lines(
    pipe: Option<impl Read + Send + 'static>,
    mut each: impl FnMut(&[u8]) + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let Some(pipe) = pipe else { return };
        let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
        while let Ok(1..) = pipe.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line) {
            each(&line);
            line.clear();
        }
    })
}

/// A process that is killed drops nothing, and a plugin in Go does not watch its parent. So a shell
/// waits for the pipe from this process to close, in a group of its own that Ctrl-C does not reach.
#[cfg(unix)]
fn guard(id: u32) -> Option<Child> {
    use std::os::unix::process::CommandExt;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &format!("read line; kill -KILL {id}")]);
    shell.stdin(Stdio::piped()).process_group(0);
    (shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn())
        .inspect_err(|error| tracing::warn!("a plugin would outlive a kill: /bin/sh: {error}"))
        .ok()
}

#[cfg(not(unix))]
fn guard(_id: u32) -> Option<Child> {
    None
}

fn end(mut child: Child) -> io::Result<ExitStatus> {
    child.kill()?;
    child.wait()
}

fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + patience;
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
            found => return found,
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    const LONG: Duration = Duration::from_secs(60);

    fn shell(script: &str) -> Process {
        let mut shell = Command::new("sh");
        let spawned = Process::spawn(shell.args(["-c", script]), io::sink());
        spawned.unwrap().0
    }

    #[test]
    fn the_child_is_killed_when_its_owner_goes_with_no_drop() {
        let process = shell("exec sleep 600");
        // All that the death of this process does for the child is to close this pipe.
        drop(lock(&process.children).guard.as_mut().unwrap().stdin.take());
        assert_eq!(process.exit(LONG).unwrap().signal(), Some(9));
    }

    #[test]
    fn a_crash_is_remembered_without_the_log_around_it() {
        let process = shell(r"printf 'token=t\npanic: no index 3\n\ngoroutine 1\n' >&2; exit 2");
        assert_eq!(process.exit(LONG).unwrap().code(), Some(2));
        assert_eq!(process.log.crash().unwrap(), "panic: no index 3");
    }
}
