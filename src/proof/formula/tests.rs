//! What is proved is a condition's set, and what is shown is its code. The two must agree.

use std::rc::Rc;

use super::vocabulary::{for_guesses, quantities};
use super::{Condition, Formula, Test};
use crate::game::Unlimited;
use crate::proof::Digits;
use crate::proof::budget::Budget;
use crate::proof::solver::Solver;
use crate::{Cell, Host, Options, Output, Session};

struct Quiet;

impl Host for Quiet {
    fn output(&self, _: Output) {}
}

/// Forty positions of small heaps, with no pattern among them.
fn positions(heaps: usize) -> Vec<Vec<u64>> {
    let position =
        |row: u64| (1..=heaps as u64).map(|heap| row * (row + heap) * heap % 97 % 9).collect();
    (0..40).map(position).collect()
}

#[test]
fn the_code_of_every_condition_means_what_its_set_does() {
    let tests = [
        Test::OneOf(vec![1]),
        Test::OneOf(vec![0, 2]),
        Test::AtLeast(1),
        Test::AtLeast(-2),
        Test::AtMost(-1),
        Test::AtMost(0),
    ];
    let mut session = Session::new(Rc::new(Quiet), &Options::default());
    let sizes = (1..=3).map(|heaps| (heaps, Digits::Binary)).chain([(2, Digits::Fibonacci)]);
    for (heaps, digits) in sizes {
        let positions = positions(heaps);
        let mut conditions = Vec::new();
        for quantity in quantities(heaps, &[3], digits) {
            conditions.extend(tests.clone().map(|test| Condition::Is(quantity.clone(), test)));
        }
        let listed = Condition::Among(positions[5..8].to_vec());
        let either = Condition::Any(vec![conditions[0].clone(), listed]);
        conditions.push(Condition::All(vec![either, conditions[1].clone()]));
        conditions.extend([
            Condition::Among(positions[..1].to_vec()),
            Condition::All(vec![]),
            Condition::Any(vec![]),
        ]);

        let arguments: Vec<String> = (0..heaps).map(|heap| format!("p[{heap}]")).collect();
        for condition in conditions {
            let solver = Solver::new(Budget::new(Rc::new(Unlimited)), digits);
            let condition = condition.guarded(vec![&vec![0; heaps]]);
            let set = condition.set(&solver).unwrap();
            let expected: Vec<bool> =
                positions.iter().map(|heaps| set.contains_heaps(heaps)).collect();
            let closure = Formula { heaps, condition }.closure();
            let code = format!(
                "let f = {closure}; {positions:?}.map(|p| f.call({})) == {expected:?}",
                arguments.join(", ")
            );
            assert_eq!(
                session.run(&Cell::new(&code)).unwrap().unwrap().to_string(),
                "true",
                "{closure}"
            );
        }
    }
}

#[test]
fn the_code_of_every_guess_means_what_was_compared_with_the_search() {
    let mut session = Session::new(Rc::new(Quiet), &Options::default());
    for heaps in 1..=3 {
        let mut positions = positions(heaps);
        positions.extend([27, 48, 100, 625].map(|stones| [stones, 5, 2][..heaps].to_vec()));
        let arguments: Vec<String> = (0..heaps).map(|heap| format!("p[{heap}]")).collect();
        let provable = quantities(heaps, &[], Digits::Binary).len();
        for quantity in &for_guesses(heaps, &[])[provable..] {
            for test in [Test::OneOf(vec![0]), Test::OneOf(vec![1, 2]), Test::AtMost(-1)] {
                let condition = Condition::Is(quantity.clone(), test);
                let expected: Vec<bool> =
                    positions.iter().map(|heaps| condition.holds(heaps)).collect();
                let condition = condition.guarded(positions.iter().map(Vec::as_slice).collect());
                let closure = Formula { heaps, condition }.closure();
                let code = format!(
                    "let f = {closure}; {positions:?}.map(|p| f.call({})) == {expected:?}",
                    arguments.join(", ")
                );
                let answer = session
                    .run(&Cell::new(&code))
                    .unwrap_or_else(|error| panic!("{closure}\n{error}"));
                assert_eq!(answer.unwrap().to_string(), "true", "{closure}");
            }
        }
    }
}
