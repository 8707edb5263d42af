//! A game between a person and a strategy, a typed line at a time.

use std::rc::Rc;

use super::player::Player;
use crate::game::parse::{self, Record as Written, Typed};
use crate::game::review::Review;
use crate::game::{self, Position};
use crate::script::{Error, ErrorKind};
use crate::view::duel::{self, Narrator};
use crate::view::{Diagnostic, Text, View};

pub(crate) struct Duel {
    opponent: Player,
    narrator: Narrator,
    seed: u64,
    positions: Vec<Position>,
    is_person_first: bool,
    is_over: bool,
}

/// What to tell the person.
pub(crate) enum Said {
    View(View),
    /// What only someone without a board to tap needs: the stones, or what to type.
    Prompt(View),
    /// What they typed cannot be played.
    Diagnostic(Diagnostic),
    /// The opponent failed to move, or there is a warning about its file.
    Error(Error),
}

impl Duel {
    pub(crate) fn start(
        start: Position,
        opponent: Player,
        name: Text,
        is_person_first: bool,
        seed: u64,
    ) -> game::Result<(Self, Vec<Said>)> {
        let guard = Rc::clone(&opponent.runtime.guard);
        guard.start_cell();
        start.nth_move(0, &*guard)?;
        start.is_losing(&*guard)?;
        let lang = opponent.runtime.lang.get();
        let narrator = Narrator { lang, opponent: name, has_buttons: false, context: guard };
        let mut said = vec![
            Said::View(narrator.opening(&start, is_person_first)),
            Said::Prompt(narrator.how_to_move(&start)),
        ];
        let mut duel = Self {
            opponent,
            narrator,
            seed,
            positions: vec![start],
            is_person_first,
            is_over: false,
        };
        duel.carry_on(&mut said);
        Ok((duel, said))
    }

    /// For a person who has buttons in place of words to type.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn with_buttons(mut self) -> Self {
        self.narrator.has_buttons = true;
        self
    }

    /// What the person may hand over, if that is no more than `most` moves.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn moves(&self, most: u128) -> Option<Vec<Position>> {
        let (position, guard) = (self.position(), &*self.opponent.runtime.guard);
        guard.start_cell();
        if self.is_over || position.move_count(guard).ok()? > most {
            return None;
        }
        position.moves(guard).ok()
    }

    #[cfg(any(test, feature = "web"))]
    pub(crate) fn has_a_bitter_piece(&self) -> bool {
        let guard = &*self.opponent.runtime.guard;
        guard.start_cell();
        self.position().has_a_bitter_piece(guard)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    /// The start, and each position handed over since.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn positions(&self) -> &[Position] {
        &self.positions
    }

    fn position(&self) -> &Position {
        &self.positions[self.positions.len() - 1]
    }

    fn has_ended(&self) -> bool {
        self.position().is_over(&*self.narrator.context) != Ok(false)
    }

    fn can_undo(&self) -> bool {
        self.positions.len() > 2
    }

    fn is_persons_turn(&self) -> bool {
        (self.positions.len() % 2 == 1) == self.is_person_first
    }

    pub(crate) fn hear(&mut self, line: &str) -> Vec<Said> {
        let word: String =
            line.trim().chars().map(parse::ascii_twin).collect::<String>().to_lowercase();
        let mut said = Vec::new();
        self.opponent.runtime.guard.start_cell();
        match word.trim_start_matches(':') {
            "" => {}
            "hint" | "ヒント" | "ひんと" => {
                said.push(Said::View(self.narrator.hint(self.position(), self.can_undo())))
            }
            "help" | "?" | "ヘルプ" => {
                said.push(Said::View(self.narrator.how_to_move(self.position())))
            }
            "quit" | "exit" | "やめる" | "おわり" | "終わり" => self.finish(&mut said),
            "undo" | "もどる" | "もどす" | "戻る" | "戻す" if self.can_undo() => {
                self.positions.truncate(self.positions.len() - 2);
                said.push(Said::View(self.narrator.taken_back(self.position())));
                said.push(Said::Prompt(self.narrator.board(self.position())));
            }
            "undo" | "もどる" | "もどす" | "戻る" | "戻す" => {
                said.push(Said::Diagnostic(duel::nothing_to_undo()))
            }
            _ if word.starts_with(':') => said.push(Said::Diagnostic(duel::command_in_game())),
            _ => match self.read_move(line) {
                Ok(handed) => {
                    said.push(Said::View(self.narrator.moved(true, self.position(), &handed)));
                    self.positions.push(handed);
                    self.carry_on(&mut said);
                }
                Err(error) => {
                    said.push(Said::Diagnostic(self.narrator.bad_move(&error, self.position())));
                }
            },
        }
        said
    }

    fn read_move(&self, line: &str) -> game::Result<Position> {
        let (from, context) = (self.position(), &*self.narrator.context);
        match parse::typed_move(line)? {
            Typed::Take { heap, .. } if heap >= from.heaps().len() => {
                Err(game::Error::NoSuchHeap { heaps: from.heaps().len() })
            }
            Typed::Take { heap, stones } => from.take(heap, stones, context),
            Typed::Handed(to) => from.moved_to(to.heaps(), context),
        }
    }

    /// Lets the opponent move if it is its turn, and then asks for a move or ends the game.
    fn carry_on(&mut self, said: &mut Vec<Said>) {
        if !self.has_ended() && !self.is_persons_turn() {
            let mut seat = self.opponent.seat(self.seed.wrapping_add(self.positions.len() as u64));
            seat.is_silent = false;
            let answer = seat.answer(self.position());
            drop(seat);
            match answer {
                Ok(handed) => {
                    said.push(Said::View(self.narrator.moved(false, self.position(), &handed)));
                    self.positions.push(handed);
                }
                Err(error) => {
                    let forfeit = (error.kind() != ErrorKind::Interrupted)
                        .then(|| self.narrator.forfeited(self.position()));
                    said.extend([Said::Error(error)].into_iter().chain(forfeit.map(Said::View)));
                    return self.finish(said);
                }
            }
        }
        if self.has_ended() {
            self.finish(said);
        } else {
            said.push(Said::Prompt(self.narrator.board(self.position())));
        }
    }

    fn finish(&mut self, said: &mut Vec<Said>) {
        self.is_over = true;
        let guard = &self.opponent.runtime.guard;
        guard.start_cell();
        let written =
            Written { positions: self.positions.clone(), writer_starts: self.is_person_first };
        match Review::new(&written, &**guard) {
            Ok(review) => {
                said.push(Said::View(self.narrator.ending(&review)));
                let has_lost = review.winner == Some(1 + u8::from(self.is_person_first));
                if has_lost && review.start.rules().is_plain() {
                    said.push(Said::Prompt(self.narrator.invitation()));
                }
            }
            Err(error) => said.push(Said::Diagnostic(Diagnostic::from(&error))),
        }
    }
}
