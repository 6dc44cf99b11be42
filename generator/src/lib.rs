//! The tfsmith compiler.
mod definition;
mod diagnostic;
mod load;
mod read;
