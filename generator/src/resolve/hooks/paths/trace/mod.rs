//! Follows a hook's parameters and literals through its body and the functions that it calls.
//!
//! Whatever it does not understand is [`Known::Nothing`], of which nothing is demanded. So it may
//! miss a path, and never takes other text for one.

mod macros;
mod methods;

use std::mem::{replace, take};
use std::rc::Rc;

use syn::visit::{self, Visit};
use syn::{BinOp, Expr, Lit, Pat, Stmt, UnOp};

use super::access::Access;
use super::known::{Callable, Known, Root, Text, Variables};
use crate::diagnostic::Span;
use crate::ir::Signature;
use crate::resolve::library::Library;
use crate::resolve::program::{Item, ModuleId, Program, Routine};

/// Limits on the work for one hook, as nested loops and calls multiply it.
const MAX_STEPS: usize = 200_000;
const MAX_CALLS: usize = 16;
const MAX_DEPTH: usize = 100;

struct Tracer<'a> {
    program: &'a Program<'a>,
    ready_made: &'a [&'a Library],
    accesses: Vec<Access>,
    module: ModuleId,
    variables: Variables,
    /// What the `return`s of the current routine give.
    returned: Vec<Known>,
    calls: Vec<Rc<Routine>>,
    steps: usize,
    depth: usize,
    /// The branches and callbacks that it has come past.
    choices: usize,
}

/// Each place where a hook names an attribute.
pub(super) fn trace(
    program: &Program,
    (module, hook): (ModuleId, &Item),
    signature: Signature,
    ready_made: &[&Library],
) -> Vec<Access> {
    let mut tracer = Tracer {
        program,
        ready_made,
        accesses: Vec::new(),
        module,
        variables: Vec::new(),
        returned: Vec::new(),
        calls: Vec::new(),
        steps: 0,
        depth: 0,
        choices: 0,
    };
    let argument = |(_, ty): &(&str, &str)| match *ty {
        "&Context" | "&mut Context" | "&mut Plan" => Known::Object,
        "&Site" => Known::Site,
        "&Change" => Known::Change,
        "&Value" => Known::Value(Root::Own.into()),
        _ => Known::Nothing,
    };
    let hook = tracer.item(module, hook, Vec::new());
    tracer.apply(
        &hook,
        &Vec::from_iter(signature.parameters().iter().map(argument)),
    );
    tracer.accesses
}

impl Tracer<'_> {
    fn eval(&mut self, expr: &Expr) -> Known {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.depth == MAX_DEPTH {
            return Known::Nothing;
        }
        self.depth += 1;
        let known = self.value(expr);
        self.depth -= 1;
        known
    }

    fn value(&mut self, expr: &Expr) -> Known {
        match expr {
            Expr::Lit(literal) => match &literal.lit {
                Lit::Str(text) => Known::Text(Rc::new(self.text(text))),
                Lit::Bool(flag) => Known::Flag(flag.value),
                Lit::Int(_) => Known::Index,
                _ => Known::Nothing,
            },
            Expr::Path(path) => self.lookup(&steps(&path.path)),
            Expr::Reference(inner) => self.eval(&inner.expr),
            Expr::Paren(inner) => self.eval(&inner.expr),
            Expr::Unary(unary) => match (&unary.op, self.eval(&unary.expr)) {
                (UnOp::Deref(_), known) => known,
                (UnOp::Not(_), Known::Flag(flag)) => Known::Flag(!flag),
                _ => Known::Nothing,
            },
            Expr::Try(inner) => self.eval(&inner.expr).item(),
            Expr::Field(field) => self.eval(&field.base).member(&field.member),
            Expr::Index(index) => match (self.eval(&index.expr), self.eval(&index.index)) {
                (items, Known::Index) => items.picked(),
                _ => Known::Nothing,
            },
            Expr::Array(array) => Known::items(Known::either(self.all(&array.elems))),
            Expr::Tuple(tuple) => Known::Tuple(self.all(&tuple.elems)),
            Expr::Struct(record) if steps(&record.path).ends_with(&["Operation".to_owned()]) => {
                let mut url = Known::either(self.all(record.rest.as_deref())).url();
                for field in &record.fields {
                    let known = self.eval(&field.expr);
                    if matches!(&field.member, syn::Member::Named(name) if name == "url") {
                        url = known;
                    }
                }
                Known::Operation(Box::new(url))
            }
            Expr::Range(range) => {
                visit::visit_expr_range(self, range);
                Known::items(Known::Index)
            }
            Expr::Block(block) => self.block(&block.block),
            Expr::Macro(call) => self.expand(&call.mac),
            Expr::Closure(closure) => Known::Callable(Callable {
                routine: Rc::new(Routine {
                    parameters: closure.inputs.iter().cloned().collect(),
                    body: (*closure.body).clone(),
                }),
                module: self.module,
                variables: self.variables.clone().into(),
            }),
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => self.method_call(call),
            Expr::If(choice) => self.branches(choice),
            Expr::Match(choice) => {
                let subject = self.tested(&choice.expr);
                Known::either(choice.arms.iter().map(|arm| {
                    self.scoped(|this| {
                        this.bind(&arm.pat, &subject);
                        this.eval(&arm.body)
                    })
                }))
            }
            other => {
                self.effects(other);
                Known::Nothing
            }
        }
    }

    /// Follows an expression of whose value nothing is known.
    fn effects(&mut self, expr: &Expr) {
        match expr {
            Expr::Let(test) => {
                let subject = self.tested(&test.expr);
                self.bind(&test.pat, &subject);
            }
            Expr::Binary(test) if matches!(test.op, BinOp::Eq(_) | BinOp::Ne(_)) => {
                self.tested(&test.left);
                self.tested(&test.right);
            }
            Expr::Binary(test) if matches!(test.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.eval(&test.left);
                self.choices += 1;
                self.eval(&test.right);
            }
            // One turn for each item keeps the members of a tuple together.
            Expr::ForLoop(turns) => {
                for item in self.eval(&turns.expr).item().cases() {
                    self.scoped(|this| {
                        this.bind(&turns.pat, item);
                        this.block(&turns.body)
                    });
                }
            }
            Expr::While(turns) => self.scoped(|this| visit::visit_expr_while(this, turns)),
            Expr::Return(exit) => {
                let value = exit.expr.as_ref().map(|value| self.eval(value));
                self.returned.extend(value);
            }
            other => visit::visit_expr(self, other),
        }
    }

    fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Known> {
        exprs.into_iter().map(|expr| self.eval(expr)).collect()
    }

    /// Follows an expression that decides what happens next.
    fn tested(&mut self, expr: &Expr) -> Known {
        let known = self.eval(expr);
        self.forget_text(expr);
        self.choices += 1;
        known.map(Known::without_text)
    }

    /// Once the code has tested a variable's text, only some of its values may be used as paths.
    fn forget_text(&mut self, expr: &Expr) {
        match expr {
            Expr::Reference(syn::ExprReference { expr, .. })
            | Expr::Unary(syn::ExprUnary { expr, .. }) => self.forget_text(expr),
            Expr::Tuple(tuple) => tuple.elems.iter().for_each(|own| self.forget_text(own)),
            Expr::MethodCall(call) if call.args.is_empty() => self.forget_text(&call.receiver),
            Expr::Path(path) => {
                let mut variables = self.variables.iter_mut();
                if let Some((_, known)) = variables.rfind(|(name, _)| path.path.is_ident(name)) {
                    *known = known.map(Known::without_text);
                }
            }
            _ => {}
        }
    }

    fn branches(&mut self, choice: &syn::ExprIf) -> Known {
        let mut cases = Vec::new();
        let condition = self.scoped(|this| {
            let condition = this.eval(&choice.cond);
            this.choices += 1;
            if !matches!(condition, Known::Flag(false)) {
                cases.push(this.block(&choice.then_branch));
            }
            condition
        });
        if let Some((_, otherwise)) = &choice.else_branch
            && !matches!(condition, Known::Flag(true))
        {
            cases.push(self.eval(otherwise));
        }
        Known::either(cases)
    }

    fn block(&mut self, block: &syn::Block) -> Known {
        self.scoped(|this| {
            for statement in &block.stmts {
                if let Stmt::Item(item) = statement
                    && let Some((name, item)) = Item::of(item.clone())
                {
                    let known = this.item(this.module, &item, this.variables.clone());
                    this.variables.push((name, known));
                }
            }
            let values = block
                .stmts
                .iter()
                .map(|statement| this.statement(statement));
            values.reduce(|_, last| last).unwrap_or_default()
        })
    }

    fn statement(&mut self, statement: &Stmt) -> Known {
        match statement {
            Stmt::Expr(expr, None) => return self.eval(expr),
            Stmt::Expr(expr, Some(_)) => self.visit_expr(expr),
            Stmt::Macro(call) => return self.expand(&call.mac),
            Stmt::Local(local) => {
                let mut known = Known::Nothing;
                if let Some(init) = &local.init {
                    known = self.eval(&init.expr);
                    self.choices += usize::from(init.diverge.is_some());
                    self.all(init.diverge.iter().map(|(_, otherwise)| &**otherwise));
                }
                self.bind(&local.pat, &known);
            }
            Stmt::Item(_) => {}
        }
        Known::Nothing
    }

    fn bind(&mut self, pattern: &Pat, known: &Known) {
        match pattern {
            Pat::Ident(variable) if variable.subpat.is_none() => {
                let is_steady = variable.mutability.is_none()
                    || matches!(known, Known::Object | Known::Callable(_));
                let known = if is_steady { known } else { &Known::Nothing };
                (self.variables).push((variable.ident.to_string(), known.clone()));
            }
            Pat::Reference(inner) => self.bind(&inner.pat, known),
            Pat::Type(inner) => self.bind(&inner.pat, known),
            Pat::Guard(guarded) => {
                self.bind(&guarded.pat, known);
                self.eval(&guarded.guard);
            }
            Pat::Tuple(tuple) if !tuple.elems.iter().any(|own| matches!(own, Pat::Rest(_))) => {
                for (position, pattern) in tuple.elems.iter().enumerate() {
                    self.bind(pattern, &known.member(&position.into()));
                }
            }
            Pat::Slice(slice) => {
                let item = known.picked();
                slice.elems.iter().for_each(|own| self.bind(own, &item));
            }
            Pat::Struct(record) => {
                for field in &record.fields {
                    self.bind(&field.pat, &known.member(&field.member));
                }
            }
            Pat::TupleStruct(variant) if is_wrapper(&variant.path) => {
                (variant.elems.iter()).for_each(|inner| self.bind(inner, &known.item()));
            }
            other => self.visit_pat(other),
        }
    }

    fn lookup(&mut self, path: &[String]) -> Known {
        let is_variable = |(name, _): &&(String, _)| matches!(path, [only] if only == name);
        if let Some((_, known)) = self.variables.iter().rfind(is_variable) {
            return known.clone();
        }
        match self.program.find(self.module, path) {
            Some((module, item)) => self.item(module, item, Vec::new()),
            None => Known::Nothing,
        }
    }

    fn item(&mut self, module: ModuleId, item: &Item, variables: Variables) -> Known {
        let (Item::Function(routine) | Item::Constant(routine)) = item;
        let callable = Callable {
            routine: Rc::clone(routine),
            module,
            variables: variables.into(),
        };
        match item {
            Item::Function(_) => Known::Callable(callable),
            Item::Constant(_) => self.run(&callable, &[]),
        }
    }

    fn call(&mut self, call: &syn::ExprCall) -> Known {
        let (function, arguments) = (self.eval(&call.func), self.all(&call.args));
        match (&function, &*call.func) {
            (Known::Nothing, Expr::Path(path)) if is_wrapper(&path.path) => {
                Known::items(Known::either(arguments))
            }
            (Known::Nothing, Expr::Path(path)) => self.foreign_call(&path.path, &arguments),
            _ => self.apply(&function, &arguments),
        }
    }

    fn apply(&mut self, function: &Known, arguments: &[Known]) -> Known {
        function.map(|case| match case {
            Known::Callable(callable) => self.run(callable, arguments),
            _ => Known::Nothing,
        })
    }

    fn run(&mut self, callable: &Callable, arguments: &[Known]) -> Known {
        let Callable { routine, .. } = callable;
        if self.calls.len() == MAX_CALLS || self.calls.iter().any(|own| Rc::ptr_eq(own, routine)) {
            return Known::Nothing;
        }
        self.calls.push(Rc::clone(routine));
        let module = replace(&mut self.module, callable.module);
        let variables = replace(&mut self.variables, callable.variables.to_vec());
        let returned = take(&mut self.returned);
        for (position, parameter) in routine.parameters.iter().enumerate() {
            self.bind(
                parameter,
                arguments.get(position).unwrap_or(&Known::Nothing),
            );
        }
        let last = self.eval(&routine.body);
        let early = replace(&mut self.returned, returned);
        (self.module, self.variables) = (module, variables);
        self.calls.pop();
        Known::either(early.into_iter().chain([last]))
    }

    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.variables.len();
        let result = work(self);
        self.variables.truncate(outer);
        result
    }

    fn text(&self, literal: &syn::LitStr) -> Text {
        Text {
            value: literal.value(),
            span: self.span(literal.span()),
            module: self.module,
            parts: Vec::new(),
            choices: self.choices,
        }
    }

    fn span(&self, span: proc_macro2::Span) -> Span {
        self.program
            .module(self.module)
            .source
            .span(span.byte_range())
    }
}

/// The way through the syntax that [`Tracer::eval`] has no rule for.
impl Visit<'_> for Tracer<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.eval(expr);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        self.block(block);
    }

    fn visit_pat_ident(&mut self, variable: &syn::PatIdent) {
        (self.variables).push((variable.ident.to_string(), Known::Nothing));
        visit::visit_pat_ident(self, variable);
    }
}

fn steps(path: &syn::Path) -> Vec<String> {
    (path.segments.iter().map(|step| step.ident.to_string())).collect()
}

fn is_wrapper(path: &syn::Path) -> bool {
    path.is_ident("Some") || path.is_ident("Ok")
}
