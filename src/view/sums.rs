//! The theorem for a sum of heaps, by their Grundy numbers.

use std::rc::Rc;

use super::argument::{reasons_headers, replies_headers, table_of};
use super::forms::Forms;
use super::formula::{Words, one_of};
use super::phrases::{joined, winning_form};
use super::picture::grid::Square;
use super::solution::{Answer, proved_for, step};
use super::verdict::{Status, Verdict};
use super::{Entry, Lang, Table, Text, Tone, View, grundy, text};
use crate::game::{Position, Rules};
use crate::proof::{HeapArgument, HeapNumbers, Numbering, Reply, SumTheorem};

/// The largest heap in the table of Grundy numbers.
const LAST_SHOWN: u64 = 15;

pub(crate) struct SolvedSum {
    /// It has the rules, and the number of heaps that the first forms have.
    pub(crate) empty: Position,
    /// How many heaps the formula takes. With `None` it takes a position.
    pub(crate) heaps: Option<usize>,
    pub(crate) theorem: SumTheorem,
    /// The tables for each part, if every part has them.
    pub(crate) arguments: Option<Vec<HeapArgument>>,
    pub(crate) example: Option<Example>,
    /// The theorem that was asked for, where the sum only explains who wins one heap that splits.
    pub(crate) one_heap: Option<Rc<dyn Answer>>,
}

/// A position and a winning move from it, each with the numbers whose XOR counts.
pub(crate) struct Example(pub(crate) [(Position, Vec<u64>); 2]);

impl Example {
    pub(super) fn view(&self, lang: Lang) -> View {
        let [(given, before), (handed, after)] = &self.0;
        let all = before.iter().chain(after).fold(1, |all, number| all | number);
        let places = all.ilog2() as usize + 1;
        let sum = |numbers: &[u64]| {
            let xor = numbers.iter().fold(0, |xor, number| xor ^ number);
            let binary = joined(numbers.iter().map(|number| format!("{number:0places$b}")), ", ");
            let numbers = joined(numbers, ", ");
            text!(
                "{numbers} (in binary {binary}), whose XOR is {xor:0places$b}",
                "{numbers}（2進法で {binary}）で、XOR は {xor:0places$b}"
            )
        };
        let (before, after) = (sum(before), sum(after));
        let words = text!(
            "For example, {given} has the numbers {before}. Hand over {handed}, which has {after}.",
            "たとえば {given} の数は {before} です。{handed} を渡すと、数は {after} になります。"; before, after
        );
        View::new().paragraph(Tone::Plain, words.get(lang))
    }
}

impl Verdict {
    pub(crate) fn solved_sum(sum: SolvedSum) -> Self {
        let rules = sum.empty.rules();
        // Rules for a whole position were read for this number of heaps, and may differ for another.
        let headline = if rules.most_heaps() == 1 && rules.fixed_heaps().is_none() {
            text!(
                "Proved for any number of heaps, of any size.",
                "証明できました。山がいくつあっても、石がどんなに多くても成り立ちます。"
            )
        } else {
            proved_for(&sum.empty)
        };
        let status = Status::Proved(sum.theorem.theorem());
        Self { answer: Some(Rc::new(sum)), ..Self::new(status, headline) }
    }
}

impl Answer for SolvedSum {
    fn formula(&self) -> Option<String> {
        match &self.one_heap {
            Some(one_heap) => one_heap.formula(),
            None => self.theorem.numbering().closure(self.heaps),
        }
    }

    fn grundy_formula(&self) -> Option<String> {
        match &self.theorem.numbering().parts[..] {
            [only] => only.formula.as_ref()?.closure(),
            _ => None,
        }
    }

    fn reasons(&self, lang: Lang) -> Option<Table> {
        self.classes(lang).filter(|_| !self.theorem.numbering().is_misere)
    }

    fn replies(&self, lang: Lang) -> Option<Table> {
        self.lowerings(lang).filter(|_| !self.theorem.numbering().is_misere)
    }

    fn statement(&self, lang: Lang) -> View {
        let numbering = self.theorem.numbering();
        let mut view = View::new().paragraph(Tone::Strong, rule(numbering).get(lang));
        for (heap, part) in labelled(numbering, self.empty.rules()) {
            view = view.paragraph(Tone::Strong, proved_numbers(&heap, part).get(lang));
        }
        if let Some(one_heap) = &self.one_heap {
            return one_heap.statement(lang).then(view);
        }
        let code =
            self.formula().map(|closure| text!("As code: {closure}", "コードで書くと：{closure}"));
        code.into_iter().fold(view, |view, code| view.paragraph(Tone::Code, code.get(lang)))
    }

    fn evidence(&self, lang: Lang) -> View {
        let numbering = self.theorem.numbering();
        let square =
            |heaps: &[u64]| numbering.is_losing(heaps).map_or(Square::Absent, Square::Truth);
        let forms = Forms { empty: &self.empty, square: &square }.view(lang);
        let say = |view: View, words: Text| view.paragraph(Tone::Plain, words.get(lang));
        let view = View::new().table(first_numbers(numbering, self.empty.rules(), lang));
        let view = say(
            view.then(forms).blank_line(),
            text!(
                "Why it is true. Each step was proved for all sizes:",
                "正しいわけ（どれも、すべての大きさで証明しました）："
            ),
        );
        let mut ends = text!(
            "1. The game ends, so each heap has a Grundy number: the least of 0, 1, 2, … that is not the Grundy number after one of its moves.",
            "1. ゲームは必ず終わるので、どの山にもグランディ数が決まります。0、1、2、… のうち、1手打ったあとのグランディ数に出てこない、いちばん小さい数です。"
        );
        if self.may_split_a_heap() {
            ends = ends.then(&text!(
                "If a move splits the heap, take the XOR of the parts' numbers.",
                "山が分かれる手では、分かれた山のグランディ数の XOR を使います。"
            ));
        }
        let changes = text!(
            "2. Every move changes the Grundy number of its heap.",
            "2. どの手でも、その山のグランディ数は変わります。"
        );
        let lowers = text!(
            "3. A heap can move to every smaller Grundy number.",
            "3. どの山も、もっと小さいどのグランディ数にもできます。"
        );
        let as_in_nim = text!(
            "4. So those numbers behave as the heaps of Nim do. A move changes just one of them, so an XOR of 0 cannot stay 0. Any other XOR can be made 0, by lowering a number that has a 1 in the XOR's highest binary place.",
            "4. だから、グランディ数はニムの山と同じようにふるまいます。どの手でもグランディ数が1つだけ変わるので、XOR が 0 の形から 0 の形へは行けません。XOR が 0 でなければ、そのいちばん上のけたが 1 になっているグランディ数をへらして、XOR を 0 にできます。"
        );
        let view = say(view, ends).then(step(&changes, self.classes(lang), lang));
        let view = view.then(step(&lowers, self.lowerings(lang), lang));
        let view = self
            .example
            .iter()
            .fold(say(view, as_in_nim), |view, example| view.then(example.view(lang)));
        match numbering.is_misere {
            true => say(
                view,
                text!(
                    "5. Play like that until your move would leave only 0s and 1s. Then leave an odd number of 1s. Ferguson proved that this wins whenever the moves only take given numbers of stones.",
                    "5. そのように打ち続け、0 と 1 だけが残りそうになったら、1 を奇数個残します。取れる石の数が決まっているゲームならこれで勝てることは、ファーガソンが証明しました。"
                ),
            ),
            false => view,
        }
    }
}

impl SolvedSum {
    fn may_split_a_heap(&self) -> bool {
        let splits =
            |part: &HeapArgument| matches!(part, HeapArgument::Classes { splits: true, .. });
        match &self.arguments {
            Some(parts) => parts.iter().any(splits),
            None => {
                self.theorem.numbering().parts.len() == 1 && !self.empty.rules().only_subtracts()
            }
        }
    }

    /// The tables of each part, with the name of its heap.
    fn parts(&self) -> Option<Vec<(Words, &HeapArgument)>> {
        let all = self.arguments.as_ref()?;
        let words = Words::of(self.empty.rules(), all.len());
        let part = |(heap, part)| (Words::called(vec![words.name(heap).to_owned()]), part);
        Some(all.iter().enumerate().map(part).collect())
    }

    /// The Grundy numbers that a move from each kind of heap can leave.
    fn classes(&self, lang: Lang) -> Option<Table> {
        let headers = [
            text!("A heap where", "山"),
            text!("Grundy number", "グランディ数"),
            text!("A move makes it", "打ったあとのグランディ数"),
        ];
        let mut rows = Vec::new();
        for (words, part) in self.parts()? {
            let HeapArgument::Classes { classes, .. } = part else {
                let (any, smaller) = (any_size(&words), text!("smaller", "もとより小さい数"));
                rows.push(vec![any, Text::same(words.name(0)), smaller]);
                continue;
            };
            rows.extend(classes.iter().map(|class| {
                let reached = match class.reached.is_empty() {
                    true => text!("there is no move", "打てる手がない"),
                    false => one_of(class.reached.iter().map(usize::to_string)),
                };
                vec![words.condition(&class.heaps), Text::same(class.grundy), reached]
            }));
        }
        Some(table_of(&headers, rows, lang))
    }

    /// The moves that take a heap to each smaller Grundy number.
    fn lowerings(&self, lang: Lang) -> Option<Table> {
        let headers = [
            text!("For the Grundy number", "めざすグランディ数"),
            text!("From a heap where", "山"),
            text!("Your move", "打つ手"),
        ];
        let mut rows = Vec::new();
        for (words, part) in self.parts()? {
            let HeapArgument::Classes { replies, .. } = part else {
                let (name, goal) = (words.name(0), words.letter());
                rows.push(vec![
                    Text::same(goal),
                    text!("{name} is more than {goal}", "{name} が {goal} より大きい数"),
                    text!("change {name} to {goal}", "{name} を {goal} にする"),
                ]);
                continue;
            };
            let row = |(value, reply): &(usize, Reply)| {
                [vec![Text::same(value)], words.reply(reply)].concat()
            };
            rows.extend(replies.as_ref()?.iter().map(row));
        }
        Some(table_of(&headers, rows, lang))
    }
}

fn any_size(words: &Words) -> Text {
    let name = words.name(0);
    text!("{name} is any number", "{name} がどんな数でも")
}

/// Why no move of Nim keeps an XOR at 0.
pub(super) fn nim_reasons(lang: Lang) -> Table {
    let row = vec![
        text!(
            "the XOR is 0: each binary column has an even number of 1s",
            "XOR が 0（2進法のどのけたにも 1 が偶数個）"
        ),
        text!("any move", "どの手でも"),
        text!(
            "just one heap changes, so some column has an odd number of 1s",
            "1つの山だけが変わるので、どこかのけたの 1 が奇数個になる"
        ),
    ];
    table_of(&reasons_headers(), vec![row], lang)
}

/// How to make an XOR 0 in Nim.
pub(super) fn nim_replies(lang: Lang) -> Table {
    let row = vec![
        text!("some binary column has an odd number of 1s", "2進法のどこかのけたに 1 が奇数個ある"),
        text!(
            "choose a heap that has a 1 in the highest such column, and lower it to the XOR of the others",
            "そのうちいちばん上のけたに 1 がある山を選び、ほかの山の XOR までへらす"
        ),
    ];
    table_of(&replies_headers(), vec![row], lang)
}

/// Who wins, given the Grundy numbers.
pub(super) fn rule(numbering: &Numbering) -> Text {
    let form = winning_form();
    let rule = text!(
        "Give each heap its Grundy number. A position is {form} exactly when the XOR of those numbers is 0.",
        "それぞれの山を、グランディ数に置きかえます。{form}になるのは、それらの XOR（2進法でくり上がりなしにたした数）が 0 のときで、そのときだけです。"; form
    );
    match numbering.is_misere {
        true => rule.then(&text!(
            "But if all the numbers are 0 or 1, the XOR must be 1 instead.",
            "ただし、グランディ数がどれも 0 か 1 のときだけは、XOR が 1 の形が必勝型です。"
        )),
        false => rule,
    }
}

/// What heap this part plays, among several.
fn part_name(index: usize, numbering: &Numbering, rules: &Rules) -> String {
    Words::of(rules, numbering.parts.len()).name(index).to_owned()
}

/// Each part, with words for a heap of n stones that is played by it.
pub(super) fn labelled<'a>(
    numbering: &'a Numbering,
    rules: &Rules,
) -> impl Iterator<Item = (Text, &'a HeapNumbers)> {
    numbering.parts.iter().enumerate().map(|(index, part)| {
        let name = part_name(index, numbering, rules);
        let heap = match numbering.parts.len() {
            1 => text!("a heap of n", "n 個の山"),
            _ => text!("heap {name} with n stones", "山 {name} が n 個のとき").closed_up(),
        };
        (heap, part)
    })
}

fn proved_numbers(heap: &Text, part: &HeapNumbers) -> Text {
    part.formula.as_ref().and_then(|formula| grundy::in_words(heap, formula)).unwrap_or_else(|| text!(
        "No short formula was found for the Grundy number of {heap}, but Miyama can work it out at any size.",
        "{heap}のグランディ数には、短い式は見つかりませんでしたが、Miyama はどんな大きさでも求められます。"; heap
    ))
}

/// The Grundy numbers of the smallest heaps.
pub(super) fn first_numbers(numbering: &Numbering, rules: &Rules, lang: Lang) -> Table {
    let row = |(index, part): (usize, &HeapNumbers)| {
        let name = part_name(index, numbering, rules);
        let label = match numbering.parts.len() {
            1 => text!("Grundy", "グランディ数"),
            _ => text!("Heap {name}", "山 {name}").closed_up(),
        };
        let values = (0..=LAST_SHOWN)
            .map(|stones| part.value(stones).map_or(Entry::text("?"), Entry::number));
        [Entry::text(label.get(lang))].into_iter().chain(values).collect()
    };
    let stones = (0..=LAST_SHOWN).map(|stones| stones.to_string());
    Table {
        headers: ["n".to_owned()].into_iter().chain(stones).collect(),
        rows: numbering.parts.iter().enumerate().map(row).collect(),
    }
}
