//! Compiles a module, after rewriting what would differ between machines or keep state between ticks.
//!
//! Every rewrite stays on its own line, so errors name the lines that the author wrote.

use super::math::REPLACED;
use luau::{Bytecode, Compiler};
use luau_syntax::ast::{AstVisitor, BinaryOp, Expression, ExpressionKind, Function, Statement};
use luau_syntax::location::{Location, Position};
use luau_syntax::parser::{ParseOptions, ParsedSource};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Once;

/// Levels of blocks and expressions. The parser and the compiler recurse on each.
const MOST_NESTING: i32 = 200;
const END_OF_POWER: &str = ") end ";

pub struct CompiledModule {
    pub(super) bytecode: Bytecode,
    /// The modules and the models that it needs.
    pub requires: BTreeSet<String>,
}

/// What a path in a module stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Module,
    /// The argument of a function named `gltf`.
    Model,
}

/// Gives the name of what a path stands for, or says why there is none.
pub type Resolver<'a> = &'a mut dyn FnMut(&str, Wanted) -> Result<String, String>;

pub fn compile(name: &str, source: &str, resolve: Resolver<'_>) -> Result<CompiledModule, String> {
    static FLAGS: Once = Once::new();
    FLAGS.call_once(|| {
        luau_common::flags::apply_default();
        luau_common::flags::LuauRecursionLimit.set(MOST_NESTING);
    });
    let at = |location: Location, problem: &dyn std::fmt::Display| {
        format!("{name}:{}: {problem}", location.begin.line.saturating_add(1))
    };
    let parsed = ParsedSource::parse(source, ParseOptions::default())
        .map_err(|errors| at(errors.first().location, &errors.first().message))?;
    // The parser goes on past these, and the compiler would only count them.
    if let Some(error) = parsed.metadata().errors.first() {
        return Err(at(error.location, &error.message));
    }
    let line_starts = [0].into_iter().chain(source.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let mut rewriter = Rewriter {
        source,
        line_starts,
        resolve,
        edits: Vec::new(),
        bodies: Vec::new(),
        requires: BTreeSet::new(),
        refusal: None,
    };
    parsed.root().visit(&mut rewriter);
    if let Some((location, problem)) = &rewriter.refusal {
        return Err(at(*location, problem));
    }
    let compiler = Compiler::new().set_optimization_level(1).set_disabled_builtins(REPLACED.iter().copied());
    let bytecode =
        compiler.compile(rewriter.rewritten()).map_err(|error| at(error.location(), &error.message()))?;
    Ok(CompiledModule { bytecode, requires: rewriter.requires })
}

struct Rewriter<'a> {
    source: &'a str,
    line_starts: Vec<usize>,
    resolve: Resolver<'a>,
    edits: Vec<(Range<usize>, String)>,
    /// By depth: where the body of each enclosing function begins, until it is given its mark.
    bodies: Vec<Option<Position>>,
    requires: BTreeSet<String>,
    refusal: Option<(Location, String)>,
}

fn is_global(expression: Expression<'_>, name: &str) -> bool {
    matches!(expression.kind(), ExpressionKind::Global(global) if global.bytes() == name.as_bytes())
}

impl Rewriter<'_> {
    fn offset(&self, position: Position) -> usize {
        let line = self.line_starts.get(position.line as usize).copied().unwrap_or(usize::MAX);
        line.saturating_add(position.column as usize).min(self.source.len())
    }

    fn insert(&mut self, position: Position, text: impl Into<String>) {
        let at = self.offset(position);
        self.edits.push((at..at, text.into()));
    }

    fn replace(&mut self, begin: Position, end: Position, text: &str) {
        let lines = "\n".repeat(end.line.saturating_sub(begin.line) as usize);
        self.edits.push((self.offset(begin)..self.offset(end), format!("{text}{lines}")));
    }

    fn wrap(&mut self, location: Location, function: &str) {
        self.insert(location.begin, format!(" {function}("));
        self.insert(location.end, ")");
    }

    fn rewritten(&mut self) -> Vec<u8> {
        // What ends at a place, the innermost first, comes before what begins there.
        let turn = |text: &str| [")", END_OF_POWER].iter().position(|closer| *closer == text).unwrap_or(2);
        self.edits.sort_by_key(|(range, text)| (range.start, range.end, turn(text)));
        let source = self.source.as_bytes();
        let mut rewritten = Vec::new();
        let mut copied = 0;
        for (range, text) in &self.edits {
            rewritten.extend(source.get(copied..range.start).unwrap_or_default());
            rewritten.extend(text.as_bytes());
            copied = copied.max(range.end);
        }
        rewritten.extend(&source[copied..]);
        rewritten
    }

    fn enter(&mut self, function: &Function<'_>) {
        self.bodies.resize(function.function_depth, None);
        self.bodies.push(Some(function.body.location().begin));
    }

    /// An upvalue outlives a tick unless its function began within that tick, so that function notes when it began.
    fn guard_assignment(&mut self, statement: Statement<'_>, target: Expression<'_>) {
        let begin = statement.location().begin;
        match target.kind() {
            ExpressionKind::Global(name) => {
                self.insert(begin, format!(" __tw_global('{}');", String::from_utf8_lossy(name.bytes())));
            }
            ExpressionKind::Local { local, upvalue: true } => {
                let depth = local.function_depth;
                let mark = if depth == 0 { "0".into() } else { format!("__tw_began_{depth}") };
                if let Some(body) = self.bodies.get_mut(depth).and_then(Option::take) {
                    self.insert(body, format!(" local {mark} = __tw_call();"));
                }
                let name = String::from_utf8_lossy(local.name.bytes());
                self.insert(begin, format!(" __tw_upvalue({mark}, '{name}');"));
            }
            _ => {}
        }
    }

    /// `a ^= b` becomes a call too, in which a table and its key are still worked out once.
    fn expand_compound_power(&mut self, target: Expression<'_>, exponent: Location) {
        let whole = target.location();
        let text = |name: &[u8]| String::from_utf8_lossy(name).into_owned();
        let (copied_until, place) = match target.kind() {
            ExpressionKind::IndexName { expr, index, .. } => {
                self.insert(whole.begin, " do local __tw_table = ");
                (expr.location().end, format!("__tw_table.{}", text(index.bytes())))
            }
            ExpressionKind::IndexExpr { expr, index } => {
                self.insert(whole.begin, " do local __tw_table, __tw_key = ");
                self.replace(expr.location().end, index.location().begin, ",");
                (index.location().end, "__tw_table[__tw_key]".into())
            }
            ExpressionKind::Local { local, .. } => {
                self.insert(whole.begin, " do local __tw_old = ");
                (whole.end, text(local.name.bytes()))
            }
            _ => return,
        };
        self.replace(copied_until, exponent.begin, &format!("; {place} = __tw_power({place},"));
        self.insert(exponent.end, END_OF_POWER);
    }

    fn resolve_path(&mut self, call: Location, arguments: &[Expression<'_>], wanted: Wanted) {
        let Some((argument, ExpressionKind::String { value, .. })) =
            arguments.first().map(|it| (it, it.kind()))
        else {
            if wanted == Wanted::Module {
                self.refusal
                    .get_or_insert((call, "`require` takes a path in quotes, such as \"./rules\"".into()));
            }
            return;
        };
        match (self.resolve)(&String::from_utf8_lossy(value.as_bytes()), wanted) {
            Ok(module) => {
                let escaped: String = module.bytes().map(|byte| format!("\\{byte:03}")).collect();
                self.replace(argument.location().begin, argument.location().end, &format!("'{escaped}'"));
                self.requires.insert(module);
            }
            Err(problem) => _ = self.refusal.get_or_insert((call, problem)),
        }
    }
}

impl<'ast> AstVisitor<'ast> for Rewriter<'_> {
    fn visit_function_literal_expression(&mut self, expression: Expression<'ast>) -> bool {
        if let Some(function) = expression.as_function() {
            self.enter(function);
        }
        true
    }

    fn visit_assign_statement(&mut self, statement: Statement<'ast>) -> bool {
        for target in statement.as_assign().iter().flat_map(|assignment| assignment.vars) {
            self.guard_assignment(statement, *target);
        }
        true
    }

    fn visit_function_declaration_statement(&mut self, statement: Statement<'ast>) -> bool {
        if let Some(declaration) = statement.as_function_declaration() {
            self.guard_assignment(statement, declaration.name);
        }
        true
    }

    fn visit_compound_assign_statement(&mut self, statement: Statement<'ast>) -> bool {
        if let Some(assignment) = statement.as_compound_assign() {
            self.guard_assignment(statement, assignment.var);
            if assignment.op == BinaryOp::Power {
                self.expand_compound_power(assignment.var, assignment.value.location());
            }
        }
        true
    }

    fn visit_generic_for_statement(&mut self, statement: Statement<'ast>) -> bool {
        let table = match statement.as_generic_for().map(|it| it.values).unwrap_or_default() {
            [next, table, ..] if is_global(*next, "next") => table,
            [only] => match only.kind() {
                ExpressionKind::Call { func, args: [table], .. } if is_global(func, "pairs") => table,
                ExpressionKind::Call { func, .. } if is_global(func, "ipairs") => return true,
                _ => only,
            },
            _ => return true,
        };
        self.wrap(table.location(), "__tw_ordered");
        true
    }

    fn visit_binary_expression(&mut self, expression: Expression<'ast>) -> bool {
        if let ExpressionKind::Binary { lhs, op: BinaryOp::Power, rhs } = expression.kind() {
            self.wrap(expression.location(), "__tw_power");
            self.replace(lhs.location().end, rhs.location().begin, ",");
        }
        true
    }

    fn visit_call_expression(&mut self, expression: Expression<'ast>) -> bool {
        let ExpressionKind::Call { func, args, .. } = expression.kind() else { return true };
        if is_global(func, "require") {
            self.resolve_path(expression.location(), args, Wanted::Module);
        } else if matches!(func.kind(), ExpressionKind::IndexName { index, .. } if index.bytes() == b"gltf") {
            self.resolve_path(expression.location(), args, Wanted::Model);
        }
        true
    }
}
