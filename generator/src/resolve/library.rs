//! The hooks that Rust sources offer, found by reading them.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use quote::ToTokens;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned as _;

use crate::definition::Upstream;
use crate::diagnostic::{Diagnostics, Source, Sources, Span};
use crate::ir::{Home, Platform, Signature};
use crate::load;

/// The hooks and the bindings of upstream's names that the runtime brings.
pub(super) struct Runtime {
    rest: Library,
    platforms: HashMap<&'static str, (Library, Upstream)>,
}

/// One crate's `hooks` module. A file is parsed only when a hook in it is wanted.
pub(super) struct Library {
    pub(super) home: Home,
    files: Vec<File>,
    /// The file of each public function.
    index: HashMap<String, usize>,
}

struct File {
    source: Arc<Source>,
    functions: OnceLock<Result<Vec<Function>, Flaw>>,
}

/// What is wrong in a hook's source, and where.
pub(super) type Flaw = (Span, String);

#[derive(Debug)]
pub(super) struct Function {
    pub name: String,
    pub source: Arc<Source>,
    pub span: Span,
    /// Types with no spaces, paths or lifetimes.
    pub parameters: Vec<String>,
    pub result: String,
    /// The attributes that it declares.
    pub fields: Vec<String>,
    /// The API fields that it declares.
    pub json: Vec<String>,
    pub sees_unknown: bool,
}

impl Runtime {
    pub fn new(files: &[(&str, &str)], sources: &Sources, diagnostics: &mut Diagnostics) -> Self {
        let add = |(path, text): &(&str, &str)| sources.add(format!("runtime/{path}"), *text);
        let library = |home, folder: &str| {
            let prefix = format!("{folder}/src/hooks");
            Library::new(
                home,
                files
                    .iter()
                    .filter(|(path, _)| path.starts_with(&prefix))
                    .map(add),
            )
        };
        let platforms = Platform::ALL.map(|platform| {
            let folder = platform.folder();
            let bindings = files
                .iter()
                .find(|(path, _)| *path == format!("{folder}/upstream.yaml"));
            let bindings = bindings.map(|file| load::parse_upstream(&add(file), diagnostics));
            (
                folder,
                (
                    library(Home::Platform(platform), folder),
                    bindings.unwrap_or_default(),
                ),
            )
        });
        Self {
            rest: library(Home::Rest, "rest"),
            platforms: platforms.into(),
        }
    }

    /// The ready-made hooks, in the order in which they are searched.
    pub(super) fn libraries(&self, platform: Platform) -> [&Library; 2] {
        [&self.platform(platform).0, &self.rest]
    }

    pub(super) fn platform(&self, platform: Platform) -> &(Library, Upstream) {
        &self.platforms[platform.folder()]
    }
}

impl Library {
    pub fn new(home: Home, sources: impl Iterator<Item = Arc<Source>>) -> Self {
        let files: Vec<_> = sources
            .map(|source| File {
                source,
                functions: OnceLock::new(),
            })
            .collect();
        let index = files
            .iter()
            .enumerate()
            .flat_map(|(position, file)| {
                declared(&file.source.text, "pub fn ").map(move |name| (name.to_owned(), position))
            })
            .collect();
        Self { home, files, index }
    }

    /// Given what each of its files parses to, it parses none again.
    pub fn with_syntax(self, parsed: &[syn::Result<syn::File>]) -> Self {
        for (file, syntax) in self.files.iter().zip(parsed) {
            (file.functions).get_or_init(|| functions(&file.source, syntax));
        }
        self
    }

    pub fn has_static(&self, name: &str) -> bool {
        self.files
            .iter()
            .any(|file| declared(&file.source.text, "pub static ").any(|own| own == name))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.index.contains_key(name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        self.index.keys()
    }

    pub(super) fn find(&self, name: &str) -> Result<Option<&Function>, &Flaw> {
        let Some(file) = self.index.get(name).map(|position| &self.files[*position]) else {
            return Ok(None);
        };
        let functions = file
            .functions
            .get_or_init(|| functions(&file.source, &syn::parse_file(&file.source.text)))
            .as_ref()?;
        Ok(functions.iter().find(|function| function.name == name))
    }
}

impl Function {
    /// The types of its constants, if it has the signature.
    pub fn constants(&self, signature: Signature) -> Option<&[String]> {
        let wanted = signature.parameters();
        let (own, constants) = self.parameters.split_at_checked(wanted.len())?;
        let same = |own: &String, wanted: &str| *own == wanted.replace(' ', "");
        let fits = same(&self.result, signature.result())
            && own
                .iter()
                .zip(wanted)
                .all(|(own, (_, wanted))| same(own, wanted));
        fits.then_some(constants)
    }
}

/// The names that follow `keywords` outside any `impl` or `mod`, going by the indentation.
fn declared<'a>(text: &'a str, keywords: &'a str) -> impl Iterator<Item = &'a str> {
    let after_keywords = move |line: &'a str| {
        line.split_once(keywords)
            .filter(|_| !line.starts_with([' ', '\t', '/']))
    };
    text.lines()
        .filter_map(after_keywords)
        .filter_map(|(_, rest)| {
            rest.split(|c: char| !(c.is_alphanumeric() || c == '_'))
                .next()
        })
}

fn functions(source: &Arc<Source>, syntax: &syn::Result<syn::File>) -> Result<Vec<Function>, Flaw> {
    let flaw = |error: syn::Error| (source.span(error.span().byte_range()), error.to_string());
    let file = syntax.as_ref().map_err(|error| flaw(error.clone()))?;
    let mut functions = Vec::new();
    for item in &file.items {
        if let syn::Item::Fn(item) = item
            && let Some(mark) = item.attrs.iter().find(|mark| mark.path().is_ident("hook"))
        {
            functions.push(function(&item.sig, mark, source).map_err(flaw)?);
        }
    }
    Ok(functions)
}

fn function(
    signature: &syn::Signature,
    mark: &syn::Attribute,
    source: &Arc<Source>,
) -> syn::Result<Function> {
    let parameter = |input: &syn::FnArg| match input {
        syn::FnArg::Typed(typed) => plain(&typed.ty),
        syn::FnArg::Receiver(_) => "self".to_owned(),
    };
    let mut function = Function {
        name: signature.ident.to_string(),
        source: Arc::clone(source),
        span: source.span(signature.ident.span().byte_range()),
        parameters: signature.inputs.iter().map(parameter).collect(),
        result: match &signature.output {
            syn::ReturnType::Type(_, ty) => plain(ty),
            syn::ReturnType::Default => "()".to_owned(),
        },
        fields: Vec::new(),
        json: Vec::new(),
        sees_unknown: false,
    };
    if matches!(mark.meta, syn::Meta::List(_)) {
        for part in
            mark.parse_args_with(Punctuated::<syn::Meta, syn::Token![,]>::parse_terminated)?
        {
            let name = part.path().get_ident().map(ToString::to_string);
            match (name.as_deref(), &part) {
                (Some("fields"), syn::Meta::List(list)) => function.fields.extend(paths(list)?),
                (Some("json"), syn::Meta::List(list)) => function.json.extend(paths(list)?),
                (Some("sees_unknown"), syn::Meta::Path(_))
                    if function.constants(Signature::Suppress).is_some() =>
                {
                    function.sees_unknown = true;
                }
                _ => {
                    return Err(syn::Error::new(
                        part.path().span(),
                        "a hook declares `fields(…)` and `json(…)` only, and a suppressor also `sees_unknown`",
                    ));
                }
            }
        }
    }
    Ok(function)
}

fn paths(list: &syn::MetaList) -> syn::Result<Vec<String>> {
    let paths =
        list.parse_args_with(Punctuated::<syn::LitStr, syn::Token![,]>::parse_terminated)?;
    Ok(paths.iter().map(syn::LitStr::value).collect())
}

/// A type as [`Signature`] spells it, less the spaces.
fn plain(ty: &syn::Type) -> String {
    let joined =
        |types: Vec<&syn::Type>| types.into_iter().map(plain).collect::<Vec<_>>().join(",");
    match ty {
        syn::Type::Reference(reference) => {
            format!(
                "&{}{}",
                if reference.mutability.is_some() {
                    "mut"
                } else {
                    ""
                },
                plain(&reference.elem)
            )
        }
        syn::Type::Slice(slice) => format!("[{}]", plain(&slice.elem)),
        syn::Type::Tuple(tuple) => format!("({})", joined(tuple.elems.iter().collect())),
        syn::Type::Path(path) if let Some(last) = path.path.segments.last() => {
            let mut types = Vec::new();
            if let syn::PathArguments::AngleBracketed(generics) = &last.arguments {
                types.extend(generics.args.iter().filter_map(|argument| match argument {
                    syn::GenericArgument::Type(ty) => Some(ty),
                    _ => None,
                }));
            }
            if types.is_empty() {
                last.ident.to_string()
            } else {
                format!("{}<{}>", last.ident, joined(types))
            }
        }
        other => other.to_token_stream().to_string(),
    }
}
