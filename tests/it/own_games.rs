//! A student's game as a whole: its name, the positions that exist, its starts and its look.

use crate::support::{Desk, Notebook};

/// Two coins slide left on a strip, and may not pass each other or share a square.
const COINS: &str = r#"game(moves, #{name: "Coins", valid: |p| p[0] < p[1], starts: [(2,5), (3,9)], look: "strip"})"#;

const CHOMP: &str = r#"
fn bites(p) {
    let next = [];
    for row in 0..p.len() { for column in 0..p[row] {
        let rows = p.heaps;
        for below in row..rows.len() { rows[below] = min(rows[below], column); }
        next.push(rows);
    } }
    next
}
fn is_a_bar(p) { p[0] > 0 && p.heaps == p.heaps.order_desc() }
"#;

fn with_coins() -> Notebook {
    let mut notebook = Notebook::new();
    notebook.ok(&format!("let g = {COINS};"));
    notebook
}

#[test]
fn a_name_stands_wherever_the_rules_are_named() {
    let mut notebook = with_coins();
    assert_eq!(notebook.ok("[g, misere(g)]"), "[Coins, misere(Coins)]");
    assert!(notebook.ok("g").starts_with("Coins: "));
    assert!(notebook.ok("reply_table(g.position(1,2))").contains("Rules: Coins."));
    assert_eq!(notebook.ok(r#"[heap_game(|n| [n / 2], #{name: "半分\n"})]"#), "[半分]");
}

#[test]
fn positions_that_do_not_exist_are_left_out() {
    let mut notebook = with_coins();
    assert_eq!(notebook.ok("moves(g.position(1,3))"), "[(0,3), (1,2)]");
    assert_eq!(notebook.ok("losing_positions(g, 2, 3)"), "[(0,1), (1,2), (2,3)]");
    assert_eq!(notebook.ok("count_losing(g, 2, 10)"), "10");
    assert_eq!(notebook.ok("is_move(g.position(1,3), (1,1))"), "false");
    assert_eq!(
        notebook.ok("[g.allows((1,2)), g.allows(g.position(2,2)), misere(g).allows(3, 1)]"),
        "[true, false, false]"
    );
    assert_eq!(notebook.ok("[nim().allows((0,0)), wythoff().allows((1,2,3))]"), "[true, false]");
    assert!(notebook.ok("check_strategy(g, best_move, 2, 6)").contains("15"));
    assert_eq!(
        notebook.ok("grundy_values(game(moves, #{valid: |p| p[0] != 1}), 3)"),
        "[0, (), 1, 2]"
    );
}

#[test]
fn a_grid_leaves_them_blank() {
    let grid = with_coins().ok("grid(2, |a, b| is_losing_for_mover(g.position(a, b)))");
    let rows: Vec<&str> = grid.lines().skip(2).map(str::trim).collect();
    assert_eq!(rows, ["0 |", "1 | #", "2 | . #"]);
    assert!(with_coins().run("grid(2, |a, b| g.position(a, b).take(0, 9))").is_err());
}

#[test]
fn asking_who_wins_one_is_an_error() {
    for ask in ["is_losing_for_mover", "is_losing_by_search", "grundy", "best_move", "moves"] {
        let error = with_coins().error(&format!("{ask}(g.position(4,4))"));
        assert_eq!(error.message(), "there is no position (4,4) in Coins", "{ask}");
    }
}

#[test]
fn valid_is_frozen_as_the_moves_are() {
    let mut notebook = Notebook::new();
    notebook.ok("let most = 2; let g = game(moves, #{valid: |p| p[0] <= most}); most = 9;");
    assert_eq!(notebook.ok("g.allows(3)"), "false");
}

#[test]
fn a_bad_option_is_named() {
    for (options, words) in [
        ("#{nmae: 1}", "has no option `nmae`"),
        ("#{name: 3}", "`name` must be text"),
        (r#"#{name: " "}"#, "`name` must be text"),
        ("#{valid: true}", "`valid` must be a function"),
        ("#{starts: []}", "`starts` must be one position or more"),
        (r#"#{starts: ["a"]}"#, "`starts` must be one position or more"),
        (r#"#{look: "cake"}"#, r#"but it is "cake""#),
        (r#"#{look: "board", starts: [(1,2,3)]}"#, "cannot be shown on a board"),
        ("#{valid: |p| p[0] > 5, starts: [(1,2)]}", "the start (1,2) does not exist"),
        ("#{valid: |p| 1, starts: [(1,2)]}", "`valid` gave a number"),
        ("#{valid: |p| random_move(p) == p, starts: [(1,2)]}", "cannot use random numbers"),
    ] {
        let error = Notebook::new().error(&format!("game(moves, {options})"));
        assert!(error.message().contains(words), "{options}: {error}");
    }
    let error = Notebook::new().error("heap_game(|n| [], #{valid: |p| true})");
    assert_eq!(error.message(), "`heap_game` has no option `valid`");
}

#[test]
fn each_look_is_drawn() {
    let mut drawn = String::new();
    for (look, heaps) in [
        ("bar", "4,2,0"),
        ("bar", "1000,3"),
        ("strip", "1,4,4,11"),
        ("strip", "2,1000000000000000000"),
        ("board", "3,2"),
        ("board", "500,1"),
        ("board", "1,2,3"),
    ] {
        let code = format!(
            r#"draw(game(moves, #{{name: "<{look}>", look: "{look}"}}).position({heaps}))"#
        );
        let view = Notebook::new().session.run(&miyama::Cell::new(&code)).unwrap().unwrap();
        assert!(view.svg().unwrap().contains(&format!("&lt;{look}&gt;")));
        drawn += &format!("({heaps})\n{view}\n\n");
    }
    insta::assert_snapshot!(drawn);
}

#[test]
fn every_command_takes_its_rules_from_a_file() {
    let desk = Desk::new();
    desk.write("games/coins.rhai", format!("const RULES = {COINS};\nprint(1 / 0);"));
    desk.write(
        "close.rhai",
        "fn strategy(p) { if p[1] > p[0] + 1 { (p[0], p[0] + 1) } else { moves(p)[0] } }",
    );
    let rules = ["--rules", "games/coins.rhai"];

    let game = desk.pipe(&[&["play"], &rules[..]].concat(), "(2,3)\nquit\n").ok();
    assert!(game.contains("from (2,5)") && game.contains("[ ][ ][A][ ][ ][B]"), "{game}");
    let game = desk.pipe(&[], ":play --rules games/coins.rhai\nquit\n").ok();
    assert!(game.contains("Coins: "), "{game}");
    let report = desk.run(&[&["check", "close.rhai"], &rules[..]].concat()).ok();
    assert!(report.contains("Coins") && report.contains("(2,5)"), "{report}");
    let table = desk.run(&[&["tournament", "close.rhai", "father"], &rules[..]].concat()).ok();
    assert!(table.contains("played 2 starts") && !table.contains("forfeited"), "{table}");
}

#[test]
fn a_rules_file_that_will_not_do_is_named() {
    let desk = Desk::new();
    desk.write("plain.rhai", "let RULES = misere();");
    desk.run(&["play", "--rules", "plain.rhai"]).fails(1, "no `const RULES` in plain.rhai");
    desk.run(&["tournament", "father", "random", "--rules", "gone.rhai"]).fails(2, "gone.rhai");
}

#[test]
fn a_contests_rules_may_import() {
    let desk = Desk::new();
    desk.write("r.rhai", "export const R = misere();");
    let rules = r#"import "r" as m; m::R"#;
    let table = desk.run(&["tournament", "father", "random", "--rules", rules]).ok();
    assert!(table.contains("Rules: misere()"), "{table}");
}

#[test]
fn games_begin_only_from_positions_that_exist() {
    let desk = Desk::new();
    desk.write("chomp.rhai", format!("{CHOMP}const RULES = game(bites, #{{valid: is_a_bar}});"));
    let game = desk.pipe(&["play", "--rules", "chomp.rhai"], "quit\n").ok();
    assert!(game.contains("from (7,5,3)"), "{game}");
    desk.run(&["play", "1,2", "--rules", "chomp.rhai"]).fails(2, "there is no position (1,2)");

    let contest = ["tournament", "father", "random", "--rules"];
    let table = desk.run(&[&contest[..], &["chomp.rhai", "--max", "4"]].concat()).ok();
    assert!(table.contains("played 20 starts"), "{table}");
    desk.run(&[&contest[..], &["game(moves, #{valid: |p| p[0] > 99})"]].concat())
        .fails(2, "found no position to start from");
}

#[test]
fn a_game_for_two_heaps_opens_with_two() {
    let rules = "game(|p| if p[0] > 0 { [(p[0] - 1, p[1])] } else { [] })";
    let game = Desk::new().pipe(&["play", "--rules", rules], "quit\n").ok();
    assert!(game.contains("from (3,5)."), "{game}");
}
