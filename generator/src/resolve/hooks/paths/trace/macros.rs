//! What a macro's arguments hold, and the text that `format!` makes.

use std::rc::Rc;

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Lit, Token};

use super::Tracer;
use crate::resolve::hooks::paths::known::{HOLE, Known, Text};

impl Tracer<'_> {
    pub fn expand(&mut self, call: &syn::Macro) -> Known {
        let name = call.path.segments.last().map(|last| last.ident.to_string());
        if name.as_deref() == Some("matches") {
            // What follows the subject is a pattern, whose names are not those around it.
            if let Ok((subject, pattern, guard)) = call.parse_body_with(matches_arguments) {
                let subject = self.tested(&subject);
                self.scoped(|this| {
                    this.bind(&pattern, &subject);
                    this.all(&guard)
                });
            }
            return Known::Nothing;
        }
        let arguments = expressions(call.tokens.clone());
        match (name.as_deref(), arguments.as_slice()) {
            (Some("format"), [Expr::Lit(first), rest @ ..]) if let Lit::Str(form) = &first.lit => {
                self.format(form, rest)
            }
            (Some("vec"), items) => Known::items(Known::either(self.all(items))),
            (_, arguments) => {
                // It may evaluate one argument only if another holds, as `ensure!` does.
                for argument in arguments {
                    self.eval(argument);
                    self.choices += 1;
                }
                Known::Nothing
            }
        }
    }

    fn format(&mut self, form: &syn::LitStr, arguments: &[Expr]) -> Known {
        let (mut named, mut listed) = (Vec::new(), Vec::new());
        for argument in arguments {
            match argument {
                Expr::Assign(pair) if let Expr::Path(name) = &*pair.left => {
                    named.push((&name.path, self.eval(&pair.right)));
                }
                value => listed.push(self.eval(value)),
            }
        }
        let form = self.text(form);
        let mut in_turn = listed.iter().cloned();
        let values = pieces(&form.value).map(|piece| match piece {
            Piece::Text(text) => vec![(text.to_owned(), None)],
            Piece::Argument(argument) => {
                let (name, style) = argument.split_once(':').unwrap_or((argument, ""));
                let known = match name.parse::<usize>() {
                    _ if name.is_empty() => in_turn.next(),
                    Ok(position) => listed.get(position).cloned(),
                    Err(_) => match named.iter().find(|(own, _)| own.is_ident(name)) {
                        Some((_, known)) => Some(known.clone()),
                        None => Some(self.lookup(&[name.to_owned()])),
                    },
                };
                let known = known.filter(|_| style.is_empty()).unwrap_or_default();
                known.cases().iter().map(shown).collect()
            }
        });
        let mut values: Vec<_> = values.collect();
        // Two choices may depend on each other, so that not every pair of them occurs.
        if values.iter().filter(|cases| cases.len() > 1).count() > 1 {
            let choices = values.iter_mut().filter(|cases| cases.len() > 1);
            choices.for_each(|cases| *cases = vec![shown(&Known::Nothing)]);
        }
        let count = values.iter().map(Vec::len).max().unwrap_or(1);
        Known::either((0..count).map(|case| {
            let pieces = values.iter().map(|cases| &cases[case % cases.len()]);
            Known::Text(Rc::new(Text {
                value: pieces.clone().map(|(text, _)| text.as_str()).collect(),
                choices: (pieces
                    .clone()
                    .filter_map(|(_, part)| Some(part.as_ref()?.choices)))
                .fold(form.choices, usize::min),
                parts: pieces.filter_map(|(_, part)| part.clone()).collect(),
                ..form
            }))
        }))
    }
}

/// What an argument adds to the text, and the literal that it is.
fn shown(known: &Known) -> (String, Option<Rc<Text>>) {
    /// Formats that repeat an argument grow fast, and no path or URL is this long.
    const MAX_LENGTH: usize = 2048;
    match known {
        Known::Text(text) if (1..MAX_LENGTH).contains(&text.value.len()) => {
            (text.value.clone(), Some(Rc::clone(text)))
        }
        Known::Index => ("0".to_owned(), None),
        _ => (HOLE.into(), None),
    }
}

enum Piece<'a> {
    Text(&'a str),
    /// What stands between braces.
    Argument(&'a str),
}

fn pieces(mut form: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, rest) = if form.starts_with("{{") || form.starts_with("}}") {
            (Piece::Text(&form[..1]), &form[2..])
        } else if let Some(inside) = form.strip_prefix('{') {
            let (argument, rest) = inside.split_once('}')?;
            (Piece::Argument(argument), rest)
        } else {
            let end = form.find(['{', '}']).unwrap_or(form.len());
            let (text, rest) = Some(form.split_at(end)).filter(|_| end > 0)?;
            (Piece::Text(text), rest)
        };
        form = rest;
        Some(piece)
    })
}

/// The expressions among tokens of any grammar, such as that of `json!`.
fn expressions(tokens: TokenStream) -> Vec<Expr> {
    let gather = |input: ParseStream| {
        let mut found = Vec::new();
        while !input.is_empty() {
            let attempt = input.fork();
            if let Ok(expr) = attempt.parse() {
                input.advance_to(&attempt);
                found.push(expr);
            } else if let TokenTree::Group(group) = input.parse()? {
                found.extend(expressions(group.stream()));
            }
        }
        Ok(found)
    };
    gather.parse2(tokens).unwrap_or_default()
}

fn matches_arguments(input: ParseStream) -> syn::Result<(Expr, syn::Pat, Option<Expr>)> {
    let (subject, _) = (input.parse()?, input.parse::<Token![,]>()?);
    let pattern = syn::Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse());
    input.parse::<Option<Token![,]>>()?;
    Ok((subject, pattern, guard.transpose()?))
}
