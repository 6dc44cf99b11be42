//! A product's files of hooks as modules, and what a name in one of them refers to.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use proc_macro2::{TokenStream, TokenTree};

use crate::diagnostic::Source;
use crate::ir::{BUILT_IN, Imports};
use crate::load::{HookFiles, LoadedHooks};

const MAX_DEPTH: usize = 128;

/// A layer that was not given as syntax is parsed when it is first looked into.
pub(super) struct Program<'a> {
    files: [&'a HookFiles; 2],
    modules: [OnceCell<Vec<Module>>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Own,
    BuiltIn,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ModuleId {
    pub layer: Layer,
    index: usize,
}

pub(super) struct Module {
    pub source: Arc<Source>,
    name: String,
    items: HashMap<String, Item>,
    imports: Imports,
}

#[derive(Clone)]
pub(super) enum Item {
    Function(Rc<Routine>),
    Constant(Rc<Routine>),
}

/// The code of a function, a closure or a constant.
pub(super) struct Routine {
    pub parameters: Vec<syn::Pat>,
    pub body: syn::Expr,
}

impl<'a> Program<'a> {
    /// `parsed` holds the syntax of each file of `layer`.
    pub fn new(hooks: &'a LoadedHooks, layer: Layer, parsed: Vec<syn::Result<syn::File>>) -> Self {
        let program = Self {
            files: [&hooks.own, &hooks.built_in],
            modules: Default::default(),
        };
        program.modules[layer as usize].get_or_init(|| program.modules_of(layer, parsed));
        program
    }

    pub fn module(&self, id: ModuleId) -> &Module {
        &self.layer(id.layer)[id.index]
    }

    /// The item of this name in one of a layer's modules, if no other has one too.
    pub fn only(&self, layer: Layer, name: &str) -> Option<(ModuleId, &Item)> {
        let mut found = self.named(layer, name);
        found.next().filter(|_| found.next().is_none())
    }

    /// The hook of this name, which is in the file that the library found it in.
    pub fn hook(&self, layer: Layer, source: &Source, name: &str) -> Option<(ModuleId, &Item)> {
        (self.named(layer, name)).find(|(id, _)| self.module(*id).source.name == source.name)
    }

    /// What a path in a module refers to, if that is one of the product's own items.
    pub fn find(&self, from: ModuleId, path: &[String]) -> Option<(ModuleId, &Item)> {
        let module = self.module(from);
        let (first, rest) = path.split_first()?;
        if let Some(imported) = module.imports.names.get(first) {
            self.qualified(from, &[imported, rest].concat())
        } else if !rest.is_empty() {
            self.qualified(from, path)
        } else if let Some(item) = module.items.get(first) {
            Some((from, item))
        } else {
            let through = |glob: &Vec<String>| self.qualified(from, &[glob, path].concat());
            module.imports.globs.iter().find_map(through)
        }
    }

    fn qualified(&self, from: ModuleId, path: &[String]) -> Option<(ModuleId, &Item)> {
        let (name, modules) = path.split_last()?;
        let is_relative = |step: &str| matches!(step, "crate" | "super" | "self");
        let is_module = |step: &str| self.layer(from.layer).iter().any(|own| own.name == step);
        let (first, last) = (modules.first()?, modules.last()?);
        if !is_relative(first) && !is_module(first) {
            return None;
        }
        let layer = match modules.iter().any(|step| step == BUILT_IN) {
            true => Layer::BuiltIn,
            false => from.layer,
        };
        let is_root = is_relative(last) || last == BUILT_IN || last == "hooks";
        let in_last = |(id, _): &(ModuleId, _)| self.module(*id).name == *last;
        (self.named(layer, name).find(in_last))
            .or_else(|| self.only(layer, name).filter(|_| is_root))
    }

    fn named(&self, layer: Layer, name: &str) -> impl Iterator<Item = (ModuleId, &Item)> {
        let modules = self.layer(layer).iter().enumerate();
        let found = modules.filter_map(|(index, module)| {
            Some((ModuleId { layer, index }, module.items.get(name)?))
        });
        found.collect::<Vec<_>>().into_iter()
    }

    fn layer(&self, layer: Layer) -> &[Module] {
        let syntax = || parse(self.files[layer as usize]);
        self.modules[layer as usize].get_or_init(|| self.modules_of(layer, syntax()))
    }

    fn modules_of(&self, layer: Layer, parsed: Vec<syn::Result<syn::File>>) -> Vec<Module> {
        let mut modules = Vec::new();
        for ((path, source), file) in self.files[layer as usize].iter().zip(parsed) {
            // The library, or else the Rust compiler, reports a file that is not Rust.
            if let Ok(file) = file {
                add_module(module_name(path), source, file.items, &mut modules);
            }
        }
        modules
    }
}

pub(super) fn parse(files: &HookFiles) -> Vec<syn::Result<syn::File>> {
    files.values().map(|own| parse_file(&own.text)).collect()
}

/// syn goes down brackets by recursion, and would overflow the stack.
fn parse_file(text: &str) -> syn::Result<syn::File> {
    // Text with so few open brackets, in strings or not, needs no closer look.
    let mut depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(&byte)))
            .saturating_sub(b")]}".contains(&byte).into());
        Some(*depth)
    });
    if depths.any(|depth| depth > MAX_DEPTH) {
        refuse_deep(text.parse()?, MAX_DEPTH)?;
    }
    syn::parse_file(text)
}

fn refuse_deep(tokens: TokenStream, levels_left: usize) -> syn::Result<()> {
    for token in tokens {
        if let TokenTree::Group(group) = token {
            let Some(levels_left) = levels_left.checked_sub(1) else {
                let message = format!("nesting is deeper than the limit of {MAX_DEPTH} levels");
                return Err(syn::Error::new(group.span_open(), message));
            };
            refuse_deep(group.stream(), levels_left)?;
        }
    }
    Ok(())
}

fn add_module(name: &str, source: &Arc<Source>, items: Vec<syn::Item>, all: &mut Vec<Module>) {
    let mut module = Module {
        source: Arc::clone(source),
        name: name.to_owned(),
        items: HashMap::new(),
        imports: Imports::default(),
    };
    for item in items {
        match item {
            syn::Item::Use(item) => module.imports.add(&item),
            syn::Item::Mod(inner)
                if !inner.attrs.iter().any(|mark| mark.path().is_ident("cfg")) =>
            {
                if let Some((_, items)) = inner.content {
                    add_module(&inner.ident.to_string(), source, items, all);
                }
            }
            item => module.items.extend(Item::of(item)),
        }
    }
    all.push(module);
}

impl Item {
    /// A function, a constant or a static, with its name.
    pub fn of(item: syn::Item) -> Option<(String, Self)> {
        let routine = |parameters, body| Rc::new(Routine { parameters, body });
        let (name, item) = match item {
            syn::Item::Const(item) => (item.ident, Self::Constant(routine(vec![], *item.expr))),
            syn::Item::Static(item) => (item.ident, Self::Constant(routine(vec![], *item.expr))),
            syn::Item::Fn(item) => {
                let parameters = item.sig.inputs.into_iter().filter_map(|input| match input {
                    syn::FnArg::Typed(typed) => Some(*typed.pat),
                    syn::FnArg::Receiver(_) => None,
                });
                let body = syn::Expr::Block(syn::ExprBlock {
                    attrs: Vec::new(),
                    label: None,
                    block: *item.block,
                });
                (
                    item.sig.ident,
                    Self::Function(routine(parameters.collect(), body)),
                )
            }
            _ => return None,
        };
        Some((name.to_string(), item))
    }
}

/// The module that a file such as `hooks/disk.rs` is.
pub(super) fn module_name(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.strip_suffix(".rs").unwrap_or(file)
}

#[test]
fn only_brackets_in_code_count_towards_the_limit() {
    let nested = |depth| format!("const A: u8 = {}1{};", "(".repeat(depth), ")".repeat(depth));
    assert!(parse_file(&nested(MAX_DEPTH)).is_ok());
    assert!(parse_file(&format!("const A: &str = \"{}\";", "(".repeat(999))).is_ok());
    let error = parse_file(&nested(20_000)).err().unwrap();
    assert!(error.to_string().contains("the limit of 128 levels"));
}
