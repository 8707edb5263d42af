//! A write that fails or is killed halfway leaves the old file as it was.

use std::process::Command;

use crate::support::{Desk, program};

/// The program, with room for 2 KB or so in each file. Unless it `survives`, going past that kills it.
fn cramped(desk: &Desk, survives: bool) -> Command {
    let (program, mut shell) = (program(desk.0.path()), Command::new("sh"));
    let trap = if survives { "trap '' XFSZ;" } else { "" };
    let script = format!("{trap} ulimit -c 0; ulimit -f 4; exec \"$0\" \"$@\"");
    shell.args(["-c", &script]).arg(program.get_program()).current_dir(desk.0.path());
    for (name, value) in program.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}

fn files_on(desk: &Desk) -> Vec<String> {
    let entries = std::fs::read_dir(desk.0.path()).unwrap();
    let mut names: Vec<String> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn long_cell() -> String {
    format!("let long = \"{}\";\n", "x".repeat(9000))
}

#[test]
fn a_second_save_that_fails_leaves_the_first() {
    let desk = Desk::new();
    let typed = format!("let a = 1;\n:save a.rhai\n{}:save a.rhai\n", long_cell());
    let mut command = assert_cmd::Command::from_std(cramped(&desk, true));
    let said = String::from_utf8(command.write_stdin(typed).output().unwrap().stderr).unwrap();
    assert!(said.contains("cannot write a.rhai"), "{said}");
    assert_eq!(desk.read("a.rhai"), "// %%\nlet a = 1;\n");
    assert_eq!(files_on(&desk), ["a.rhai"]);
}

#[test]
fn an_export_that_fails_leaves_the_old_file_and_no_litter() {
    // First there is no room for the new file, and then none for the copy of the old one.
    for (new, old) in [(long_cell(), "1".to_owned()), ("1".to_owned(), long_cell())] {
        let desk = Desk::new();
        desk.write("new.rhai", new).write("old.rhai", &old);
        let mut command = cramped(&desk, true);
        let run = command.args(["export", "new.rhai", "-o", "old.rhai"]).output().unwrap();
        assert_eq!(run.status.code(), Some(2));
        assert_eq!(desk.read("old.rhai"), old);
        assert_eq!(files_on(&desk), ["new.rhai", "old.rhai"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_kill_while_the_history_is_written_leaves_it_whole() {
    const HISTORY: &str = ".local/share/miyama/history.txt";
    let entries: Vec<String> = (0..10_000).map(|number| number.to_string()).collect();
    let history = format!("#V2\n{}\n", entries.join("\n"));
    let desk = Desk::new();
    desk.write(HISTORY, &history);
    let mut command = cramped(&desk, false);
    command.env("TERM", "xterm");
    let mut terminal = rexpect::session::spawn_command(command, Some(30_000)).unwrap();
    terminal.exp_string("\x1b[?2004h").unwrap();
    terminal.send_line("1 + 1").unwrap();
    terminal.exp_eof().unwrap();
    assert!(format!("{:?}", terminal.process().wait().unwrap()).contains("SIGXFSZ"));
    assert!(desk.read(HISTORY) == history);
}
