//! The links to the site in a piece of text, and the scripts that they hold.
//!
//! `web/src/share.ts` makes them.

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use serde::Deserialize;

use crate::view::{Text, text};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
/// A mail program may escape either sign.
const BEFORE_CODE: [&str; 4] = ["#share=", "#share%3d", "%23share=", "%23share%3d"];
/// These name a page, or a notebook that is on the pupil's own device.
const PAGE_QUERIES: [&str; 4] = ["?lang=", "?open=", "?notebook=", "?page="];

#[derive(Deserialize)]
pub(crate) struct Shared {
    pub(crate) name: String,
    pub(crate) text: String,
    /// A link to a teacher's pack has its scripts here.
    pack: Option<serde::de::IgnoredAny>,
}

pub(crate) struct Link<'a> {
    /// As far as the end of its first line.
    pub(crate) address: &'a str,
    pub(crate) work: Result<Shared, Text>,
}

pub(crate) fn find(text: &str) -> Vec<Link<'_>> {
    let lower = text.to_ascii_lowercase();
    let mut starts: Vec<usize> = ["http://", "https://", "file://"]
        .iter()
        .flat_map(|scheme| lower.match_indices(scheme).map(|(start, _)| start))
        .chain([0, text.len()])
        .collect();
    starts.sort_unstable();
    let mut links = Vec::new();
    for pair in starts.windows(2) {
        let mut rest = &text[pair[0]..pair[1]];
        while !rest.is_empty() {
            let (word, after) = rest.split_at(rest.find(ends_address).unwrap_or(rest.len()));
            links.extend(link(word, rest));
            rest = after.trim_start_matches(ends_address);
        }
    }
    links
}

fn ends_address(c: char) -> bool {
    c.is_whitespace() || "\"<>".contains(c)
}

/// `onward` is the text from the start of `word`.
fn link<'a>(word: &'a str, onward: &str) -> Option<Link<'a>> {
    let lower = word.to_ascii_lowercase();
    let code = BEFORE_CODE.iter().find_map(|before| Some(lower.find(before)? + before.len()));
    let work = match code {
        Some(start) => read(&onward[start..]),
        None if PAGE_QUERIES.iter().any(|query| lower.contains(query)) => Err(text!(
            "This link only names a page, and holds no work. Ask for the one from Share link.",
            "ページの場所だけのリンクで、書いたものは入っていません。「共有リンク」で作ったものを送ってもらってください。"
        )),
        None => return None,
    };
    Some(Link { address: word, work })
}

fn read(share: &str) -> Result<Shared, Text> {
    let (format, code) = share.split_once('.').unwrap_or_default();
    if format.parse().is_ok_and(|format: u32| format > FORMAT) {
        return Err(text!(
            "A newer Miyama made this link.",
            "新しい Miyama で作られたリンクです。"
        ));
    }
    match decode(code) {
        Some(Shared { pack: Some(_), .. }) => Err(text!(
            "This link holds the teacher's lessons, and no work. Ask for the one from Share link.",
            "先生が配った教材のリンクで、書いたものは入っていません。「共有リンク」で作ったものを送ってもらってください。"
        )),
        Some(shared) => Ok(shared),
        None => Err(text!(
            "This link cannot be read. Its end may have been cut off. Ask for it again, or for a file.",
            "このリンクは読めません。とちゅうで切れているかもしれません。もう一度送ってもらうか、ファイルで受け取ってください。"
        )),
    }
}

/// Mail breaks a long link into lines. Whatever follows the end of the data does no harm.
fn decode(code: &str) -> Option<Shared> {
    let mut digits: Vec<u8> = code
        .bytes()
        .filter(|byte| !b"\r\n".contains(byte))
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    digits.resize(digits.len().next_multiple_of(4), b'A');
    let packed = GeneralPurpose::new(&URL_SAFE, NO_PAD).decode(digits).ok()?;
    let json = miniz_oxide::inflate::decompress_to_vec_with_limit(&packed, MAX_BYTES).ok()?;
    serde_json::from_slice(&json).ok()
}
