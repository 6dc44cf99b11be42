//! Small pieces of Rust that the emitters share.
//!
//! They are syntax trees, since parsing is most of what tokens cost. `quote!` is for the rest: a
//! tree may stand in it, and its tokens may stand for a tree.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Expr, Lit, Token};

use crate::ir::{Argument, Home, Hook, Literal};

/// What can stand as an expression.
pub(super) trait Syntax {
    fn expression(self) -> Expr;
}

impl Syntax for Expr {
    fn expression(self) -> Expr {
        self
    }
}

impl Syntax for TokenStream {
    fn expression(self) -> Expr {
        syn::parse2(self).expect("emitters make whole expressions")
    }
}

impl Syntax for &str {
    fn expression(self) -> Expr {
        constant(Lit::Str(syn::LitStr::new(self, Span::call_site())))
    }
}

impl Syntax for &String {
    fn expression(self) -> Expr {
        self.as_str().expression()
    }
}

impl Syntax for String {
    fn expression(self) -> Expr {
        self.as_str().expression()
    }
}

impl Syntax for bool {
    fn expression(self) -> Expr {
        constant(Lit::Bool(syn::LitBool::new(self, Span::call_site())))
    }
}

impl Syntax for u32 {
    fn expression(self) -> Expr {
        constant(Lit::Int(syn::LitInt::new(
            &self.to_string(),
            Span::call_site(),
        )))
    }
}

fn constant(lit: Lit) -> Expr {
    Expr::Lit(syn::ExprLit {
        attrs: Vec::new(),
        lit,
    })
}

/// An identifier. `resolve` has checked every name that comes from a definition.
pub(super) fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// A path such as `Type::String`, from its segments.
pub(super) fn path(segments: &[&str]) -> Expr {
    Expr::Path(syn::ExprPath {
        attrs: Vec::new(),
        qself: None,
        path: bare_path(segments),
    })
}

fn bare_path(segments: &[&str]) -> syn::Path {
    let segment = |name: &&str| syn::PathSegment::from(ident(name));
    syn::Path {
        leading_colon: None,
        segments: segments.iter().map(segment).collect(),
    }
}

pub(super) fn call(function: &[&str], arguments: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::Call(syn::ExprCall {
        attrs: Vec::new(),
        func: Box::new(path(function)),
        paren_token: Default::default(),
        args: arguments.into_iter().collect(),
    })
}

pub(super) fn reference(value: Expr) -> Expr {
    Expr::Reference(syn::ExprReference {
        attrs: Vec::new(),
        and_token: Default::default(),
        mutability: None,
        expr: Box::new(value),
    })
}

pub(super) fn slice(items: impl IntoIterator<Item = impl Syntax>) -> Expr {
    reference(Expr::Array(syn::ExprArray {
        attrs: Vec::new(),
        bracket_token: Default::default(),
        elems: items.into_iter().map(Syntax::expression).collect(),
    }))
}

pub(super) fn strings(items: &[impl ToString]) -> Expr {
    slice(items.iter().map(ToString::to_string))
}

/// A slice, or nothing where it would be empty.
pub(super) fn nonempty(items: impl IntoIterator<Item = impl Syntax>) -> Option<Expr> {
    let mut items = items.into_iter().peekable();
    items.peek().is_some().then(|| slice(items))
}

pub(super) fn always(value: impl Syntax) -> Option<Expr> {
    Some(value.expression())
}

pub(super) fn some(value: Option<impl Syntax>) -> Option<Expr> {
    value.map(|value| call(&["Some"], [value.expression()]))
}

/// `Some(value)`, or `None` spelt out.
pub(super) fn option(value: Option<impl Syntax>) -> Expr {
    some(value).unwrap_or_else(|| path(&["None"]))
}

pub(super) fn minutes(count: u32) -> Expr {
    call(&["Duration", "from_mins"], always(count))
}

pub(super) fn flag(is_set: bool) -> Option<Expr> {
    is_set.then(|| true.expression())
}

/// A struct expression. `fields` lists all of them, and those with no value come from the constant `base`.
pub(super) fn structure<'a>(
    name: &str,
    base: &str,
    fields: impl IntoIterator<Item = (&'a str, Option<Expr>)>,
) -> Expr {
    let mut is_whole = true;
    let given = given((fields.into_iter()).inspect(|(_, value)| is_whole &= value.is_some()));
    updated(&[name], given, (!is_whole).then(|| path(&[name, base])))
}

/// The fields of a struct expression that have a value.
pub(super) fn given<'a>(
    fields: impl IntoIterator<Item = (&'a str, Option<Expr>)>,
) -> Vec<syn::FieldValue> {
    let given = fields.into_iter().filter_map(|(field, value)| {
        Some(syn::FieldValue {
            expr: value?,
            attrs: Vec::new(),
            member: ident(field).into(),
            colon_token: Some(Default::default()),
        })
    });
    given.collect()
}

/// A struct expression that takes its other fields from `rest`.
pub(super) fn updated(name: &[&str], fields: Vec<syn::FieldValue>, rest: Option<Expr>) -> Expr {
    let with_comma = |field| syn::punctuated::Pair::Punctuated(field, <Token![,]>::default());
    Expr::Struct(syn::ExprStruct {
        attrs: Vec::new(),
        qself: None,
        path: bare_path(name),
        brace_token: Default::default(),
        fields: fields.into_iter().map(with_comma).collect(),
        dot2_token: rest.as_ref().map(|_| Default::default()),
        rest: rest.map(Box::new),
    })
}

/// A variant with no fields of one of the model's enums.
pub(super) fn variant(name: &str, value: impl std::fmt::Debug) -> Expr {
    path(&[name, &format!("{value:?}")])
}

/// Appends `.method()` to a builder if `is_set`.
pub(super) fn call_if(builder: &mut Expr, method: &str, is_set: bool) {
    if is_set {
        append(builder, method, None);
    }
}

/// Appends `.method(argument)` to a builder if there is an argument.
pub(super) fn call_with(builder: &mut Expr, method: &str, argument: Option<impl Syntax>) {
    if let Some(argument) = argument {
        append(builder, method, always(argument));
    }
}

fn append(builder: &mut Expr, method: &str, argument: Option<Expr>) {
    *builder = Expr::MethodCall(syn::ExprMethodCall {
        attrs: Vec::new(),
        receiver: Box::new(std::mem::replace(builder, Expr::PLACEHOLDER)),
        dot_token: Default::default(),
        method: ident(method),
        turbofish: None,
        paren_token: Default::default(),
        args: argument.into_iter().collect(),
    });
}

pub(super) fn private_static(name: &str, ty: &str, value: Expr) -> syn::Item {
    static_item(syn::Visibility::Inherited, name, ty, value)
}

pub(super) fn public_static(name: &str, ty: &str, value: Expr) -> syn::Item {
    static_item(syn::Visibility::Public(Default::default()), name, ty, value)
}

fn static_item(vis: syn::Visibility, name: &str, ty: &str, value: Expr) -> syn::Item {
    syn::Item::Static(syn::ItemStatic {
        attrs: Vec::new(),
        vis,
        static_token: Default::default(),
        mutability: syn::StaticMutability::None,
        ident: ident(name),
        colon_token: Default::default(),
        ty: Box::new(syn::Type::Path(syn::TypePath {
            attrs: Vec::new(),
            qself: None,
            path: bare_path(&[ty]),
        })),
        eq_token: Default::default(),
        expr: Box::new(value),
        semi_token: Default::default(),
    })
}

pub(super) fn literal(literal: &Literal) -> Expr {
    let (variant, value) = match literal {
        Literal::String(text) => ("String", text.expression()),
        Literal::Bool(flag) => ("Bool", flag.expression()),
        Literal::Json(json) => ("Json", json.to_string().expression()),
        Literal::Int(number) => ("Int", argument(&Argument::Int(*number))),
        Literal::Float(number) => ("Float", argument(&Argument::Float(*number))),
    };
    call(&["Literal", variant], [value])
}

/// The function itself, or a closure that passes it its constants.
pub(super) fn hook(hook: &Hook) -> Expr {
    let home = match hook.home {
        Home::Product => "hooks",
        Home::BuiltIn => crate::ir::BUILT_IN,
        Home::Platform(platform) => platform.folder(),
        Home::Rest => "rest",
    };
    let function = [home, &hook.function];
    if hook.arguments.is_empty() {
        return path(&function);
    }
    let names = || hook.signature.parameters().iter().map(|(name, _)| *name);
    let parameter = |name| {
        syn::Pat::Ident(syn::PatIdent {
            attrs: Vec::new(),
            by_ref: None,
            mutability: None,
            ident: ident(name),
            subpat: None,
        })
    };
    let arguments = (names().map(|name| path(&[name]))).chain(hook.arguments.iter().map(argument));
    Expr::Closure(syn::ExprClosure {
        attrs: Vec::new(),
        lifetimes: None,
        modifiers: Default::default(),
        constness: None,
        asyncness: None,
        capture: None,
        inputs_begin: Default::default(),
        inputs: names().map(parameter).collect(),
        inputs_end: Default::default(),
        output: syn::ReturnType::Default,
        body: Box::new(call(&function, arguments)),
    })
}

fn argument(value: &Argument) -> Expr {
    use proc_macro2::Literal as Number;

    let number = |number: Number| quote!(#number).expression();
    match value {
        Argument::String(text) => text.expression(),
        Argument::Bool(flag) => flag.expression(),
        Argument::Int(whole) => number(Number::i64_unsuffixed(*whole)),
        Argument::Float(any) => number(Number::f64_unsuffixed(*any)),
        Argument::List(items) => slice(items.iter().map(argument)),
        Argument::Tuple(items) => {
            let items = items.iter().map(argument);
            quote!((#(#items,)*)).expression()
        }
    }
}
