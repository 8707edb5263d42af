//! What a session does before a cell runs, for the functions that remember their answers.

use std::rc::Rc;

use rhai::AST;

use super::Session;
use super::compile::Compiled;
use crate::script::sandbox::{Outcome, standard};
use crate::script::syntax::is_made_up;

impl Session {
    /// An answer may rest on any function that the cell replaces. A new name can have played no part.
    pub(super) fn forget_if_redefined(&self, ast: &AST) {
        let runtime = &self.runtime;
        let is_taken = |name: &str| {
            runtime.has_own_function(name, &self.global)
                || runtime.outside.constants.borrow().contains_key(name)
                || standard::has_function(&self.interpreter.engine, name)
        };
        let mut names =
            ast.iter_fn_def().map(|function| &function.name).filter(|name| !is_made_up(name));
        if !runtime.outside.answers.is_empty() && names.any(|name| is_taken(name)) {
            runtime.outside.answers.forget();
        }
    }

    /// Wraps each function that this cell or an earlier one may ask to remember.
    pub(super) fn prepare_to_remember(&mut self, compiled: &Compiled) -> Outcome<()> {
        let remembered = &self.runtime.remembered;
        let mut names = remembered.mentioned.borrow_mut();
        names.extend(compiled.remembered.iter().cloned());
        if names.is_empty() {
            return Ok(());
        }
        let functions = self.global.lib[0].iter_script_fn_info();
        let functions = functions.filter(|(_, _, name, ..)| names.contains(*name));
        let wrappers =
            remembered.wrap(&self.interpreter.engine, functions.map(|(.., function)| function))?;
        if !wrappers.is_empty() {
            Rc::make_mut(&mut self.global.lib[0]).merge(&wrappers);
        }
        Ok(())
    }
}
