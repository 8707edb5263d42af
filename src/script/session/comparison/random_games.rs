//! What the prover says of random games, against a search with real numbers.
//!
//! `GAMES=500 cargo test --lib random_games -- --nocapture` tries more, from `FIRST_SEED` on.

use std::rc::Rc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Cell, Session, session};

/// `#` is a small number, `?` a condition and `@` a number that is rarely reached.
const MOVES_OF_A_HEAP: &[&str] = &[
    "if n >= # { r.push(n - #0); }",
    "for k in 1..=min(n, #) { r.push(n - k); }",
    "for k in 1..=n { if k % 2 == 1 && ? { r.push(n - k); } }",
    "if ? { r.push(n / 2); }",
    "for m in 0..n { if m % 3 == # % 3 { r.push(m); } }",
    "if n > # { r.push([#0, n - #0]); }",
    "r += [1, #, 4].filter(|k| k <= n).map(|k| n - k);",
    "if n == @ { r.push([]); }",
    "if n == @ { r.push(n); }",
];
const MOVES_OF_TWO_HEAPS: &[&str] = &[
    "r += moves(p);",
    "r += moves(p).filter(|q| q.total() + # >= n + b);",
    "if n >= # && b > 0 { r.push((n - #0, b - 1)); }",
    "for k in 1..=min(n, #) { r.push((n - k, b)); }",
    "for k in 1..=b { if ? { r.push([n, b - k]); } }",
    "if b > 0 && ? { r.push((n + #, b - 1)); }",
    "if n > b { r.push((b, b)); }",
    "for k in 1..=n { if k > # { break; } r.push((n - k, min(b, k))); }",
    "if n == @ { r.push((0, 0)); }",
];
const CONDITIONS: &[&str] = &["true", "n % 2 == 0", "n > #", "n % 3 != 1", "n < 4 + #"];
const VALID: &[&str] = &["true", "true", "p[0] >= p[1]", "p[1] <= #", "p[0] != p[1]"];
const QUESTIONS: &[&str] = &[
    "is_losing_for_mover(p)",
    "grundy(p)",
    "if moves(p).is_empty() { [] } else { best_move(p).heaps }",
    "is_move(p, p.with_heap(0, p[0] / 2))",
];

struct Notebook(Session);

impl Notebook {
    /// The cell's value. No proof in it may have been contradicted.
    fn ok(&mut self, code: &str) -> String {
        let value = self.0.run(&Cell::new(code)).unwrap_or_else(|error| panic!("{code}\n{error}"));
        assert_eq!(self.0.contradictions(), 0, "{code}");
        value.map(|view| view.to_string()).unwrap_or_default()
    }
}

struct Generator(ChaCha8Rng);

impl Generator {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    /// `#0` repeats the number before it.
    fn fill(&mut self, templates: &[&str]) -> String {
        let template = templates[self.below(templates.len())].replace("#0", "~");
        let (mut code, mut last) = (String::new(), 0);
        for c in template.chars() {
            match c {
                '#' => {
                    last = 1 + self.below(4);
                    code += &last.to_string();
                }
                '~' => code += &last.to_string(),
                '?' => code += &self.fill(CONDITIONS),
                '@' => code += ["7", "23", "70"][self.below(3)],
                _ => code.push(c),
            }
        }
        code
    }

    /// The rules, and the number of heaps.
    fn game(&mut self) -> (String, usize) {
        let is_by_heap = self.below(2) == 0;
        let templates = if is_by_heap { MOVES_OF_A_HEAP } else { MOVES_OF_TWO_HEAPS };
        let moves: String = (0..=self.below(3)).map(|_| self.fill(templates)).collect();
        let (rules, heaps) = if is_by_heap {
            (format!("heap_game(|n| {{ let r = []; {moves} r }})"), 1 + self.below(2))
        } else {
            let valid = self.fill(VALID);
            (
                format!(
                    "game(|p| {{ let n = p[0]; let b = p[1]; let r = []; {moves} r }}, #{{valid: |p| {valid}}})"
                ),
                2,
            )
        };
        (if self.below(4) == 0 { format!("misere({rules})") } else { rules }, heaps)
    }
}

/// How many of its questions were proved to agree with the search.
fn compare(rules: &str, heaps: usize) -> usize {
    let (names, side) = if heaps == 1 { ("a", 30) } else { ("a, b", 7) };
    let (cell, beyond) =
        if heaps == 1 { ("a", "a >= 30") } else { ("7 * a + b", "a >= 7 || b >= 7") };
    let all = if heaps == 1 { "(0..30).map(|a| [a])" } else { "(0..49).map(|i| [i / 7, i % 7])" };
    let mut notebook = Notebook(session(&Rc::default(), &[]));
    notebook.ok(&format!("let g = {rules}; let all = {all}; let solved = solve(g, {heaps});"));
    if notebook.ok("solved.status") != "proved" {
        return 0;
    }
    // Far enough to pass the numbers that are rarely reached.
    let formula = notebook.ok("solved.formula ?? \"()\"");
    let far = if heaps == 1 { "check_up_to(150" } else { "check_up_to(24" };
    if formula != "()" {
        let claim = format!(
            "f({names}) == (g.allows({names}) && is_losing_by_search(g.position({names})))"
        );
        let status = notebook.ok(&format!("let f = {formula}; {far}, |{names}| {claim}).status"));
        assert_eq!(status, "checked", "{rules}\n{formula}");
    }

    let mut proved = 0;
    for question in QUESTIONS
        .iter()
        .filter(|question| !(rules.starts_with("misere") && question.contains("grundy")))
    {
        let verdict = notebook.ok(&format!(
            "let ask = |p| {question};
             let table = all.map(|heaps| if g.allows(heaps) {{ ask(g.position(heaps)) }});
             prove(|{names}| {{
                 if !g.allows({names}) {{ return true; }}
                 let answer = ask(g.position({names}));
                 {beyond} || answer == table[{cell}]
             }}).status"
        ));
        assert!(["proved", "unknown"].contains(&&*verdict), "{rules}\n{question} below {side}");
        proved += usize::from(verdict == "proved");
    }
    proved
}

#[test]
fn the_prover_agrees_with_search_on_random_games() {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap())
    };
    let (first, games) = (setting("FIRST_SEED", 0), setting("GAMES", 12));
    let mut proved = 0;
    for seed in first..first + games {
        let (rules, heaps) = Generator(ChaCha8Rng::seed_from_u64(seed)).game();
        proved += compare(&rules, heaps) as u64;
    }
    println!("{proved} questions were proved, in {games} games");
    assert!(proved >= 2 * games, "only {proved} questions were proved");
}

#[test]
fn solve_asks_rhai_even_about_positions_that_the_evaluator_has_searched() {
    let mut notebook = Notebook(session(&Rc::default(), &[]));
    notebook.ok("let g = heap_game(|n| [1, 3, 4].filter(|k| k <= n).map(|k| n - k));");
    let mut operations_of = |code| {
        let before = notebook.0.runtime.guard.operations();
        notebook.ok(code);
        notebook.0.runtime.guard.operations() - before
    };
    assert!(operations_of("grundy_values(g, 40)") < 40, "the evaluator should have searched");
    // Each of the 40 positions takes rhai more than 10 operations.
    assert!(operations_of("assert_proved(solve(g, 1))") > 400);
}
