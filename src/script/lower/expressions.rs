//! Lowers expressions.

use std::rc::Rc;

use rhai::{ASTFlags, FnPtr, Stmt};

use super::scope::{Lowering, Passing, Use, refuse};
use super::values::site;
use crate::pure::Value;
use crate::pure::tree::{Capture, Expr, Operator, Root, Step, StepKind};
use crate::script::syntax::{KEY, WRITABLE};

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &rhai::Expr) -> Expr {
        use rhai::Expr as Rhai;
        match expr {
            Rhai::IntegerConstant(value, _) => Expr::Int(*value),
            Rhai::DynamicConstant(..)
            | Rhai::BoolConstant(..)
            | Rhai::FloatConstant(..)
            | Rhai::CharConstant(..)
            | Rhai::StringConstant(..)
            | Rhai::Unit(_) => {
                let value = expr.get_literal_value(None).map(|value| self.program.import(&value));
                value.and_then(Result::ok).map_or_else(|| refuse(expr.position()), Expr::Constant)
            }
            Rhai::InterpolatedString(pieces, position) => {
                Expr::Text(self.all(pieces), site(*position))
            }
            Rhai::Array(items, _) => Expr::Array(self.all(items)),
            Rhai::Map(entries, _) => {
                let entry = |(key, value): &(rhai::Ident, Rhai)| {
                    Some((self.program.import_key(&key.name).ok()?, self.expr(value)))
                };
                let entries: Option<_> = entries.0.iter().map(entry).collect();
                entries.map_or_else(|| refuse(expr.position()), Expr::Map)
            }
            Rhai::Variable(..) | Rhai::ThisPtr(_) => match self.root(expr) {
                Root::Variable(slot) | Root::Argument(slot) => Expr::Read(slot),
                Root::Constant(Value::Int(value)) => Expr::Int(value),
                Root::Constant(value) => Expr::Constant(value),
                Root::Temporary(expr) => expr,
            },
            Rhai::Stmt(_) => self.passed(expr, Passing::Copy),
            Rhai::FnCall(call, position) => self.call(call, *position),
            // The assignment that comes next is refused for any constant.
            Rhai::Dot(..) if asks_if_writable(expr) => Expr::Constant(Value::Unit),
            Rhai::Dot(..) | Rhai::Index(..) => match self.steps(expr) {
                Some((root, steps)) => {
                    let root = self.root(root);
                    self.chain(root, steps)
                }
                None => refuse(expr.position()),
            },
            Rhai::And(terms, _) => Expr::And(self.all(terms)),
            Rhai::Or(terms, _) => Expr::Or(self.all(terms)),
            Rhai::Coalesce(terms, _) => Expr::Coalesce(self.all(terms)),
            Rhai::Property(..) | Rhai::MethodCall(..) | Rhai::Custom(..) => refuse(expr.position()),
            // Rhai keeps the right to add kinds, so the compiler asks for this arm.
            _ => refuse(expr.position()),
        }
    }

    pub(super) fn all(&mut self, exprs: &[rhai::Expr]) -> Box<[Expr]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn passed(&mut self, expr: &rhai::Expr, passing: Passing) -> Expr {
        match (self.slot_of(expr), expr) {
            (Some(slot), _) if passing == Passing::Itself => Expr::Leak(slot),
            (_, rhai::Expr::Coalesce(terms, _)) => {
                Expr::Coalesce(terms.iter().map(|term| self.passed(term, passing)).collect())
            }
            (_, rhai::Expr::Stmt(block)) => {
                let statements = block.statements();
                self.closure(statements).unwrap_or_else(|| self.block(statements, passing))
            }
            _ => self.expr(expr),
        }
    }

    pub(super) fn root(&mut self, expr: &rhai::Expr) -> Root {
        match (self.slot_of(expr), expr) {
            (Some(slot), _) => Root::Variable(slot),
            (None, rhai::Expr::Variable(variable, ..)) => {
                match self.program.constant(&variable.2, &variable.1, self.surroundings) {
                    Some(value) => Root::Constant(value),
                    None => Root::Temporary(refuse(expr.position())),
                }
            }
            (None, _) => Root::Temporary(self.expr(expr)),
        }
    }

    /// Rhai writes a closure as a statement that shares what it captures, and a call of `curry`.
    fn closure(&mut self, statements: &[Stmt]) -> Option<Expr> {
        let [Stmt::Share(_), Stmt::Expr(curry)] = statements else { return None };
        let rhai::Expr::FnCall(curry, _) = &**curry else { return None };
        let (rhai::Expr::DynamicConstant(function, _), variables) = curry.args.split_first()?
        else {
            return None;
        };
        let name = self.program.name_of(&*function.read_lock::<FnPtr>()?);
        let mut captures = Vec::new();
        for variable in variables {
            captures.push(match self.root(variable) {
                Root::Variable(slot) | Root::Argument(slot) => {
                    self.uses.push((slot, Use::Captured));
                    Capture::Variable(slot)
                }
                Root::Constant(value) => Capture::Constant(Rc::new(value.into())),
                Root::Temporary(refusal) => return Some(refusal),
            });
        }
        Some(Expr::Closure(name, captures.into()))
    }

    /// The root of a chain, and its steps. Rhai nests `a.b[c].d` to the right, and each node says
    /// how to take the step on its right.
    pub(super) fn steps<'e>(
        &mut self,
        expr: &'e rhai::Expr,
    ) -> Option<(&'e rhai::Expr, Vec<Step>)> {
        let Some((root, ..)) = link(expr) else { return Some((expr, Vec::new())) };
        let (mut node, mut parts) = (expr, Vec::new());
        while let Some((_, right, flags, is_index)) = link(node) {
            let next = link(right).filter(|_| !flags.contains(ASTFlags::BREAK));
            parts.push((next.map_or(right, |(left, ..)| left), flags, is_index));
            if next.is_none() {
                break;
            }
            node = right;
        }
        let acting: Vec<usize> = (0..parts.len()).filter(|&at| may_act(parts[at].0)).collect();
        let mut steps = Vec::new();
        for (at, &(part, flags, is_index)) in parts.iter().enumerate() {
            // Rhai makes a key before it works out the later arguments. Making it at its own step
            // saves a second walk, and is the same so long as no other argument changes anything.
            let key = key_in(part).filter(|_| is_index && acting.iter().all(|&one| one == at));
            let (kind, arguments) = match part {
                _ if is_index => (StepKind::Index, [self.expr(key.unwrap_or(part))].into()),
                rhai::Expr::Property(property, _) => {
                    let name = &property.2;
                    let target = self.program.property(name);
                    (StepKind::Property(Rc::new(name.to_string()), target), Box::default())
                }
                rhai::Expr::MethodCall(call, _) => (self.method(call), self.all(&call.args)),
                _ => return None,
            };
            let is_optional = flags.contains(ASTFlags::NEGATED);
            let (takes_any_key, site) = (key.is_some(), site(part.start_position()));
            steps.push(Step { kind, arguments, is_optional, takes_any_key, site });
        }
        Some((root, steps))
    }
}

pub(super) fn asks_if_writable(expr: &rhai::Expr) -> bool {
    let rhai::Expr::Dot(sides, ..) = expr else { return false };
    matches!(&sides.rhs, rhai::Expr::MethodCall(call, _) if call.name == WRITABLE)
}

/// The index that was typed, if this one was rewritten for a map; see [`KEY`].
fn key_in(index: &rhai::Expr) -> Option<&rhai::Expr> {
    let rhai::Expr::Coalesce(terms, _) = index else { return None };
    let [rhai::Expr::Unit(_), chain] = &terms[..] else { return None };
    let last = std::iter::successors(Some(chain), |node| Some(link(node)?.1)).last()?;
    let rhai::Expr::MethodCall(call, _) = last else { return None };
    call.args.first().filter(|_| call.name == KEY)
}

/// False only where working out a part of a chain surely changes nothing. A method's own work does
/// not count, as that comes after all the arguments.
fn may_act(part: &rhai::Expr) -> bool {
    match part {
        rhai::Expr::MethodCall(call, _) => !call.args.iter().all(only_reads),
        _ => !only_reads(part),
    }
}

fn only_reads(expr: &rhai::Expr) -> bool {
    use rhai::Expr::{
        BoolConstant, CharConstant, Coalesce, Dot, FnCall, Index, IntegerConstant, MethodCall,
        Property, StringConstant, Unit, Variable,
    };
    match expr {
        BoolConstant(..) | CharConstant(..) | IntegerConstant(..) | StringConstant(..) => true,
        Unit(_) | Variable(..) | Property(..) => true,
        Dot(sides, ..) | Index(sides, ..) => only_reads(&sides.lhs) && only_reads(&sides.rhs),
        Coalesce(terms, _) => terms.iter().all(only_reads),
        FnCall(call, _) if Operator::written(&call.name).is_some() => {
            call.args.iter().all(only_reads)
        }
        MethodCall(call, _) if call.name == KEY => call.args.iter().all(only_reads),
        _ => false,
    }
}

/// The two sides of a `.` or an index, its flags, and whether it is an index.
fn link(expr: &rhai::Expr) -> Option<(&rhai::Expr, &rhai::Expr, ASTFlags, bool)> {
    match expr {
        rhai::Expr::Dot(sides, flags, _) => Some((&sides.lhs, &sides.rhs, *flags, false)),
        rhai::Expr::Index(sides, flags, _) => Some((&sides.lhs, &sides.rhs, *flags, true)),
        _ => None,
    }
}
