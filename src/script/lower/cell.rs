//! Runs a statement at the top level of a cell in the evaluator, on the session's variables.

use rhai::{ASTNode, Dynamic, EvalAltResult, GlobalRuntimeState, ImmutableString, Scope, Stmt};

use super::handover::{Mentions, walk};
use super::program::Program;
use super::values::position_at;
use super::{scope, standard};
use crate::pure::tree::{EditOp, LanguageOp, Op, Surroundings};
use crate::pure::{Exit, Flow, Machine, Trace, Value};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::captured::Captured;
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::runtime::Runtime;
use crate::script::syntax::unmarked;

/// Whether the statement has a loop, or calls a script's function. Rhai does any other at once.
pub(crate) fn is_worth_lowering(
    statement: &Stmt,
    runtime: &Runtime,
    global: &GlobalRuntimeState,
) -> bool {
    let mut is_worth_it = false;
    walk(statement, &mut |node| {
        is_worth_it = is_worth_it
            || match node {
                ASTNode::Stmt(Stmt::For(..) | Stmt::While(..) | Stmt::Do(..)) => true,
                ASTNode::Stmt(Stmt::FnCall(call, _))
                | ASTNode::Expr(rhai::Expr::FnCall(call, _) | rhai::Expr::MethodCall(call, _)) => {
                    let name = unmarked(&call.name);
                    call.is_qualified()
                        || calls_back(name, call.args.len())
                        || (call.op_token.is_none() && runtime.has_own_function(name, global))
                }
                _ => false,
            };
    });
    is_worth_it
}

fn calls_back(name: &str, arguments: usize) -> bool {
    match standard::function(name).and_then(|native| native.op) {
        Some(Op::Each(_) | Op::Edit(EditOp::ForEach) | Op::Language(LanguageOp::Call)) => true,
        Some(Op::Edit(EditOp::Sort)) => arguments > 0,
        _ => false,
    }
}

/// What rhai would give. `None` has left the variables as they were, and the statement to rhai.
pub(crate) fn run_statement(
    program: &Program,
    statement: &Stmt,
    scope: &mut Scope<'_>,
) -> Option<Outcome> {
    let result = run(program, statement, scope);
    if result.is_none() {
        program.undo_crossings();
    }
    result
}

fn run(program: &Program, statement: &Stmt, scope: &mut Scope<'_>) -> Option<Outcome> {
    let (runtime, mentions) = (&program.runtime, Mentions::in_statement(statement));
    // Otherwise any call could change a variable behind the evaluator's back.
    let in_constants = Captured::by_constants(&program.global(Surroundings::default()), runtime);
    let is_closed = in_constants.ok()?.without_constants().variables().next().is_none();
    if mentions.needs_its_scope || mentions.has_this || !is_closed {
        return None;
    }
    // The list of names answers at once for the many that are no variable's.
    let is_variable = |name: &ImmutableString| {
        runtime.variables.borrow().contains(name.as_str()) && scope.contains(name)
    };
    let names: Vec<_> = mentions.names.into_iter().filter(is_variable).collect();
    let held = names.iter().filter_map(|name| scope.get(name));
    let import = || held.map(|value| program.import_curried(value, 0)).collect();
    let before: Vec<Value<i64>> = program.cross_from_rhai(import).ok()?;

    let (lowered, mut after) = (scope::statement(program, statement, &names), before.clone());
    let (exit, value, trace) = Machine::new(program, (), false).run_statement(&lowered, &mut after);
    let error = match (exit, runtime.guard.stopped()) {
        (Ok(()) | Err(Exit::Return), None) => None,
        (Err(Exit::Stopped), None) => Some(program.error.take()?),
        (_, Some(Stop::Interrupted | Stop::Time(_))) => {
            Some(program.error.take().unwrap_or_else(|| {
                let place =
                    position_at(trace.start.unwrap_or_default()).or_else(statement.position());
                EvalAltResult::ErrorTerminated(Dynamic::UNIT, place).into()
            }))
        }
        // Rhai meets the other limits at places of its own, and its words name them.
        _ => return None,
    };
    let value = if error.is_some() { Value::Unit } else { value };
    let value = store(program, &names, before, after, &value, scope).ok()?;
    Some(match error {
        Some(error) => Err(through_calls(error, &trace)),
        None if exit.is_err() => Err(EvalAltResult::Return(value, statement.position()).into()),
        None => Ok(value),
    })
}

/// Gives the session's variables their new values, and `value` as rhai's. If rhai cannot hold one of them it
/// gives none, so that rhai can meet that limit itself. A cell that has been stopped keeps all that it can.
fn store(
    program: &Program,
    names: &[ImmutableString],
    before: Vec<Value<i64>>,
    after: Vec<Value<i64>>,
    value: &Value<i64>,
    scope: &mut Scope<'_>,
) -> Flow<Dynamic> {
    let is_same: Vec<bool> =
        before.into_iter().zip(&after).map(|(old, new)| old.is_same_as(new)).collect();
    let (changes, value) = program.cross_to_rhai(true, || {
        let changed = names.iter().zip(after).zip(is_same).filter(|(_, is_same)| !is_same);
        let changes = changed
            .map(|((name, new), _)| Ok((name, program.export_for_good(new)?)))
            .filter(|change| change.is_ok() || program.runtime.guard.stopped().is_none());
        Ok((changes.collect::<Flow<Vec<_>>>()?, program.export(value)?))
    })?;
    for (name, new) in changes {
        if let Some(variable) = scope.get_mut(name) {
            *variable = new;
        }
    }
    Ok(value)
}

/// The error as rhai passes it out of the calls that were under way. Only the outermost is shown.
fn through_calls(mut error: Box<EvalAltResult>, trace: &Trace) -> Box<EvalAltResult> {
    let Some(call) = trace.call.map(position_at) else { return error };
    if error.is_system_exception() || matches!(*error, EvalAltResult::Exit(..)) {
        error.set_position(call);
        return error;
    }
    EvalAltResult::ErrorInFunctionCall(String::new(), String::new(), error, call).into()
}
