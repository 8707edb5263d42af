//! The links to the site in a piece of text, and the scripts that they hold.
//!
//! `web/src/work/share.ts` makes them.

use std::collections::BTreeMap;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use serde::{Deserialize, Serialize};

use crate::view::{Text, text};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
const LONGEST_NAME: usize = 200;
/// A mail program may escape either sign.
const BEFORE_CODE: [&str; 4] = ["#share=", "#share%3d", "%23share=", "%23share%3d"];
/// These name a page, or a notebook that is on the pupil's own device.
const PAGE_QUERIES: [&str; 4] = ["?lang=", "?open=", "?notebook=", "?page="];

/// A script in the percent format, and its name. Links live in other people's mail, so this form
/// must stay readable.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Shared {
    pub(crate) name: String,
    pub(crate) text: String,
    /// The scripts that it imports, by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) imports: Option<BTreeMap<String, String>>,
    /// The scripts of a teacher's pack, by path. There is then no `text`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pack: Option<BTreeMap<String, String>>,
    /// What fixes its random choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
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
        Some(start) => read(&onward[start..]).and_then(work_in),
        None if PAGE_QUERIES.iter().any(|query| lower.contains(query)) => Err(text!(
            "This link only names a page, and holds no work. Ask for the one from Share link.",
            "ページの場所だけのリンクで、書いたものは入っていません。「共有リンク」で作ったものを送ってもらってください。"
        )),
        None => return None,
    };
    Some(Link { address: word, work })
}

fn work_in(shared: Shared) -> Result<Shared, Text> {
    if shared.pack.is_none() {
        return Ok(shared);
    }
    Err(text!(
        "This link holds the teacher's lessons, and no work. Ask for the one from Share link.",
        "先生が配った教材のリンクで、書いたものは入っていません。「共有リンク」で作ったものを送ってもらってください。"
    ))
}

/// `share` is what follows `#share=`.
pub(crate) fn read(share: &str) -> Result<Shared, Text> {
    let (format, code) = share.split_once('.').unwrap_or_default();
    if format.parse().is_ok_and(|format: u32| format > FORMAT) {
        return Err(text!(
            "A newer Miyama made it. Go online and reload the page, or update the program.",
            "新しい Miyama で作られたリンクです。インターネットにつないでページを読みこみ直すか、プログラムを新しくしてください。"
        ));
    }
    let shared = decode(code).ok_or_else(|| {
        text!(
            "Its end may have been cut off. Ask for the link again, or for a file.",
            "とちゅうで切れているかもしれません。もう一度送ってもらうか、ファイルで受け取ってください。"
        )
    })?;
    let name = shared.name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect();
    Ok(Shared { name, ..shared })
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
