//! The two tables of a game's argument, with each move in words.

use super::formula::Words;
use super::phrases::joined;
use super::{Entry, Lang, Table, Text, text};
use crate::proof::{Amount, Argument, Change, Move, Outcome, Reason, Reply, Term};

/// A table in one language, from its headers and rows in both.
pub(super) fn table_of(headers: &[Text], rows: Vec<Vec<Text>>, lang: Lang) -> Table {
    let entry = |text: &Text| Entry::text(text.clone().closed_up().get(lang));
    let rows = rows.iter().map(|row| row.iter().map(entry).collect()).collect();
    let headers: Vec<Text> = headers.iter().cloned().map(Text::closed_up).collect();
    Table { rows, ..Table::with_headers(lang, &headers) }
}

pub(super) fn reasons_headers() -> [Text; 3] {
    [
        text!("You hand over a form where", "渡した必勝型"),
        text!("Their move, if it is allowed", "相手の手（打てるとき）"),
        text!("In the new position", "打ったあとの形では"),
    ]
}

pub(super) fn replies_headers() -> [Text; 2] {
    [text!("You are given a position where", "受け取った形"), text!("Your move", "返す手")]
}

impl Argument {
    pub(super) fn reasons_table(&self, words: &Words, lang: Lang) -> Option<Table> {
        let words = words.with_the_remainder(self.remainder.clone());
        let rows = self.reasons.as_ref()?.iter().map(|reason| words.reason(reason));
        let (mut headers, letter) = (reasons_headers(), words.letter());
        let chosen = words.heaps() + usize::from(self.remainder.is_some());
        if self
            .reasons
            .iter()
            .flatten()
            .flat_map(|row| &row.play)
            .any(|(play, _)| play.speaks_of(chosen))
        {
            headers[1] = text!(
                "Their move, for any {letter} that is allowed",
                "相手の手（{letter} はルールどおりに選ぶ数）"
            );
        }
        Some(table_of(&headers, rows.chain(self.mirrored_row(&words, 3)).collect(), lang))
    }

    pub(super) fn replies_table(&self, words: &Words, lang: Lang) -> Option<Table> {
        let words = words.with_the_remainder(self.remainder.clone());
        let rows = self.replies.as_ref()?.iter().map(|reply| words.reply(reply));
        let rows = rows.chain(self.mirrored_row(&words, 2)).chain(self.copying_row(&words));
        Some(table_of(&replies_headers(), rows.collect(), lang))
    }

    /// A reply that splits a heap leaves two equal ones.
    fn copying_row(&self, words: &Words) -> Option<Vec<Text>> {
        let mut plays = self.replies.iter().flatten().flat_map(|reply| &reply.play);
        plays.any(|play| words.is_a_split(play)).then(|| {
            vec![
                text!(
                    "they have moved in one of two equal heaps",
                    "同じ数の二山の片方で、相手が打った"
                ),
                text!(
                    "copy that move in the other, and go on so",
                    "もう片方で同じ手を打ち、まねを続ける"
                ),
            ]
        })
    }

    fn mirrored_row(&self, words: &Words, columns: usize) -> Option<Vec<Text>> {
        let mut row = vec![Text::same(""); columns];
        let [one, other] = [0, 1].map(|heap| self.is_mirrored.then(|| words.name(heap)));
        let (one, other) = one.zip(other)?;
        row[0] =
            text!("the same with {one} and {other} swapped", "{one} と {other} を入れかえても同じ");
        Some(row)
    }
}

impl Words {
    fn reason(&self, reason: &Reason) -> Vec<Text> {
        let form = self.condition(&reason.form);
        let Some((play, outcome)) = &reason.play else {
            return vec![form, text!("there is no move", "打てる手がない"), Text::same("")];
        };
        let letter = self.letter();
        let is_bounded = reason.at_least.is_some() || reason.at_most.is_some();
        let say = if is_bounded { Self::inner } else { Self::condition };
        let chosen =
            reason.chosen.as_ref().map(|chosen| say(&Self::called(vec![letter.into()]), chosen));
        let at_most = reason.at_most.as_ref().map(|bound| {
            let bound = self.set_off(bound);
            text!("{letter} is at most {bound}", "{letter} が {bound} 以下"; bound)
        });
        let at_least = reason.at_least.as_ref().map(|bound| {
            let bound = self.set_off(bound);
            text!("{letter} is at least {bound}", "{letter} が {bound} 以上"; bound)
        });
        let known = chosen.into_iter().chain(at_least).chain(at_most).reduce(Self::both);
        let play = known.into_iter().fold(
            self.play(play),
            |play, known| text!("{play}, where {known}", "{play}（ただし、{known}）"; play, known),
        );
        vec![form, play, self.outcome(outcome)]
    }

    pub(super) fn reply(&self, reply: &Reply) -> Vec<Text> {
        match &reply.play {
            Some(play) => vec![self.condition(&reply.condition), self.play(play)],
            None => vec![
                text!("it is no winning form, and has a move", "必勝型でなく、打てる手がある"),
                text!("go down to the next winning form", "すぐ下の必勝型までへらす"),
            ],
        }
    }

    fn outcome(&self, outcome: &Outcome) -> Text {
        match outcome {
            Outcome::Lands(condition) => self.condition(condition),
            Outcome::Unbalances { changed, kept } => {
                let verb = if kept.len() == 1 { "does" } else { "do" };
                let and = |a: Text, b: Text| text!("{a} and {b}", "{a} と {b}"; a, b);
                let changed = self.term(changed);
                let kept = kept
                    .iter()
                    .map(|term| self.term(term))
                    .reduce(and)
                    .unwrap_or_else(|| Text::same(""));
                let en = format!("{} changes, and {} {verb} not", changed.en, kept.en);
                Text {
                    en, ja: format!("{} は変わり、{} は変わらない", changed.ja, kept.ja)
                }
            }
            Outcome::FallsShort(next) => {
                let next = self.amount(next);
                text!(
                    "the next winning form below, if any, was {next}, and it is not reached",
                    "すぐ下の必勝型は、あるとすれば {next} で、そこまでとどかない"; next
                )
            }
        }
    }

    fn is_a_split(&self, Move(changes): &Move) -> bool {
        changes[self.heaps()..].iter().any(|change| *change != Change::Keep)
    }

    fn play(&self, play: &Move) -> Text {
        let changes = &play.0;
        if let Some(other) = changes.get(self.heaps()).and_then(Change::amount) {
            let (one, other) = (self.left(0, &changes[0]), self.amount(other));
            return match one == other {
                true => text!("leave two heaps, each of {one}", "どちらも {one} の二山にする"; one),
                false => {
                    text!("leave two heaps, of {one} and {other}", "{one} と {other} の二山にする"; one, other)
                }
            };
        }
        let by_an_amount = |change: &&Change| matches!(change, Change::Take(_) | Change::Add(_));
        let takes_once = changes.iter().filter(by_an_amount).count() == 1;
        let changed: Vec<(usize, &Change)> =
            changes.iter().enumerate().filter(|(_, change)| **change != Change::Keep).collect();
        match changed[..] {
            [(heap, change)] => self.change(heap, change),
            [(one, Change::Take(taken)), (other, Change::Take(same))] if taken == same => {
                let (taken, one, other) = (self.stones(taken), self.name(one), self.name(other));
                text!("take {taken} from both {one} and {other}", "{one} と {other} の両方から {taken} ずつ取る"; taken)
            }
            [(from, Change::Take(moved)), (to, Change::Add(same))]
            | [(to, Change::Add(same)), (from, Change::Take(moved))]
                if moved == same =>
            {
                let (moved, from, to) = (self.stones(moved), self.name(from), self.name(to));
                text!("move {moved} from {from} to {to}", "{from} から {to} へ {moved} うつす"; moved)
            }
            [(heap, Change::Take(taken)), ..]
                if takes_once && !self.is_a_letter_or_a_number(taken) =>
            {
                // The words for a long amount are said once, and a letter stands for them.
                let letter = Amount::of(Term::Heap(usize::MAX));
                let shortened = |change: &Change| match change {
                    Change::Become(amount) if amount == taken => Change::Become(letter.clone()),
                    _ => change.clone(),
                };
                let mut short: Vec<Change> = changes.iter().map(shortened).collect();
                short[heap] = Change::Take(letter);
                let (play, letter, taken) =
                    (self.play(&Move(short)), self.letter(), self.amount(taken));
                text!("{play}, where {letter} is {taken}", "{play}（{letter} は {taken}）"; play, taken)
            }
            _ if changes.iter().any(|change| by_an_amount(&change)) => {
                let each = changed.iter().map(|&(heap, change)| self.one_of_several(heap, change));
                let also = |a: Text, b: Text| text!("{a}, and {b}", "{a}。同時に {b}"; a, b);
                each.reduce(also).unwrap_or_else(|| Text::same(""))
            }
            _ => {
                let heaps =
                    changes.iter().enumerate().map(|(heap, change)| self.left(heap, change));
                let heaps: Vec<Text> = heaps.collect();
                let heaps =
                    Text::in_each(|lang| joined(heaps.iter().map(|heap| heap.get(lang)), ", "));
                text!("make it ({heaps})", "({heaps}) にする"; heaps)
            }
        }
    }

    /// With a change to another heap, an amount of 0 would still make a move. It is not the one that is meant.
    fn one_of_several(&self, heap: usize, change: &Change) -> Text {
        let words = self.change(heap, change);
        match change {
            Change::Take(amount) | Change::Add(amount) if amount.as_constant().is_none() => {
                text!("{words} (at least 1)", "{words}（1以上）"; words)
            }
            _ => words,
        }
    }

    fn change(&self, heap: usize, change: &Change) -> Text {
        let (name, is_alone) = (self.name(heap), self.heaps() == 1);
        match change {
            Change::Keep => Text::same(""),
            Change::Take(amount) => {
                let taken = self.stones(amount);
                match is_alone {
                    true => text!("take {taken}", "{taken} 取る"; taken),
                    false => text!("take {taken} from {name}", "{name} から {taken} 取る"; taken),
                }
            }
            Change::Add(amount) => {
                let added = self.amount(amount);
                match is_alone {
                    true => text!("add {added}", "{added} をたす"; added),
                    false => text!("add {added} to {name}", "{name} に {added} をたす"; added),
                }
            }
            Change::Become(amount) => {
                let left = self.amount(amount);
                match amount.as_constant() {
                    Some(0) if is_alone => text!("take them all", "ぜんぶ取る"),
                    Some(0) => text!("take all of {name}", "{name} をぜんぶ取る"),
                    _ => text!("change {name} to {left}", "{name} を {left} にする"; left),
                }
            }
        }
    }

    /// What the heap is afterwards.
    fn left(&self, heap: usize, change: &Change) -> Text {
        let name = self.name(heap);
        let operand = |amount: &Amount| {
            let words = self.amount(amount);
            if self.is_a_letter_or_a_number(amount) { words } else { Self::bracketed(&words) }
        };
        match change {
            Change::Keep => Text::same(name),
            Change::Take(amount) => {
                let taken = operand(amount);
                text!("{name} − {taken}", "{name} − {taken}"; taken)
            }
            Change::Add(amount) => {
                let added = operand(amount);
                text!("{name} + {added}", "{name} + {added}"; added)
            }
            Change::Become(amount) => self.amount(amount),
        }
    }

    fn is_a_letter_or_a_number(&self, amount: &Amount) -> bool {
        match amount {
            Amount { plus: Some(term), minus: None, constant: 0 } => self.is_a_name(term),
            _ => amount.as_constant().is_some(),
        }
    }

    /// An amount of stones, to stand before a verb in Japanese.
    fn stones(&self, amount: &Amount) -> Text {
        let words = self.amount(amount);
        match self.is_a_letter_or_a_number(amount) {
            true => text!("{words}", "{words} 個"; words),
            false => text!("{words}", "{words} だけ"; words),
        }
    }

    fn amount(&self, Amount { plus, minus, constant }: &Amount) -> Text {
        let operand = |term: &Term| match self.is_a_name(term) {
            true => self.term(term),
            false => Self::bracketed(&self.term(term)),
        };
        let less = |a: Text, b: Text| text!("{a} − {b}", "{a} − {b}"; a, b);
        match (plus, minus) {
            (None, None) => Text::same(constant),
            (Some(plus), None) if *constant == 0 => self.set_off(plus),
            (Some(plus), None) => Self::shifted(&operand(plus), *constant),
            (None, Some(minus)) => less(Text::same(constant), operand(minus)),
            (Some(plus), Some(minus)) => {
                Self::shifted(&less(operand(plus), operand(minus)), *constant)
            }
        }
    }
}
