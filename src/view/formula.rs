//! A formula in words.

use super::phrases::joined;
use super::{Text, text};
use crate::game::Rules;
use crate::proof::{Condition, Formula, Quantity, Term, Test, heap_variable};

/// So few remainders by a number up to the second are plainer as a list than by a bound.
const FEW_REMAINDERS: usize = 3;
const MAX_MODULUS: i64 = 1_000;

/// What the numbers of a position are called.
#[derive(Clone)]
pub(crate) struct Words {
    names: Vec<String>,
    /// Whether the names come from code, and so can stand in code.
    are_variables: bool,
    /// What the number after the heaps stands for, unless that is the one which a player chooses.
    remainder: Option<Term>,
}

/// `1, 2 or 3`.
pub(super) fn one_of(items: impl IntoIterator<Item = String>) -> Text {
    let mut items: Vec<String> = items.into_iter().collect();
    let (all, last) = (items.join("、"), items.pop().unwrap_or_default());
    let others = items.join(", ");
    match items.len() {
        0 => Text::same(last),
        1 => text!("{others} or {last}", "{others} か {last}"),
        _ => text!("{others} or {last}", "{all} のどれか"),
    }
}

fn never() -> Text {
    text!("never", "（ひとつもありません）")
}

impl Words {
    /// With the student's names for the heaps, if they have given each a name of its own.
    pub(super) fn of(rules: &Rules, heaps: usize) -> Self {
        let are_usable = |names: &&[String]| {
            names.len() == heaps && (0..heaps).all(|heap| !names[..heap].contains(&names[heap]))
        };
        let variables = rules.details().map_or(&[][..], |details| &details.variables);
        let names = match [rules.heap_names(), variables].into_iter().find(are_usable) {
            Some(names) => names.to_vec(),
            None => (0..heaps).map(|heap| heap_variable(heap, heaps)).collect(),
        };
        Self { are_variables: names == variables, ..Self::called(names) }
    }

    pub(super) fn called(names: Vec<String>) -> Self {
        Self { names, are_variables: false, remainder: None }
    }

    /// With other letters, if `text` already uses one of these names for something else.
    pub(super) fn unlike_those_in(self, text: &str) -> Self {
        let is_used =
            |name: &str| text.split(|c: char| !c.is_alphabetic()).any(|word| word == name);
        let letters = if self.heaps() == 1 { "mxyz" } else { "xyzwuvst" };
        let free = letters.chars().map(String::from).filter(|letter| !is_used(letter));
        let free: Vec<String> = free.take(self.heaps()).collect();
        let is_clear = !self.names.iter().any(|name| is_used(name));
        if is_clear || free.len() < self.heaps() { self } else { Self::called(free) }
    }

    pub(super) fn with_the_remainder(&self, remainder: Option<Term>) -> Self {
        Self { remainder, ..self.clone() }
    }

    pub(super) fn heaps(&self) -> usize {
        self.names.len()
    }

    pub(super) fn name(&self, heap: usize) -> &str {
        self.names.get(heap).map_or(self.letter(), String::as_str)
    }

    /// The name of the number that a player chooses.
    pub(super) fn letter(&self) -> &'static str {
        let is_free = |letter: &&str| !self.names.iter().any(|name| name == letter);
        ["k", "t", "x", "y", "z"].into_iter().find(is_free).unwrap_or("□")
    }

    /// The name for any position: `n`, or `(a, b)`.
    pub(super) fn position(&self) -> String {
        let names = self.names.join(", ");
        if self.heaps() == 1 { names } else { format!("({names})") }
    }

    /// The closure of a formula, with the student's variables for its parameters where that changes nothing else.
    pub(super) fn closure(&self, formula: &Formula) -> String {
        let (closure, heaps) = (formula.closure(), self.heaps());
        let is_in_a_word = |c: char| c.is_alphanumeric() || c == '_';
        let heap = |word: &str| (0..heaps).find(|&heap| heap_variable(heap, heaps) == word);
        let is_taken =
            |word: &str| heap(word).is_none() && self.names.iter().any(|name| name == word);
        if !self.are_variables || closure.split(|c| !is_in_a_word(c)).any(is_taken) {
            return closure;
        }
        let renamed = closure.split_inclusive(|c| !is_in_a_word(c)).flat_map(|piece| {
            let (word, sign) = piece.split_at(piece.trim_end_matches(|c| !is_in_a_word(c)).len());
            [heap(word).map_or(word, |heap| self.name(heap)), sign]
        });
        renamed.collect()
    }

    /// The ways for it to hold, any one of which is enough.
    pub(super) fn alternatives(&self, formula: &Formula) -> Vec<Text> {
        let all = match formula.condition() {
            Condition::Any(all) => all,
            condition => std::slice::from_ref(condition),
        };
        all.iter().map(|one| self.condition(one)).collect()
    }

    pub(super) fn both(a: Text, b: Text) -> Text {
        text!("{a}, and {b}", "{a} で、{b}"; a, b)
    }

    pub(super) fn bracketed(words: &Text) -> Text {
        text!("({words})", "（{words}）"; words)
    }

    pub(super) fn shifted(words: &Text, by: i64) -> Text {
        match (by, by.abs()) {
            (0, _) => words.clone(),
            (1.., _) => text!("{words} + {by}", "{words} + {by}"; words),
            (_, less) => text!("{words} − {less}", "{words} − {less}"; words),
        }
    }

    /// Whether the term is said by a name alone.
    pub(super) fn is_a_name(&self, term: &Term) -> bool {
        matches!(self.meaning(term), Term::Heap(_))
    }

    fn meaning<'a>(&'a self, term: &'a Term) -> &'a Term {
        self.remainder.as_ref().filter(|_| *term == Term::Heap(self.heaps())).unwrap_or(term)
    }

    /// The first so many numbers of a row: the heaps, and then the remainder.
    fn numbers(&self, count: usize) -> Text {
        let all: Vec<Text> = (0..count).map(|index| self.term(&Term::Heap(index))).collect();
        Text::in_each(|lang| joined(all.iter().map(|one| one.get(lang)), ", "))
    }

    /// The tests of one clause, with a lower and an upper bound of one number said together.
    fn tests(&self, mut all: &[Condition], say: &dyn Fn(&Condition) -> Text) -> Vec<Text> {
        let mut tests = Vec::new();
        loop {
            match all {
                [
                    Condition::Is(Quantity(term, None), Test::AtLeast(least)),
                    Condition::Is(Quantity(same, None), Test::AtMost(most)),
                    rest @ ..,
                ] if term == same => {
                    tests.push(self.between(term, *least, *most));
                    all = rest;
                }
                [first, rest @ ..] => {
                    tests.push(say(first));
                    all = rest;
                }
                [] => return tests,
            }
        }
    }

    fn between(&self, term: &Term, least: i64, most: i64) -> Text {
        let term = self.term(term);
        match most - least {
            0 => text!("{term} is {least}", "{term} が {least}"; term),
            1 => text!("{term} is {least} or {most}", "{term} が {least} か {most}"; term),
            _ => {
                text!("{term} is from {least} to {most}", "{term} が {least} 以上 {most} 以下"; term)
            }
        }
    }

    /// A condition that stands beside another.
    pub(super) fn inner(&self, condition: &Condition) -> Text {
        match condition {
            Condition::Any(all) if all.len() > 1 => Self::bracketed(&self.condition(condition)),
            _ => self.condition(condition),
        }
    }

    pub(super) fn condition(&self, condition: &Condition) -> Text {
        let inner = |one: &Condition| self.inner(one);
        match condition {
            Condition::Is(quantity, test) => self.test(quantity, test),
            Condition::Among(positions) => {
                let written = |numbers: &Vec<u64>| match &numbers[..] {
                    [stones] => stones.to_string(),
                    heaps => format!("({})", joined(heaps, ",")),
                };
                let list = one_of(positions.iter().map(written));
                let name = match positions.first().map_or(0, Vec::len) {
                    count if count > self.heaps() => Self::bracketed(&self.numbers(count)),
                    _ => Text::same(self.position()),
                };
                text!("{name} is {list}", "{name} が {list}"; name, list)
            }
            Condition::All(all) => {
                let both = self.tests(all, &inner).into_iter().reduce(Self::both);
                both.unwrap_or_else(|| text!("the heaps are of any size", "どんな形でも"))
            }
            // Each language needs marks to show that "and" binds more tightly than "or".
            Condition::Any(all) if all.len() > 1 && all.iter().any(|one| one.tests().len() > 1) => {
                let each = all.iter().map(inner).map(|one| text!("{one}", "「{one}」"; one));
                let either = |a: Text, b: Text| text!("{a}; or {b}", "{a}または{b}"; a, b);
                each.reduce(either).unwrap_or_else(never)
            }
            Condition::Any(all) => {
                let either = |a: Text, b: Text| text!("{a}, or {b}", "{a}、または {b}"; a, b);
                all.iter().map(inner).reduce(either).unwrap_or_else(never)
            }
        }
    }

    fn test(&self, quantity: &Quantity, test: &Test) -> Text {
        if let (Some(modulus @ ..=MAX_MODULUS), Test::AtLeast(_) | Test::AtMost(_)) =
            (quantity.modulus(), test)
        {
            let values: Vec<i64> = (0..modulus).filter(|&value| test.passes(value)).collect();
            let is_short = values.len() <= FEW_REMAINDERS || values.len() as i64 == modulus - 1;
            if is_short && (1..modulus).contains(&(values.len() as i64)) {
                return self.test(quantity, &Test::OneOf(values));
            }
        }
        if let (Quantity(Term::Remainder(term, divisor), None), Test::OneOf(values)) =
            (quantity, test)
        {
            if let (Term::LowestBit(number), 3) = (&**term, divisor) {
                return self.halvings(number, values);
            }
            if let (Term::PowerUpTo(number, base), [value]) = (&**term, &values[..])
                && *divisor == base + 1
                && [1, *base].contains(value)
            {
                let number = self.term(number);
                let many = if *value == 1 {
                    text!("an odd", "奇数")
                } else {
                    text!("an even", "偶数")
                };
                return text!("{number} has {many} number of digits in base {base}", "{number} を {base} 進法で書いたときのけた数が {many}"; number, many);
            }
            let missing: Vec<i64> = (0..*divisor).filter(|value| !values.contains(value)).collect();
            let (remainder, term) = (self.term(&quantity.0), self.term(term));
            match (divisor, &values[..]) {
                (2, [0]) => return text!("{term} is even", "{term} が偶数"; term),
                (2, [1]) => return text!("{term} is odd", "{term} が奇数"; term),
                (_, [0]) => {
                    return text!("{term} is a multiple of {divisor}", "{term} が {divisor} でわり切れる数"; term);
                }
                _ if missing == [0] => {
                    return text!("{term} is not a multiple of {divisor}", "{term} が {divisor} でわり切れない数"; term);
                }
                (4.., _) if let [other] = missing[..] => {
                    return text!("{remainder} is not {other}", "{remainder} が {other} 以外"; remainder);
                }
                _ => {}
            }
        }
        let is_zero = matches!(test, Test::AtMost(0)) || *test == Test::OneOf(vec![0]);
        if let Quantity(term, None) = quantity
            && (is_zero || *test == Test::AtLeast(1))
        {
            let (not, nor) = if is_zero { ("", "") } else { ("not ", "でない数") };
            match term {
                Term::WithNext(term) => {
                    let term = self.term(term);
                    let en = format!("{} is {not}1 less than one of 1, 2, 4, 8, 16, …", term.en);
                    return Text {
                        en,
                        ja: format!("{} が「1、2、4、8、16、… より1小さい数」{nor}", term.ja),
                    };
                }
                Term::WithPrevious(heap) => {
                    let name = self.name(*heap);
                    return text!(
                        "{name} is {not}one of 0, 1, 2, 4, 8, 16, …",
                        "{name} が「0、1、2、4、8、16、… のどれか」{nor}"
                    );
                }
                _ => {}
            }
        }
        let (left, right) =
            (self.term(&quantity.0), quantity.1.as_ref().map(|right| self.set_off(right)));
        let bound = |by: i64| match &quantity.1 {
            None => Text::same(by),
            Some(right) if by == 0 => self.set_off(right),
            Some(right) => Self::shifted(&self.operand(right), by),
        };
        match (test, &right) {
            (Test::AtLeast(1), Some(right)) => {
                text!("{left} is more than {right}", "{left} が {right} より大きい数"; left, right)
            }
            (Test::AtMost(-1), Some(right)) => {
                text!("{left} is less than {right}", "{left} が {right} より小さい数"; left, right)
            }
            (Test::AtLeast(1), None) if quantity.0 == Term::Distance => {
                let [a, b] = [0, 1].map(|heap| self.name(heap));
                text!("{a} differs from {b}", "{a} が {b} とちがう数")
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
            (Test::OneOf(values), _) => {
                let list = one_of(values.iter().map(|value| value.to_string().replace('-', "−")));
                match &quantity.1 {
                    Some(right) => {
                        let (left, right) = (self.operand(&quantity.0), self.operand(right));
                        text!("{left} minus {right} is {list}", "{left} から {right} をひいた数が {list}"; left, right, list)
                    }
                    None => text!("{left} is {list}", "{left} が {list}"; left, list),
                }
            }
        }
    }

    /// The lowest bit of a heap leaves 1 by 3 after an even number of zeros, and 2 after an odd number.
    fn halvings(&self, number: &Term, remainders: &[i64]) -> Text {
        let name = self.operand(number);
        let times = match remainders {
            [0] => return text!("{name} is 0", "{name} が 0"; name),
            [1, 2] => return text!("{name} is at least 1", "{name} が 1 以上"; name),
            [.., 1] => text!("an even", "偶数"),
            _ => text!("an odd", "奇数"),
        };
        match remainders {
            [0, ..] => text!(
                "{name} is 0 or ends in {times} number of 0s in binary",
                "{name} が「0 か、2進法でおわりに 0 が{times}個続く数」"; name, times
            ),
            _ => text!(
                "{name} is not 0 and ends in {times} number of 0s in binary",
                "{name} が「2進法でおわりに 0 が{times}個続く、1 以上の数」"; name, times
            ),
        }
    }

    /// A term in the middle of a sentence, where Japanese needs brackets to show how far its words go.
    pub(super) fn set_off(&self, term: &Term) -> Text {
        let words = self.term(term);
        match self.meaning(term) {
            Term::Heap(_) | Term::Sum(_) | Term::Plus(..) | Term::Times(..) => words,
            _ => text!("{words}", "「{words}」"; words),
        }
    }

    /// A term where it stands beside a sign.
    fn operand(&self, term: &Term) -> Text {
        let words = self.term(term);
        match self.meaning(term) {
            Term::Heap(_) => words,
            Term::Sum(_) | Term::Plus(..) | Term::Times(..) => {
                text!("({words})", "({words})"; words)
            }
            _ => text!("({words})", "「{words}」"; words),
        }
    }

    pub(super) fn term(&self, term: &Term) -> Text {
        let operand = |inner: &Term| self.operand(inner);
        let summand = |inner: &Term| match inner {
            Term::Sum(_) | Term::Times(..) => self.term(inner),
            _ => self.operand(inner),
        };
        let listed = |terms: &[Term], say: &dyn Fn(&Term) -> Text, by: &str| {
            Text::in_each(|lang| {
                joined(terms.iter().map(|term| say(term).get(lang).to_owned()), by)
            })
        };
        let [a, b] = [0, 1].map(|heap| self.name(heap));
        match self.meaning(term) {
            Term::Heap(heap) => Text::same(self.name(*heap)),
            Term::Sum(terms) => listed(terms, &summand, " + "),
            Term::Plus(term, more) => Self::shifted(&summand(term), *more),
            Term::WithNext(term) => {
                let term = operand(term);
                text!("{term} with the 1s at its end in binary made 0", "{term} を 2 進法で書いて、おわりに続く 1 を 0 にした数"; term)
            }
            Term::WithPrevious(heap) => {
                let name = self.name(*heap);
                text!(
                    "{name} with its last 1 in binary made 0",
                    "{name} を 2 進法で書いて、いちばん下の 1 を 0 にした数"
                )
            }
            Term::Times(term, factor) => {
                let term = operand(term);
                text!("{factor} × {term}", "{factor} × {term}"; term)
            }
            Term::Xor(terms) => {
                let list = listed(terms, &operand, ", ");
                text!("the XOR of {list}", "{list} の XOR（2進法でくり上がりなしにたした数）"; list)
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
            Term::LowestBit(number) => {
                let name = operand(number);
                text!(
                    "the largest of 1, 2, 4, 8, … that divides {name} (0 if {name} is 0)",
                    "1、2、4、8、… のうち {name} をわり切るいちばん大きい数（{name} が 0 なら 0）"; name
                )
            }
            Term::Zeros(heap, base) => {
                let name = self.name(*heap);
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
                let name = self.name(*heap);
                text!(
                    "the number of prime factors of {name} (3 for 12 = 2 × 2 × 3)",
                    "{name} の素因数の個数（12 = 2 × 2 × 3 なら3個）"
                )
            }
            Term::Gcd => {
                text!("the greatest common divisor of {a} and {b}", "{a} と {b} の最大公約数")
            }
            Term::DigitSum(heap) => {
                let name = self.name(*heap);
                text!("the sum of the digits of {name}", "{name} の各位の数の和")
            }
            Term::FibonacciPart(heap) => {
                let name = self.name(*heap);
                text!(
                    "the last part when {name} is broken into Fibonacci numbers, the largest first",
                    "{name} を大きい順にフィボナッチ数に分けたときの最後の数"
                )
            }
            Term::Smallest(2) => text!("the smaller of {a} and {b}", "{a} と {b} の小さいほう"),
            Term::Largest(2) => text!("the larger of {a} and {b}", "{a} と {b} の大きいほう"),
            Term::Smallest(count) if *count > self.heaps() => {
                let all = self.numbers(*count);
                text!("the smallest of {all}", "{all} のうち最小の数"; all)
            }
            Term::Largest(count) if *count > self.heaps() => {
                let all = self.numbers(*count);
                text!("the largest of {all}", "{all} のうち最大の数"; all)
            }
            Term::Smallest(_) => text!("the smallest heap", "いちばん小さい山"),
            Term::Largest(_) => text!("the largest heap", "いちばん大きい山"),
            Term::Distance => text!("the difference between {a} and {b}", "{a} と {b} の差"),
            Term::Golden(term) => {
                let term = operand(term);
                text!("{term} times the golden ratio, rounded down", "{term} に黄金比をかけて切りすてた数"; term)
            }
        }
    }
}
