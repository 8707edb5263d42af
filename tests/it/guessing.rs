//! What `solve` gives for the games that children invent, with a proof or without.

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
        assert!(shown.contains("The first winning forms: "), "{name}\n{shown}");
        assert_eq!(shown.contains("The winning forms are marked"), heaps != "3", "{name}\n{shown}");

        let is_proved = notebook.ok("print(v.status)") == "proved";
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
