//! A game's theorem, and the argument for it.

use std::rc::Rc;

use super::formula::{alternatives, any_position};
use super::phrases::{counted, joined, winning_form};
use super::picture::grid::{Grid, Square};
use super::picture::{Labels, machine};
use super::verdict::{Status, Verdict};
use super::{Entry, Lang, Show, Table, Text, Tone, View, text};
use crate::game::Position;
use crate::game::order::SmallestFirst;
use crate::proof::{Formula, Measure, Reply, Set, Solution, Theorem, heap_variable};

/// How many winning forms are listed, and among how many positions they are looked for.
const FIRST_FORMS: (usize, usize) = (10, 20_000);
/// The last column and row of the picture, for one heap and for two.
const DRAWN: [(i64, i64); 2] = [(9, 4), (11, 11)];

pub(crate) struct Solved {
    /// It has the rules, and the number of heaps.
    pub(crate) empty: Position,
    pub(crate) solution: Solution,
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
        let status = Status::Proved(solved.solution.theorem());
        Self { solved: Some(Rc::new(solved)), ..Self::new(status, headline) }
    }

    /// The code of a closure that is true just for the winning forms.
    pub(crate) fn formula(&self) -> Option<String> {
        Some(self.solved.as_ref()?.formula.as_ref()?.closure())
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

impl Solved {
    fn heaps(&self) -> usize {
        self.empty.heaps().len()
    }

    /// The theorem in words, and as code.
    pub(super) fn statement(&self, lang: Lang) -> View {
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
            Tone::Plain,
            text!("As code: {closure}", "コードで書くと：{closure}").get(lang),
        )
    }

    fn without_a_formula(&self, lang: Lang) -> View {
        let form = winning_form();
        let words = text!(
            "No short formula was found. A machine reads the digits of the heaps and tells whether a position is {form}, so is_losing_for_mover and best_move answer at any size.",
            "短い式は見つかりませんでした。山の数字を1けたずつ読む機械で、{form}を見分けられます。is_losing_for_mover と best_move は、どんな大きさでも使えます。"; form
        );
        let view = View::new().paragraph(Tone::Strong, words.get(lang));
        match machine::draw(&self.solution, self.heaps(), lang) {
            Some(drawing) => view.then(drawing),
            None => {
                let states = self.solution.set().states(self.heaps()).len();
                let size = text!(
                    "It has {states} states, too many to draw.",
                    "状態が{states}個もあるので、図にはできません。"
                );
                view.paragraph(Tone::Plain, size.get(lang))
            }
        }
    }

    /// The first forms, a picture, and the argument.
    pub(super) fn evidence(&self, lang: Lang) -> View {
        let mut view = View::new().paragraph(Tone::Plain, self.first_forms().get(lang));
        if let Some(grid) = self.grid(lang) {
            view = view.blank_line().then(grid.view(lang));
        }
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

    fn first_forms(&self) -> Text {
        let minds_order = self.empty.rules().minds_order();
        let positions = SmallestFirst::new(self.heaps(), FIRST_FORMS.1 as u64).take(FIRST_FORMS.1);
        let is_listed = |heaps: &Vec<u64>| {
            (minds_order || heaps.is_sorted()) && self.solution.set().contains_heaps(heaps)
        };
        let written = |heaps: Vec<u64>| match heaps[..] {
            [stones] => stones.to_string(),
            _ => self.empty.with_heaps(&heaps).to_string(),
        };
        let forms: Vec<String> =
            positions.filter(is_listed).take(FIRST_FORMS.0).map(written).collect();
        let (list, more) =
            (joined(&forms, ", "), if forms.len() == FIRST_FORMS.0 { ", …" } else { "" });
        match forms.is_empty() {
            true => text!(
                "No small position is a winning form.",
                "小さい形の中に、必勝型はありません。"
            ),
            false => {
                text!("The first winning forms: {list}{more}", "はじめのほうの必勝型：{list}{more}")
            }
        }
    }

    fn grid(&self, lang: Lang) -> Option<Grid> {
        let heaps = self.heaps();
        let (across, down) = *DRAWN.get(heaps - 1)?;
        let square = |a: i64, b: i64| {
            let position =
                if heaps == 1 { [10 * b + a, 0] } else { [a, b] }.map(i64::cast_unsigned);
            match self.existing.contains_heaps(&position) {
                true => Square::Truth(self.solution.set().contains_heaps(&position)),
                false => Square::Absent,
            }
        };
        let rows = (0..=down).map(|b| (0..=across).map(|a| square(a, b)).collect()).collect();
        let title = lang.pick("The winning forms are marked", "印のあるところが必勝型").to_owned();
        let names = if heaps == 1 {
            lang.pick(["ones", "tens"], ["一の位", "十の位"])
        } else {
            ["a", "b"]
        };
        let [x, y] = names.map(String::from);
        Some(Grid { across: (0, across), down: (0, down), rows, labels: Labels { title, x, y } })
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
        };
        let mut names = self.solution.ending().iter().map(name);
        let Some(first) = names.next() else {
            return text!("there is no move at all", "打てる手がありません");
        };
        if self.solution.ending() == [Measure::Largest] && self.empty.rules().most_heaps() == 1 {
            return text!(
                "a move leaves only smaller heaps in place of a heap",
                "どの手でも、山はもとより小さい山になります"
            );
        }
        let opening = text!("every move lowers {first}", "どの手でも「{first}」がへります"; first);
        names.fold(opening, |so_far, next| text!("{so_far}, or keeps that level and lowers {next}", "{so_far}。それが変わらない手では「{next}」がへります"; so_far, next))
    }
}
