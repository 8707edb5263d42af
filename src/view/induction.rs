//! A proof by induction as a table that a child can read, and what is said when there is none.

use std::rc::Rc;

use super::phrases::{joined, winning_form};
use super::verdict::{Status, Verdict, case_of, ran_into, range_of};
use super::{Diagnostic, Entry, Lang, Table, Text, text};
use crate::game::replies::{Form, Missing};
use crate::game::{self, Context, Position, Rules};
use crate::proof::induction::{Case, Condition, Family, Row, Target};
use crate::proof::{self, Bounds, Lemma, Linear, Prover, Theorem};

/// The replies from one form.
#[derive(Clone)]
pub(crate) struct CaseTable {
    pub(super) start: String,
    pub(super) caption: Text,
    rows: Vec<[Text; 4]>,
}

impl CaseTable {
    pub(super) fn table(&self, lang: Lang) -> Table {
        let headers = [
            text!("They leave", "相手が渡す形"),
            text!("When", "場合"),
            text!("You leave", "返す形"),
            text!("Which is", "行き先"),
        ];
        let row = |row: &[Text; 4]| row.iter().map(|entry| Entry::text(entry.get(lang))).collect();
        Table { rows: self.rows.iter().map(row).collect(), ..Table::with_headers(lang, &headers) }
    }
}

/// Writes one family's terms with the student's own names for its parameters.
pub(crate) struct Names<'a> {
    /// The parameters, then names for the stones that the opponent leaves.
    names: Vec<String>,
    parameters: usize,
    cuts_several: bool,
    bounds: Bounds,
    prover: &'a Prover,
}

impl<'a> Names<'a> {
    pub(crate) fn new(
        mut names: Vec<String>,
        bounds: Bounds,
        rules: &Rules,
        prover: &'a Prover,
    ) -> Self {
        let parameters = names.len();
        let letters = "mkxyzwuvstpq".chars().map(String::from);
        let free: Vec<String> = letters.filter(|letter| !names.contains(letter)).collect();
        names.extend(free.into_iter().chain((1..=6).map(|number| format!("m_{number}"))));
        Self { names, parameters, cuts_several: rules.most_heaps() > 1, bounds, prover }
    }

    pub(crate) fn parameters(&self) -> usize {
        self.parameters
    }

    fn position(&self, heaps: &[Linear]) -> String {
        format!("({})", joined(heaps.iter().map(|heap| self.prover.write(heap, &self.names)), ","))
    }

    /// Each form with the condition for it, as in `(a,b) [a = b]/(0,0)`.
    pub(crate) fn of_family(&self, cases: &[Case]) -> proof::Result<String> {
        let is_one_form = cases.iter().all(|case| case.heaps == cases[0].heaps);
        let range = range_of(&self.names[..self.parameters()], self.bounds);
        let mut forms = Vec::new();
        for case in cases {
            let mut form = self.position(&case.heaps);
            let mut conditions = Vec::from_iter(range.clone());
            if !is_one_form && case.heaps.iter().any(|heap| heap.as_constant().is_none()) {
                conditions.push(case.condition(self.prover, &self.names)?);
            }
            if !conditions.is_empty() {
                form = format!("{form} [{}]", conditions.join(", "));
            }
            if !forms.contains(&form) {
                forms.push(form);
            }
        }
        Ok(forms.join("/"))
    }

    pub(crate) fn table<'r>(
        &self,
        case: &Case,
        is_one_of_several: bool,
        rows: impl Iterator<Item = &'r Row>,
        families: &[Rc<Family>],
        lemmas: &[Lemma],
    ) -> CaseTable {
        let (start, lefts) = (self.position(&case.heaps), &self.names[self.parameters..]);
        let (left, next) = (&lefts[0], &lefts[1]);
        let (heaps, left) = match self.cuts_several {
            true => ("heaps", format!("{left}, {next}, …")),
            false => ("a heap", left.clone()),
        };
        let example = case_of(&self.names, &case.example);
        let caption = if is_one_of_several {
            text!(
                "You hand over {start}, where the family has that form (as for {example}). They cut {heaps} to {left} stones.",
                "{start} になる場合（たとえば {example}）です。相手がへらしたあとの石の数を {left} とします。"
            )
        } else {
            text!(
                "You hand over {start}, and they cut {heaps} to {left} stones.",
                "{start} を渡します。相手がへらしたあとの石の数を {left} とします。"
            )
        };
        let row = |row: &Row| {
            let (reply, which) = match &row.reply {
                Some(reply) => {
                    (Text::same(self.position(reply)), which(&row.targets, families, lemmas))
                }
                None if row.condition == Condition::Last => (
                    text!("no reply is needed", "返さなくてよい"),
                    text!("a win: they made the last move", "相手が最後の手を打ったので勝ち"),
                ),
                None => (
                    text!("no short formula", "短い式では書けない"),
                    text!("always a smaller form or a lemma", "必ず、より小さい形か証明ずみの形"),
                ),
            };
            [Text::same(self.position(&row.received)), when(row, lefts), reply, which]
        };
        CaseTable { rows: rows.map(row).collect(), start, caption }
    }
}

fn which(targets: &[Target], families: &[Rc<Family>], lemmas: &[Lemma]) -> Text {
    let has_several_families =
        targets.iter().filter(|target| matches!(target, Target::Family(_))).count() > 1;
    let describe = |target: &Target| match *target {
        Target::Family(_) if has_several_families => {
            text!("a smaller one of these forms", "なかまのうちの、より小さい形")
        }
        Target::Family(index) => {
            let name = &families[index].name;
            text!("a smaller {name}", "より小さい {name}")
        }
        Target::Lemma(index) => {
            let name = &lemmas[index].name;
            text!("the lemma {name}", "証明ずみの {name}")
        }
        Target::Finished => text!("the finished game", "ゲームが終わった形"),
    };
    let mut parts: Vec<Text> = targets.iter().map(describe).collect();
    parts.dedup();
    let in_language = |lang| parts.iter().map(move |part| part.get(lang));
    Text {
        en: joined(in_language(Lang::En), " or "),
        ja: joined(in_language(Lang::Ja), "、または"),
    }
}

fn when(row: &Row, lefts: &[String]) -> Text {
    let left = &lefts[0];
    let condition = match &row.condition {
        Condition::Last => text!("no move is left", "もう手がない"),
        Condition::Least { index, count } => {
            let others = (0..*count).filter(|other| other != index).map(|other| &lefts[other]);
            Text::same(format!("{} ≤ {}", lefts[*index], joined(others, ",")))
        }
        Condition::Remainder { modulus: 2, remainders } if remainders == &[0] => {
            text!("{left} even", "{left} が偶数")
        }
        Condition::Remainder { modulus: 2, remainders } if remainders == &[1] => {
            text!("{left} odd", "{left} が奇数")
        }
        Condition::Remainder { modulus, remainders } => {
            let (en, ja) = (joined(remainders, " or "), joined(remainders, "か"));
            text!("{left}÷{modulus} leaves {en}", "{left}÷{modulus} のあまりが {ja}")
        }
        _ if row.has_exceptions => return text!("otherwise", "それ以外"),
        _ => return text!("always", "いつでも"),
    };
    if row.has_exceptions {
        text!("otherwise, {condition}", "それ以外で {condition}"; condition)
    } else {
        condition
    }
}

/// What a student's reply rule did wrong.
pub(crate) enum WrongReply {
    Failed(Diagnostic),
    Illegal(Position),
    NotKnown(Position),
}

impl Verdict {
    pub(crate) fn by_induction(
        theorem: Theorem,
        tables: Vec<CaseTable>,
        has_own_reply: bool,
    ) -> Self {
        let (names, form) =
            (joined(theorem.lemmas().iter().map(|family| &family.name), ", "), winning_form());
        let headline = text!(
            "Proved by induction: every {names} is {form}.",
            "数学的帰納法で証明できました。{names} は、すべて{form}です。"; form
        );
        let answer = match has_own_reply {
            true => text!(
                "Your rule answers every move from the heaps as they are written here",
                "このならび順の形から相手がどう打っても、この返し方で返すことができ"
            ),
            false => text!("You always have a reply", "相手のどの手にも返すことができ"),
        };
        let rules = theorem.lemmas().first().map(|family| family.rules());
        let unless = match rules.is_some_and(Rules::is_misere) {
            true => text!(
                " (unless they have made the last move, and lost)",
                "（最後の手を打ったときは、相手の負けです）"
            ),
            false => Text::same(""),
        };
        let ending = match rules.is_some_and(Rules::is_plain) {
            true => text!("the stones run out", "石はいつかなくなる"),
            false => text!("the game always ends", "ゲームは必ず終わる"),
        };
        let reason = text!("{answer}{unless}, and {ending}.", "{answer}{unless}、{ending}からです。"; answer, unless, ending);
        let verdict =
            Self { tables, ..Self::new(Status::Proved(theorem), headline).detail(reason) };
        if !names.contains('…') {
            return verdict;
        }
        verdict.detail(text!(
            "… stands for a part of your function that has no short formula. Only the positions that the function gives are proved.",
            "… は、関数の中の、短い式では書けない部分です。証明できたのは、その関数が返す形だけです。"
        ))
    }

    pub(crate) fn refuted_family(
        names: &[String],
        values: Vec<i64>,
        member: Result<Position, Diagnostic>,
        context: &dyn Context,
    ) -> game::Result<Self> {
        let verdict = Self::refuted(names, values, member.as_ref().err());
        let Ok(position) = member else { return Ok(verdict) };
        let detail = if position.is_over(context)? {
            text!(
                "{position} is not a winning form: whoever hands it over has made the last move.",
                "{position} は必勝型ではありません。これを渡すと、最後の手を打ったことになります。"
            )
        } else {
            let answer = position.best_move(context)?;
            text!(
                "{position} is not a winning form: the opponent answers it with {answer}.",
                "{position} は必勝型ではありません。相手に {answer} を返されて負けます。"
            )
        };
        Ok(Self { position: Some(position), ..verdict.detail(detail) })
    }

    pub(crate) fn lacks_lemma(from: &Position, received: Position, missing: &Missing) -> Self {
        let headline = text!(
            "Unknown: the move {from}→{received} has no reply into the forms that were given.",
            "わかりません。{from}→{received} という手に返せる形が、わかっている形の中にありません。"
        );
        let forms = joined(&missing.forms, ", ") + if missing.has_more { ", …" } else { "" };
        let needed = if missing.forms.is_empty() {
            text!(
                "What would you hand over from {received}?",
                "{received} からは、何を渡せばよいでしょう。"
            )
        } else {
            text!(
                "Some replies could use these winning forms too: {forms}",
                "次の必勝型も、返すのに使えそうです：{forms}"
            )
        };
        let together = text!(
            "Guess the families of what is missing, and put them in one list with yours to prove them together, as in induction([|n| (n, n), |n| (1, 2*n, 2*n + 1)]).",
            "足りない形のなかまを予想して、いまの形といっしょに1つのリストに入れると、まとめて証明できます。書き方の例：induction([|n| (n, n), |n| (1, 2*n, 2*n + 1)])"
        );
        let lemmas = text!(
            "Proofs that you have already (lemmas) go in a second list: induction([…], [proof1, proof2]).",
            "もう証明できているもの（補題）は、2つめのリストに入れます：induction([…], [証明1, 証明2])"
        );
        let verdict = Self::new(Status::Unknown, headline).detail(needed);
        Self { position: Some(received), ..verdict.detail(together).detail(lemmas) }
    }

    pub(crate) fn wrong_reply(from: &Position, received: Position, wrong: &WrongReply) -> Self {
        let headline = text!(
            "Unknown: your rule has no good reply to the move {from}→{received}.",
            "わかりません。この返し方では、{from}→{received} という手にうまく返せません。"
        );
        let detail = match wrong {
            WrongReply::Failed(problem) => ran_into(problem),
            WrongReply::Illegal(handed) => text!(
                "It hands over {handed}, which is not a legal move.",
                "{handed} を渡しますが、これはルールにない手です。"
            ),
            WrongReply::NotKnown(handed) => text!(
                "It hands over {handed}, which is neither in the family nor in a lemma.",
                "{handed} を渡しますが、これは証明したい形でも、証明ずみの形でもありません。"
            ),
        };
        Self { position: Some(received), ..Self::new(Status::Unknown, headline).detail(detail) }
    }

    pub(crate) fn checked_members(self, members: usize) -> Self {
        self.after_plain_check(
            (members > 0).then(|| text!("for the first {members} cases", "はじめの{members}通り")),
        )
    }
}
