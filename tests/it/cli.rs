use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Desk, has_japanese, program};

#[test]
fn results_go_to_standard_output_and_errors_to_standard_error() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["eval", "-1 + xor_sum(4, 3, 6)"]).ok(), "0\n");
    assert_eq!(
        desk.run(&["eval", "print(1); assert(false)"]).fails(1, "assertion failed").out,
        "1\n"
    );
}

#[test]
fn wrong_usage_exits_with_2_in_the_readers_language() {
    let desk = Desk::new();
    for arguments in [
        &["eval"][..],
        &["--sed", "1"],
        &["--seed", "x"],
        &["--time-limit", "-1"],
        &["--color", "red"],
        &["reprot"],
        &["run", "gone.rhai"],
    ] {
        assert!(!has_japanese(&desk.run(arguments).fails(2, "error").err));
        assert!(has_japanese(
            &desk.run(&[arguments, &["--lang", "ja"]].concat()).fails(2, "エラー").err
        ));
    }
    desk.run(&["reprot"]).fails(2, "Did you mean `report`");
    assert!(desk.run(&["--lang=ja", "report", "--help"]).ok().contains("ステップの一覧"));
}

#[test]
fn the_language_comes_from_the_flag_then_the_variable_then_the_locale() {
    let desk = Desk::new();
    let says = |flag: &[&str], variable: &str| {
        let mut command = program(desk.0.path());
        command.env("MIYAMA_LANG", variable).env_remove("LANGUAGE").env("LC_ALL", "ja_JP.UTF-8");
        String::from_utf8(command.args(flag).args(["eval", "tr(1, 2)"]).output().unwrap().stdout)
            .unwrap()
    };
    assert_eq!(
        [says(&["--lang", "en"], "ja"), says(&[], "ja"), says(&[], "en")],
        ["1\n", "2\n", "1\n"]
    );
    if cfg!(target_os = "linux") {
        assert_eq!(says(&[], ""), "2\n");
    }
}

#[test]
fn a_seed_repeats_a_run_and_no_seed_does_not() {
    let draw =
        |seed: &[&str]| Desk::new().run(&[&["eval", "random(0, 1 << 60)"], seed].concat()).ok();
    assert_eq!(
        draw(&["--seed", "5"]),
        Desk::new().run(&["eval", "seed(5); random(0, 1 << 60)"]).ok()
    );
    assert_ne!(draw(&[]), draw(&[]));
}

#[test]
fn colour_is_used_only_when_asked_for_off_a_terminal() {
    let desk = Desk::new();
    assert!(!desk.run(&["report", "2"]).ok().contains('\x1b'));
    assert!(desk.run(&["report", "2", "--color", "always"]).ok().contains('\x1b'));
    assert!(desk.run(&["eval", "zz", "--color", "always"]).err.contains('\x1b'));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    let mut command = program(desk.0.path());
    let mut child = command
        .args(["eval", "loop { print(1) }"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn init_copies_scripts_that_run_and_never_overwrites() {
    let desk = Desk::new();
    desk.write("class/strategies/template.rhai", "// mine");
    assert!(desk.run(&["init", "class"]).ok().contains("Left 1 existing file untouched"));
    assert_eq!(desk.read("class/strategies/template.rhai"), "// mine");
    desk.run(&["init", "fresh"]).ok();
    desk.run(&["fresh/strategies/template.rhai", "fresh/report/02_n_1_cases.rhai"]).ok();
    desk.write("file", "mine").run(&["init", "file"]).fails(2, "A file is in the way");
}

#[test]
fn completions_list_the_commands() {
    assert!(Desk::new().run(&["completions", "bash"]).ok().contains("report"));
}
