//! The `miyama` command.

use std::process::ExitCode;

use miyama::cli;

#[global_allocator]
static ALLOCATOR: cli::CountingAllocator = cli::CountingAllocator;

fn main() -> ExitCode {
    cli::main()
}
