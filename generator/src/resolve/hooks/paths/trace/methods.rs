//! The methods through which a hook names attributes, and those that hand such names on.

use std::rc::Rc;

use syn::spanned::Spanned as _;

use super::{Tracer, steps};
use crate::diagnostic::Span;
use crate::model::{path, template};
use crate::resolve::hooks::paths::access::{Access, Class, Demand};
use crate::resolve::hooks::paths::known::{HOLE, Known, Place, Root, Text};

impl Tracer<'_> {
    pub fn method_call(&mut self, call: &syn::ExprMethodCall) -> Known {
        let (receiver, arguments) = (self.eval(&call.receiver), self.all(&call.args));
        let name = call.method.to_string();
        if matches!(
            &*name,
            "starts_with" | "ends_with" | "contains" | "strip_prefix"
        ) {
            self.forget_text(&call.receiver);
            call.args
                .iter()
                .for_each(|argument| self.forget_text(argument));
        }
        let at = self.span(call.method.span());
        receiver.map(|receiver| {
            let known = self.runtime_method(receiver, &name, &arguments, at);
            (known.or_else(|| self.standard_method(receiver, &name, &arguments)))
                .unwrap_or_else(|| self.hand_over(&arguments))
        })
    }

    /// A call that leaves the product. A ready-made hook says which of its constants are paths.
    pub fn foreign_call(&mut self, function: &syn::Path, arguments: &[Known]) -> Known {
        let steps = steps(function);
        match (steps.as_slice(), arguments) {
            ([ty, name], [text]) if ty == "String" && name == "from" => return text.clone(),
            // A context for another API, over the same values.
            ([.., ty, name], [_, _, data]) if ty == "Context" && name == "new" => {
                return data.clone();
            }
            ([.., ty, name], [_, url]) if ty == "Operation" && name == "new" => {
                return Known::Operation(Box::new(url.clone()));
            }
            _ => {}
        }
        let mut libraries = self.ready_made.iter();
        let hook = libraries.find_map(|library| library.find(steps.last()?).ok()?);
        for (ty, argument) in hook.iter().flat_map(|hook| &hook.parameters).zip(arguments) {
            if ty == "Field" {
                self.follow(
                    Some(&Root::Resource.into()),
                    argument,
                    self.span(function.span()),
                );
            }
        }
        self.hand_over(arguments)
    }

    /// Code that is not seen may call the closures among its arguments, with anything.
    fn hand_over(&mut self, arguments: &[Known]) -> Known {
        for argument in arguments
            .iter()
            .filter(|own| matches!(own, Known::Callable(_)))
        {
            self.choices += 1;
            self.apply(argument, &[]);
        }
        Known::Nothing
    }

    fn runtime_method(
        &mut self,
        receiver: &Known,
        name: &str,
        arguments: &[Known],
        at: Span,
    ) -> Option<Known> {
        use Known::{Change, Nothing, Object, Site, Value};
        let argument = |position: usize| arguments.get(position).unwrap_or(&Nothing);
        let (first, top) = (argument(0), Some(&Root::Resource.into()));
        Some(match (receiver, name) {
            (Object, "data" | "data_mut") | (Site, "context") => Object,
            (Object, "get" | "prior" | "config") | (Change, "proposed_or_prior") => {
                self.follow(top, first, at)
            }
            (Object, "text") => {
                let value = self.follow(top, first, at);
                value.map(|value| self.read(value, Class::Text, at))
            }
            (
                Object,
                "set"
                | "unset"
                | "has_change"
                | "has_known_change"
                | "keep_prior"
                | "force_replace"
                | "change_in_place"
                | "tell_null_from_zero",
            ) => {
                self.follow(top, first, at);
                Nothing
            }
            (Object, "expand" | "expand_value" | "flatten" | "flatten_field") => {
                self.names(first, Demand::Entry, at)
            }
            (Object, "expand_fields") => self.names(&first.item(), Demand::Entry, at),
            (Object, "placeholder") => self.names(first, Demand::Placeholder, at),
            (Object | Site, "fill") | (Object, "url" | "find" | "lock") => self.template(first, at),
            (Object, "call" | "request") => self.template(argument(1), at),
            (Object, "perform" | "list") => self.template(&first.url(), at),
            (Site, "sibling") => self.follow(Some(&Root::Block.into()), first, at),
            (Site, "current") => Value(Root::Own.into()),
            // The key of a map may hold dots.
            (Value(_), "field") if first.texts().any(|key| key.value.contains('.')) => Nothing,
            (Value(place), "at") => self.follow(Some(place), first, at),
            (Value(place), "field") => {
                self.read(receiver, Class::Map, at);
                self.follow(Some(place), first, at)
            }
            (Nothing, "at" | "field") => self.follow(None, first, at),
            (Value(place), "item") => place.below("0", None),
            (Value(place), "items") => {
                self.read(receiver, Class::List, at);
                Known::items(place.below("0", None))
            }
            (Value(_), "as_str") => self.read(receiver, Class::Text, at),
            (Value(_), "as_int" | "as_float") => self.read(receiver, Class::Number, at),
            (Value(_), "as_bool") => self.read(receiver, Class::Boolean, at),
            (Value(_), "entries") => self.read(receiver, Class::Map, at),
            _ => return None,
        })
    }

    fn standard_method(
        &mut self,
        receiver: &Known,
        name: &str,
        arguments: &[Known],
    ) -> Option<Known> {
        if matches!(name, "clone" | "to_owned" | "as_ref")
            || matches!(
                (receiver, name),
                (Known::Text(_), "as_str" | "to_string" | "into")
            )
        {
            return Some(receiver.clone());
        }
        let Known::Items(item) = receiver else {
            return None;
        };
        let mut each = || {
            let function = arguments.last().unwrap_or(&Known::Nothing);
            item.map(|item| self.apply(function, std::slice::from_ref(item)))
        };
        Some(match name {
            "iter" | "into_iter" | "as_slice" | "to_vec" | "copied" | "cloned" | "rev"
            | "collect" | "context" | "with_context" | "ok_or" | "ok_or_else" => {
                self.hand_over(arguments);
                receiver.clone()
            }
            "unwrap" | "expect" | "unwrap_or" | "unwrap_or_default" => (**item).clone(),
            "chain" => Known::items(Known::either([(**item).clone(), arguments.first()?.item()])),
            "zip" => {
                let pair = [(**item).clone(), arguments.first()?.item()];
                Known::items(Known::Tuple(pair.into()))
            }
            "enumerate" => {
                Known::items(item.map(|item| Known::Tuple(vec![Known::Index, item.clone()])))
            }
            "map" => Known::items(each()),
            "flat_map" | "filter_map" | "find_map" | "and_then" => Known::items(each().item()),
            "any" | "all" | "position" | "for_each" | "try_for_each" | "is_some_and"
            | "is_none_or" | "map_or" => {
                each();
                Known::Nothing
            }
            // The items of a value are alike. Of several literals, it is open which ones remain.
            "filter" | "find" | "first" | "last" | "next" | "get" | "skip" | "take" => {
                each();
                match **item {
                    Known::Value(_) => receiver.clone(),
                    _ => Known::Nothing,
                }
            }
            _ => return None,
        })
    }

    /// Notes each literal as a path into `base`, and gives the values there.
    fn follow(&mut self, base: Option<&Place>, paths: &Known, call: Span) -> Known {
        paths.map(|case| {
            let Known::Text(literal) = case else {
                return Known::Nothing;
            };
            let before_hole = literal.value.split_once(HOLE).map(|(known, _)| known);
            let path = before_hole.map_or(literal.value.as_str(), path::parent);
            self.note(literal, path, base, Demand::Path, call);
            match (base, before_hole) {
                (Some(base), None) => base.below(path, Some(literal)),
                _ => Known::Nothing,
            }
        })
    }

    /// A choice between the literal and the read may pick the reader that fits its type.
    fn read(&mut self, value: &Known, class: Class, call: Span) -> Known {
        if let Known::Value(place) = value
            && let Some(literal) = &place.literal
            && literal.choices == self.choices
        {
            self.note(
                literal,
                &literal.value,
                Some(place),
                Demand::Read(class),
                call,
            );
        }
        Known::Nothing
    }

    fn names(&mut self, names: &Known, demand: Demand, call: Span) -> Known {
        for name in names.texts().filter(|name| !name.value.contains(HOLE)) {
            self.note(
                name,
                &name.value,
                Some(&Root::Resource.into()),
                demand,
                call,
            );
        }
        Known::Nothing
    }

    fn template(&mut self, templates: &Known, call: Span) -> Known {
        let top = Root::Resource.into();
        for text in templates.texts() {
            for name in template::placeholders(&text.value) {
                self.note(text, name, Some(&top), Demand::Placeholder, call);
            }
        }
        Known::Nothing
    }

    fn note(
        &mut self,
        literal: &Rc<Text>,
        path: &str,
        base: Option<&Place>,
        demand: Demand,
        call: Span,
    ) {
        self.accesses.push(Access {
            literal: literal.clone(),
            path: path.to_owned(),
            base: base.cloned(),
            demand,
            call,
        });
    }
}
