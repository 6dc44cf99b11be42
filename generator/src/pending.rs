//! The signatures of the stages that have not landed. Delete this file when they do.

pub(crate) mod resolve {
    use crate::diagnostic::{Diagnostics, Sources, Span};
    use crate::{definition, ir, load};

    pub(crate) struct Options<'a> {
        pub api_version: definition::Version,
        pub missing_hooks: MissingHooks,
        pub runtime: &'a [(&'a str, &'a str)],
    }

    #[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
    pub(crate) enum MissingHooks {
        /// Stop, and print the signatures to write
        Fail,
        /// Leave those resources out
        Skip,
        /// Keep their schemas, and fail any plan or import of one
        Refuse,
    }

    pub(crate) fn resolve(
        _: &load::Loaded,
        _: &Options,
        _: &Sources,
        diagnostics: &mut Diagnostics,
    ) -> Vec<ir::Product> {
        diagnostics.error(Span::default(), "this build has no resolve stage");
        Vec::new()
    }
}

pub(crate) mod rust {
    pub(crate) fn product(_: &crate::ir::Product) -> Vec<(String, String)> {
        Vec::new()
    }

    pub(crate) fn render(tokens: proc_macro2::TokenStream) -> String {
        prettyplease::unparse(&syn::parse2(tokens).expect("emitted Rust parses"))
    }
}
