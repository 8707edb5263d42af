//! A formula in words.

use super::phrases::joined;
use super::{Text, text};
use crate::proof::{Condition, Formula, Quantity, Term, Test, heap_variable};

/// The name for any position with so many heaps: `n`, or `(a, b)`.
pub(super) fn any_position(heaps: usize) -> String {
    let names = joined((0..heaps).map(|heap| heap_variable(heap, heaps)), ", ");
    if heaps == 1 { names } else { format!("({names})") }
}

/// The ways for it to hold, any one of which is enough.
pub(super) fn alternatives(formula: &Formula) -> Vec<Text> {
    let words = Words { heaps: formula.heaps() };
    let all = match formula.condition() {
        Condition::Any(all) if !all.is_empty() => all,
        condition => std::slice::from_ref(condition),
    };
    all.iter().map(|one| closed_up(words.condition(one))).collect()
}

/// Japanese has a space beside a letter or a number, but none between two of its own words.
fn closed_up(text: Text) -> Text {
    let mut ja = String::new();
    for word in text.ja.split(' ') {
        let is_japanese = |c: char| !c.is_ascii() && !"−×…".contains(c);
        let are_both_japanese = ja.ends_with(is_japanese) && word.starts_with(is_japanese);
        ja.push_str(if ja.is_empty() || are_both_japanese { "" } else { " " });
        ja.push_str(word);
    }
    Text { ja, ..text }
}

struct Words {
    heaps: usize,
}

/// `1, 2 or 3`.
fn one_of(items: impl IntoIterator<Item = String>) -> Text {
    let mut items: Vec<String> = items.into_iter().collect();
    let (all, last) = (items.join("、"), items.pop().unwrap_or_default());
    let others = items.join(", ");
    match items.len() {
        0 => Text::same(last),
        1 => text!("{others} or {last}", "{others} か {last}"),
        _ => text!("{others} or {last}", "{all} のどれか"),
    }
}

impl Words {
    fn condition(&self, condition: &Condition) -> Text {
        let inner = |one: &Condition| match one {
            Condition::Any(all) if all.len() > 1 => {
                let words = self.condition(one);
                text!("({words})", "（{words}）"; words)
            }
            _ => self.condition(one),
        };
        match condition {
            Condition::Is(quantity, test) => self.test(quantity, test),
            Condition::Among(positions) => {
                let written = |heaps: &Vec<u64>| match &heaps[..] {
                    [stones] => stones.to_string(),
                    _ => format!("({})", joined(heaps, ",")),
                };
                let (name, list) =
                    (any_position(self.heaps), one_of(positions.iter().map(written)));
                text!("{name} is {list}", "{name} が {list}"; list)
            }
            Condition::All(all) => {
                let both = |a: Text, b: Text| text!("{a}, and {b}", "{a}で、{b}"; a, b);
                all.iter().map(inner).reduce(both).unwrap_or_else(|| text!("always", "いつでも"))
            }
            Condition::Any(all) => {
                let either = |a: Text, b: Text| text!("{a}; or {b}", "{a}、または {b}"; a, b);
                all.iter()
                    .map(inner)
                    .reduce(either)
                    .unwrap_or_else(|| text!("never", "（ひとつもありません）"))
            }
        }
    }

    fn test(&self, quantity: &Quantity, test: &Test) -> Text {
        if let (Quantity(Term::Remainder(term, divisor), None), Test::OneOf(values)) =
            (quantity, test)
        {
            if let (Term::LowestBit(heap), 3) = (&**term, divisor) {
                return self.halvings(*heap, values);
            }
            let term = self.term(term);
            match (divisor, &values[..]) {
                (2, [0]) => return text!("{term} is even", "{term} が偶数"; term),
                (2, [1]) => return text!("{term} is odd", "{term} が奇数"; term),
                (_, [0]) => {
                    return text!("{term} is a multiple of {divisor}", "{term} が {divisor} でわり切れる数"; term);
                }
                _ => {}
            }
        }
        if let (Quantity(term, None), Test::OneOf(values)) = (quantity, test)
            && values[..] == [0]
        {
            match term {
                Term::WithNext(term) => {
                    let term = self.term(term);
                    return text!("{term} is 1 less than one of 1, 2, 4, 8, 16, …", "{term} が 1、2、4、8、16、… より1小さい数"; term);
                }
                Term::WithPrevious(heap) => {
                    let name = heap_variable(*heap, self.heaps);
                    return text!(
                        "{name} is one of 0, 1, 2, 4, 8, 16, …",
                        "{name} が 0、1、2、4、8、16、… のどれか"
                    );
                }
                _ => {}
            }
        }
        let (left, right) =
            (self.term(&quantity.0), quantity.1.as_ref().map(|right| self.term(right)));
        let bound = |by: i64| match (&right, by, by.abs()) {
            (None, ..) => Text::same(by.to_string()),
            (Some(right), 0, _) => right.clone(),
            (Some(right), 1.., _) => text!("{right} + {by}", "{right} + {by}"; right),
            (Some(right), _, less) => text!("{right} − {less}", "{right} − {less}"; right),
        };
        match (test, &right) {
            (Test::AtLeast(1), Some(right)) => {
                text!("{left} is more than {right}", "{left} が {right} より大きい数"; left, right)
            }
            (Test::AtMost(-1), Some(right)) => {
                text!("{left} is less than {right}", "{left} が {right} より小さい数"; left, right)
            }
            (Test::AtMost(0), None) => text!("{left} is 0", "{left} が 0"; left),
            (Test::AtLeast(least), _) => {
                let least = bound(*least);
                text!("{left} is at least {least}", "{left} が {least} 以上"; left, least)
            }
            (Test::AtMost(most), _) => {
                let most = bound(*most);
                text!("{left} is at most {most}", "{left} が {most} 以下"; left, most)
            }
            (Test::OneOf(values), Some(_)) if values.len() == 1 => {
                let value = bound(values[0]);
                text!("{left} equals {value}", "{left} が {value} と同じ数"; left, value)
            }
            (Test::OneOf(values), right) => {
                let list = one_of(values.iter().map(i64::to_string));
                match right {
                    Some(right) if quantity.subtracts_a_sum() => {
                        text!("{left} minus ({right}) is {list}", "{left} から ({right}) をひくと {list}"; left, right, list)
                    }
                    Some(right) => {
                        text!("{left} minus {right} is {list}", "{left} から {right} をひくと {list}"; left, right, list)
                    }
                    None => text!("{left} is {list}", "{left} が {list}"; left, list),
                }
            }
        }
    }

    /// The lowest bit of a heap leaves 1 by 3 after an even number of zeros, and 2 after an odd number.
    fn halvings(&self, heap: usize, remainders: &[i64]) -> Text {
        let name = heap_variable(heap, self.heaps);
        let times = match remainders {
            [0] => return text!("{name} is 0", "{name} が 0"),
            [1, 2] => return text!("{name} is at least 1", "{name} が 1 以上"),
            [.., 1] => text!("an even", "偶数"),
            _ => text!("an odd", "奇数"),
        };
        match remainders {
            [0, ..] => text!(
                "{name} is 0 or can be halved just {times} number of times",
                "{name} が 0 か、2 でわり切れる回数が{times}の数"; times
            ),
            _ => text!(
                "{name} can be halved just {times} number of times",
                "{name} を 2 でわり切れる回数が{times}"; times
            ),
        }
    }

    fn term(&self, term: &Term) -> Text {
        let operand = |inner: &Term| match inner {
            Term::Sum(_) | Term::Plus(..) | Term::Times(..) => {
                Text::same(format!("({})", inner.code(self.heaps)))
            }
            Term::Smallest(2)
            | Term::Largest(2)
            | Term::Distance
            | Term::LowestBit(_)
            | Term::Modulo(..)
            | Term::Zeros(..)
            | Term::PowerUpTo(..) => {
                let words = self.term(inner);
                text!("({words})", "{words}"; words)
            }
            _ => self.term(inner),
        };
        match term {
            Term::Heap(_)
            | Term::Sum(_)
            | Term::Plus(..)
            | Term::WithNext(_)
            | Term::WithPrevious(_) => Text::same(term.code(self.heaps)),
            Term::Times(term, factor) => {
                let term = operand(term);
                text!("{factor} × {term}", "{factor} × {term}"; term)
            }
            Term::Xor(terms) => {
                let list = joined(terms.iter().map(|term| term.code(self.heaps)), ", ");
                text!("the XOR of {list}", "{list} の XOR（2進法でくり上がりなしにたした数）")
            }
            Term::Quotient(term, divisor) => {
                let term = operand(term);
                text!("{term} ÷ {divisor} rounded down", "{term} を {divisor} でわった商"; term)
            }
            Term::Remainder(term, divisor) => {
                let term = operand(term);
                text!("the remainder of {term} ÷ {divisor}", "{term} を {divisor} でわったあまり"; term)
            }
            Term::Modulo(term, divisor) => {
                let (term, divisor) = (operand(term), operand(divisor));
                text!("the remainder of {term} ÷ {divisor}", "{term} を {divisor} でわったあまり"; term, divisor)
            }
            Term::LowestBit(heap) => {
                let name = heap_variable(*heap, self.heaps);
                text!(
                    "the largest of 1, 2, 4, 8, … that divides {name} (0 if {name} is 0)",
                    "1、2、4、8、… のうち {name} をわり切るいちばん大きい数（{name} が 0 なら 0）"
                )
            }
            Term::Zeros(heap, base) => {
                let name = heap_variable(*heap, self.heaps);
                text!(
                    "the number of times that {name} can be divided by {base}",
                    "{name} を {base} でわり切れる回数"
                )
            }
            Term::PowerUpTo(term, base) => {
                let (term, square) = (operand(term), base * base);
                text!(
                    "the largest of 1, {base}, {square}, … that is at most {term}",
                    "1、{base}、{square}、… のうち {term} 以下でいちばん大きい数"; term
                )
            }
            Term::OddPart(term) => {
                let term = operand(term);
                text!("{term} halved until it is odd", "{term} を奇数になるまで 2 でわった数"; term)
            }
            Term::PrimeFactors(heap) => {
                let name = heap_variable(*heap, self.heaps);
                text!(
                    "the number of prime factors of {name} (3 for 12 = 2 × 2 × 3)",
                    "{name} の素因数の個数（12 = 2 × 2 × 3 なら3個）"
                )
            }
            Term::Gcd => text!("the greatest common divisor of a and b", "a と b の最大公約数"),
            Term::FibonacciPart(heap) => {
                let name = heap_variable(*heap, self.heaps);
                text!(
                    "the last part when {name} is broken into Fibonacci numbers, the largest first",
                    "{name} を大きい順にフィボナッチ数に分けたときの最後の数"
                )
            }
            Term::Smallest(2) => text!("the smaller of a and b", "a と b の小さいほう"),
            Term::Largest(2) => text!("the larger of a and b", "a と b の大きいほう"),
            Term::Smallest(_) => text!("the smallest heap", "いちばん小さい山"),
            Term::Largest(_) => text!("the largest heap", "いちばん大きい山"),
            Term::Distance => text!("the difference between a and b", "a と b の差"),
            Term::Golden(term) => {
                let term = operand(term);
                text!("{term} times the golden ratio, rounded down", "{term} に黄金比をかけて切りすてた数"; term)
            }
        }
    }
}
