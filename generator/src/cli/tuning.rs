//! What makes a release build start quickly and stay small, however many products it holds.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The crates that a plan spends its time in, beside those that the output's manifest names.
/// Built for size, aws-lc alone takes 4 ms over Terraform's P-521 certificate at each start.
const BUSY_CRATES: [&str; 3] = ["aws-lc-sys", "libmimalloc-sys", "tfsmith-model"];

/// The tables are mostly pointers. At a fixed address, where Terraform itself runs, none needs
/// relocating, and so a start does not write to every page of them.
pub(super) const RUSTC_FLAG: &str = "-Crelocation-model=static";

/// Whether [`RUSTC_FLAG`] and [`attach_schemas`] do. Other systems need a program to be
/// relocatable, or to end with its signature.
pub(super) fn applies() -> bool {
    cfg!(target_os = "linux") && env::var_os("CARGO_BUILD_TARGET").is_none()
}

pub(super) fn cargo_flags() -> impl Iterator<Item = String> {
    let flag = |name| format!("--config=profile.release.package.{name}.opt-level=3");
    BUSY_CRATES.map(flag).into_iter()
}

/// Has a provider replace its file with a copy that holds its schemas, ready to be sent.
pub(super) fn attach_schemas(binary: &Path) -> Result<()> {
    let mut order = Command::new(binary);
    let output = (order.arg("--attach-schemas").arg(binary).output())
        .with_context(|| format!("cannot run {}", binary.display()))?;
    ensure!(
        output.status.success(),
        "{} cannot store its schemas: {}",
        binary.display(),
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(())
}
