//! Timing, and the table of results.

use std::process::{Command, ExitCode};
use std::rc::Rc;
use std::time::{Duration, Instant};

use miyama::{Cell, Host, Options, Output, Session};

/// Something to time. It panics if its answer is wrong.
pub type Job<'a> = Box<dyn FnMut() + 'a>;

/// A whole process, whose output must contain `expected`.
pub fn process<'a>(program: &str, arguments: &[&str], expected: &'a str) -> Job<'a> {
    let mut command = Command::new(program);
    command.args(arguments).env("MIYAMA_LANG", "en");
    Box::new(move || {
        let output = command.output().expect("the program starts");
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && text.contains(expected), "{command:?} gave {output:?}");
    })
}

pub fn miyama<'a>(arguments: &[&str], expected: &'a str) -> Job<'a> {
    process(env!("CARGO_BIN_EXE_miyama"), arguments, expected)
}

/// A cell in a fresh session of this process, whose value must be `expected`.
pub fn cell(code: String, expected: &str) -> Job<'_> {
    struct Quiet;
    impl Host for Quiet {
        fn output(&self, _: Output) {}
    }
    Box::new(move || {
        let value = Session::new(Rc::new(Quiet), &Options::default()).run(&Cell::new(&code));
        assert_eq!(
            value.expect("the cell runs").expect("it has a value").to_string(),
            expected,
            "{code}"
        );
    })
}

pub fn is_installed(program: &str) -> bool {
    Command::new(program).arg("--version").output().is_ok()
}

/// The median time of each job. They take turns, so that a busy moment hits all alike.
pub fn medians<const N: usize>(rounds: usize, mut jobs: [Job<'_>; N]) -> [Duration; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[rounds / 2]
    })
}

pub struct Sheet {
    has_missed: bool,
}

impl Sheet {
    pub fn start() -> Self {
        println!("| Job | Miyama | Target | Met |\n|---|--:|---|---|");
        Self { has_missed: false }
    }

    pub fn within(&mut self, job: &str, time: Duration, limit: Duration) {
        self.row(job, time, &format!("{limit:?}"), time <= limit);
    }

    /// The job may take `factor` times as long as its peer.
    pub fn beside(&mut self, job: &str, [time, peer_time]: [Duration; 2], peer: &str, factor: f64) {
        let times = if factor == 1.0 { String::new() } else { format!("{factor} × ") };
        self.row(
            job,
            time,
            &format!("{times}{peer} ({peer_time:.1?})"),
            time <= peer_time.mul_f64(factor),
        );
    }

    /// Miyama's figure, in `unit`, must be the peer's divided by `factor`, or less.
    pub fn ahead_of(
        &mut self,
        job: &str,
        [ours, theirs]: [f64; 2],
        unit: &str,
        peer: &str,
        factor: f64,
    ) {
        let is_met = ours * factor <= theirs;
        println!(
            "| {job} | {ours:.2}{unit} | {peer} ({theirs:.2}{unit}) ÷ {factor} | {} |",
            if is_met { "yes" } else { "no" }
        );
        self.has_missed |= !is_met;
    }

    pub fn without_peer(&mut self, job: &str, peer: &str) {
        println!("| {job} | | {peer} is not installed | no |");
        self.has_missed = true;
    }

    fn row(&mut self, job: &str, time: Duration, target: &str, is_met: bool) {
        println!("| {job} | {time:.1?} | {target} | {} |", if is_met { "yes" } else { "no" });
        self.has_missed |= !is_met;
    }

    pub fn finish(self) -> ExitCode {
        ExitCode::from(u8::from(self.has_missed))
    }
}
