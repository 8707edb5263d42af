//! Tests of the library and the program from outside. One binary, so that it links once.

mod as_written;
mod builtins;
mod class;
mod cli;
mod docs;
mod errors;
mod everyday;
mod exercises;
mod exports;
mod files;
mod frozen_rules;
#[cfg(unix)]
mod full_disk;
mod guessing;
mod handins;
#[cfg(unix)]
mod kernel;
mod lab;
mod layers;
mod lessons;
mod loops;
mod meaning;
mod notebooks;
mod own_games;
mod packs;
mod piped;
mod proofs;
mod properties;
mod remembering;
mod report;
mod rules;
mod runaways;
mod session;
mod slips;
mod solving;
mod sums;
mod support;
#[cfg(unix)]
mod terminal;
