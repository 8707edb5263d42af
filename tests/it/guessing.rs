//! What `solve` gives for the games that children invent, with a proof or without.

use miyama::Lang;

use crate::support::{Notebook, cases};

/// Asserts that two closures agree on every position that exists, as far as a search goes and far beyond.
fn assert_agree(notebook: &mut Notebook, heaps: usize, found: &str, known: &str) {
    let names = ["a", "b", "c"][..heaps].join(", ");
    let side = [3_000, 60, 14][heaps - 1];
    let far = ["1000003 * a + 7", "b * (a + 1)", "1009 * c"][..heaps].join(", ");
    let verdict = notebook.ok(&format!(
        "let found = {found}; let known = {known};
         let agree = |{names}| !g.allows({names}) || found({names}) == known({names});
         check_up_to({side}, |{names}| agree({names}) && agree({far}))"
    ));
    assert!(verdict.starts_with('△'), "{found}\nis not {known}\n{verdict}");
}

#[test]
fn each_invented_game_is_proved_or_rightly_guessed() {
    for (name, rest) in cases(include_str!("../cases/invented.tsv")) {
        let [heaps, must_reach, rules, known] = rest.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{name} needs five columns");
        };
        let mut notebook = Notebook::new();
        let shown = notebook.ok(&format!("{rules} let v = solve(g, {heaps}); v"));
        assert!(shown.contains("The first winning forms"), "{name}\n{shown}");
        assert_eq!(shown.contains("The winning forms are marked"), heaps != "3", "{name}\n{shown}");

        let is_proved = notebook.ok("print(v.status)") == "proved";
        assert!(is_proved || must_reach != "proved", "{name}\n{shown}");
        let found = notebook.ok("print(v.formula ?? v.guess ?? \"none\")");
        assert_eq!(
            notebook.ok(if is_proved { "v.guess == ()" } else { "v.formula == ()" }),
            "true"
        );
        if must_reach == "open" {
            assert!(!is_proved && found == "none", "{name}\n{shown}");
        } else {
            assert_ne!(found, "none", "{name}\n{shown}");
            assert_agree(&mut notebook, heaps.parse().unwrap(), &found, known);
        }
    }
}

/// Text is beyond any proof, so these rules are only ever searched.
fn unreadable(moves: &str) -> String {
    format!("heap_game(|heap| {{ let n = parse_int(heap.to_string()); {moves} }})")
}

#[test]
fn guesses_speak_of_divisors_and_digits() {
    for (rules, heaps, known) in [
        (
            "heap_game(|n| (2..=n).filter(|d| n % d == 0 && (2..d).all(|e| d % e != 0)).map(|d| n / d))",
            1,
            "|n| { let m = n; let k = 0; for d in 2..=n { while m % d == 0 { m /= d; k += 1; } } k % 2 == 0 }",
        ),
        (
            "game(|p| moves(p).filter(|q| 2 * q[0] >= p[0] && 2 * q[1] >= p[1] && p.to_string() != \"\"))",
            2,
            "|a, b| (0..9).some(|k| max(a, b) + 1 == (min(a, b) + 1) << k)",
        ),
    ] {
        let mut notebook = Notebook::new();
        let guess = notebook.ok(&format!("print(solve({rules}, {heaps}).guess)"));
        let names = ["a", "a, b"][heaps - 1];
        let verdict = notebook.ok(&format!(
            "let guess = {guess}; let known = {known}; check_up_to(100, |{names}| guess({names}) == known({names}))"
        ));
        assert!(verdict.starts_with('△'), "{guess}\n{verdict}");
    }
}

#[test]
fn a_formula_that_the_larger_positions_break_is_no_guess() {
    let until = |last| {
        unreadable(&format!("[1, 2, 3].filter(|k| k <= n && (k < 3 || n > {last})).map(|k| n - k)"))
    };
    let guess =
        |last| Notebook::new().ok(&format!("print(solve({}, 1).guess ?? \"none\")", until(last)));
    assert_eq!(guess(1_000_000), "|n| n % 3 == 0");
    assert_eq!(guess(4_900), "none");
}

#[test]
fn a_search_says_the_same_twice_and_prints_nothing() {
    let mut notebook = Notebook::new();
    notebook.ok(&format!(
        "let g = {};",
        unreadable("print(n); (1..=n).filter(|k| k % 2 == 1).map(|k| n - k)")
    ));
    let first = notebook.ok("solve(g, 1)");
    assert!(first.starts_with("? Unknown: Miyama has a guess"), "{first}");
    assert_eq!(notebook.ok("solve(g, 1)"), first);
}

#[test]
fn findings_read_as_recorded_in_both_languages() {
    let one_or_two = unreadable("[1, 2].filter(|k| k <= n).map(|k| n - k)");
    let cells = [
        format!("solve({one_or_two}, 1)"),
        format!("solve({one_or_two})"),
        format!("solve(misere({one_or_two}))"),
        format!("solve({}, 1)", unreadable("[n + 1]")),
    ];
    for lang in [Lang::En, Lang::Ja] {
        let mut notebook = Notebook::speaking(lang);
        let shown = cells.each_ref().map(|cell| format!("> {cell}\n{}", notebook.ok(cell)));
        insta::assert_snapshot!(format!("findings_{}", lang.tag()), shown.join("\n\n"));
    }
}
