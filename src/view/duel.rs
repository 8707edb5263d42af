//! What is said during a game against a person.

use std::rc::Rc;

use super::phrases::{heap_name, winning_form};
use super::picture::Drawing;
use super::record::notation;
use super::{Diagnostic, Lang, Show, Text, Tone, View, text};
use crate::game::review::{Judgement, Review, Turn};
use crate::game::{Context, Error, Look, Position};

pub(crate) struct Narrator {
    pub(crate) lang: Lang,
    pub(crate) opponent: Text,
    /// Whether the person presses Hint and Undo, and does not type them.
    pub(crate) has_buttons: bool,
    pub(crate) context: Rc<dyn Context>,
}

/// The heap that a move takes from, and how many stones, if it takes from just one.
fn taken(from: &Position, to: &Position) -> Option<(String, u64)> {
    if from.look() != Look::Stones {
        return None;
    }
    let mut changes = from.heaps().iter().zip(to.heaps()).enumerate().filter(|(_, (a, b))| a != b);
    let (heap, (before, after)) = changes
        .next()
        .filter(|_| changes.next().is_none() && from.heaps().len() == to.heaps().len())?;
    Some((heap_name(heap), before.checked_sub(*after)?))
}

pub(crate) fn nothing_to_undo() -> Diagnostic {
    Diagnostic::new(text!("you have no move to take back", "もどせる手がありません"))
}

pub(crate) fn command_in_game() -> Diagnostic {
    Diagnostic::new(text!("a game is under way", "対戦のとちゅうです")).hint(text!(
        "Type quit to leave it, and then the command.",
        "quit で対戦を終えてから、コマンドを打ってください。"
    ))
}

impl Narrator {
    fn say(&self, tone: Tone, text: &Text) -> View {
        View::new().paragraph(tone, text.get(self.lang))
    }

    pub(crate) fn opening(&self, start: &Position, is_person_first: bool) -> View {
        let opponent = &self.opponent;
        let who = if is_person_first {
            text!("{opponent} will play you from {start}. You move first.", "{start} から始めます。あなたが先手、{opponent}が後手です。"; opponent)
        } else {
            text!("{opponent} will play you from {start}. You move second.", "{start} から始めます。{opponent}が先手、あなたが後手です。"; opponent)
        };
        self.say(Tone::Strong, &who).then(start.rules().view(self.lang))
    }

    fn instructions(&self, position: &Position) -> Text {
        let context = &*self.context;
        // The example should not give the game away.
        let examples = (0..3).filter_map(|index| position.nth_move(index, context).ok());
        let example = examples.min_by_key(|to| to.is_losing(context) == Ok(true));
        let Some(to) = example else { return Diagnostic::from(&Error::GameOver).message };
        let how = match taken(position, &to) {
            Some((heap, stones)) => text!(
                "Type {heap} {stones} to take {stones} from heap {heap}, or type the position that you hand over, such as {to}.",
                "山{heap}から{stones}個取るなら {heap} {stones} と打ちます。{to} のように、渡す形を打ってもかまいません。"
            ),
            None => text!(
                "Type the position that you hand over, such as {to}.",
                "{to} のように、渡す形を打ちます。"
            ),
        };
        if self.has_buttons {
            return how;
        }
        how.then(&text!(
            "You can also type hint, undo or quit.",
            "hint（ヒント）、undo（もどす）、quit（やめる）も使えます。"
        ))
    }

    pub(crate) fn bad_move(&self, error: &Error, position: &Position) -> Diagnostic {
        let problem = Diagnostic::from(error);
        match error {
            Error::TakeNothing | Error::TakeTooMany { .. } => problem,
            Error::IllegalMove { from, to }
                if from.heaps().len() == to.heaps().len() || !from.rules().only_subtracts() =>
            {
                problem
            }
            Error::NoSuchHeap { heaps } => {
                let last = heap_name(heaps - 1);
                problem.hint(text!("The heaps are A to {last}.", "山は A から {last} までです。"))
            }
            Error::IllegalMove { .. } | Error::NotANumber { .. } | Error::NoHeaps => {
                Diagnostic::new(text!("that cannot be read as a move", "手として読めませんでした"))
                    .hint(self.instructions(position))
            }
            _ => problem.hint(self.instructions(position)),
        }
    }

    pub(crate) fn how_to_move(&self, position: &Position) -> View {
        self.say(Tone::Plain, &self.instructions(position))
    }

    pub(crate) fn board(&self, position: &Position) -> View {
        let drawing = Drawing::new(position.clone(), &*self.context);
        View::new().blank_line().then(drawing.view(self.lang)).blank_line()
    }

    pub(crate) fn moved(&self, is_person: bool, from: &Position, to: &Position) -> View {
        let (who, arrow) =
            if is_person { (&text!("You", "あなた"), '↑') } else { (&self.opponent, '↓') };
        self.say(Tone::Plain, &match taken(from, to) {
            Some((heap, stones)) => text!("{who} took {stones} from {heap}: {arrow}{to}", "{who}：山{heap}から{stones}個取って {arrow}{to}"; who),
            None => text!("{who} moved: {arrow}{to}", "{who}：{arrow}{to}"; who),
        })
    }

    pub(crate) fn hint(&self, position: &Position, can_undo: bool) -> View {
        let form = winning_form();
        let winning = position
            .best_move(&*self.context)
            .ok()
            .filter(|_| position.is_losing(&*self.context) == Ok(false));
        self.say(Tone::Tentative, &match winning.map(|to| (taken(position, &to), to)) {
            Some((Some((heap, stones)), to)) => text!(
                "Take {stones} from {heap}. That hands over {to}, which is {form}.",
                "山{heap}から{stones}個取りましょう。{to} は{form}です。"; form
            ),
            Some((None, to)) => text!("Hand over {to}, which is {form}.", "{to} を渡しましょう。{form}です。"; form),
            None => self.no_win(can_undo),
        })
    }

    fn no_win(&self, can_undo: bool) -> Text {
        let advice = match (can_undo, self.has_buttons) {
            (false, _) => text!(
                "Make a small move and hope for a slip.",
                "小さな手を打って、相手のミスを待ちましょう。"
            ),
            (true, true) => text!(
                "Make a small move and hope for a slip, or press Undo.",
                "小さな手を打って相手のミスを待つか、「もどす」をおしましょう。"
            ),
            (true, false) => text!(
                "Make a small move and hope for a slip, or undo.",
                "小さな手を打って相手のミスを待つか、「もどす」と打ってもどりましょう。"
            ),
        };
        text!(
            "No move wins against perfect play from here.",
            "相手がまちがえなければ、ここから勝てる手はありません。"
        )
        .then(&advice)
    }

    pub(crate) fn taken_back(&self, position: &Position) -> View {
        self.say(Tone::Plain, &text!("Back to {position}.", "{position} にもどしました。"))
    }

    pub(crate) fn forfeited(&self, position: &Position) -> View {
        let opponent = &self.opponent;
        self.say(Tone::Good, &text!("{opponent} could not move from {position}, so you win.", "{opponent}が {position} から打てなかったので、あなたの勝ちです。"; opponent))
    }

    pub(crate) fn ending(&self, review: &Review) -> View {
        let (opponent, positions) =
            (&self.opponent, review.positions().cloned().collect::<Vec<_>>());
        let record = View::new()
            .paragraph(Tone::Plain, notation(&positions, review.writer_starts, self.lang));
        let is_persons = |turn: &Turn| (turn.player == 1) == review.writer_starts;
        let Some(winner) = review.winner else {
            return self
                .say(Tone::Plain, &text!("The game so far:", "ここまでの記録です。"))
                .then(record);
        };
        let has_won = (winner == 1) == review.writer_starts;
        let result = if has_won {
            self.say(Tone::Good, &text!("You win!", "あなたの勝ちです！"))
        } else {
            self.say(Tone::Bad, &text!("{opponent} won.", "{opponent}の勝ちです。"; opponent))
        };

        let loser = if has_won { opponent } else { &text!("You", "あなた") };
        let slips = review
            .turns
            .iter()
            .zip(&positions)
            .zip(1..)
            .filter(|((turn, _), _)| is_persons(turn) != has_won);
        let last_slip = slips.filter_map(|((turn, from), number)| match &turn.judgement {
            Judgement::Blunder { better } => Some((number, from, &turn.handed, better)),
            _ => None,
        });
        let moment = match last_slip.last() {
            Some((number, from, handed, better)) => text!(
                "{loser} lost the game at move {number}, with {from}→{handed}. {better} would have won.",
                "勝負が決まったのは{number}手め、{loser}の {from}→{handed} です。{better} なら勝てました。"; loser
            ),
            None => text!(
                "{loser} never had a winning move: the game was lost from the start.",
                "{loser}には、勝てる手が一度もありませんでした。勝負は最初の形で決まっていました。"; loser
            ),
        };
        View::new().blank_line().then(result).then(record).then(self.say(Tone::Plain, &moment))
    }

    pub(crate) fn invitation(&self) -> View {
        self.say(
            Tone::Muted,
            &text!(
                "The twins lost like this too, and found out why: miyama report",
                "ふたごも同じように負けて、そのひみつを見つけました：miyama report"
            ),
        )
    }
}
