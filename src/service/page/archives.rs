//! Opening the zips and links that the page is given.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::notebook::archive::{self, Room};
use crate::notebook::link::{self, Shared};
use crate::view::{Diagnostic, text};

/// Each file's path, and its bytes in base64.
pub(super) fn unzip(name: &str, zip: &[u8]) -> Result<Vec<(String, String)>, Diagnostic> {
    let files = archive::unpack(Cursor::new(zip), &mut Room::default()).map_err(|why| {
        Diagnostic::new(text!("cannot read {name}", "{name} を読めません")).hint(why)
    })?;
    let files = files.into_iter().filter(|(path, _)| !path.ends_with('/'));
    Ok(files.map(|(path, bytes)| (path, STANDARD.encode(bytes))).collect())
}

pub(super) fn shared(share: &str) -> Result<Shared, Diagnostic> {
    link::read(share).map_err(|why| {
        Diagnostic::new(text!("this link cannot be read", "このリンクは読めません")).hint(why)
    })
}
