//! Runs a cell's statements, each in the evaluator where that is quicker, and otherwise in rhai.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rhai::{
    AST, Caches, Dynamic, EvalAltResult, EvalContext, Expr, Expression, Position, Stmt, StmtBlock,
};

use super::Session;
use crate::script::explain;
use crate::script::lower::{self, Program, Purpose};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::journal::Checkpoint;

impl Session {
    pub(super) fn evaluate(&mut self, ast: &AST) -> Outcome {
        let result = catch_unwind(AssertUnwindSafe(|| {
            let (mut value, caches) = (Dynamic::UNIT, &mut Caches::new());
            for statement in ast.statements() {
                value = self.run_statement(statement, caches)?;
                self.runtime.journal.close();
            }
            Ok(value)
        }));
        self.runtime.journal.close();
        self.global.lib.truncate(1);
        (self.global.level, self.global.scope_level, self.global.source) = (0, 0, None);

        match result.unwrap_or_else(|_| Outcome::Err(explain::panic().into())) {
            Err(error) => match error.unwrap_inner() {
                EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => {
                    Ok(value.clone())
                }
                _ => Err(error),
            },
            value => value,
        }
    }

    fn run_statement(&mut self, statement: &Stmt, caches: &mut Caches) -> Outcome {
        let runtime = &*self.runtime;
        // An exercise's check needs to see where each built-in is called from.
        let is_watched = runtime.check.borrow().is_some() || runtime.guard.has_budget();
        if is_watched
            || !self.uses_evaluator
            || !lower::is_worth_lowering(statement, runtime, &self.global)
        {
            return self.run_in_rhai(statement.clone(), caches);
        }
        let Stmt::Var(variable, flags, position) = statement else {
            return self
                .run_in_evaluator(statement)
                .unwrap_or_else(|| self.run_in_rhai(statement.clone(), caches));
        };
        let (name, value, place) = &**variable;
        let value = match self.run_in_evaluator(&Stmt::Expr(value.clone().into())) {
            Some(result) => Expr::DynamicConstant(result?.into(), value.position()),
            None => value.clone(),
        };
        self.run_in_rhai(Stmt::Var((name.clone(), value, *place).into(), *flags, *position), caches)
    }

    /// `None` has taken back whatever it did.
    fn run_in_evaluator(&mut self, statement: &Stmt) -> Option<Outcome> {
        let (runtime, checkpoint) = (&self.runtime, Checkpoint::new(&self.runtime));
        let program = Program::new(&self.interpreter.engine, runtime, &self.global, Purpose::Cell);
        let result = lower::run_statement(&program, statement, &mut self.scope);
        // A cell that the reader or the clock has stopped stays stopped, and rhai then says so at once.
        if result.is_none()
            && !matches!(runtime.guard.stopped(), Some(Stop::Interrupted | Stop::Time(_)))
        {
            checkpoint.restore(runtime);
        }
        result
    }

    /// Rhai's public ways to run a script start from a fresh state, which would lose the imports.
    fn run_in_rhai(&mut self, statement: Stmt, caches: &mut Caches) -> Outcome {
        let block = Expr::Stmt(StmtBlock::new([statement], Position::NONE, Position::NONE).into());
        let Self { interpreter, scope, global, .. } = self;
        #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
        EvalContext::new(&interpreter.engine, global, caches, scope, None)
            .eval_expression_tree_raw(&Expression::from(&block), false)
    }
}
