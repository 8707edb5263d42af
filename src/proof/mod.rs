//! Deciding claims about all natural numbers, with finite automata over binary or Fibonacci digits.
//!
//! A set of tuples that `+`, `<`, bit operations and quantifiers can describe is the language of an
//! automaton, and whether it is empty can be read off (Büchi arithmetic). [`Paths`] runs ordinary
//! code on [`Number`]s that stand for every value at once, and keeps the set of inputs that takes
//! each way through it. Nothing here knows of rhai or of human languages.

mod arithmetic;
mod automaton;
mod budget;
mod certify;
mod choices;
mod doubt;
mod exponents;
mod facts;
mod fold;
mod formula;
mod golden;
mod guess;
pub(crate) mod induction;
mod invariant;
mod linear;
mod losing;
mod moves;
mod number;
mod numbering;
mod paths;
mod reasons;
mod solver;
mod theorem;
mod writing;

pub(crate) use automaton::{Digits, HighestFirst, MAX_TRACKS, Set};
pub(crate) use budget::{Error, Limit, Result};
pub(crate) use certify::{
    Ending, Folded, Game, Listed, Measure, MoveSets, Question, Reading, Search, Solution, Winner,
};
pub(crate) use choices::{Choices, Piece};
pub(crate) use doubt::FIRST_MODULUS;
pub(crate) use formula::{
    Condition, Formula, GrundyFormula, HeapNumbers, Numbering, Quantity, Term, Test, heap_variable,
};
pub(crate) use guess::Suggestion;
pub(crate) use linear::{Linear, Var};
pub(crate) use losing::Certificates;
pub(crate) use moves::{require_provable, takes};
pub(crate) use number::Number;
pub(crate) use numbering::{ProvedNumbers, SumTheorem};
pub(crate) use paths::{Paths, Prover};
pub(crate) use reasons::{Amount, Argument, Change, HeapArgument, Move, Outcome, Reason, Reply};
pub(crate) use solver::Bounds;
pub(crate) use theorem::{Decision, Lemma, Theorem, by_cases, for_all};
