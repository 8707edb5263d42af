use crate::support::Desk;

#[test]
fn piped_input_has_no_prompts_and_goes_on_after_an_error() {
    let input = "let a = 1\nzz\nfn f(n) {\n\n  n + 1\n}\nif a > 1 { 0 }\nelse { f(a) }\n1 +";
    assert_eq!(Desk::new().pipe(&[], input).fails(1, "`zz`").fails(1, "ends too early").out, "2\n");
    assert_eq!(Desk::new().pipe(&[], b"1\n\0\xff\n2\n").fails(1, "not text").out, "1\n2\n");
}

#[test]
fn a_bare_word_acts_as_the_command() {
    let desk = Desk::new();
    assert_eq!(desk.pipe(&[], "help\n").ok(), desk.pipe(&[], "：ｈｅｌｐ\n").ok());
    for word in ["quit", "exit", ":quit"] {
        assert_eq!(desk.pipe(&[], format!("1\n{word}\n2\n")).ok(), "1\n");
    }
    assert_eq!(desk.pipe(&[], "let quit = 3\nquit\n").ok(), "3\n");
    desk.pipe(&[], ":sav a\n").fails(1, "Did you mean `:save`");
}

#[test]
fn vars_lists_and_reset_forgets() {
    let run = Desk::new()
        .pipe(&[], "let p = (1,2)\nconst N = 3\nfn f(a) { a }\n:vars\n:reset\np\n")
        .fails(1, "`p` is not defined");
    let listed: Vec<String> =
        run.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(listed[2..5], ["let p (1,2)", "const N 3", "fn f(a)"]);
}

#[test]
fn a_name_from_the_report_leads_to_its_step() {
    for (typed, advice) in [
        ("count_forms(5, known)", "that step first: :report 12"),
        ("ｒｅｐｌｙ((1,5,9))", "that step first: :report 8"),
        ("move_into((9,4), known)", "Steps 2, 3, 4, 5, 6, 7, 8, 12 of the report"),
    ] {
        Desk::new().pipe(&[], format!("{typed}\n")).fails(1, advice);
    }
    for typed in ["p + 1", "nothing_like_it", "fn form(a, b) { a }\nform(1)", "(1,2).known"] {
        let run = Desk::new().pipe(&[], format!("{typed}\n")).fails(1, "error");
        assert!(!run.err.contains(":report"), "{}", run.err);
    }
}

#[test]
fn a_report_step_leaves_its_variables() {
    assert!(Desk::new().pipe(&[], ":report 8\nreply((1,5,9))\n").ok().ends_with("(1,5,4)\n"));
}

#[test]
fn a_saved_session_runs_again_and_keeps_what_failed_as_comments() {
    let desk = Desk::new();
    let state = "[a, b, f(1), luck]\n";
    let typed = "let a = 1\nlet b = 2; oops(); fn f(n) { n + 1 } let c = 3;\nlet = nonsense\nlet luck = random(0, 1 << 60)\n";
    let first = desk.pipe(&[], format!("{typed}:save work.rhai\n{state}"));
    assert!(first.out.contains("will not be done again"));
    let saved = desk.read("work.rhai");
    assert!(
        ["// oops();", "// let c = 3;", "// let = nonsense"]
            .iter()
            .all(|line| saved.contains(line)),
        "{saved}"
    );
    let again = desk.pipe(&[], format!(":load work\n{state}")).ok();
    assert_eq!(again.lines().last(), first.out.lines().last());
}

#[test]
fn saving_adds_to_its_own_file_and_destroys_no_other() {
    let desk = Desk::new();
    desk.write("old.rhai", "// mine\n");
    desk.pipe(&[], "1\n:save old.rhai\n:save new.rhai\n2\n:save new.rhai\n")
        .fails(1, ":save old-2.rhai");
    assert_eq!(
        [desk.read("old.rhai"), desk.read("new.rhai")],
        ["// mine\n", "// %%\n1\n// %%\n2\n"]
    );
    desk.pipe(&[], "1\n:save no/such/folder.rhai\n").fails(1, "no such file or folder");
}

#[test]
fn a_saved_session_still_finds_what_a_loaded_script_imports() {
    let desk = Desk::new();
    desk.write("sub/main.rhai", "import \"tools\" as t; t::double(21)");
    desk.write("sub/tools.rhai", "fn double(n) { 2 * n }").write("other/empty.rhai", "");
    desk.pipe(&[], ":load sub/main.rhai\n:save a.rhai\n:save sub/b.rhai\n").ok();
    assert_eq!(desk.run(&["run", "a.rhai", "sub/b.rhai"]).ok(), "42\n42\n");
    desk.pipe(&[], ":load sub/main.rhai\n:save other/c.rhai\n").fails(0, "Copy that to other");
}
