//! A game's theorem, and the argument for it.

use std::rc::Rc;

use super::forms::Forms;
use super::formula::{alternatives, any_position};
use super::phrases::{counted, joined, winning_form};
use super::picture::grid::Square;
use super::picture::machine;
use super::verdict::{Status, Verdict};
use super::{Entry, Lang, Table, Text, Tone, View, text};
use crate::game::Position;
use crate::proof::{Formula, Measure, Reply, Set, Theorem, Winner, heap_variable};

/// What `solve` found. The functions that give code give that of a closure.
pub(crate) trait Answer {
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
    pub(crate) replies: Option<Vec<Reply>>,
}

impl Verdict {
    pub(crate) fn solved(solved: Solved) -> Self {
        let heaps = solved.heaps();
        let size = counted(heaps as u64, "heap");
        let headline = text!(
            "Proved for {size} of any size.",
            "証明できました。山の数が{heaps}なら、石がどんなに多くても成り立ちます。"
        );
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
            let caption = text!("After a move from {name}:", "{name} から相手が打ったあと：");
            replies.extend(table.filter(|rows| !rows.is_empty()).map(|rows| (caption, rows)));
        }
        let mut verdict = Self::by_induction(theorem, Vec::new(), has_own_replies);
        // Under these rules it need not be the stones that run out.
        verdict.details[0] = match has_own_replies {
            true => text!(
                "Your rule answers every move from these forms, and the game always ends.",
                "これらの形から相手がどう打っても、この返し方で返すことができ、ゲームは必ず終わるからです。"
            ),
            false => text!(
                "You always have a reply, and the game always ends.",
                "相手のどの手にも返すことができ、ゲームは必ず終わるからです。"
            ),
        };
        Self { replies, ..verdict }
    }
}

/// There is at least one reply.
pub(super) fn reply_table(replies: &[Reply], lang: Lang) -> Table {
    let position = any_position(replies[0].heaps.len());
    let headers = [
        text!("You are given {position}, where", "受け取った {position} が"),
        text!("Hand over", "渡す形"),
    ];
    let row = |reply: &Reply| {
        let handed = if let [heap] = &reply.heaps[..] {
            heap.clone()
        } else {
            format!("({})", reply.heaps.join(", "))
        };
        let code = reply.condition.code();
        vec![
            Entry::text(if code == "true" { lang.pick("always", "いつでも") } else { &code }),
            Entry::text(handed),
        ]
    };
    Table { rows: replies.iter().map(row).collect(), ..Table::with_headers(lang, &headers) }
}

impl Answer for Solved {
    fn formula(&self) -> Option<String> {
        self.formula.as_ref().map(Formula::closure)
    }

    fn statement(&self, lang: Lang) -> View {
        let (position, form) = (any_position(self.heaps()), winning_form());
        let say = |view: View, words: Text| view.paragraph(Tone::Strong, words.get(lang));
        let Some(formula) = &self.formula else { return self.without_a_formula(lang) };
        let view = match &alternatives(formula)[..] {
            [only] => say(
                View::new(),
                text!(
                    "{position} is {form} exactly when {only}.",
                    "{position} が{form}になるのは、{only}のときで、そのときだけです。"; form, only
                ),
            ),
            all => {
                let opening = text!(
                    "{position} is {form} exactly when one of these holds:",
                    "{position} が{form}になるのは、次のどれかのときで、そのときだけです。"; form
                );
                all.iter().fold(say(View::new(), opening), |view, one| {
                    say(view, text!("• {one}", "・{one}"; one))
                })
            }
        };
        let closure = formula.closure();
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
        let mut view = Forms { empty: &self.empty, square: &square }.view(lang);
        let last = match self.empty.rules().is_misere() {
            true => text!(
                "3. Every other position has a move into a winning form, or is over and so won for the player to move.",
                "3. 必勝型でない形からは、必勝型にする手が必ずあります（もう打つ手がなければ、その人の勝ちです）。"
            ),
            false => text!(
                "3. Every other position has a move into a winning form.",
                "3. 必勝型でない形からは、必勝型にする手が必ずあります。"
            ),
        };
        let ending = self.ending();
        let argument = [
            text!(
                "Why it is true. Each step was proved for all sizes:",
                "正しいわけ（どれも、すべての大きさで証明しました）："
            ),
            text!("1. The game ends: {ending}.", "1. ゲームは必ず終わります。{ending}。"; ending),
            text!(
                "2. No move leads from a winning form to a winning form.",
                "2. 必勝型からは、どう打っても必勝型にはなりません。"
            ),
            last,
        ];
        view = argument
            .iter()
            .fold(view.blank_line(), |view, step| view.paragraph(Tone::Plain, step.get(lang)));
        match self.replies.as_ref().filter(|replies| !replies.is_empty()) {
            Some(replies) => view.table(reply_table(replies, lang)),
            None => view,
        }
    }
}

impl Solved {
    fn heaps(&self) -> usize {
        self.empty.heaps().len()
    }

    fn without_a_formula(&self, lang: Lang) -> View {
        let form = winning_form();
        let Winner::Set(solution) = &self.winner else {
            let words = text!(
                "No short formula was found. Whether a position is {form} goes by the remainder of one heap, so is_losing_for_mover and best_move answer at any size.",
                "短い式は見つかりませんでした。{form}かどうかは、1つの山をわったあまりで決まります。is_losing_for_mover と best_move は、どんな大きさでも使えます。"; form
            );
            return View::new().paragraph(Tone::Strong, words.get(lang));
        };
        let words = text!(
            "No short formula was found. A machine reads the digits of the heaps and tells whether a position is {form}, so is_losing_for_mover and best_move answer at any size.",
            "短い式は見つかりませんでした。山の数字を1けたずつ読む機械で、{form}を見分けられます。is_losing_for_mover と best_move は、どんな大きさでも使えます。"; form
        );
        let view = View::new().paragraph(Tone::Strong, words.get(lang));
        match machine::draw(solution, self.heaps(), lang) {
            Some(drawing) => view.then(drawing),
            None => {
                let states = solution.set().states(self.heaps()).len();
                let size = text!(
                    "It has {states} states, too many to draw.",
                    "状態が{states}個もあるので、図にはできません。"
                );
                view.paragraph(Tone::Plain, size.get(lang))
            }
        }
    }

    fn ending(&self) -> Text {
        let heaps = self.heaps();
        let weighted = |weight: &dyn Fn(usize) -> usize| {
            let term = |heap| match weight(heap) {
                1 => heap_variable(heap, heaps),
                weight => format!("{weight}{}", heap_variable(heap, heaps)),
            };
            Text::same(joined((0..heaps).map(term), " + "))
        };
        let name = |measure: &Measure| match *measure {
            Measure::Total => text!("the number of stones", "石の合計"),
            Measure::Heap(heap) => Text::same(heap_variable(heap, heaps)),
            Measure::Largest => text!("the largest heap", "いちばん大きい山"),
            Measure::AllButTheSmallest => text!(
                "the number of stones outside the smallest heap",
                "いちばん小さい山をのぞいた石の合計"
            ),
            Measure::WeightedRightwards => weighted(&|heap| heap + 1),
            Measure::WeightedLeftwards => weighted(&|heap| heaps - heap),
            Measure::Room { heap, bound } => {
                let heap = heap_variable(heap, heaps);
                text!("what is left from {heap} up to {bound}", "{heap} から {bound} までの残り")
            }
            Measure::Gap { heap, goal } => {
                let heap = heap_variable(heap, heaps);
                let goal = heap_variable(goal, heaps);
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
        if self.winner.ending() == [Measure::Largest] && self.empty.rules().most_heaps() == 1 {
            return text!(
                "a move leaves only smaller heaps in place of a heap",
                "どの手でも、山はもとより小さい山になります"
            );
        }
        let opening = text!("every move lowers {first}", "どの手でも「{first}」がへります"; first);
        names.fold(opening, |so_far, next| text!("{so_far}, or keeps that level and lowers {next}", "{so_far}。それが変わらない手では「{next}」がへります"; so_far, next))
    }
}
