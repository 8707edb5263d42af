//! What the prover says of random games, against a search with real numbers.
//!
//! `GAMES=500 cargo test --lib random_games -- --nocapture` tries more, from `FIRST_SEED` on.

use std::rc::Rc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::tables::check_rows;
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
    "for a in 0..=n - # { r.push([a, n - #0 - a]); }",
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
/// Rules that cannot be read exactly, or that count upwards. `$` is a number beyond the tables that
/// such rules are guessed from.
const UNUSUAL_MOVES: &[&str] = &[
    "let k = 1; while k <= n { r.push(n - k); k *= # + 1; }",
    "let k = 1; while k <= n { r.push(n - k); k = if k > $ / 2 { k + $ } else { 2 * k }; }",
    "let k = #; loop { if k > n { break; } if k < $ || ? { r.push(n - k); } k += #; }",
    "for k in 1..=n { if k == 1 || is_prime(k) || (k == $ && ?) { r.push(n - k); } }",
    "for k in 1..=n { let ok = true; let d = 2; while d * d <= k { if k % d == 0 && k < $ { ok = false; } d += 1; } if ok { r.push(n - k); } }",
    "for d in 1..n { if n % d == 0 || (n % d == 1 && d > $) { r.push(n - d); } }",
    "for d in 1..=n { if n % d == 0 && (d % 2 == 1 || ?) && n - d !in r { r.push(n - d); } }",
    "for d in 2..=n { if n % d == 0 || (n % d == 1 && n > $) { r.push(n - n / d); } }",
    "for k in 1..=n { if gcd(n, k) == 1 || gcd(n, k) > $ { r.push(n - k); } }",
    "for d in digits(n) { if d > 0 { r.push(if n > $ && d == # { n - 10 } else { n - d }); } }",
    "let m = n; while m > 0 { if m % 3 > 0 { r.push(n - m % 3); } m /= 3; }",
    "for k in 1..=n { if k * k > n { break; } if k <= # || k % 12 == 1 { r.push(n - k); } }",
    "if n > 0 { r.push(n - 1); } if n > $ && is_prime(n) { r.push(n - #); }",
    "for k in 1..=n { if digits(k).sum() <= 2 || (k > $ && digits(k).sum() == # + 5) { r.push(n - k); } }",
    "if is_prime(n + #) { r.push(n - 1); } else if n > 0 && n != $ { r.push(n - 1); }",
    "if n * n > # && (n * n != $ * $ || ?) { r.push(n - 1); }",
    "if n > 0 { r.push(n - 1 - if n > $ { n * n % 2 } else { 0 }); }",
    "for k in 1..=n { if (1..=k).filter(|d| k % d == 0 && (k != $ || d < #)).len() <= 2 { r.push(n - k); } }",
    "for k in 1..=n { let c = 0; for d in 1..=k { if k % d == 0 && k < $ { c += 1; } } if c <= 2 { r.push(n - k); } }",
    "for d in 1..=n { if n % d == 0 && (d & (d - 1) == 0 || d == $ / 8) && d < n { r.push(n - d); } }",
];
const UPWARD_MOVES: &[&str] = &[
    "for k in 1..=# { if n + k <= @ { r.push(n + k); } }",
    "if n < @ { r.push(2 * n + #); }",
    "if n < @ || n == $ { r.push(n + #); }",
    "for d in 1..n { if n % d == 0 && n + d <= @ { r.push(n + d); } }",
];
/// The second heap, `k`, only sets the rule.
const MOVES_BY_A_NUMBER: &[&str] = &[
    "for t in 1..=k { r.push(t); }",
    "for t in 1..=k + # { if t != $ { r.push(t); } }",
    "for t in #..=k { r.push(t); }",
    "r += [1, k + 1];",
    "r += [1, 2, k + #];",
    "r.push(k + #); if n == $ { r.push(1); }",
    "for t in 1..=k { r.push(t); } if k == $ || n == $ { r.push(k + #); }",
];
const CONDITIONS: &[&str] = &["true", "n % 2 == 0", "n > #", "n % 3 != 1", "n < 4 + #"];
const VALID: &[&str] = &["true", "true", "p[0] >= p[1]", "p[1] <= #", "p[0] != p[1]"];
const QUESTIONS: &[&str] = &[
    "is_losing_for_mover(p)",
    "grundy(p)",
    "if moves(p).is_empty() { [] } else { best_move(p).heaps }",
    "is_move(p, p.with_heap(0, p[0] / 2))",
];

/// Real moves can still be listed for a heap of a few times this. Most small periods divide it.
const FAR: u64 = 600;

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
                '$' => code += ["9000000", &FAR.to_string()][self.below(2)],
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
        (self.perhaps_misere(rules), heaps)
    }

    fn unusual_game(&mut self) -> String {
        let (templates, others) = match self.below(4) {
            0 => (UPWARD_MOVES, UPWARD_MOVES),
            1 => (UNUSUAL_MOVES, UNUSUAL_MOVES),
            _ => (UNUSUAL_MOVES, &["", "", "if n >= # { r.push(n - #0); }"][..]),
        };
        let moves = format!("{} {}", self.fill(templates), self.fill(others));
        self.perhaps_misere(format!("heap_game(|n| {{ let r = []; {moves} r }})"))
    }

    fn game_by_a_number(&mut self) -> String {
        let takes = self.fill(MOVES_BY_A_NUMBER);
        self.perhaps_misere(format!(
            "game(|p| {{ let (n, k) = p; let r = []; {takes} r.filter(|t| t <= n).map(|t| (n - t, k)) }})"
        ))
    }

    fn perhaps_misere(&mut self, rules: String) -> String {
        if self.below(4) == 0 { format!("misere({rules})") } else { rules }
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
    check_rows(&notebook.0, "solved", rules);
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

/// Whether `solve` gave a formula. Among these `positions`, that must be true of just those from which
/// no real move leads to another of which it is true.
fn holds_far_out(rules: &str, heaps: usize, positions: &str) -> bool {
    let mut notebook = Notebook(session(&Rc::default(), &[]));
    notebook.ok(&format!("let g = {rules}; let solved = solve(g, {heaps});"));
    check_rows(&notebook.0, "solved", rules);
    let formula = notebook.ok("solved.formula ?? \"()\"");
    if formula == "()" {
        return false;
    }
    let arguments = ["p[0]", "p[1]"][..heaps].join(", ");
    let at_the_end = !rules.starts_with("misere");
    let wrong = notebook.ok(&format!(
        "let f = {formula};
         let is_form = |p| f({arguments});
         let loses = |next| if next.is_empty() {{ {at_the_end} }} else {{ !next.some(is_form) }};
         ({positions}).filter(|p| g.allows(p) && is_form(p) != loses(moves(g.position(p))))"
    ));
    assert_eq!(wrong, "[]", "{rules}\n{formula}");
    true
}

fn seeds(usual_count: u64) -> std::ops::Range<u64> {
    let setting = |name: &str, default: u64| {
        std::env::var(name).map_or(default, |text| text.parse().unwrap())
    };
    let first = setting("FIRST_SEED", 0);
    first..first + setting("GAMES", usual_count)
}

#[test]
fn the_prover_agrees_with_search_on_random_games() {
    let games = seeds(12).count();
    let mut proved = 0;
    for seed in seeds(12) {
        let (rules, heaps) = Generator(ChaCha8Rng::seed_from_u64(seed)).game();
        proved += compare(&rules, heaps);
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

#[test]
fn a_theorem_about_unusual_rules_holds_where_an_exception_was_planted() {
    let heaps = format!(
        "(0..160).map(|i| [if i < 100 {{ i }} else {{ i / 20 * {FAR} - 4 * {FAR} + i % 20 - 2 }}])"
    );
    let games = seeds(16).count();
    let is_proved = |&seed: &u64| {
        holds_far_out(&Generator(ChaCha8Rng::seed_from_u64(seed)).unusual_game(), 1, &heaps)
    };
    let proved = seeds(16).filter(is_proved).count();
    println!("{proved} of {games} games were proved");
    assert!(4 * proved >= games, "only {proved} games were proved");
}

#[test]
fn a_theorem_about_any_k_holds_where_an_exception_was_planted() {
    let positions = format!(
        "{{ let all = []; for k in [0, 1, 2, 3, 4, 5, 6, 9, 59, 99, 119, {FAR}, {FAR} + 3] {{
             for n in [0, {FAR} - 4, 2 * {FAR}, 9000000 - 4] {{ all += (0..9).map(|more| [n + more, k]); }}
         }} all }}"
    );
    let games = seeds(5).count();
    let is_proved = |&seed: &u64| {
        holds_far_out(&Generator(ChaCha8Rng::seed_from_u64(seed)).game_by_a_number(), 2, &positions)
    };
    let proved = seeds(5).filter(is_proved).count();
    println!("{proved} of {games} games were proved");
    assert!(5 * proved >= games, "only {proved} games were proved");
}
