//! Which of rhai's own functions a proof may use. Each depends on its arguments alone, and calls
//! nothing that is not given to it as a function value.

use crate::pure::tree::{EachOp, EditOp, LanguageOp, ListOp, Native, NumberOp, Op, Target};
use crate::script::syntax::{CALLEE, PARTS, changes_receiver};

/// These are left to rhai, with each number split into its real values.
const OTHERS: &[&str] = &[
    "to_debug",
    "to_binary",
    "to_hex",
    "to_octal",
    "to_float",
    "parse_int",
    "parse_float",
    "get_bit",
    "get_bits",
    "set_bit",
    "set_bits",
    "PI",
    "E",
    "sqrt",
    "fraction",
    "log",
    "ln",
    "exp",
    "starts_with",
    "ends_with",
    "sub_string",
    "to_chars",
    "to_upper",
    "to_lower",
    "start",
    "end",
];

pub(super) fn function(name: &str) -> Option<Native> {
    let op = OPS.iter().find(|(other, _)| *other == name).map(|(_, op)| *op);
    (op.is_some() || OTHERS.contains(&name))
        .then(|| Native { op, changes_first: changes_receiver(name) })
}

/// A cell may also use what prints, draws or knows more than its arguments.
pub(super) fn in_cells(name: &str, in_proofs: Target) -> Target {
    let op = match (name, in_proofs) {
        // These take a variable itself, end the cell, or change how the rest of it runs.
        ("take", Target::Refused) | ("exit" | "remember" | "assert_own_work", _) => {
            return Target::Refused;
        }
        ("random", _) => Some(Op::Language(LanguageOp::Random)),
        ("pick", _) => Some(Op::Language(LanguageOp::Pick)),
        ("print" | "debug" | "show" | "random_move", _) | (_, Target::Refused) => None,
        _ => return in_proofs,
    };
    Target::Native(Native { op, changes_first: changes_receiver(name) })
}

/// `sort` may go without a function to compare with, but these may not.
pub(super) fn lacks_its_function(name: &str, arguments: usize) -> bool {
    matches!((name, arguments), ("sort_by" | "order_by", 1))
}

/// What `x.name` means.
pub(super) fn property(name: &str) -> Option<Native> {
    const GETTERS: &[&str] = &[
        "is_empty", "is_odd", "is_even", "is_zero", "floor", "ceiling", "round", "int", "fraction",
        "start", "end",
    ];
    function(name).filter(|_| GETTERS.contains(&name))
}

/// The evaluator does these itself.
pub(crate) const OPS: &[(&str, Op)] = &[
    ("-", Op::Number(NumberOp::Negate)),
    ("+", Op::Number(NumberOp::Same)),
    ("to_int", Op::Number(NumberOp::Same)),
    ("floor", Op::Number(NumberOp::Same)),
    ("ceiling", Op::Number(NumberOp::Same)),
    ("round", Op::Number(NumberOp::Same)),
    ("int", Op::Number(NumberOp::Same)),
    ("abs", Op::Number(NumberOp::Abs)),
    ("sign", Op::Number(NumberOp::Sign)),
    ("is_odd", Op::Number(NumberOp::IsOdd)),
    ("is_even", Op::Number(NumberOp::IsEven)),
    ("is_zero", Op::Number(NumberOp::IsZero)),
    ("range", Op::Number(NumberOp::Range)),
    ("is_empty", Op::List(ListOp::IsEmpty)),
    ("get", Op::List(ListOp::Get)),
    ("extract", Op::List(ListOp::Extract)),
    ("keys", Op::List(ListOp::Keys)),
    ("values", Op::List(ListOp::Values)),
    ("contains", Op::List(ListOp::Contains)),
    ("order", Op::List(ListOp::Order)),
    ("order_by", Op::List(ListOp::Order)),
    ("order_desc", Op::List(ListOp::OrderDescending)),
    ("push", Op::Edit(EditOp::Push)),
    ("append", Op::Edit(EditOp::Append)),
    ("pop", Op::Edit(EditOp::Pop)),
    ("shift", Op::Edit(EditOp::Shift)),
    ("insert", Op::Edit(EditOp::Insert)),
    ("remove", Op::Edit(EditOp::Remove)),
    ("set", Op::Edit(EditOp::Set)),
    ("pad", Op::Edit(EditOp::Pad)),
    ("truncate", Op::Edit(EditOp::Truncate)),
    ("chop", Op::Edit(EditOp::Chop)),
    ("reverse", Op::Edit(EditOp::Reverse)),
    ("clear", Op::Edit(EditOp::Clear)),
    ("sort", Op::Edit(EditOp::Sort)),
    ("sort_by", Op::Edit(EditOp::Sort)),
    ("sort_desc", Op::Edit(EditOp::SortDescending)),
    ("dedup", Op::Edit(EditOp::Dedup)),
    ("for_each", Op::Edit(EditOp::ForEach)),
    ("map", Op::Each(EachOp::Map)),
    ("filter", Op::Each(EachOp::Filter)),
    ("some", Op::Each(EachOp::Some)),
    ("all", Op::Each(EachOp::All)),
    ("find", Op::Each(EachOp::Find)),
    ("index_of", Op::Each(EachOp::IndexOf)),
    ("reduce", Op::Each(EachOp::Reduce)),
    ("!", Op::Language(LanguageOp::Not)),
    ("call", Op::Language(LanguageOp::Call)),
    ("curry", Op::Language(LanguageOp::Curry)),
    (CALLEE, Op::Language(LanguageOp::Callee)),
    (PARTS, Op::Language(LanguageOp::Parts)),
    ("Fn", Op::Language(LanguageOp::Fn)),
    ("type_of", Op::Language(LanguageOp::TypeOf)),
    ("to_string", Op::Language(LanguageOp::ToString)),
    ("print", Op::Language(LanguageOp::Print)),
    ("debug", Op::Language(LanguageOp::Print)),
];
