//! Code that is often meant as it stands, and often is not. A note changes no value.

use super::habits::matches_at;
use crate::script::syntax::{Kind, Names, NodeId, Syntax, Tree};
use crate::view::{Text, text};

/// Each is given once in a session.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Note {
    XorIsNoPower,
    RemainderDropped,
    HoleWithoutDollar,
    SecondIsTheCount,
    NotCalled,
    /// It is due only where a variable holds other rules than those of plain Nim.
    PlainNim,
}

impl Note {
    pub(crate) fn text(self) -> Text {
        let words = match self {
            Self::XorIsNoPower => text!(
                "^ is XOR, binary addition without carries. A power is **, as in 10 ** 3.",
                "^ は XOR（くり上がりなしの2進法のたし算）です。10 の 3 乗は 10 ** 3 と書きます。"
            ),
            Self::RemainderDropped => text!(
                "dividing whole numbers drops the remainder. 7.0/2 is 3.5, and 7 % 2 is the remainder.",
                "整数どうしのわり算は、あまりを切り捨てます。7.0/2 なら 3.5 になり、あまりは 7 % 2 です。"
            ),
            Self::HoleWithoutDollar => text!(
                "to put a value into text, use backticks and a $, as in `${{n}} stones`.",
                "文の中に値を入れるには、\" \" ではなく `${{n}}個` のように ` ` で囲みます。"
            ),
            Self::SecondIsTheCount => text!(
                "in for (a, b), b is the count of turns, not heap B. Write for p in … {{ let (a, b) = p; … }}.",
                "for (a, b) の b は、山Bではなく、何回めかを表します。for p in … {{ let (a, b) = p; … }} と書きます。"
            ),
            Self::NotCalled => text!(
                "a function runs only with brackets after its name, as in f().",
                "関数は f() のように、名前のあとに ( ) をつけると動きます。"
            ),
            Self::PlainNim => text!(
                "a position written as (10,15) is played as plain Nim. Under other rules G, write G.position(10, 15).",
                "(10,15) のように書いた形は、ふつうのニムの形になります。別のルール G で調べるなら G.position(10, 15) と書きます。"
            ),
        };
        text!("note: {words}", "メモ：{words}"; words)
    }
}

/// The notes on a cell that parses.
pub(crate) fn notes(code: &str, names: &Names<'_>) -> Vec<Note> {
    let cell = Reader { code, tree: names.tree, names };
    let mut notes: Vec<Note> = names.tree.ids().filter_map(|id| cell.note_on(id)).collect();
    notes.dedup();
    notes
}

struct Reader<'a> {
    code: &'a str,
    tree: &'a Tree<'a>,
    names: &'a Names<'a>,
}

impl Reader<'_> {
    fn note_on(&self, id: NodeId) -> Option<Note> {
        let tree = self.tree;
        let (note, is_due) = match &tree[id].syntax {
            Syntax::Literal => (Note::HoleWithoutDollar, has_hole(&tree.first_token(id).code)),
            Syntax::Binary { operator, .. } if tree.word(*operator) == "^" => {
                (Note::XorIsNoPower, self.looks_like_a_power(*operator))
            }
            Syntax::Binary { left, operator, right } if tree.word(*operator) == "/" => {
                (Note::RemainderDropped, self.drops_a_remainder(*left, *operator, (*right)?))
            }
            Syntax::For { .. } => {
                (Note::SecondIsTheCount, self.names_two_heaps(tree[id].tokens.start))
            }
            Syntax::Call { callee, arguments } => {
                (Note::PlainNim, self.asks_who_wins(*callee, arguments))
            }
            Syntax::Name(None) if tree[id].parent.is_none() => {
                let is_a_function = self.names.is_own_function(tree.name(id)?, 0);
                (Note::NotCalled, is_a_function && self.names.variable(id).is_none())
            }
            _ => return None,
        };
        is_due.then_some(note)
    }

    /// Whether the pattern matches from `back` tokens before `at`.
    fn has(&self, at: usize, back: usize, pattern: &str) -> bool {
        let tokens = self.tree.tokens;
        let near = |start: usize| 0..tokens.len().min(start + 40);
        at.checked_sub(back)
            .is_some_and(|start| matches_at(pattern, tokens, start, &near(start)).is_some())
    }

    fn number(&self, id: NodeId) -> Option<i64> {
        let is_a_number =
            self.tree[id].tokens.len() == 1 && self.tree.first_token(id).kind == Kind::Number;
        self.tree.first_token(id).code.parse().ok().filter(|_| is_a_number)
    }

    /// A chain of them, a comparison with 0 and the partner `n ^ 1` are surely meant as XOR.
    fn looks_like_a_power(&self, at: usize) -> bool {
        let is_xor = self.has(at, 2, "^") || self.has(at + 2, 0, "^") || self.has(at + 1, 0, "0/1");
        let is_tight = self.tree.tokens[at - 1].touches(&self.tree.tokens[at]);
        let is_usual = self.has(at, 1, "10 ^ NUMBER/NAME")
            || self.has(at, 1, "2 ^ NAME")
            || self.has(at, 1, "NAME/) ^ 2/3");
        !is_xor
            && (is_usual
                || (self.has(at, 1, "NUMBER ^ NUMBER")
                    && (is_tight || self.has(at + 1, 0, "2") || self.has(at, 1, "2"))))
    }

    fn drops_a_remainder(&self, left: NodeId, sign: usize, right: NodeId) -> bool {
        match (self.number(left), self.number(right)) {
            (Some(a), Some(b)) => a.checked_rem(b).is_some_and(|rest| rest != 0),
            // Whoever types the sign from school expects the answer from school.
            _ => &self.code[self.tree.tokens[sign].span.clone()] == "÷" && !self.code.contains('.'),
        }
    }

    fn names_two_heaps(&self, at: usize) -> bool {
        self.has(at, 0, "for ( a/x/m , b/y/n ) in")
            || (self.has(at, 0, "for ( NAME , NAME ) in moves/winning_moves/losing_positions")
                && !self.has(at + 2, 0, "p/q/r")
                && !self.has(at + 4, 0, "i/j/k/n/index/count"))
    }

    /// Whether a built-in is asked who wins at a position that is written out.
    fn asks_who_wins(&self, callee: NodeId, arguments: &[NodeId]) -> bool {
        let (tree, &[position]) = (self.tree, arguments) else { return false };
        let name = tree.name(callee).unwrap_or_default();
        ["best_move", "winning_moves", "is_losing_for_mover", "grundy"].contains(&name)
            && self.has(tree[position].tokens.start, 0, "( NUMBER ,")
            && !self.names.is_own_function(name, 1)
            && !self.names.calls_a_variable(callee, 1)
    }
}

/// Whether text has Python's `{n}`, or `$n` in backticks.
fn has_hole(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric)
    };
    let mut in_braces = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
    let after_dollar = text.starts_with('`')
        && text.matches('$').count() == 1
        && text
            .split('$')
            .nth(1)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    // A formula in TeX has braces and dollars of its own.
    (in_braces.any(is_name) || after_dollar) && !text.contains('\\')
}
