//! Fills a tree from the leaves up, with the rules that JSON and YAML share.

use std::collections::HashMap;

use super::MAX_DEPTH;
use super::tree::{Id, Kind, SMALL_MAPPING, Slot, Tree};
use crate::diagnostic::{Diagnostics, Source, Span};

/// Pages keep the tree from ever being copied whole as it grows.
const PAGE_SLOTS: usize = 1 << 15;
/// A slip can stand at every other byte of a file, and its report takes hundreds.
const MAX_SLIPS: usize = 20;

pub(super) struct Builder<'a> {
    pub tree: Tree,
    pub diagnostics: &'a mut Diagnostics,
    slips: usize,
}

impl<'a> Builder<'a> {
    pub fn new(source: &Source, diagnostics: &'a mut Diagnostics) -> Self {
        let tree = Tree {
            file: source.span(0..0),
            pages: Vec::new(),
            texts: String::new(),
            sorted: HashMap::new(),
            root: Id::default(),
            copied: 0,
        };
        Builder {
            tree,
            diagnostics,
            slips: 0,
        }
    }

    pub fn finish(mut self, root: Slot) -> Tree {
        let holder = self.collection(Kind::Sequence, vec![root], self.tree.file);
        self.tree.root = holder.child(0);
        self.tree.pages.last_mut().into_iter().for_each(trim);
        self.tree
    }

    pub fn within_depth(&mut self, depth: usize, span: Span) -> Option<()> {
        if depth > MAX_DEPTH {
            let message = format!("nesting is deeper than the limit of {MAX_DEPTH} levels");
            self.diagnostics.error(span, message);
            return None;
        }
        Some(())
    }

    /// Where to report a mistake that reading can go on after, unless the file has had its share.
    pub fn slip(&mut self) -> Option<&mut Diagnostics> {
        self.slips += 1;
        (self.slips <= MAX_SLIPS).then_some(self.diagnostics)
    }

    pub fn null(&mut self, span: Span) -> Slot {
        self.scalar(Kind::Null, "", span)
    }

    pub fn scalar(&mut self, kind: Kind, text: &str, span: Span) -> Slot {
        let first = self.tree.texts.len() as u32;
        self.tree.texts.push_str(text);
        Slot {
            kind,
            page: 0,
            first,
            length: text.len() as u32,
            place: span.bounds(),
        }
    }

    pub fn sequence(&mut self, items: Vec<Slot>, span: Span) -> Slot {
        self.collection(Kind::Sequence, items, span)
    }

    pub fn tagged(&mut self, tag: &str, value: Slot) -> Slot {
        let span = self.tree.span(&value);
        let tag = self.scalar(Kind::Quoted, tag, span);
        self.collection(Kind::Tagged, vec![tag, value], span)
    }

    /// From entries with distinct keys.
    pub fn mapping(&mut self, entries: Vec<[Slot; 2]>, span: Span) -> Slot {
        let sorted = (entries.len() > SMALL_MAPPING).then(|| self.sorted(&entries));
        let mapping = self.collection(Kind::Mapping, entries.into_flattened(), span);
        if let Some(sorted) = sorted {
            self.tree.sorted.insert(mapping.child(0), sorted);
        }
        mapping
    }

    /// Keeps the last value of each key, in the place of the first, and warns of the others.
    pub fn drop_duplicates(&mut self, entries: &mut Vec<[Slot; 2]>) {
        let key = |number: usize| self.tree.text(&entries[number][0]);
        let repeats = |number| (0..number).any(|earlier| key(earlier) == key(number));
        if entries.len() <= SMALL_MAPPING && !(1..entries.len()).any(repeats) {
            return;
        }
        let mut is_dropped = vec![false; entries.len()];
        let mut first = None;
        for number in self.sorted(entries) {
            let (number, tree) = (number as usize, &self.tree);
            let key = |number: usize| tree.text(&entries[number][0]);
            match first.filter(|first| key(*first) == key(number)) {
                Some(first) => {
                    self.warn_of_repeat(entries[first][0], entries[number][0]);
                    (entries[first], is_dropped[number]) = (entries[number], true);
                }
                None => first = Some(number),
            }
        }
        let mut is_dropped = is_dropped.into_iter();
        entries.retain(|_| is_dropped.next() == Some(false));
    }

    fn warn_of_repeat(&mut self, earlier: Slot, later: Slot) {
        let [was, is] = [earlier, later].map(|key| self.tree.span(&key));
        let key = self.tree.text(&later).to_owned();
        if let Some(diagnostics) = self.slip() {
            diagnostics
                .warning(is, format!("the key `{key}` is given twice"))
                .label(was, "this one has no effect");
        }
    }

    /// The entries' numbers by their keys. Those of one key stay in the order of the file.
    fn sorted(&self, entries: &[[Slot; 2]]) -> Box<[u32]> {
        let mut numbers = Box::from_iter(0..entries.len() as u32);
        numbers.sort_by_key(|number| self.tree.text(&entries[*number as usize][0]));
        numbers
    }

    fn collection(&mut self, kind: Kind, mut children: Vec<Slot>, span: Span) -> Slot {
        let (pages, length) = (&mut self.tree.pages, children.len());
        let first = match pages.last_mut() {
            Some(page) if page.len() + length <= PAGE_SLOTS => {
                page.append(&mut children);
                page.len() - length
            }
            last => {
                last.into_iter().for_each(trim);
                pages.push(children);
                0
            }
        };
        Slot {
            kind,
            // Any two pages in a row hold over `PAGE_SLOTS`, so no file within the limit has too many.
            page: (pages.len() - 1) as u16,
            first: first as u32,
            length: length as u32,
            place: span.bounds(),
        }
    }
}

/// Gives back the room that a page has grown into. `shrink_to_fit` would not, as mimalloc keeps a block that is half full.
fn trim(page: &mut Vec<Slot>) {
    if page.capacity() - page.len() > page.len() / 8 {
        *page = page.to_vec();
    }
}
