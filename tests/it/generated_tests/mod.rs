//! The tests that tfsmith generates: they pass for sound products, and fail for faulty ones.

mod faults;
mod invented;
mod mock_key;
#[cfg(unix)]
mod sandbox;

use crate::support::Run;

#[track_caller]
fn passed(run: &Run, modules: &[&str]) {
    for module in modules {
        for test in ["schema", "round_trip", "lifecycle"] {
            run.prints(&format!("test {module}::{test} ... ok"));
        }
    }
}
