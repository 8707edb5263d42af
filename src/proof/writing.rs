//! Terms as school algebra writes them: `2n+1`, `m-1`.

use super::automaton::{BitOp, Comparison};
use super::paths::Branch;
use super::solver::Definition;
use super::{Linear, Prover, Var};

/// Operations inside operations deeper than this are written `…`.
const MAX_DEPTH: usize = 3;

impl Prover {
    /// Input `i` is called `names[i]`.
    pub(crate) fn write(&self, term: &Linear, names: &[String]) -> String {
        self.write_at(term, names, 0)
    }

    /// The comparisons that led one way, as in `a=b, n>0`. Any other question is written `…`.
    pub(super) fn write_branches(&self, branches: &[Branch], names: &[String]) -> String {
        let mut parts: Vec<String> = Vec::new();
        for Branch { question, holds } in branches {
            let Some((term, comparison)) = question else {
                parts.push("…".to_owned());
                continue;
            };
            let (mut left, mut right) = (term.map(|n| n.max(0)), term.map(|n| (-n).max(0)));
            let is_turned = left.as_constant().is_some();
            if is_turned {
                (left, right) = (right, left);
            }
            let sign = match (comparison, holds, is_turned) {
                (Comparison::IsZero, true, _) => "=",
                (Comparison::IsZero, false, _) => "≠",
                (Comparison::IsNegative, true, false) => "<",
                (Comparison::IsNegative, true, true) => ">",
                (Comparison::IsNegative, false, false) => "≥",
                (Comparison::IsNegative, false, true) => "≤",
            };
            parts.push(format!(
                "{} {sign} {}",
                self.write(&left, names),
                self.write(&right, names)
            ));
        }
        parts.dedup();
        parts.join(", ")
    }

    fn write_at(&self, term: &Linear, names: &[String], depth: usize) -> String {
        let multiple = |&(var, factor): &(Var, i128)| match (
            factor.abs(),
            self.write_var(var, names, depth),
        ) {
            (1, name) => (factor < 0, name),
            (size, name) => (factor < 0, format!("{size}{name}")),
        };
        let mut parts: Vec<(bool, String)> = term.terms().iter().map(multiple).collect();
        if term.constant() != 0 || parts.is_empty() {
            parts.push((term.constant() < 0, term.constant().abs().to_string()));
        }
        parts.sort_by_key(|&(is_negative, _)| is_negative);
        let signed = parts
            .iter()
            .flat_map(|(is_negative, part)| [if *is_negative { "-" } else { "+" }, part]);
        signed.collect::<String>().trim_start_matches('+').to_owned()
    }

    fn write_var(&self, var: Var, names: &[String], depth: usize) -> String {
        let operand = |term: &Linear| match self.write_at(term, names, depth + 1) {
            text if term.as_var().is_some() || term.as_constant().is_some() => text,
            text => format!("({text})"),
        };
        match self.solver.definition(var) {
            None => names.get(var.0).cloned().unwrap_or_default(),
            Some(_) if depth >= MAX_DEPTH => "…".to_owned(),
            Some(Definition::Chosen(..) | Definition::Exponent(_)) => "…".to_owned(),
            Some(Definition::Value(term)) => operand(&term),
            Some(Definition::Quotient(term, divisor)) => format!("⌊{}/{divisor}⌋", operand(&term)),
            Some(Definition::Bits(op, a, b)) => match (op, b.as_constant()) {
                (BitOp::And, Some(mask)) if (mask + 1).count_ones() == 1 => {
                    format!("({} mod {})", operand(&a), mask + 1)
                }
                (BitOp::And, _) => format!("({} AND {})", operand(&a), operand(&b)),
                (BitOp::Or, _) => format!("({} OR {})", operand(&a), operand(&b)),
                (BitOp::Xor, _) => format!("({} XOR {})", operand(&a), operand(&b)),
            },
        }
    }
}
