//! Code that runs, and probably does not mean what its writer thinks. A note changes no value.

use super::habits::matches_at;
use crate::script::syntax::{self, Kind, Token, closers};
use crate::view::{Text, text};

/// No beginner types more bytes than this into one cell.
const LONGEST: usize = 20_000;

/// Each is given once in a session.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Note {
    XorIsNoPower,
    MinusBeforePower,
    RemainderDropped,
    SlashesAreAComment,
    BracesInASum,
    HoleInQuotes,
    SecondIsTheCount,
    GivesNothing,
    PlusAfterEquals,
    RangeInAList,
    NotCalled,
    ValueThrownAway,
    AssignmentAsAnswer,
    PlainNim,
}

impl Note {
    pub(crate) fn text(self) -> Text {
        let words = match self {
            Self::XorIsNoPower => text!(
                "^ is XOR, binary addition without carries. A power is **, as in 10 ** 3.",
                "^ は XOR（くり上がりなしの2進法のたし算）です。10 の 3 乗は 10 ** 3 と書きます。"
            ),
            Self::MinusBeforePower => text!(
                "-2**2 is (-2)**2 here. For the other meaning, write -(2**2).",
                "-2**2 は、(-2)**2 の意味になります。あとでマイナスをつけるなら -(2**2) と書きます。"
            ),
            Self::RemainderDropped => text!(
                "dividing whole numbers drops the remainder. 7.0/2 is 3.5, and 7 % 2 is the remainder.",
                "整数どうしのわり算は、あまりを切り捨てます。7.0/2 なら 3.5 になり、あまりは 7 % 2 です。"
            ),
            Self::SlashesAreAComment => text!(
                "// begins a comment, so the rest of the line is left out. 7 / 2 drops the remainder already.",
                "// から先はコメントなので、計算されません。あまりを切り捨てるわり算は 7 / 2 です。"
            ),
            Self::BracesInASum => text!(
                "{{ }} ends a statement, so what follows is a new sum. In a sum, all brackets are round: ((2 + 3) * 4) + 1.",
                "{{ }} のあとは、別の計算になります。計算のかっこは ((2 + 3) * 4) + 1 のように、すべて ( ) を使います。"
            ),
            Self::HoleInQuotes => text!(
                "to put a value into text, use backticks and a $, as in `${{n}} stones`.",
                "文の中に値を入れるには、\" \" ではなく `${{n}}個` のように ` ` で囲みます。"
            ),
            Self::SecondIsTheCount => text!(
                "in for (a, b), b is the count of turns, not heap B. Write for p in … {{ let (a, b) = p; … }}.",
                "for (a, b) の b は、山Bではなく、何回めかを表します。for p in … {{ let (a, b) = p; … }} と書きます。"
            ),
            Self::GivesNothing => text!(
                "sort, reverse and push change the list itself, and give nothing. Go on with the list, or use xs.sorted() for a sorted copy.",
                "sort、reverse、push はリストそのものを変えて、何も返しません。そのリストをそのまま使います。ならべかえたコピーがほしいなら xs.sorted() です。"
            ),
            Self::PlusAfterEquals => text!(
                "x =+ 1 just sets x to 1. To add to it, write x += 1.",
                "x =+ 1 は、x を 1 にするだけです。ふやすなら x += 1 と書きます。"
            ),
            Self::RangeInAList => text!(
                "[1..5] is a list with one item, the range. To count from 1 to 5, write 1..=5 with no brackets.",
                "[1..5] の中身は、はんいが1つだけです。1 から 5 まで数えるなら、[ ] をつけずに 1..=5 と書きます。"
            ),
            Self::NotCalled => text!(
                "a function runs only with brackets after its name, as in f().",
                "関数は f() のように、名前のあとに ( ) をつけると動きます。"
            ),
            Self::ValueThrownAway => text!(
                "the value in this `if` is thrown away. To answer with it, write return in front of it.",
                "`if` の中の値は、使われずに捨てられます。答えにするなら、前に return を書きます。"
            ),
            Self::AssignmentAsAnswer => text!(
                "a function that ends with = gives nothing. To compare, use ==.",
                "= で終わる関数は、何も返しません。等しいかどうかを調べるには == を使います。"
            ),
            Self::PlainNim => text!(
                "a position written as (10,15) is played as plain Nim. Under other rules G, write G.position(10, 15).",
                "(10,15) のように書いた形は、ふつうのニムの形になります。別のルール G で調べるなら G.position(10, 15) と書きます。"
            ),
        };
        text!("note: {words}", "メモ：{words}"; words)
    }
}

/// The notes on a cell that parses. `has_other_rules` tells whether a variable holds rules that are
/// not those of plain Nim.
pub(crate) fn notes(code: &str, has_other_rules: impl Fn() -> bool) -> Vec<Note> {
    if code.len() > LONGEST {
        return Vec::new();
    }
    let tokens = syntax::code_tokens(code);
    let cell = Reader { code, closers: closers(&tokens), tokens: &tokens };
    let mut notes: Vec<Note> = (0..tokens.len()).filter_map(|at| cell.note_at(at)).collect();
    notes.dedup();
    notes.retain(|note| *note != Note::PlainNim || has_other_rules());
    notes
}

struct Reader<'t, 'a> {
    code: &'a str,
    tokens: &'t [Token<'a>],
    closers: Vec<usize>,
}

impl Reader<'_, '_> {
    /// Whether the pattern matches from `back` tokens before `at`.
    fn has(&self, at: usize, back: usize, pattern: &str) -> bool {
        let near = |start: usize| 0..self.tokens.len().min(start + 40);
        at.checked_sub(back)
            .is_some_and(|start| matches_at(pattern, self.tokens, start, &near(start)).is_some())
    }

    fn number(&self, at: usize) -> Option<i64> {
        self.tokens.get(at).filter(|token| token.kind == Kind::Number)?.code.parse().ok()
    }

    fn note_at(&self, at: usize) -> Option<Note> {
        let token = &self.tokens[at];
        let (note, is_due) = match (token.kind, &*token.code) {
            _ if self.is_followed_by_division(at) => (Note::SlashesAreAComment, true),
            (Kind::Text, text) => (Note::HoleInQuotes, has_hole(text)),
            (_, "{") => (
                Note::BracesInASum,
                self.has(at, 0, "START { NUMBER/(")
                    && self.has(self.closers[at] + 1, 0, "+/- NUMBER/("),
            ),
            (_, "=") => {
                (Note::PlusAfterEquals, self.has(at, 1, "NAME = +") && self.touches_next(at))
            }
            (_, "[") => (Note::RangeInAList, self.has(at, 1, "in/= [ VALUE ../..= VALUE ]")),
            (_, "^") => (Note::XorIsNoPower, self.looks_like_a_power(at)),
            (_, "**") => (
                Note::MinusBeforePower,
                self.has(at, 2, "- NUMBER/NAME") && !self.has(at, 3, "VALUE"),
            ),
            (_, "/") => (Note::RemainderDropped, self.drops_a_remainder(at)),
            (_, "for") => (Note::SecondIsTheCount, self.names_two_heaps(at)),
            (_, "sort" | "reverse" | "push") => (
                Note::GivesNothing,
                self.has(at, 3, "= NAME . NAME (") || self.has(at, 4, "print ( NAME . NAME ("),
            ),
            (_, "if") => (Note::ValueThrownAway, self.throws_away(at) == Some(true)),
            (_, "fn") => (Note::AssignmentAsAnswer, self.ends_by_assigning(at) == Some(true)),
            (_, "best_move" | "winning_moves" | "is_losing_for_mover" | "grundy") => {
                (Note::PlainNim, self.has(at + 1, 0, "( ( NUMBER ,"))
            }
            (Kind::Name, name) => {
                (Note::NotCalled, self.has(at, 0, "START NAME END") && self.defines_bare(name))
            }
            _ => return None,
        };
        is_due.then_some(note)
    }

    fn touches_next(&self, at: usize) -> bool {
        self.tokens[at].span.end == self.tokens[at + 1].span.start
    }

    /// Whether the cell defines a function of this name that takes nothing.
    fn defines_bare(&self, name: &str) -> bool {
        self.tokens.windows(4).any(|four| four[0].is("fn") && four[1].is(name) && four[3].is(")"))
    }

    /// `7 // 2`, where a comment that is only a number follows a value that nothing has ended.
    fn is_followed_by_division(&self, at: usize) -> bool {
        let token = &self.tokens[at];
        let end = self.tokens.get(at + 1).map_or(self.code.len(), |next| next.span.start);
        let rest = self.code[token.span.end..end].lines().next().unwrap_or_default();
        let Some(divisor) = rest.strip_prefix(" //").or(rest.strip_prefix("//")) else {
            return false;
        };
        matches!(token.kind, Kind::Name | Kind::Number)
            && divisor.trim_start_matches('=').trim().trim_end_matches(';').parse::<u64>().is_ok()
    }

    /// A chain of them, a comparison with 0 and the partner `n ^ 1` are surely meant as XOR.
    fn looks_like_a_power(&self, at: usize) -> bool {
        let is_xor = self.has(at, 2, "^") || self.has(at + 2, 0, "^") || self.has(at + 1, 0, "0/1");
        let is_tight = self.touches_next(at - 1);
        let is_usual = self.has(at, 1, "10 ^ NUMBER/NAME")
            || self.has(at, 1, "2 ^ NAME")
            || self.has(at, 1, "NAME/) ^ 2/3");
        !is_xor
            && (is_usual
                || (self.has(at, 1, "NUMBER ^ NUMBER")
                    && (is_tight || self.has(at + 1, 0, "2") || self.has(at, 1, "2"))))
    }

    fn drops_a_remainder(&self, at: usize) -> bool {
        let is_alone = !self.has(at, 2, "*/**") && !self.has(at + 2, 0, "**/.");
        match (self.number(at - 1), self.number(at + 1)) {
            (Some(a), Some(b)) => is_alone && a.checked_rem(b).is_some_and(|rest| rest != 0),
            // Whoever types the sign from school expects the answer from school.
            _ => &self.code[self.tokens[at].span.clone()] == "÷" && !self.code.contains('.'),
        }
    }

    fn names_two_heaps(&self, at: usize) -> bool {
        self.has(at, 0, "for ( a/x/m , b/y/n ) in")
            || (self.has(at, 0, "for ( NAME , NAME ) in moves/winning_moves/losing_positions")
                && !self.has(at + 2, 0, "p/q/r")
                && !self.has(at + 4, 0, "i/j/k/n/index/count"))
    }

    /// The `{` of the block that belongs to the keyword at `at`.
    fn block_after(&self, at: usize) -> Option<usize> {
        let mut rest = syntax::outermost(self.tokens, &self.closers, at + 1..self.tokens.len());
        rest.find(|&index| self.tokens[index].is_any(&["{", "if", "switch", ";"]))
            .filter(|&open| self.tokens[open].is("{"))
    }

    /// The tokens of the last statement of a block, if it has no `;`.
    fn last_in(&self, open: usize) -> Option<Vec<usize>> {
        let outer = syntax::outermost(self.tokens, &self.closers, open + 1..self.closers[open]);
        let outer: Vec<usize> = outer.collect();
        let last = outer.rsplit(|&at| self.tokens[at].is_any(&[";", "{"])).next()?;
        (!last.is_empty()).then(|| last.to_vec())
    }

    /// An `if` with no `else`, whose block ends in a plain value, and after which the code goes on.
    fn throws_away(&self, at: usize) -> Option<bool> {
        let open = self.block_after(at).filter(|_| self.has(at, 0, "START"))?;
        let (last, after) = (self.last_in(open)?, self.closers[open] + 1);
        let first = last[0];
        let is_plain = match last.len() {
            1 => !self.tokens[first].is_any(&["break", "continue", "return", "throw"]),
            _ => self.has(first, 0, "NAME . take/with_heap (") && last.len() == 4,
        };
        let is_end_of_loop = || {
            let opener = self.closers.iter().position(|&closer| closer == after);
            let mut loops = (0..at).filter(|&index| self.tokens[index].is_any(&["for", "while"]));
            loops.any(|index| self.block_after(index) == opener)
        };
        let next = self.tokens.get(after)?;
        Some(is_plain && !next.is_any(&["else", "??"]) && (!next.is("}") || is_end_of_loop()))
    }

    /// A function whose whole body gives a value to one of its own parameters.
    fn ends_by_assigning(&self, at: usize) -> Option<bool> {
        let open = self.block_after(at)?;
        let last = self.last_in(open).filter(|last| last[0] == open + 1)?;
        let is_parameter = self.tokens[at + 2..open]
            .iter()
            .any(|name| name.kind == Kind::Name && name.code == self.tokens[last[0]].code);
        Some(is_parameter && last.iter().any(|&index| self.tokens[index].is("=")))
    }
}

/// Whether text has `${n}` in double quotes, Python's `{n}`, or `$n` in backticks.
fn has_hole(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric)
    };
    let in_braces = text.split('{').skip(1).any(|rest| {
        let inside = rest.split_once('}').map_or("", |(inside, _)| inside);
        is_name(inside) || (text.starts_with('"') && text.contains("${") && !inside.is_empty())
    });
    let after_dollar = text.starts_with('`')
        && text.matches('$').count() == 1
        && text
            .split('$')
            .nth(1)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()));
    // A formula in TeX has braces and dollars of its own.
    (in_braces || after_dollar) && !text.contains('\\')
}
