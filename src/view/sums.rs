//! The theorem for a sum of heaps, by their Grundy numbers.

use std::rc::Rc;

use super::forms::Forms;
use super::phrases::{grouped, heap_name, winning_form};
use super::picture::grid::Square;
use super::solution::Answer;
use super::verdict::{Status, Verdict};
use super::{Entry, Lang, Table, Text, Tone, View, text};
use crate::game::Position;
use crate::proof::{HeapNumbers, Numbering, SumTheorem};

/// The largest heap in the table of Grundy numbers.
const LAST_SHOWN: u64 = 15;

pub(crate) struct SolvedSum {
    /// It has the rules, and the number of heaps that the first forms have.
    pub(crate) empty: Position,
    /// How many heaps the formula takes. With `None` it takes a position.
    pub(crate) heaps: Option<usize>,
    pub(crate) theorem: SumTheorem,
}

impl Verdict {
    pub(crate) fn solved_sum(sum: SolvedSum) -> Self {
        let headline = match sum.empty.rules().fixed_heaps() {
            Some(_) => text!(
                "Proved for heaps of any size.",
                "証明できました。どの山の石がどんなに多くても成り立ちます。"
            ),
            None => text!(
                "Proved for any number of heaps, of any size.",
                "証明できました。山がいくつあっても、石がどんなに多くても成り立ちます。"
            ),
        };
        let status = Status::Proved(sum.theorem.theorem());
        Self { answer: Some(Rc::new(sum)), ..Self::new(status, headline) }
    }
}

impl Answer for SolvedSum {
    fn formula(&self) -> Option<String> {
        self.theorem.numbering().closure(self.heaps)
    }

    fn grundy_formula(&self) -> Option<String> {
        match &self.theorem.numbering().parts[..] {
            [only] => only.formula.as_ref()?.closure(),
            _ => None,
        }
    }

    fn statement(&self, lang: Lang) -> View {
        let numbering = self.theorem.numbering();
        let mut view = View::new().paragraph(Tone::Strong, rule(numbering).get(lang));
        for (heap, part) in labelled(numbering) {
            view = view.paragraph(Tone::Strong, proved_numbers(&heap, part).get(lang));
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
        let view = View::new().table(first_numbers(numbering, lang)).then(forms).blank_line();
        argument(numbering)
            .iter()
            .fold(view, |view, step| view.paragraph(Tone::Plain, step.get(lang)))
    }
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

/// Each part, with words for a heap of n stones that is played by it.
pub(super) fn labelled(numbering: &Numbering) -> impl Iterator<Item = (Text, &HeapNumbers)> {
    numbering.parts.iter().enumerate().map(|(index, part)| {
        let name = heap_name(index);
        let heap = match numbering.parts.len() {
            1 => text!("a heap of n", "n 個の山"),
            _ => text!("heap {name} with n stones", "山{name}が n 個のとき"),
        };
        (heap, part)
    })
}

fn proved_numbers(heap: &Text, part: &HeapNumbers) -> Text {
    if let Some(closure) = part.formula.as_ref().and_then(|formula| formula.closure()) {
        return text!("The Grundy number of {heap}: {closure}", "{heap}のグランディ数：{closure}"; heap);
    }
    match part.formula.as_ref().map(|formula| formula.repeat()) {
        Some((period, 0)) => {
            let (start, length) = (grouped(period.start), grouped(period.length));
            text!(
                "The Grundy number of {heap} repeats with period {length}, from n = {start} on.",
                "{heap}のグランディ数は、n = {start} から先、周期{length}でくり返します。"; heap
            )
        }
        _ => text!(
            "No short formula was found for the Grundy number of {heap}, but `grundy` gives it at any size.",
            "{heap}のグランディ数には、短い式は見つかりませんでした。`grundy` を使えば、どんな大きさでも求められます。"; heap
        ),
    }
}

/// The Grundy numbers of the smallest heaps.
pub(super) fn first_numbers(numbering: &Numbering, lang: Lang) -> Table {
    let row = |(index, part): (usize, &HeapNumbers)| {
        let name = heap_name(index);
        let label = match numbering.parts.len() {
            1 => text!("Grundy", "グランディ数"),
            _ => text!("Heap {name}", "山{name}"),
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

fn argument(numbering: &Numbering) -> Vec<Text> {
    let mut steps = vec![
        text!("Why it is true:", "正しいわけ："),
        text!(
            "1. The game ends, and a heap's Grundy number is the least that none of its moves has. This was proved for all sizes.",
            "1. ゲームは必ず終わります。山のグランディ数は、そこから打ってできる形のグランディ数に出てこない、いちばん小さい数です（すべての大きさで証明しました）。"
        ),
        text!(
            "2. So a move changes just one of the numbers, and an XOR of 0 cannot stay 0.",
            "2. だから、どの手でもグランディ数が1つだけ変わるので、XOR が 0 の形から 0 の形へは行けません。"
        ),
        text!(
            "3. A heap can move to every smaller Grundy number, as in Nim. So any other XOR can be made 0, with a heap whose number has a 1 in the XOR's highest binary place.",
            "3. ニムと同じように、どの山も、もっと小さいどのグランディ数にもできます。だから XOR が 0 でなければ、そのいちばん上のけたが 1 になっているグランディ数をへらして、XOR を 0 にできます。"
        ),
    ];
    if numbering.is_misere {
        steps.push(text!(
            "4. Play like that until your move would leave only 0s and 1s. Then leave an odd number of 1s. Ferguson proved that this wins whenever the moves only take given numbers of stones.",
            "4. そのように打ち続け、0 と 1 だけが残りそうになったら、1 を奇数個残します。取れる石の数が決まっているゲームならこれで勝てることは、ファーガソンが証明しました。"
        ));
    }
    steps
}
