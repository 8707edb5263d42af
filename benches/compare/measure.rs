//! Timing, and the table of results.

use std::env::consts::EXE_SUFFIX;
use std::process::{Command, ExitCode};
use std::rc::Rc;
use std::sync::LazyLock;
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

/// What a peer prints.
pub fn output_of(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().expect("the program starts");
    assert!(output.status.success() && !output.stdout.is_empty(), "{arguments:?} gave {output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// An installed copy, as the peers are. On Linux the file that the linker has just written starts
/// about half a millisecond later than any copy of it.
static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let copy = format!("{}/miyama{EXE_SUFFIX}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::copy(env!("CARGO_BIN_EXE_miyama"), &copy).expect("the target folder is writable");
    copy
});

pub fn miyama<'a>(arguments: &[&str], expected: &'a str) -> Job<'a> {
    process(&PROGRAM, arguments, expected)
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

pub fn python() -> String {
    std::env::var("PYTHON").unwrap_or("python3".into())
}

/// The most memory that a run of Miyama holds, as Python's `resource` reports it on Linux.
pub fn peak_megabytes(arguments: &[&str]) -> f64 {
    let script = "import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)";
    let peak = output_of(&python(), &[&["-c", script, &PROGRAM], arguments].concat());
    peak.trim().parse().expect("it prints a number")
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
        self.row(
            job,
            &format!("{:.1} ms", 1000.0 * time.as_secs_f64()),
            &format!("{limit:?}"),
            time <= limit,
        );
    }

    /// The job may take `factor` times as long as its peer.
    pub fn beside(&mut self, job: &str, times: [Duration; 2], peer: &str, factor: f64) {
        self.compare(job, times.map(|time| 1000.0 * time.as_secs_f64()), "ms", peer, factor);
    }

    /// Miyama's figure, in `unit`, may be `factor` times the peer's.
    pub fn compare(
        &mut self,
        job: &str,
        [ours, theirs]: [f64; 2],
        unit: &str,
        peer: &str,
        factor: f64,
    ) {
        let scale = match factor {
            1.0 => String::new(),
            1.0.. => format!(" × {factor}"),
            _ => format!(" ÷ {:.0}", 1.0 / factor),
        };
        let target = format!("{peer} ({theirs:.1} {unit}){scale}");
        self.row(job, &format!("{ours:.1} {unit}"), &target, ours <= theirs * factor);
    }

    /// The job takes this share of its peer's time.
    pub fn share(&mut self, job: &str, share: f64, peer: &str, most: f64) {
        self.row(job, &format!("{share:.2} of {peer}'s time"), &most.to_string(), share <= most);
    }

    pub fn without_peer(&mut self, job: &str, peer: &str) {
        println!("| {job} | | {peer} is not installed | no |");
        self.has_missed = true;
    }

    pub fn row(&mut self, job: &str, figure: &str, target: &str, is_met: bool) {
        println!("| {job} | {figure} | {target} | {} |", if is_met { "yes" } else { "no" });
        self.has_missed |= !is_met;
    }

    pub fn finish(self) -> ExitCode {
        ExitCode::from(u8::from(self.has_missed))
    }
}
