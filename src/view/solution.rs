//! A game's theorem, and the argument for it.

use std::any::Any;
use std::rc::Rc;

use super::forms::Forms;
use super::formula::Words;
use super::phrases::{counted, joined, winning_form};
use super::picture::grid::Square;
use super::picture::machine;
use super::sums::{self, Example};
use super::verdict::{Status, Verdict};
use super::{Lang, Table, Text, Tone, View, text};
use crate::game::Position;
use crate::game::replies::Form;
use crate::proof::{Argument, Formula, Measure, Reply, Set, Theorem, Winner};

/// What `solve` found. The functions that give code give that of a closure.
pub(crate) trait Answer: Any {
    /// It has been proved to be true just for the winning forms.
    fn formula(&self) -> Option<String> {
        None
    }

    /// It has been proved to give the Grundy number of one heap.
    fn grundy_formula(&self) -> Option<String> {
        None
    }

    /// It has only been compared with a search.
    fn guess(&self) -> Option<String> {
        None
    }

    /// The table of why no move joins two winning forms.
    fn reasons(&self, _lang: Lang) -> Option<Table> {
        None
    }

    /// The table of moves into a winning form.
    fn replies(&self, _lang: Lang) -> Option<Table> {
        None
    }

    /// Whether it is for a given number of heaps, which a move may change.
    fn may_split(&self) -> bool {
        false
    }

    /// The answer in words, and as code.
    fn statement(&self, lang: Lang) -> View;

    /// The first forms, a picture, and the argument or what stood in its way.
    fn evidence(&self, lang: Lang) -> View;
}

pub(crate) struct Solved {
    /// It has the rules, and the number of heaps.
    pub(crate) empty: Position,
    pub(crate) winner: Winner,
    pub(crate) existing: Set,
    pub(crate) formula: Option<Formula>,
    pub(crate) argument: Argument,
    pub(crate) may_split: bool,
    /// Nim has the argument of any XOR in place of tables, and this shows it at work.
    pub(crate) nim_example: Option<Example>,
}

impl Verdict {
    pub(crate) fn solved(solved: Solved) -> Self {
        let headline = proved_for(&solved.empty);
        let status = Status::Proved(solved.winner.theorem());
        Self { answer: Some(Rc::new(solved)), ..Self::new(status, headline) }
    }

    /// An induction under rules whose replies, if they are few, have a table for each family.
    pub(crate) fn by_any_induction(
        theorem: Theorem,
        tables: Vec<Option<Vec<Reply>>>,
        has_own_replies: bool,
    ) -> Self {
        let mut replies = Vec::new();
        for (family, table) in theorem.lemmas().iter().zip(tables).filter(|_| !has_own_replies) {
            let name = &family.name;
            let words = Words::of(family.rules(), family.heaps()).unlike_those_in(name);
            let position = words.position();
            let caption = text!(
                "After a move from {name}, call the position {position}:",
                "{name} から相手が打ったあとの形を {position} とします。"
            );
            let argument =
                Argument { replies: table.filter(|rows| !rows.is_empty()), ..Argument::default() };
            replies.push((caption, words, Rc::new(argument)));
        }
        let verdict = Self::by_induction(theorem, Vec::new(), has_own_replies);
        Self { replies, ..verdict }
    }
}

/// The headline of a theorem about positions with these rules, and this number of heaps.
pub(super) fn proved_for(empty: &Position) -> Text {
    let (rules, heaps) = (empty.rules(), empty.heaps().len());
    // What the student has named may be a score or the last move, and no heap of stones.
    if rules.heap_names().len() == heaps {
        let position = Words::of(rules, heaps).position();
        return text!(
            "Proved for {position}, however large.",
            "証明できました。{position} がどんなに大きくても成り立ちます。"
        );
    }
    let size = counted(heaps as u64, "heap");
    text!(
        "Proved for {size} of any size.",
        "証明できました。山の数が{heaps}なら、石がどんなに多くても成り立ちます。"
    )
}

/// `opening` followed by the only alternative, or by a list of them.
pub(super) fn listing(all: &[Text], with_one: impl Fn(&Text) -> Text, opening: Text) -> Vec<Text> {
    let lines = match all {
        [only] => vec![with_one(only)],
        _ => [opening]
            .into_iter()
            .chain(all.iter().map(|one| text!("• {one}", "・{one}"; one)))
            .collect(),
    };
    lines.into_iter().map(Text::closed_up).collect()
}

/// A step of the argument, with its table or the word that there is none.
pub(super) fn step(claim: &Text, table: Option<Table>, lang: Lang) -> View {
    let no_table = text!(
        "Miyama found no short reason for this. The computer checked every case.",
        "短いわけは見つかりませんでした。コンピューターが、すべての場合を確かめました。"
    );
    let view = View::new();
    match table {
        Some(table) if table.rows.is_empty() => view.paragraph(Tone::Plain, claim.get(lang)),
        Some(table) => view.paragraph(Tone::Plain, claim.get(lang)).table(table),
        None => view.paragraph(Tone::Plain, claim.then(&no_table).get(lang)),
    }
}

impl Answer for Solved {
    fn formula(&self) -> Option<String> {
        self.formula.as_ref().map(Formula::closure)
    }

    fn reasons(&self, lang: Lang) -> Option<Table> {
        match self.nim_example {
            Some(_) => Some(sums::nim_reasons(lang)),
            None => self.argument.reasons_table(&self.words(), lang),
        }
    }

    fn replies(&self, lang: Lang) -> Option<Table> {
        match self.nim_example {
            Some(_) => Some(sums::nim_replies(lang)),
            None => self.argument.replies_table(&self.words(), lang),
        }
    }

    fn may_split(&self) -> bool {
        self.may_split
    }

    fn statement(&self, lang: Lang) -> View {
        let Some(formula) = &self.formula else { return self.without_a_formula(lang) };
        let (words, form) = (self.words(), winning_form());
        let position = words.position();
        let lines = match &formula.condition().cases()[..] {
            [] => vec![text!("No position is {form}.", "{form}は、ひとつもありません。"; form)],
            [only] if only.tests().is_empty() => {
                vec![text!("Every position is {form}.", "どの形も、{form}です。"; form)]
            }
            _ => listing(
                &words.alternatives(formula),
                |only| {
                    text!(
                        "{position} is {form} exactly when {only}.",
                        "{position} が{form}になるのは、{only} のときで、そのときだけです。"; form, only
                    )
                },
                text!(
                    "{position} is {form} exactly when one of these holds:",
                    "{position} が{form}になるのは、次のどれかのときで、そのときだけです。"; form
                ),
            ),
        };
        let view = lines
            .iter()
            .fold(View::new(), |view, line| view.paragraph(Tone::Strong, line.get(lang)));
        let closure = words.closure(formula);
        view.paragraph(
            Tone::Code,
            text!("As code: {closure}", "コードで書くと：{closure}").get(lang),
        )
    }

    fn evidence(&self, lang: Lang) -> View {
        let square = |heaps: &[u64]| match self.existing.contains_heaps(heaps) {
            true => Square::Truth(self.winner.loses(heaps)),
            false => Square::Absent,
        };
        let opening = text!(
            "Why it is true. Each step was proved for all sizes:",
            "正しいわけ（どれも、すべての大きさで証明しました）："
        );
        let ending = self.ending();
        let first =
            text!("1. The game ends: {ending}.", "1. ゲームは必ず終わります。{ending}。"; ending);
        let second = text!(
            "2. No move leads from a winning form to a winning form.",
            "2. 必勝型からは、どう打っても必勝型にはなりません。"
        );
        let third = match self.empty.rules().is_misere() {
            true => text!(
                "3. Every other position has a move into a winning form, or is over and so won for the player to move.",
                "3. 必勝型でない形からは、必勝型にする手が必ずあります（もう打つ手がなければ、その人の勝ちです）。"
            ),
            false => text!(
                "3. Every other position has a move into a winning form.",
                "3. 必勝型でない形からは、必勝型にする手が必ずあります。"
            ),
        };
        let view = Forms { empty: &self.empty, square: &square }
            .view(lang)
            .blank_line()
            .paragraph(Tone::Plain, opening.get(lang))
            .paragraph(Tone::Plain, first.get(lang))
            .then(step(&second, self.reasons(lang), lang))
            .then(step(&third, self.replies(lang), lang));
        self.nim_example.iter().fold(view, |view, example| view.then(example.view(lang)))
    }
}

impl Solved {
    fn heaps(&self) -> usize {
        self.empty.heaps().len()
    }

    fn words(&self) -> Words {
        Words::of(self.empty.rules(), self.heaps())
    }

    fn without_a_formula(&self, lang: Lang) -> View {
        let form = winning_form();
        let (how, drawing) = match &self.winner {
            Winner::Folded(_) => (
                text!(
                    "No short formula was found. The proof follows the remainder when one heap is divided by a number that the others set.",
                    "短い式は見つかりませんでした。証明には、1つの山を、ほかの山で決まる数でわったあまりを使いました。"
                ),
                None,
            ),
            Winner::Set(solution) => (
                text!(
                    "No short formula was found. A machine reads the digits of the heaps and tells whether a position is {form}.",
                    "短い式は見つかりませんでした。山の数字を1けたずつ読む機械で、{form}を見分けられます。"; form
                ),
                machine::draw(solution, &self.words(), lang),
            ),
        };
        View::new().paragraph(Tone::Strong, how.get(lang)).then(drawing.unwrap_or_default())
    }

    fn ending(&self) -> Text {
        let (heaps, words) = (self.heaps(), self.words());
        let weighted = |weight: &dyn Fn(usize) -> usize| {
            let term = |heap| match weight(heap) {
                1 => words.name(heap).to_owned(),
                weight => format!("{weight} × {}", words.name(heap)),
            };
            Text::same(joined((0..heaps).map(term), " + "))
        };
        let rules = self.empty.rules();
        let is_whole = !rules.kind().is_built_in() && rules.most_heaps() > 1;
        let name = |measure: &Measure| match *measure {
            // The numbers of a student's position need not all count stones.
            Measure::Total if is_whole => weighted(&|_| 1),
            Measure::Total => text!("the number of stones", "石の合計"),
            Measure::Heap(heap) => Text::same(words.name(heap)),
            Measure::Largest => text!("the largest heap", "いちばん大きい山"),
            Measure::AllButTheSmallest => text!(
                "the number of stones outside the smallest heap",
                "いちばん小さい山をのぞいた石の合計"
            ),
            Measure::WeightedRightwards => weighted(&|heap| heap + 1),
            Measure::WeightedLeftwards => weighted(&|heap| heaps - heap),
            Measure::Room { heap, bound } => {
                let heap = words.name(heap);
                text!("what is left from {heap} up to {bound}", "{heap} から {bound} までの残り")
            }
            Measure::Gap { heap, goal } => {
                let heap = words.name(heap);
                let goal = words.name(goal);
                text!("what is left from {heap} up to {goal}", "{heap} から {goal} までの残り")
            }
            Measure::HeapByHeap => text!(
                "the most moves that can still be made in its heap",
                "その山であと打てる手の最大の回数"
            ),
            Measure::MovesLeft(most) => text!(
                "how many such moves can still follow, which is at most {most}",
                "そのような手をあと何回続けられるか（多くても{most}回）"
            ),
        };
        if let [Measure::MovesLeft(most)] = self.winner.ending() {
            let moves = counted(*most as u64, "move");
            return text!(
                "no game lasts more than {moves}",
                "どんなに長くても、{most}手で終わります"
            );
        }
        let mut names = self.winner.ending().iter().map(name);
        let Some(first) = names.next() else {
            return text!("there is no move at all", "打てる手がありません");
        };
        if self.winner.ending() == [Measure::Largest] && rules.most_heaps() == 1 {
            return match self.may_split {
                true => text!(
                    "every move makes a heap smaller, or splits it into smaller ones",
                    "どの手でも、山は小さくなるか、もとより小さい山に分かれます"
                ),
                false => text!("every move makes a heap smaller", "どの手でも、山は小さくなります"),
            };
        }
        let lowers = text!("lowers {first}", "「{first}」がへる手"; first);
        let lowers = names.fold(lowers, |so_far, next| {
            text!(
                "{so_far}, or keeps that level and lowers {next}",
                "{so_far}か、それが変わらずに「{next}」がへる手"; so_far, next
            )
        });
        text!("every move {lowers}", "どの手も、{lowers}です"; lowers)
    }
}
