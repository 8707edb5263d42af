//! The entries of a contest on one thread. Each is loaded when it plays, and is kept only while there is
//! room, so that none has to pay for the memory of the others.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::tournament::Played;
use super::{Contest, Entrant, MatchResult, Player};
use crate::game::{self, Context, Position, Rules};
use crate::script::sandbox::guard::MAX_MOVE_OPERATIONS;
use crate::script::{Error, Host, Options};
use crate::view::rules;

/// Rules of a student's own are compared over this many starts, and this many moves of one game.
const STARTS_COMPARED: usize = 20;
const MOVES_COMPARED: usize = 50;

/// Gives the host for the entry with this number.
type Hosts = Box<dyn Fn(usize) -> Rc<dyn Host>>;

pub(crate) struct Roster {
    contest: Arc<Contest>,
    entrants: Arc<[Entrant]>,
    rules: Rules,
    hosts: Hosts,
    options: Options,
    /// The one that played last comes last.
    loaded: RefCell<Vec<Rc<Loaded>>>,
}

struct Loaded {
    entry: usize,
    player: Result<Player, Error>,
    /// The name of its `const RULES`, if that is another game.
    other_rules: Option<String>,
    bytes: usize,
}

impl Roster {
    pub(crate) fn new(
        contest: Arc<Contest>,
        entrants: Arc<[Entrant]>,
        rules: Rules,
        hosts: impl Fn(usize) -> Rc<dyn Host> + 'static,
        options: &Options,
    ) -> Self {
        let (hosts, options) = (Box::new(hosts), options.clone());
        Self { contest, entrants, rules, hosts, options, loaded: RefCell::default() }
    }

    /// Plays a match, and tells `watch` of each game.
    pub(crate) fn play(
        &self,
        pair: [usize; 2],
        context: &dyn Context,
        watch: impl FnMut(Played),
    ) -> game::Result<MatchResult> {
        let both = pair.map(|entry| self.get(entry, context));
        let players = both.each_ref().map(|loaded| loaded.player.as_ref());
        let mut result = self.contest.play_match(&self.rules, pair, players, context, watch)?;
        for (score, loaded) in result.scores.iter_mut().zip(&both) {
            score.other_rules.clone_from(&loaded.other_rules);
        }
        Ok(result)
    }

    fn get(&self, entry: usize, context: &dyn Context) -> Rc<Loaded> {
        let mut loaded = self.loaded.borrow_mut();
        let wanted = match loaded.iter().position(|one| one.entry == entry) {
            Some(place) => loaded.remove(place),
            None => Rc::new(self.load(entry, context)),
        };
        let room = self.options.memory_limit.map_or(usize::MAX, |limit| limit / 4 * 3);
        let mut bytes =
            loaded.iter().map(|one| one.bytes).fold(wanted.bytes, usize::saturating_add);
        // The one before it may be its opponent.
        while bytes > room && loaded.len() > 1 {
            bytes = bytes.saturating_sub(loaded.remove(0).bytes);
        }
        loaded.push(Rc::clone(&wanted));
        wanted
    }

    fn load(&self, entry: usize, context: &dyn Context) -> Loaded {
        let host = (self.hosts)(entry);
        let before = host.memory_in_use();
        let player = self.entrants[entry].load(Rc::clone(&host), &self.options);
        let bytes = host.memory_in_use().saturating_sub(before);
        let other_rules = player.as_ref().ok().and_then(|player| {
            let theirs = player.declared_rules.as_ref()?;
            let is_ours = self.is_the_same_game(theirs, player, context).unwrap_or(false);
            player.runtime.games.forget();
            (!is_ours).then(|| rules::name(theirs))
        });
        Loaded { entry, player, other_rules, bytes }
    }

    /// Two functions can only be compared by the moves that they give.
    fn is_the_same_game(
        &self,
        theirs: &Rules,
        player: &Player,
        context: &dyn Context,
    ) -> game::Result<bool> {
        let ours = &self.rules;
        let are_built_in = theirs.kind().is_built_in() && ours.kind().is_built_in();
        if are_built_in || theirs.is_misere() != ours.is_misere() {
            return Ok(theirs == ours);
        }
        let starts = self.contest.starts().iter().take(STARTS_COMPARED);
        let mut positions =
            starts.map(|start| ours.position(start)).collect::<game::Result<Vec<_>>>()?;
        for _ in 0..MOVES_COMPARED {
            let Some(last) = positions.last() else { break };
            let Ok(next) = last.nth_move(0, context) else { break };
            positions.push(next);
        }

        let forms = |moves: Vec<Position>| -> BTreeSet<Vec<u64>> {
            moves.iter().map(|next| ours.form(next.heaps())).collect()
        };
        let guard = &*player.runtime.guard;
        for position in positions {
            guard.start_cell();
            guard.set_budget(Some(MAX_MOVE_OPERATIONS));
            let their_moves = theirs.position(position.heaps()).and_then(|same| same.moves(guard));
            guard.set_budget(None);
            if forms(their_moves?) != forms(position.moves(context)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Rules in a constant hold on to the session that holds them, so it would never be freed.
impl Drop for Loaded {
    fn drop(&mut self) {
        if let Ok(player) = &self.player {
            player.runtime.outside.constants.take();
        }
    }
}
