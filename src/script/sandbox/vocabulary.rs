//! What the layers below the built-ins may know of them.

use crate::pure::tree::Op;
use crate::view::{Lang, Text, View};

/// Whether a built-in works in a proof, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InProofs {
    /// The evaluator does it, on unknown numbers too.
    Follows(Op),
    /// It depends on its arguments alone, and is called once for each value that they can have.
    OnFixedValues,
    No,
}

/// A built-in that some everyday words stand for.
pub(crate) struct Meant {
    pub(crate) name: &'static str,
    pub(crate) summary: Text,
    pub(crate) example: &'static str,
    /// Whether the words are just one of its own, and not a phrase around it.
    pub(crate) is_exact: bool,
    /// Whether one position is all that it needs.
    pub(crate) takes_a_position: bool,
}

/// The names of Miyama's built-ins, and the help on each.
pub(crate) trait Vocabulary {
    /// Whether a function or a property has this name.
    fn has(&self, name: &str) -> bool;

    /// Whether a function has this name, which is then a value by itself.
    fn has_function(&self, name: &str) -> bool;

    /// For the built-in that takes this many arguments, or with no count for the property.
    fn in_proofs(&self, name: &str, count: Option<usize>) -> Option<InProofs>;

    /// Whether a contest entry may not call it.
    fn is_forbidden(&self, name: &str) -> bool;

    fn property_names(&self) -> Vec<String>;

    /// The ways to write a call, with an example.
    fn how_to_call(&self, name: &str) -> Option<Text>;

    fn meant_by(&self, words: &str) -> Option<Meant>;

    fn help(&self, name: &str, lang: Lang) -> Option<View>;
}
