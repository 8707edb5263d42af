//! The REPL in a real pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::support::{Desk, program};

struct Terminal(PtySession);

impl Terminal {
    fn start(desk: &Desk, arguments: &[&str]) -> Self {
        let mut command = program(desk.0.path());
        command.env("TERM", "xterm").args(arguments);
        Self(spawn_command(command, Some(30_000)).unwrap())
    }

    fn repl(desk: &Desk) -> Self {
        let mut terminal = Self::start(desk, &["--color", "never"]);
        terminal.sees("moves((1,2,3))").prompt();
        terminal
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).unwrap();
        self
    }

    /// Waits until the line editor is listening again, which it shows by turning on pasting.
    #[track_caller]
    fn prompt(&mut self) -> &mut Self {
        self.sees("\x1b[?2004h").sees("miyama> ")
    }

    fn types(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self
    }

    #[track_caller]
    fn ends_with(&mut self, status: i32) {
        self.0.exp_eof().unwrap();
        let ending = format!("{:?}", self.0.process().wait().unwrap());
        assert!(
            ending.starts_with("Exited") && ending.ends_with(&format!(", {status})")),
            "{ending}"
        );
    }
}

#[test]
fn completes_hints_and_waits_for_an_open_block() {
    let desk = Desk::new();
    let mut terminal = Terminal::repl(&desk);
    terminal
        .types("children_m\t(")
        .sees("children_move(p)")
        .types("1,5,9)\r")
        .sees("(1,5,4)")
        .prompt();
    terminal.types("fn f(n) {\r").sees("close with }").types("n * 111 }\r").prompt();
    terminal.types("f(7)\r").sees("777").prompt().types("\x04").ends_with(0);
}

#[test]
fn code_is_highlighted() {
    let desk = Desk::new();
    Terminal::start(&desk, &[]).prompt().types("let").sees("\x1b[35mlet");
}

#[test]
fn ctrl_c_stops_a_cell_and_keeps_the_variables() {
    let desk = Desk::new();
    let mut terminal = Terminal::repl(&desk);
    terminal
        .types("let n = 111; loop {}\r")
        .sees("Ctrl-C stops it")
        .types("\x03")
        .sees("interrupted")
        .prompt();
    terminal.types("n * 3").sees("n * 3").types("\x03").sees("Not run").prompt();
    terminal.types("\x1b[A\r").sees("333");
}

#[test]
fn ctrl_c_ends_a_command_with_130_after_showing_progress() {
    let desk = Desk::new();
    Terminal::start(&desk, &["eval", "check_up_to(9999, |a, b| true)"])
        .sees("% working")
        .types("\x03")
        .ends_with(130);
}

#[test]
fn a_paste_loses_no_line() {
    let desk = Desk::new();
    let mut terminal = Terminal::repl(&desk);
    let lines = format!("let n = 0\r{}n * 111\r", "n += 1\r".repeat(40));
    terminal.types(&lines).sees("4440").prompt();
    terminal.types(&format!("\x1b[200~{lines}:vars\rn * 222\x1b[201~\r")).sees("4440").sees("8880");
}

#[test]
fn history_outlives_a_session_that_is_killed() {
    let desk = Desk::new();
    Terminal::repl(&desk).types("111 *\r4\r").sees("444").prompt();
    Terminal::repl(&desk).types("\x1b[A\r").sees("444");
}

#[test]
fn the_report_goes_a_cell_at_a_time_with_room_to_play() {
    let desk = Desk::new();
    let mut terminal = Terminal::repl(&desk);
    terminal.types(":report 8\r").sees("fn partner").prompt().sees("Enter goes on");
    terminal
        .types("partner(776)\r")
        .sees("777")
        .prompt()
        .types("reply\r")
        .sees("not defined")
        .prompt();
    terminal.types("\r").sees("fn reply").prompt().types("reply((1,5,9))\r").sees("(1,5,4)");
}

#[test]
fn the_report_waits_at_a_try_it_and_shows_the_answer_on_request() {
    let desk = Desk::new();
    let mut terminal = Terminal::repl(&desk);
    terminal.types(":report 4\r").sees("counting_tree(1, 3)").prompt();
    terminal.types("\r").sees("let known").prompt().types("\r").sees("Proved").prompt();
    terminal.types("\r").sees("Try it.").sees("shows the answer").prompt();
    terminal.types("111 * 4\r").sees("444").prompt();
    terminal.types("\r").sees("in the first tree").sees("That is the end");
}

#[test]
fn a_game_asks_for_moves_until_it_ends() {
    let desk = Desk::new();
    let mut terminal = Terminal::start(&desk, &["play", "1,2", "--color", "never"]);
    terminal
        .sees("Your move> ")
        .types("B 5\r")
        .sees("has only 2 stones")
        .sees("Your move> ")
        .types("b1\r");
    terminal.sees("took 1 from A").sees("Your move> ").types("0 0\r").sees("You win!").ends_with(0);
}
