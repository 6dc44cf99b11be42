//! A crate's code without its tests and comments: its modules, and the paths and words in them.

use std::collections::{BTreeMap, HashMap};
use std::fs;

use heck::ToSnakeCase;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{Item, UseTree};

use crate::support::checkout;

/// Texts by their path below a crate's `src`.
pub type Files = BTreeMap<String, String>;

/// From `crate` on, or from the name of another crate.
pub type Path = Vec<String>;

#[derive(Default)]
pub struct Crate {
    modules: HashMap<Path, Module>,
    pub mentions: Vec<Mention>,
    pub words: Vec<Word>,
}

#[derive(Default)]
struct Module {
    /// What each name in its scope stands for.
    names: HashMap<String, Path>,
    globs: Vec<Path>,
}

/// One item that needs another.
pub struct Mention {
    /// A file and a line.
    pub place: String,
    pub from: Path,
    pub to: Path,
    /// Whether it is written from `crate` on.
    pub is_rooted: bool,
}

/// A name or a literal, in snake case.
pub struct Word {
    pub place: String,
    pub text: String,
    pub is_literal: bool,
}

/// The Rust files in a folder of the checkout.
pub fn files(folder: &str) -> Files {
    let root = checkout().join(folder);
    let paths = walkdir::WalkDir::new(&root).into_iter();
    (paths.map(|entry| entry.unwrap().into_path()))
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .map(|path| {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy();
            (name.replace('\\', "/"), fs::read_to_string(&path).unwrap())
        })
        .collect()
}

pub fn is_within(path: &[String], module: &str) -> bool {
    let module = Vec::from_iter(module.split("::"));
    path.get(..module.len())
        .is_some_and(|start| start == module)
}

impl Crate {
    pub fn parse(files: &Files) -> Self {
        let mut parsed = Self::default();
        parsed.add_file(files, "lib.rs", vec!["crate".to_owned()]);
        parsed
    }

    pub fn declares(&self, path: &str) -> bool {
        let (module, name) = path.rsplit_once("::").unwrap_or_default();
        let module = self
            .modules
            .get(&Vec::from_iter(module.split("::").map(str::to_owned)));
        module.is_some_and(|module| module.names.contains_key(name))
    }

    pub fn is_module(&self, path: &[String]) -> bool {
        self.modules.contains_key(path)
    }

    /// Where an item is declared, whichever modules pass it on.
    pub fn origin(&self, path: &[String]) -> Path {
        let length = (1..=path.len()).rfind(|length| self.is_module(&path[..*length]));
        let Some((home, [name, rest @ ..])) = length.map(|length| path.split_at(length)) else {
            return path.to_vec();
        };
        let module = &self.modules[home];
        let by_glob = || {
            let mut globs = module.globs.iter();
            globs.find_map(|glob| self.modules.get(glob)?.names.get(name))
        };
        match module.names.get(name).or_else(by_glob) {
            Some(target) if !path.starts_with(target) => self.origin(&[target, rest].concat()),
            _ => path.to_vec(),
        }
    }

    fn add_file(&mut self, files: &Files, file: &str, path: Path) {
        let tokens = without_tests_and_comments(files[file].parse().unwrap());
        self.add_words(file, tokens.clone());
        let parsed: syn::File =
            syn::parse2(tokens).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.add_module(files, file, path, &parsed.items);
    }

    fn add_words(&mut self, file: &str, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.add_words(file, group.stream()),
                TokenTree::Punct(_) => {}
                word => self.words.push(Word {
                    place: format!("{file}:{}", word.span().start().line),
                    is_literal: matches!(word, TokenTree::Literal(_)),
                    text: word.to_string().to_snake_case(),
                }),
            }
        }
    }

    fn add_module(&mut self, files: &Files, file: &str, path: Path, items: &[Item]) {
        let below = |name: &str| [&path[..], &[name.to_owned()]].concat();
        let mut module = Module::default();
        let declared = items.iter().flat_map(declared_names);
        module
            .names
            .extend(declared.map(|name| (name.clone(), below(&name))));
        for (name, _, written) in items.iter().flat_map(imports) {
            let target = module.resolve(&path, &written);
            match name {
                // A function may share its name with the module that it comes from.
                Some(name) => drop(module.names.entry(name).or_insert(target)),
                None => module.globs.push(target[..target.len() - 1].to_vec()),
            }
        }
        for item in items {
            if let Item::Mod(child) = item {
                let child_path = below(&child.ident.to_string());
                match &child.content {
                    Some((_, items)) => self.add_module(files, file, child_path, items),
                    None => self.add_file(files, &file_of(files, &child_path), child_path),
                }
                continue;
            }
            // An `impl` goes with its type, if that is declared here.
            let owner = implemented(item).map(|name| module.resolve(&path, &[name]));
            let from = match (declared_names(item).pop(), &owner) {
                (Some(name), _) => below(&name),
                (_, Some(owner)) if owner.starts_with(&path) && owner.len() == path.len() + 1 => {
                    owner.clone()
                }
                _ if owner.is_some() => below("impl"),
                _ => below("use"),
            };
            let mut written = Vec::new();
            paths_in(item.to_token_stream(), &mut written);
            for (line, written) in written {
                let (place, to) = (format!("{file}:{line}"), module.resolve(&path, &written));
                let is_rooted = written[0] == "crate";
                // Whoever uses a type may call its methods, wherever they are written.
                if matches!(item, Item::Impl(block) if block.trait_.is_none() && reaches(block, &path, &to))
                    && owner.as_ref() == Some(&to)
                {
                    let (place, from, to) = (place.clone(), to.clone(), from.clone());
                    self.mentions.push(Mention {
                        place,
                        from,
                        to,
                        is_rooted,
                    });
                }
                let from = from.clone();
                self.mentions.push(Mention {
                    place,
                    from,
                    to,
                    is_rooted,
                });
            }
        }
        self.modules.insert(path, module);
    }
}

/// Whether the module that declares `owner` may call a method of a block in `module`.
fn reaches(block: &syn::ItemImpl, module: &[String], owner: &[String]) -> bool {
    let is_local = |item: &syn::ImplItem| {
        matches!(item, syn::ImplItem::Fn(syn::ImplItemFn { vis: syn::Visibility::Restricted(within), .. })
            if within.path.is_ident("super"))
    };
    owner.starts_with(&module[..module.len() - 1]) || !block.items.iter().all(is_local)
}

impl Module {
    fn resolve(&self, own: &[String], written: &[String]) -> Path {
        let ups = written.iter().take_while(|step| *step == "super").count();
        match self.names.get(&written[0]) {
            _ if ups > 0 => [&own[..own.len() - ups], &written[ups..]].concat(),
            _ if written[0] == "self" => [own, &written[1..]].concat(),
            Some(target) => [target, &written[1..]].concat(),
            None => written.to_vec(),
        }
    }
}

fn file_of(files: &Files, module: &[String]) -> String {
    let stem = module[1..].join("/");
    let names = [format!("{stem}.rs"), format!("{stem}/mod.rs")];
    let found = names.into_iter().find(|name| files.contains_key(name));
    found.unwrap_or_else(|| panic!("the module {stem} has no file"))
}

fn declared_names(item: &Item) -> Vec<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Macro(syn::ItemMacro {
            ident: Some(name), ..
        }) => name,
        // The compiler's macros declare the types that they are given.
        Item::Macro(item) => {
            let words = item
                .mac
                .tokens
                .clone()
                .into_iter()
                .map(|token| token.to_string());
            return words
                .filter(|word| word.starts_with(char::is_uppercase))
                .collect();
        }
        Item::Mod(item) => &item.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return Vec::new(),
    };
    vec![name.to_string()]
}

/// The type that an `impl` is for.
fn implemented(item: &Item) -> Option<String> {
    let Item::Impl(block) = item else { return None };
    let syn::Type::Path(ty) = &*block.self_ty else {
        return None;
    };
    Some(ty.path.segments.last()?.ident.to_string())
}

/// The name (none for a glob), the line and the path of each thing that an item imports.
fn imports(item: &Item) -> Vec<(Option<String>, usize, Path)> {
    match item {
        Item::Use(item) => leaves(&item.tree, &[], item.use_token.span.start().line),
        _ => Vec::new(),
    }
}

fn leaves(tree: &UseTree, above: &[String], line: usize) -> Vec<(Option<String>, usize, Path)> {
    let with = |step: &syn::Ident| match step == "self" && !above.is_empty() {
        true => above.to_vec(),
        false => [above, &[step.to_string()]].concat(),
    };
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &with(&path.ident), line),
        UseTree::Name(leaf) => vec![(with(&leaf.ident).pop(), line, with(&leaf.ident))],
        UseTree::Rename(leaf) => vec![(Some(leaf.rename.to_string()), line, with(&leaf.ident))],
        UseTree::Glob(_) => vec![(None, line, [above, &["*".to_owned()]].concat())],
        UseTree::Group(group) => (group.items.iter())
            .flat_map(|tree| leaves(tree, above, line))
            .collect(),
    }
}

/// Collects paths with their lines. It reads tokens, so that those in a macro's arguments count.
fn paths_in(tokens: TokenStream, found: &mut Vec<(usize, Path)>) {
    let tokens = Vec::from_iter(tokens);
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            // A visibility needs nothing, and quoted code is another crate's.
            (_, [TokenTree::Group(_), after @ ..]) if is(first, "pub") => after,
            (_, [bang, _, after @ ..]) if is(first, "quote") && is(bang, "!") => after,
            (_, [TokenTree::Ident(_), after @ ..]) if is(first, ".") => after,
            (_, [second, after @ ..]) if is(first, ".") && is(second, ".") => after,
            _ if is(first, "use") && !is(&after[0], "<") => {
                let end = rest.iter().position(|token| is(token, ";")).unwrap();
                if let Ok(item) = syn::parse2(rest[..=end].iter().cloned().collect()) {
                    found.extend(
                        imports(&item)
                            .into_iter()
                            .map(|(_, line, path)| (line, path)),
                    );
                }
                &rest[end..]
            }
            (TokenTree::Group(group), _) => {
                paths_in(group.stream(), found);
                after
            }
            (TokenTree::Ident(name), mut after) => {
                let mut path = vec![name.to_string()];
                while let [one, two, TokenTree::Ident(step), further @ ..] = after
                    && is(one, ":")
                    && is(two, ":")
                {
                    path.push(step.to_string());
                    after = further;
                }
                let is_called = matches!(after, [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis);
                // Any other lone name is a variable or a keyword.
                if path.len() > 1 || is_called || path[0].starts_with(char::is_uppercase) {
                    found.push((name.span().start().line, path));
                }
                after
            }
            _ => after,
        };
    }
}

fn without_tests_and_comments(tokens: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(tokens);
    let ends_item = |token: &TokenTree| {
        is(token, ";")
            || matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace)
    };
    let mut kept = TokenStream::new();
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        let inner = usize::from(after.first().is_some_and(|token| is(token, "!")));
        let attribute = after.get(inner).filter(|_| is(first, "#"));
        let attribute = attribute.map(|group| group.to_string().replace(' ', ""));
        rest = match (attribute.as_deref(), first) {
            (Some("[test]" | "[cfg(test)]"), _) => {
                let mut after = after.iter();
                after.find(|token| ends_item(token));
                let after = after.as_slice();
                // Braces do not end a `use`.
                &after[usize::from(after.first().is_some_and(|token| is(token, ";")))..]
            }
            (Some(text), _) if text.starts_with("[doc=") => &after[inner + 1..],
            (_, TokenTree::Group(group)) => {
                let inside = without_tests_and_comments(group.stream());
                kept.extend([TokenTree::from(proc_macro2::Group::new(
                    group.delimiter(),
                    inside,
                ))]);
                after
            }
            _ => {
                kept.extend([first.clone()]);
                after
            }
        };
    }
    kept
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}
