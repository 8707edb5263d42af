//! Which kinds of node and which operations the generated programs have had the evaluator run.

use std::collections::BTreeSet;

use strum::VariantNames;

use crate::pure::tree::{Case, Expr, Method, Op, Root, Step, StepKind, Target};
use crate::script::builtins;
use crate::script::lower::{Program, STANDARD_OPS};
use crate::script::sandbox::vocabulary::InProofs;

#[derive(Default)]
pub(super) struct Coverage {
    /// The points at which the evaluator's answer was held against rhai's, and those that it refused.
    pub(super) compared: u64,
    pub(super) refused: u64,
    nodes: BTreeSet<&'static str>,
    operators: BTreeSet<String>,
    ops: Vec<Op>,
}

impl Coverage {
    pub(super) fn add(&mut self, program: &Program) {
        for function in program.lowered() {
            self.visit(&function.body);
        }
    }

    pub(super) fn missing(&self) -> Vec<String> {
        let declared = builtins::all().filter_map(|builtin| match builtin.in_proofs {
            InProofs::Follows(op) => Some((builtin.name, op)),
            InProofs::OnFixedValues | InProofs::No => None,
        });
        let ops =
            declared.chain(STANDARD_OPS.iter().copied()).filter(|(_, op)| !self.ops.contains(op));
        let nodes = Expr::VARIANTS.iter().copied().filter(|node| !self.nodes.contains(node));
        // Only a cell has these, and the random notebooks see to them.
        let nodes = nodes.filter(|&node| node != "Handover");
        let symbols = crate::pure::tree::Operator::SYMBOLS.iter();
        let symbols = symbols.filter(|(_, one)| !self.operators.contains(&format!("{one:?}")));
        let names =
            ops.map(|(name, _)| name).chain(nodes).chain(symbols.map(|(symbol, _)| *symbol));
        names.map(String::from).collect()
    }

    fn target(&mut self, target: Target) {
        if let Target::Native(native) = target {
            self.ops.extend(native.op.filter(|op| !self.ops.contains(op)));
        }
    }

    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            if let StepKind::Property(_, target) | StepKind::Method(Method { target, .. }) =
                step.kind
            {
                self.target(target);
            }
            self.visit_all(&step.arguments);
        }
    }

    fn visit_all<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) {
        for expr in all {
            self.visit(expr);
        }
    }

    fn visit(&mut self, expr: &Expr) {
        self.nodes.insert(expr.into());
        match expr {
            Expr::Int(_)
            | Expr::Constant(_)
            | Expr::Read(_)
            | Expr::Lend(_)
            | Expr::Leak(_)
            | Expr::Closure(..)
            | Expr::Continue
            | Expr::Refuse(..) => {}
            Expr::Array(all)
            | Expr::Text(all, _)
            | Expr::And(all)
            | Expr::Or(all)
            | Expr::Coalesce(all)
            | Expr::Block(all) => self.visit_all(all),
            Expr::Let(_, one)
            | Expr::Const(_, one)
            | Expr::Break(one)
            | Expr::Return(one)
            | Expr::Throw(one) => self.visit(one),
            Expr::Handover(handover) => self.visit(&handover.expr),
            Expr::If(parts) | Expr::PushIfNew(_, parts) => self.visit_all(&**parts),
            Expr::Map(entries) => self.visit_all(entries.iter().map(|(_, value)| value)),
            Expr::Binary(binary) => {
                self.operators.insert(format!("{:?}", binary.operator));
                self.visit_all([&binary.left, &binary.right]);
            }
            Expr::Switch(switch) => {
                // If the hash of a small number were not rhai's, none would be recognised.
                assert!(
                    switch.cases.iter().filter(|case| matches!(case.0, Case::Hash(_))).count() < 2
                );
                self.visit(&switch.subject);
                self.visit_all(switch.arms.iter().flat_map(|(guard, result)| [guard, result]));
            }
            Expr::While(repeat) => self.visit_all([&repeat.condition, &repeat.body]),
            Expr::For(each) => self.visit_all([&each.source, &each.body]),
            Expr::Assign(assign) => {
                self.steps(&assign.path);
                self.visit(&assign.value);
            }
            Expr::Call(call) => {
                self.target(call.target);
                self.visit_all(&call.arguments);
            }
            Expr::Chain(chain) => {
                if let Root::Temporary(root) = &chain.root {
                    self.visit(root);
                }
                self.steps(&chain.steps);
            }
        }
    }
}
