//! The process behind `tfsmith sandbox`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::{Api, Mock};

/// Serves the `api.json` files that this process's arguments name, until its input ends.
///
/// It prints the `provider` blocks that lead to it and an empty line, then a line for each request.
pub fn sandbox() -> ExitCode {
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> Result<()> {
    let read = |path: PathBuf| {
        let unreadable = || format!("cannot read {}", path.display());
        let text = fs::read_to_string(&path).with_context(unreadable)?;
        Api::from_json(&text).with_context(unreadable)
    };
    let paths = env::args_os().skip(1).map(PathBuf::from);
    let mock = Mock::start_all(paths.map(read).collect::<Result<Vec<_>>>()?)?;
    // With nobody left to read the log, the input is about to end too.
    mock.observe(|request| drop(writeln!(io::stdout(), "{request}")));
    writeln!(io::stdout(), "{}", mock.provider_block())?;
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
