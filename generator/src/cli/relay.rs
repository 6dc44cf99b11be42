//! Passes on what Cargo and the tests print, with each place in a copied hook turned into the
//! place in the user's file.
//!
//! rustc's `--remap-path-prefix` would do that, but Cargo gives a flag to every crate or to none,
//! so each new hook file would compile all dependencies again.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::thread;

use regex::bytes::{Captures, Regex};

use crate::emit::Original;

/// A source file as rustc names it, and the column if the place is in its first line.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(products[/\\][^/\\\n]+[/\\]src[/\\][\w/\\]+\.rs)(?::1:(\d+))?")
        .expect("the pattern is valid")
});

/// The original of each copy, by the copy's path in the output.
pub(super) struct Relay(pub BTreeMap<String, Original>);

impl Relay {
    /// Runs a command to its end. Its stderr goes to ours.
    pub(super) fn run(&self, command: &mut Command, stdout: impl Write) -> io::Result<ExitStatus> {
        let mut child = (command.stdout(Stdio::piped()).stderr(Stdio::piped())).spawn()?;
        let (Some(out), Some(errors)) = (child.stdout.take(), child.stderr.take()) else {
            unreachable!("both are piped");
        };
        thread::scope(|scope| {
            // A stream that cannot be passed on is closed, as if the command had written to it.
            scope.spawn(|| self.pass_on(errors, io::stderr()).ok());
            self.pass_on(out, stdout).ok();
        });
        child.wait()
    }

    fn pass_on(&self, from: impl Read, mut to: impl Write) -> io::Result<()> {
        let (mut from, mut pending) = (BufReader::new(from), Vec::new());
        loop {
            let chunk = from.fill_buf()?;
            // A progress bar ends with a carriage return.
            let line_end = chunk.iter().rposition(|byte| b"\r\n".contains(byte));
            let taken = line_end.map_or(chunk.len(), |end| end + 1);
            pending.extend_from_slice(&chunk[..taken]);
            from.consume(taken);
            if line_end.is_some() || taken == 0 {
                to.write_all(&self.redirect(&pending))?;
                to.flush()?;
                pending.clear();
            }
            if taken == 0 {
                return Ok(());
            }
        }
    }

    fn redirect<'a>(&self, lines: &'a [u8]) -> Cow<'a, [u8]> {
        PLACE.replace_all(lines, |place: &Captures| {
            let text = |part| Some(String::from_utf8_lossy(place.get(part)?.as_bytes()));
            let copy = text(1).unwrap_or_default().replace('\\', "/");
            let Some(Original { name, shift }) = self.0.get(&copy) else {
                return place[0].to_vec();
            };
            match text(2).and_then(|column| column.parse::<usize>().ok()) {
                Some(column) => format!("{name}:1:{}", column.saturating_sub(*shift).max(1)).into(),
                None => name.clone().into(),
            }
        })
    }
}

#[test]
fn a_place_is_redirected_however_the_stream_is_cut() {
    let original = Original {
        name: "mine/hooks.rs".to_owned(),
        shift: 10,
    };
    let relay = Relay([("products/a b/src/hooks.rs".to_owned(), original)].into());
    let printed = b"products/a b/src/hooks.rs:1:15\r\xff products/a b/src/lib.rs:1:15\n\
        at products\\a b\\src\\hooks.rs:12:15";
    for cut in 0..printed.len() {
        let mut passed = Vec::new();
        let (start, rest) = printed.split_at(cut);
        relay.pass_on(start.chain(rest), &mut passed).unwrap();
        assert_eq!(
            passed,
            b"mine/hooks.rs:1:5\r\xff products/a b/src/lib.rs:1:15\nat mine/hooks.rs:12:15"
        );
    }
}
