use std::fmt;
use std::path::PathBuf;
use std::process::Command;

/// What a finished program did. A failed assertion shows all of it.
#[must_use = "assert how the program ended"]
pub struct Run {
    command: String,
    /// The exit status, unless a signal ended the program.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        let words = std::iter::once(command.get_program()).chain(command.get_args());
        let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
        let line = words.join(" ");
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("cannot run `{line}`: {error}"));
        Self {
            command: line,
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn succeeds(&self) -> &Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn exits(&self, status: i32) -> &Self {
        assert!(
            self.status == Some(status),
            "expected status {status}\n{self}"
        );
        self
    }

    /// Asserts that stdout holds a text.
    #[track_caller]
    pub fn prints(&self, text: &str) -> &Self {
        assert!(
            self.stdout.contains(text),
            "expected {text:?} on stdout\n{self}"
        );
        self
    }

    /// Asserts that stderr holds a text.
    #[track_caller]
    pub fn reports(&self, text: &str) -> &Self {
        assert!(
            self.stderr.contains(text),
            "expected {text:?} on stderr\n{self}"
        );
        self
    }

    /// Stdout as JSON.
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }

    /// Stdout as one path, as `tfsmith build` prints it.
    #[track_caller]
    pub fn path(&self) -> PathBuf {
        assert!(
            self.stdout.lines().count() == 1,
            "expected one path\n{self}"
        );
        self.stdout.trim_end().into()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            command,
            status,
            stdout,
            stderr,
        } = self;
        write!(
            f,
            "`{command}` ended with {status:?}\n--- stdout\n{stdout}\n--- stderr\n{stderr}"
        )
    }
}
