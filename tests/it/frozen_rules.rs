//! A game's rules stay as they were made, for a proof and for a search alike.

use crate::support::Desk;

/// Whether three stones can be taken: by a proof for all heaps, and then in one game.
const TAKES_THREE: &str = "
print(prove(|n| is_move(g.position(n + 3), g.position(n))).status)
print(is_move(g.position(103), g.position(100)))
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("maker.rhai", "fn make(rule) { heap_game(rule) }");
    desk.write("two.rhai", "fn most() { 2 }");
    desk.write("three.rhai", "fn most() { 3 } fn gcd(a, b) { 3 }");
    desk
}

#[test]
fn what_is_defined_again_later_does_not_change_them() {
    let up_to = |most: &str| format!("fn rule(n) {{ (1..=min(n, {most})).map(|k| n - k) }}");
    let in_a_closure = "fn rule(n) { (0..n).filter(|m| exists(|k| k < K && m + k + 1 == n)) }";
    for (rule, making, change) in [
        (in_a_closure.to_owned(), "const K = 2; let g = heap_game(rule);", "const K = 3;"),
        (up_to("K"), r#"const K = 2; import "maker" as m; let g = m::make(rule);"#, "const K = 3;"),
        (up_to("most()"), r#"import "two"; let g = heap_game(rule);"#, r#"import "three";"#),
        (up_to("gcd(4, 6)"), "let g = heap_game(rule);", r#"import "three";"#),
    ] {
        for between in ["", "let solved = solve(g, 1);"] {
            let cells = format!("{rule}\n{making}\n{between}\n{change}{TAKES_THREE}");
            assert_eq!(desk().pipe(&[], &*cells).ok(), "refuted\nfalse\n", "{cells}");
        }
    }
}

#[test]
fn a_constant_that_comes_later_is_not_theirs() {
    let cells = "fn rule(n) { (1..=min(n, K)).map(|k| n - k) }
let g = heap_game(rule);
const K = 3;
moves(g.position(5))";
    desk().pipe(&[], cells).fails(1, "`K`");
}

#[test]
fn a_function_that_is_imported_later_can_be_played_with() {
    let cells = r#"let g = heap_game(|n| (1..=min(n, most())).map(|k| n - k));
import "three";"#;
    assert_eq!(desk().pipe(&[], format!("{cells}{TAKES_THREE}")).ok(), "unknown\ntrue\n");
}

#[test]
fn the_first_function_that_they_find_stays_theirs() {
    let cells = r#"let g = heap_game(|n| (1..=min(n, most())).map(|k| n - k));
import "two";
let first = grundy_values(g, 3);
import "three";
grundy_values(g, 8)"#;
    assert_eq!(desk().pipe(&[], cells).ok(), "[0, 1, 2, 0, 1, 2, 0, 1, 2]\n");
}

#[test]
fn they_cannot_count_their_calls_in_a_module() {
    let cells = r#"import "counter" as m;
let g = heap_game(|n| { let tick = m::tick; (1..=min(n, tick())).map(|k| n - k) });
moves(g.position(9))"#;
    let desk = desk();
    desk.write("counter.rhai", "let calls = 0; let tick = || { calls += 1; calls };");
    desk.pipe(&[], cells).fails(1, "rules cannot change a variable outside them");
}
