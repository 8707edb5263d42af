//! Generates programs, and compares the prover with real numbers.
//!
//! `CLAIMS=100000 cargo test --release random_claims -- --nocapture` is the long run.

use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::Notebook;

/// In a template, `N` is a number, `B` a condition, `P` a position, `A` an array, `C` a small
/// constant and `D` one that is not zero. `X` names a new variable for what follows.
const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N - N)",
    "(N - C)",
    "(D * N)",
    "(N / D)",
    "(N % D)",
    "(N & N)",
    "(N | N)",
    "(N ^ N)",
    "(N << 1)",
    "(N >> 1)",
    "(N >> -2)",
    "(-(N))",
    "abs(N)",
    "sign(N)",
    "min(N, N)",
    "max(N, N, C)",
    "(if B { N } else { N })",
    "(N % 3 * N)",
    "(N / (N % 2))",
    "xor_sum(P)",
    "grundy(P)",
    "winning_moves(P).len()",
    "P.total",
    "P[1]",
    "P[N % 4]",
    "A[0]",
    "A[N % 2]",
    "A.sum()",
    "A.len()",
    "A.max()",
    "A.index_of(N)",
    "moves(P).len()",
    "twice(N)",
    "partner(N)",
    "(switch N % 3 { 0 => N, 1 => C, _ => N })",
    "A.reduce(|s, t| s ^ t, C)",
    "[N].map(|X| N)[0]",
    "({ let k = N; k += N; k %= D; k })",
    "({ let k = 0; for h in A { if h > k { k = h; } } k })",
    "({ let k = 0; for i in 0..(N % 3) { k += N; } k })",
];
const CONDITIONS: &[&str] = &[
    "(N == N)",
    "(N != N)",
    "(N < N)",
    "(N <= N)",
    "(N > C)",
    "(N >= N)",
    "(B && B)",
    "(B || B)",
    "(!B)",
    "(B == B)",
    "is_losing_for_mover(P)",
    "is_move(P, P)",
    "same_heaps(P, P)",
    "(P == P)",
    "(A == A)",
    "(A < A)",
    "(N in A)",
    "(N in C..9)",
    "(C in N..=N)",
    "is_odd(N)",
    "A.some(|X| B)",
    "A.all(|X| B)",
    "moves(P).some(|q| q[0] == N)",
    "(N != 2.0)",
    "(`${N % 3}` == \"1\")",
    "(type_of(N) == \"i64\")",
];
const POSITIONS: &[&str] = &[
    "(abs(N), abs(N), C)",
    "(abs(N), abs(N))",
    "position(N, N)",
    "P.sorted()",
    "P.with_heap(0, abs(N))",
    "P.take(1, N)",
    "children_move(P)",
    "xor_move(P)",
    "moves(P)[N]",
    "best_move(P)",
    "misere(P.rules).position(P)",
    "take_at_most(2).position(P)",
    "subtraction([2, 3]).position(P)",
    "moore(2).position(P)",
    "wythoff().position(abs(N), abs(N))",
    "octal(\"0.77\").position(abs(N % 5))",
];
const ARRAYS: &[&str] = &[
    "[N, N]",
    "[N, C, N]",
    "P.heaps",
    "A.sorted()",
    "A.order(|s, t| t - s)",
    "A.filter(|X| B)",
    "(A + [N])",
    "({ let h = A; h.dedup(); h.push(N); h.reverse(); h })",
];
/// Ways to make a claim that is often true, since a false "proved" can hide only among those.
const CLAIMS: &[&str] = &[
    "B",
    "(B || B || B)",
    "(N != N + C + 7 || B)",
    "(a < 5 || N != N)",
    "(N != 11)",
    "(N < 14 || a > 6)",
];

struct Generator {
    random: ChaCha8Rng,
    variables: Vec<String>,
}

impl Generator {
    fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.random.next_u32() as usize % options.len()]
    }

    fn one_of(&mut self, templates: &[&str], depth: u32) -> String {
        let template = *self.pick(templates);
        self.expand(template, depth.saturating_sub(1))
    }

    fn expand(&mut self, template: &str, depth: u32) -> String {
        let outer = self.variables.len();
        let text = template
            .chars()
            .map(|c| match c {
                'C' => self.pick(&[0, 1, 2, 3, 5]).to_string(),
                'D' => self.pick(&["2", "3", "4", "5", "(-2)", "(-3)"]).to_string(),
                'X' => {
                    self.variables.push(format!("x{}", self.variables.len()));
                    self.variables.last().unwrap().clone()
                }
                'N' if depth == 0 || self.pick(&[true, false, false]) == &true => {
                    let variables = self.variables.clone();
                    self.pick(&variables).clone()
                }
                'N' => self.one_of(NUMBERS, depth),
                'B' => self.one_of(if depth == 0 { &CONDITIONS[..6] } else { CONDITIONS }, depth),
                'P' => self.one_of(if depth == 0 { &POSITIONS[..3] } else { POSITIONS }, depth),
                'A' => self.one_of(if depth == 0 { &ARRAYS[..2] } else { ARRAYS }, depth),
                c => c.to_string(),
            })
            .collect();
        self.variables.truncate(outer);
        text
    }

    /// A claim for the prover, and the same claim with a loop in place of any `exists`.
    fn claim(&mut self) -> (String, String) {
        self.variables =
            ["a", "b"][..*self.pick(&[1, 2])].iter().map(ToString::to_string).collect();
        let bars = format!("|{}|", self.variables.join(", "));
        let depth = *self.pick(&[3, 4]);
        if self.pick(&[true, false, false, false, false, false]) == &false {
            let claim = format!("{bars} {}", self.one_of(CLAIMS, depth));
            return (claim.clone(), claim);
        }
        self.variables.push("m".into());
        let (not, body) = (*self.pick(&["", "!"]), self.expand("B", depth - 1));
        (
            format!("{bars} {not}exists(|m| m <= a + 2 && {body})"),
            format!("{bars} {not}some_up_to(a + 2, |m| {body})"),
        )
    }
}

const HELPERS: &str = r#"
    fn twice(n) { n + n }
    fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }
    fn some_up_to(max, claim) {
        for m in 0..=max { try { if claim(m) { return true; } } catch {} }
        false
    }
    // The check sees every case whose numbers add up to 12 or less, so that far they must agree.
    fn compare(proof, check, has_exists) {
        let near = |v| if v.status == "refuted" && v.counterexample.sum() <= 12 { v.counterexample };
        // An `exists` that cannot be decided also stops the prover's own plain check, and it
        // reports a bad index, which `some_up_to` passes over.
        let stopped = proof.status == "unknown" || proof.to_string().contains("runs into an error");
        if !has_exists || !stopped { assert_eq(near(proof), near(check)); }
        assert(proof.status != "proved" || check.status == "checked");
        // The prover's own replay would turn a wrong answer into this "unknown".
        assert(!proof.to_string().contains("different answer"));
        proof.status
    }"#;

#[test]
fn the_prover_agrees_with_real_numbers_on_random_claims() {
    let count: u64 = std::env::var("CLAIMS").map_or(1_500, |count| count.parse().unwrap());
    let run = move || {
        let mut verdicts = BTreeMap::<String, u64>::new();
        for seed in 0..count {
            let (claim, with_loops) =
                Generator { random: ChaCha8Rng::seed_from_u64(seed), variables: Vec::new() }
                    .claim();
            let mut notebook = Notebook::new();
            notebook.ok(HELPERS);
            let result = notebook.run(&format!(
                "compare(prove({claim}), check_up_to(12, {with_loops}), {})",
                claim != with_loops
            ));
            let verdict = result.unwrap_or_else(|error| {
                // A generated program may be at fault itself, as when it adds the `max` of nothing.
                assert!(
                    !error.message().contains("assertion") && !error.message().contains("Miyama"),
                    "seed {seed}: {claim}\n{error}"
                );
                "error".into()
            });
            *verdicts.entry(verdict).or_default() += 1;
        }
        verdicts
    };
    let verdicts =
        std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
    println!("{verdicts:?}");
    assert!(verdicts["proved"] > count / 5 && verdicts["refuted"] > count / 5, "{verdicts:?}");
}
