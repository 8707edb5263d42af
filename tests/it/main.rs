//! Tests of the library and the program from outside. One binary, so that it links once.

mod builtins;
mod cli;
mod docs;
mod errors;
mod exercises;
mod files;
#[cfg(unix)]
mod kernel;
mod lab;
mod notebooks;
mod piped;
mod proofs;
mod properties;
mod random_claims;
mod report;
mod rules;
mod runaways;
mod session;
mod support;
#[cfg(unix)]
mod terminal;
