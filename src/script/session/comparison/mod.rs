//! Random programs, run three ways: in rhai, in the evaluator on real numbers, and in the prover.
//!
//! `PROGRAMS=100000 cargo test --lib comparison::rhai -- --nocapture` is the long run.

pub(crate) mod both_ways;
mod coverage;
mod generator;
mod notebooks;
mod random_games;
mod tables;
mod templates;

use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use self::coverage::Coverage;
use self::generator::Generator;
use self::templates::{
    CLAIMS, DOUBTS, FAMILIES, HELPERS, LEMMAS, PLAIN_EXISTS, REPLIES, STRATEGIES,
};
use super::Session;
use crate::pure::{Exit, Machine, Value};
use crate::script::explain::{self, ErrorKind};
use crate::script::lower::{Program, Purpose};
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::exception::Blame;
use crate::script::sandbox::format;
use crate::script::sandbox::host::{Host, Options, Output};
use crate::script::sandbox::source::Cell;

/// Rhai's operations for one try.
const BUDGET: u64 = 60_000;
const SUMMARY: &str = r#"fn summary(v) {
    if v.status == "refuted" { `refuted ${v.counterexample}` } else { v.status }
}"#;

/// How often a verdict may ask whether to stop. A few programs would take seconds.
const PATIENCE: u64 = 200;

/// A refusal is never wrong, but nothing is compared there. So the evaluator may refuse only this share
/// of the points at which rhai has an answer.
const MOST_REFUSED_PERCENT: u64 = 4;

#[derive(Default)]
struct Quiet {
    polls_left: std::cell::Cell<Option<u64>>,
}

impl Host for Quiet {
    fn output(&self, _: Output) {}

    fn interrupted(&self) -> bool {
        self.polls_left.update(|left| left.map(|left| left.saturating_sub(1)));
        self.polls_left.get() == Some(0)
    }

    fn stack_size(&self) -> usize {
        32 << 20
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Answer {
    Value(String),
    Fails,
    /// An overflow, a limit, or a program that is at fault itself.
    Unclear,
    /// The evaluator left it to rhai.
    Refused,
}

struct Trial {
    seed: u64,
    generator: Generator,
    host: Rc<Quiet>,
    session: Session,
    /// The same, but with no prover behind `some_up_to`.
    plain: Session,
}

fn session(host: &Rc<Quiet>, code: &[&str]) -> Session {
    let mut session = Session::new(Rc::clone(host) as _, &Options::default());
    for code in code {
        session.run(&Cell::new(code)).unwrap();
    }
    session
}

impl Session {
    fn contradictions(&self) -> u64 {
        self.interpreter.proofs.contradictions.get()
    }

    fn closure(&mut self, code: &str) -> FnPtr {
        self.run(&Cell::new(&format!("let subject = {code};")))
            .unwrap_or_else(|e| panic!("{code}\n{e}"));
        self.scope.get_value("subject").unwrap()
    }

    fn on_a_budget<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let guard = &self.runtime.guard;
        guard.start_cell();
        guard.set_budget(Some(BUDGET));
        let result = guard.job(work);
        guard.set_budget(None);
        guard.stopped().is_none().then_some(result)
    }

    fn in_rhai(&self, function: &FnPtr, point: &[i64]) -> Answer {
        let mut callback = Callback::new(&self.interpreter.engine, &self.global, function.clone());
        let call = || self.on_a_budget(|| callback.call(point.iter().copied().map(Dynamic::from)));
        let (answer, doubts) = self.runtime.doubts.during(call);
        // The loops that stand in for `exists` catch a limit too, and would give false for it.
        match answer.filter(|_| !doubts.has_caught_a_limit) {
            Some(Ok(value)) => Answer::Value(format::to_code(&value, &self.runtime)),
            Some(Err(error)) if matches!(explain::blame(&error), Blame::Values | Blame::Index) => {
                Answer::Fails
            }
            _ => Answer::Unclear,
        }
    }

    fn in_evaluator(&self, program: &Program, function: &FnPtr, point: &[i64]) -> Answer {
        let mut arguments: Vec<_> = point.iter().copied().map(Value::Int).collect();
        let answer = self.on_a_budget(|| {
            let function = program.import(&function.clone().into())?;
            program.export(&Machine::new(program, (), true).run(&function, &mut arguments)?)
        });
        match answer {
            Some(Ok(value)) => Answer::Value(format::to_code(&value, &self.runtime)),
            Some(Err(Exit::Fails(_))) => Answer::Fails,
            Some(Err(Exit::Stopped)) | None => Answer::Unclear,
            Some(Err(_)) => Answer::Refused,
        }
    }
}

impl Trial {
    fn new(seed: u64) -> Self {
        let host = Rc::default();
        let plain = session(&host, &[HELPERS, PLAIN_EXISTS]);
        let session = session(&host, &[HELPERS, SUMMARY]);
        Self { seed, generator: Generator::new(seed), host, session, plain }
    }

    fn points(&mut self, count: usize) -> Vec<Vec<i64>> {
        let small = crate::game::order::SmallestFirst::new(count, 9).take(10);
        let mut points: Vec<Vec<i64>> =
            small.map(|p| p.iter().map(|&n| n as i64).collect()).collect();
        points.extend(
            (0..14).map(|_| (0..count).map(|_| self.generator.number()).collect::<Vec<_>>()),
        );
        points
    }

    /// What rhai gives at each point, which the evaluator must give too unless it refuses.
    fn answers(&mut self, code: &str, points: &[Vec<i64>], coverage: &mut Coverage) -> Vec<Answer> {
        let (function, plain) = (self.session.closure(code), self.plain.closure(code));
        let Session { interpreter, runtime, global, .. } = &self.session;
        let program = Program::new(&interpreter.engine, runtime, global, Purpose::Answer);
        let (mut answers, mut is_followed) = (Vec::new(), false);
        for point in points {
            let expected = self.plain.in_rhai(&plain, point);
            match (self.session.in_evaluator(&program, &function, point), &expected) {
                (Answer::Unclear, _) | (_, Answer::Unclear) => {}
                (Answer::Refused, _) => coverage.refused += 1,
                (got, _) => {
                    assert_eq!(got, expected, "seed {}: {code} at {point:?}", self.seed);
                    coverage.compared += 1;
                    is_followed = true;
                }
            }
            answers.push(expected);
        }
        if is_followed {
            coverage.add(&program);
        }
        answers
    }

    /// The verdict of `call`, which must fit what rhai makes of `claim` point by point.
    fn verdict(
        &mut self,
        call: &str,
        claim: &str,
        count: usize,
        coverage: &mut Coverage,
    ) -> String {
        let points = self.points(count);
        let answers = self.answers(claim, &points, coverage);
        self.host.polls_left.set(Some(PATIENCE));
        let verdict = self.session.run(&Cell::new(&format!("summary({call})")));
        assert_eq!(self.session.contradictions(), 0, "seed {}: {call}", self.seed);
        let verdict = match verdict {
            Ok(verdict) => verdict.unwrap().to_string(),
            Err(error) if error.kind() == ErrorKind::Interrupted => return "slow".to_owned(),
            Err(error) => {
                // A generated program may be at fault itself, as when it compares `()` with a number.
                assert!(!error.message().contains("Miyama"), "seed {}: {call}\n{error}", self.seed);
                return "error".to_owned();
            }
        };
        let counterexample: Option<Vec<i64>> =
            verdict.strip_prefix("refuted ").map(|numbers| serde_json::from_str(numbers).unwrap());
        let size =
            |point: &[i64]| (point.iter().map(|&n| i128::from(n)).sum::<i128>(), point.to_vec());
        for (point, answer) in points.iter().zip(answers) {
            let is_covered = verdict == "proved"
                || counterexample.as_ref().is_some_and(|smallest| size(point) < size(smallest));
            let is_wrong = answer == Answer::Fails || answer == Answer::Value("false".to_owned());
            assert!(
                !(is_covered && is_wrong),
                "seed {}: {call} is {verdict}, but fails at {point:?}",
                self.seed
            );
        }
        verdict
    }

    /// The kind of program, and its verdict.
    fn run(&mut self, coverage: &mut Coverage) -> (&'static str, String) {
        let names = &["a", "b"][..self.generator.pick(&[1, 2])];
        let bars = format!("|{}|", names.join(", "));
        let (kind, call, claim, count) = match self.seed % 10 {
            0 => {
                self.session.run(&Cell::new(LEMMAS)).unwrap();
                let family = self.generator.code(FAMILIES, &["a"]);
                let reply = self.generator.code(REPLIES, &["a"]);
                let call = format!("induction(|a| {family}, [ZEROS, ONES]{reply})");
                ("induction", call, format!("|a| xor_sum({family}) == 0"), 1)
            }
            1 => {
                let body = self.generator.code(STRATEGIES, &["a", "b"]);
                let strategy = format!("|p| {{ let a = p[0]; let b = p[1]; {body} }}");
                let claim = format!(
                    "|s, t| s + t == 0 || {{ let q = ({strategy}).call((s, t)); is_move((s, t), q) && (s == t || q[0] == q[1]) }}"
                );
                ("prove_strategy", format!("prove_strategy({strategy}, 2)"), claim, 2)
            }
            // A value that is followed for all numbers, and then compared with rhai's at one point.
            2..=5 => {
                let value = self.generator.code(&["$N", "$N", "$B", "$A", "$P"], names);
                let points = self.points(names.len());
                let answers = self.answers(&format!("{bars} {value}"), &points, coverage);
                let known =
                    points.iter().zip(answers).rev().find_map(|(point, answer)| match answer {
                        Answer::Value(text) if text.ends_with(')') && !text.contains(',') => None,
                        Answer::Value(text) => Some((point.clone(), text)),
                        Answer::Fails | Answer::Unclear | Answer::Refused => None,
                    });
                let (point, text) = known.unwrap_or((points[0].clone(), "()".to_owned()));
                let (low, all) = (point[0] - 2, names.join(", "));
                let claim = format!(
                    "{bars} a < {low} || {{ let v = {value}; [{all}] != {point:?} || v == {text} }}"
                );
                ("prove", format!("prove({claim})"), claim, names.len())
            }
            // A value that cannot be followed exactly, and the false claim that it is not rhai's at one
            // point. Any fact about it that is not true there would let that be proved.
            6 => {
                // They take turns, so that even a short run has them all.
                let template = DOUBTS[(self.seed / 10) as usize % DOUBTS.len()];
                let value = self.generator.code(&[template], &["a", "b"]);
                let value = format!("{{ let s = a + 1; let t = b + 1; {value} }}");
                let points = self.points(2);
                let answers = self.answers(&format!("|a, b| {value}"), &points, coverage);
                let known =
                    points.iter().zip(answers).rev().find_map(|(point, answer)| match answer {
                        Answer::Value(text) => Some(format!("[a, b] != {point:?} || v != {text}")),
                        _ => None,
                    });
                let denial = known.unwrap_or("false".to_owned());
                let claim = format!("|a, b| {{ let v = {value}; {denial} }}");
                let verdict = self.verdict(&format!("prove({claim})"), &claim, 2, coverage);
                assert_ne!(verdict, "proved", "seed {}: {claim}", self.seed);
                return ("in doubt", verdict);
            }
            _ => {
                let claim = format!("{bars} {}", self.generator.code(CLAIMS, names));
                ("prove", format!("prove({claim})"), claim, names.len())
            }
        };
        (kind, self.verdict(&call, &claim, count, coverage))
    }
}

fn compare(seeds: std::ops::Range<u64>) {
    let (mut tally, mut coverage) = (BTreeMap::<_, u64>::new(), Coverage::default());
    let count = seeds.end - seeds.start;
    for seed in seeds {
        let (kind, verdict) = Trial::new(seed).run(&mut coverage);
        *tally.entry((kind, verdict.split(' ').next().unwrap().to_owned())).or_default() += 1;
    }
    let Coverage { compared, refused, .. } = coverage;
    println!("{tally:?}\nThe evaluator was compared at {compared} points, and refused {refused}.");
    assert!(refused * 100 <= (compared + refused) * MOST_REFUSED_PERCENT, "it refuses too often");
    assert_eq!(coverage.missing(), [""; 0], "the evaluator never ran a program with these");
    for (kind, share) in [("prove", 5), ("induction", 40), ("prove_strategy", 40)] {
        assert!(tally[&(kind, "proved".to_owned())] > count / share, "{tally:?}");
        assert!(tally[&(kind, "refuted".to_owned())] > count / share / 4, "{tally:?}");
    }
}

/// As many as the environment variable `count` says, from `FIRST_SEED` on.
fn seeds(count: &str, usual: u64) -> std::ops::Range<u64> {
    let number =
        |name: &str, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = number("FIRST_SEED", 0);
    first..first + number(count, usual)
}

pub(crate) fn on_a_large_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn rhai_the_evaluator_and_the_prover_agree() {
    on_a_large_stack(|| compare(seeds("PROGRAMS", 1_000)));
}

#[test]
fn a_budget_is_given_back_just_what_a_possible_key_costs() {
    let mut session = session(&Rc::default(), &[]);
    let mut cost = |code: &str| {
        let before = session.runtime.guard.operations();
        session.run(&Cell::new(code)).unwrap();
        session.runtime.guard.operations() - before
    };
    // An index that is written as text needs no key.
    let plain = cost("let a = #{x: 7}; let i = 'x'; a[`${i}`]");
    let keyed = cost("let b = #{x: 7}; let j = 'x'; b[(`${j}`)]");
    assert_eq!(keyed - plain, crate::script::sandbox::standard::maps::KEY_OPERATIONS);
}
