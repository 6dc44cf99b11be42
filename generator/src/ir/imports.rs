//! What the `use` items of a module of hooks bring into scope.

use std::collections::HashMap;

#[derive(Default)]
pub(crate) struct Imports {
    /// The path that each imported name stands for.
    pub names: HashMap<String, Vec<String>>,
    pub globs: Vec<Vec<String>>,
}

impl Imports {
    pub fn add(&mut self, item: &syn::ItemUse) {
        self.add_below(&item.tree, &[]);
    }

    fn add_below(&mut self, tree: &syn::UseTree, above: &[String]) {
        let path = |last: &syn::Ident| match last == "self" && !above.is_empty() {
            true => above.to_vec(),
            false => [above, &[last.to_string()]].concat(),
        };
        match tree {
            syn::UseTree::Path(step) => self.add_below(&step.tree, &path(&step.ident)),
            syn::UseTree::Group(group) => {
                (group.items.iter()).for_each(|tree| self.add_below(tree, above));
            }
            syn::UseTree::Glob(_) => self.globs.push(above.to_vec()),
            syn::UseTree::Name(name) => {
                let path = path(&name.ident);
                self.names.extend(path.last().cloned().zip(Some(path)));
            }
            syn::UseTree::Rename(alias) => {
                (self.names).insert(alias.rename.to_string(), path(&alias.ident));
            }
        }
    }
}
