use crate::support::{Desk, Notebook, cases};

const LIMITS: [&str; 4] = ["--time-limit", "0.3", "--memory-limit", "64"];

#[test]
fn no_runaway_ends_the_session() {
    for (script, _) in cases(include_str!("../cases/runaways.txt")) {
        // A cell is parsed whole before any of it runs. A script that does not parse would test nothing.
        Notebook::new().ok(&format!("exit(); {script}"));
        let run = Desk::new().pipe(&LIMITS, format!("let kept = 41\n{script}\nkept + 1\n"));
        let is_clean = matches!(run.status, 0 | 1)
            && !run.err.contains("panicked")
            && !run.err.contains("inside Miyama");
        assert!(
            is_clean && run.out.ends_with("42\n"),
            "{script}\nstatus {}\n{}",
            run.status,
            run.err
        );
    }
}

#[test]
fn each_limit_names_itself() {
    let eval = |code| Desk::new().run(&["eval", code, "--memory-limit", "64"]);
    Desk::new().run(&["eval", "loop {}", "--time-limit", "0.1"]).fails(1, "time limit of 0.1 s");
    eval("let a = []; a.pad(10000000000, 0);").fails(1, "memory limit of 64 MB");
    eval("let s = \"eval(s)\"; eval(s)").fails(1, "`eval` is not available");
    eval("fn f() { f() } f()").fails(1, "10,000 levels");
    eval("let s = \"\\n\"; s.pad(2000000, s + \"\"); print(s)").fails(1, "1,000,000 lines");
    eval("let f = || 0; loop { let g = f; f = || g.call(); }").fails(1, "nested too deeply");
}

#[test]
fn ordinary_deep_recursion_is_fine() {
    let run = Desk::new()
        .run(&["eval", "fn depth(n) { if n == 0 { 0 } else { 1 + depth(n - 1) } } depth(3000)"]);
    assert_eq!(run.ok(), "3000\n");
}

#[test]
fn a_full_session_names_its_largest_variable_and_still_runs_small_cells() {
    let input = "let small = [1]; let big = \"x\"; loop { big += big; }\nmoves((1,1))\nlet big = ();\nlet a = []; a.pad(2000000, 0); a.len()\n";
    let run = Desk::new()
        .pipe(&["--memory-limit", "64"], input)
        .fails(1, "The largest variable is `big`");
    assert_eq!(run.out, "[(0,1), (1,0)]\n2000000\n");
}

#[test]
fn switch_does_not_read_more_text_than_a_case_could_hold() {
    let code = "let s = \"x\"; for i in 0..24 { s += s; } let a = []; a.pad(100000, s);
        [switch a { [] => 1, _ => 2 }, switch [\"x\"] { [\"x\"] => 1, _ => 2 }]";
    assert_eq!(Desk::new().run(&["eval", code]).ok(), "[2, 1]\n");
}

#[test]
fn a_reply_table_of_many_heaps_can_be_stopped() {
    let code = "let a = []; a.pad(1000, 10); loop { reply_table(misere().position(a)); }";
    Desk::new().run(&["eval", code, "--time-limit", "0.1"]).fails(1, "time limit");
}

#[test]
fn nesting_is_noticed_in_the_middle_of_a_long_array() {
    let code = "let a = []; a.pad(100000, 0); loop { let g = a[5000]; a[5000] = || g; }";
    Desk::new().run(&["eval", code]).fails(1, "nested too deeply");
}

#[test]
fn the_cell_after_two_deep_variables_runs() {
    // Each length of the loop's body lets the look fall at another place in it.
    for padding in ["", "i;", "i; i;", "i; i; i;"] {
        let deep = format!(
            "let f = || 0; for i in 0..1000000 {{ let g = f; {padding} f = || g.call(); }}"
        );
        let run = Desk::new().pipe(&[], format!("let kept = 41\n{deep}\nkept + 1\n"));
        assert_eq!(run.fails(1, "nested too deeply").out, "42\n", "{deep}");
    }
}
