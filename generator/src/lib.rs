//! The tfsmith compiler.
