//! Searches the smallest positions of any game, for as long as it is allowed to.

use std::rc::Rc;

use crate::game::model::order::SmallestFirst;
use crate::game::model::survey::{Effort, Finding, Survey, Topic};
use crate::game::model::{Cause, Context, Error, Position, Result, Rules};

/// After a mistake in the rules, only enough positions for a picture are searched.
const MAX_AFTER_A_MISTAKE: usize = 280;

struct Limits {
    steps: u64,
    /// The most positions that exist, and the most heaps in all the positions together.
    positions: usize,
    heaps: usize,
    stones: u64,
}

impl Effort {
    fn limits(self) -> Limits {
        match self {
            Self::Glance => {
                Limits { steps: 6_000_000, positions: 3_000, heaps: 40_000, stones: 3_000 }
            }
            Self::Thorough => {
                Limits { steps: 20_000_000, positions: 25_000, heaps: 400_000, stones: 5_000 }
            }
        }
    }
}

/// The survey of the positions with the rules of `empty`, and as many heaps. It is made only once, as a
/// second search would find the work of the first done, and so get further.
pub(crate) fn survey(
    empty: &Position,
    topic: Topic,
    effort: Effort,
    context: &dyn Context,
) -> Result<Rc<Survey>> {
    let (rules, heaps) = (empty.rules(), empty.heaps().len());
    let key = (heaps, rules.is_misere(), topic, effort);
    let known = rules.remembering(|memory| {
        memory
            .surveys
            .borrow()
            .iter()
            .find(|(other, _)| *other == key)
            .map(|(_, survey)| Rc::clone(survey))
    });
    if let Some(known) = known {
        return Ok(known);
    }

    let limits = effort.limits();
    let mut survey = Survey { heaps, entries: Vec::new(), mistake: None };
    let mut result = Ok(());
    if context.within(limits.steps, &mut || result = survey.fill(rules, topic, &limits, context)) {
        result?;
    }
    survey.drop_the_last_total_unless_whole();
    let survey = Rc::new(survey);
    rules.remembering(|memory| memory.surveys.borrow_mut().push((key, Rc::clone(&survey))));
    Ok(survey)
}

impl Survey {
    fn fill(
        &mut self,
        rules: &Rules,
        topic: Topic,
        limits: &Limits,
        context: &dyn Context,
    ) -> Result<()> {
        let mut existing = 0;
        for heaps in SmallestFirst::new(self.heaps, limits.stones).take(limits.heaps / self.heaps) {
            if existing >= limits.positions || heaps.iter().sum::<u64>() > limits.stones {
                break;
            }
            if self.mistake.is_some() && self.entries.len() >= MAX_AFTER_A_MISTAKE {
                break;
            }
            context.work(16 + heaps.len() as u64)?;
            let finding = match look_at(rules, &heaps, topic, context) {
                Ok(finding) => finding,
                Err(Error::Stopped) => return Err(Error::Stopped),
                Err(error) if is_a_limit(&error) => break,
                Err(error) => {
                    self.mistake.get_or_insert(error);
                    Finding::Unsettled
                }
            };
            existing += usize::from(finding != Finding::Absent);
            self.entries.push((heaps, finding));
        }
        Ok(())
    }

    /// The last position with some number of stones has them all in its first heap.
    fn drop_the_last_total_unless_whole(&mut self) {
        let ends_a_total = |(heaps, _): &(Vec<u64>, _)| heaps[1..].iter().all(|&heap| heap == 0);
        self.entries
            .truncate(self.entries.iter().rposition(ends_a_total).map_or(0, |last| last + 1));
    }
}

/// It never asks the prover, which may be waiting for this very survey.
fn look_at(rules: &Rules, heaps: &[u64], topic: Topic, context: &dyn Context) -> Result<Finding> {
    if !rules.allows(heaps, context)? {
        return Ok(Finding::Absent);
    }
    rules.with_game(|game| {
        Ok(Finding::Value(match topic {
            Topic::Winner => (!game.is_losing(heaps, context)?).into(),
            Topic::Grundy => game.grundy(heaps, context)?,
        }))
    })
}

fn is_a_limit(error: &Error) -> bool {
    match error {
        Error::RulesFailed(error) => error.is_a_limit,
        error => matches!(error.cause(), Cause::Size | Cause::Overflow),
    }
}
