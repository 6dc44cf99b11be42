//! The attribute that marks a function as a tfsmith hook.

use proc_macro::TokenStream;

/// Lets definitions name this function, and declares the fields that it depends on.
///
/// `fields("a.b")` lists the Terraform attributes that it reads or writes, as dotted paths with no
/// indexes. `json("a.b")` lists the API fields that it expects the definition to have.
/// `sees_unknown` has a suppressor asked about unknown values too.
/// `tfsmith generate` reads the lists and holds them against each resource that names the hook,
/// so the function itself passes through unchanged.
#[proc_macro_attribute]
pub fn hook(_declaration: TokenStream, function: TokenStream) -> TokenStream {
    function
}
