//! A proof prints nothing, so it need not turn an unknown number into the text of a `print`.

use super::tree::{Arithmetic, Expr, Operator};
use super::{Flow, Integer, Machine, Value};

const ADD: Operator = Operator::Arithmetic(Arithmetic::Add);

/// Whether it is a text in quotes or backticks, perhaps with more added to it.
pub(super) fn is_text(expr: &Expr) -> bool {
    match expr {
        Expr::Text(..) | Expr::Constant(Value::Text(_)) => true,
        Expr::Binary(sum) => sum.operator == ADD && is_text(&sum.left),
        _ => false,
    }
}

/// Whether it can always be made part of a text.
fn is_plain<N: Integer>(value: &Value<N>) -> bool {
    match value {
        Value::Array(items) => {
            items.iter().all(|item| matches!(item, Value::Int(_) | Value::Position(_)))
        }
        Value::Int(_) | Value::Position(_) | Value::Described(_) => true,
        _ => false,
    }
}

impl<N: Integer> Machine<'_, N> {
    /// Works out the pieces of such a text, for what they change and how they fail.
    pub(super) fn pass_over(&mut self, text: &Expr) -> Flow<()> {
        match text {
            Expr::Text(pieces, _) => {
                for piece in pieces {
                    let value = self.eval(piece)?;
                    if !is_plain(&value) {
                        self.text_of(&value)?;
                    }
                }
            }
            Expr::Binary(sum) => {
                self.pass_over(&sum.left)?;
                let value = self.eval(&sum.right)?;
                if !is_plain(&value) {
                    self.operate(ADD, Value::text(""), value)?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}
