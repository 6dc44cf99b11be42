//! The attribute that marks a function as a tfsmith hook.
