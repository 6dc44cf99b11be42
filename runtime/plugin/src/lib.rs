//! Terraform providers in Rust that plan and apply as the Go SDK does.
