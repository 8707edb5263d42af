//! A notebook for discovering the mathematics of Nim.
//!
//! A [`Session`] runs [`Cell`]s of [rhai](https://rhai.rs) with Nim's primitives built in. It does
//! no input or output of its own: a front end supplies a [`Host`], and styles the [`View`]s and
//! [`Error`]s that come back.

#![warn(missing_docs)]
// Some of the library has only the command line for a user.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod allocator;
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;
mod game;
mod lab;
mod notebook;
mod proof;
mod pure;
mod script;
mod service;
mod view;
#[cfg(all(target_family = "wasm", feature = "web"))]
mod wasm;

pub use game::Position;
pub use script::{
    Cell, Completeness, Completion, Error, ErrorKind, Host, Options, Output, Session,
};
pub use view::{Lang, TextStyle, View};
