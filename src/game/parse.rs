//! Reads positions and game records as people write them.

use super::{Error, Kind, MAX_STONES, MAX_TAKES, Position, Result, Rules};

const OPENING: [char; 8] = ['(', '[', '{', '<', '「', '『', '【', '〈'];
const CLOSING: [char; 8] = [')', ']', '}', '>', '」', '』', '】', '〉'];
const COMMAS: [char; 6] = [',', ';', ':', '/', '・', 'と'];

/// The ASCII character that a Japanese keyboard or a word processor wrote `c` for, or else `c`.
pub(crate) fn ascii_twin(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '、' | '､' => ',',
        '。' | '｡' => '.',
        'ー' | 'ｰ' | '−' | '‐'..='―' => '-',
        '“' | '”' | '„' | '〝' | '〟' => '"',
        '‘' | '’' => '\'',
        '｢' => '「',
        '｣' => '」',
        '\n' | '\t' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Characters that take up no room, and come along when text is copied from a web page.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{1a}' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn to_ascii(text: &str) -> String {
    text.chars().filter(|&c| !is_invisible(c)).map(ascii_twin).collect()
}

/// Reads `(1,2,3)`, `1 2 3`, `↑（１、２、３）`, `14.8.11` and their like.
pub(crate) fn position(text: &str) -> Result<Position> {
    let text = to_ascii(text);
    let text = text.trim_matches(|c: char| c.is_whitespace() || "↑↓→".contains(c));
    let text = text.trim_start_matches(OPENING).trim_end_matches(CLOSING).trim();
    if text.is_empty() {
        return Err(Error::NoHeaps);
    }
    let mut heaps = Vec::new();
    for field in text.split(COMMAS) {
        if field.trim().is_empty() {
            return Err(Error::MissingHeap { heap: heaps.len() });
        }
        if field == "000" && !heaps.is_empty() {
            return Err(Error::UnclearThousands);
        }
        for word in field.replace(" - ", " ").split_whitespace() {
            read_word(word, word == text, &mut heaps)?;
        }
    }
    Position::new(&heaps)
}

/// The same for what a move leaves, where `()` stands for no heaps at all.
fn handed(text: &str) -> Result<Position> {
    match position(text) {
        Err(Error::NoHeaps) if to_ascii(text).contains(OPENING) => Ok(Position::without_heaps()),
        position => position,
    }
}

/// Reads one heap, or several that dots or hyphens join.
fn read_word(word: &str, alone: bool, heaps: &mut Vec<u64>) -> Result<()> {
    let word = word.strip_suffix('.').filter(|rest| !rest.is_empty()).unwrap_or(word);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    if word.matches('.').count() == 1 && word.split(['.', '-']).all(is_digits) {
        let text = word.to_owned();
        return Err(if alone { Error::UnclearDot { text } } else { Error::NotWhole { text } });
    }
    let mut parts = word.split(['.', '-']).peekable();
    while let Some(part) = parts.next() {
        let digits = part.strip_suffix('個').unwrap_or(part);
        if part.is_empty() && word.contains('-') && parts.peek().is_some_and(|p| is_digits(p)) {
            return Err(Error::NegativeHeap { heap: heaps.len() });
        }
        if !is_digits(digits) {
            let text = if part.is_empty() { word } else { part };
            return Err(Error::NotANumber { text: text.to_owned() });
        }
        let stones = digits.parse().ok().filter(|&stones| stones <= MAX_STONES);
        heaps.push(stones.ok_or_else(|| Error::HeapTooLarge { text: digits.to_owned() })?);
    }
    Ok(())
}

/// A move as a player types it.
pub(crate) enum Typed {
    Take { heap: usize, stones: u64 },
    Handed(Position),
}

/// Reads `B 3`, `b3`, `Ｂから３個` and their like, or else a position.
pub(crate) fn typed_move(text: &str) -> Result<Typed> {
    let ascii = to_ascii(text);
    let ascii = ascii.trim().trim_start_matches('山');
    let rest = ascii.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let letters = &ascii.as_bytes()[..ascii.len() - rest.len()];
    if !(1..=3).contains(&letters.len()) {
        return handed(text).map(Typed::Handed);
    }
    let place = |letter: &u8| usize::from(letter.to_ascii_uppercase() - b'A' + 1);
    let heap = letters.iter().fold(0, |heap, letter| 26 * heap + place(letter)) - 1;
    let rest = rest.trim_start_matches([' ', ',', ':']).trim_start_matches("から").trim();
    match position(rest)?.heaps() {
        &[stones] => Ok(Typed::Take { heap, stones }),
        _ => Err(Error::NotANumber { text: rest.to_owned() }),
    }
}

/// A game as it was written down.
pub(crate) struct Record {
    pub(crate) positions: Vec<Position>,
    /// Whether the writer made the first move, as far as the arrows tell.
    pub(crate) writer_starts: bool,
}

/// Reads `start(3,4,5)→↑(1,4,5)→↓(1,4,2)`. Words around a bracketed position are passed over.
pub(crate) fn record(text: &str, rules: &Rules) -> Result<Record> {
    let text = to_ascii(text).replace("->", "→").replace("=>", "→");
    let mut positions = Vec::new();
    let mut writer_starts = true;
    for step in text.split(['→', '⇒', '\n']).flat_map(|part| part.split_inclusive(CLOSING)) {
        let written = match step.find(OPENING) {
            Some(start) => &step[start..],
            None if step.contains(|c: char| c.is_ascii_digit()) => step,
            None => continue,
        };
        if positions.len() == 1 {
            writer_starts = !step.contains('↓');
        }
        // A writer may leave out an empty heap.
        let mut heaps = handed(written)?.heaps().to_vec();
        heaps.resize(heaps.len().max(rules.fixed_heaps().unwrap_or(0)), 0);
        positions.push(rules.position(&heaps)?);
    }
    Ok(Record { positions, writer_starts })
}

impl Rules {
    /// The octal game with these digits. The first is for taking no stones, and must be 0 or 4.
    pub(crate) fn of_octal_digits(mut digits: Vec<u8>) -> Self {
        digits.resize(digits.len().max(2), 0);
        Self::new(Kind::Octal(digits))
    }
}

impl Kind {
    /// Reads a code such as `0.77` or `4.3`.
    pub(crate) fn octal(code: &str) -> Result<Self> {
        let text: String = code.trim().chars().map(ascii_twin).collect();
        let digits = text.split_once('.').filter(|(first, rest)| {
            ["0", "4"].contains(first) && rest.len() <= MAX_TAKES && (*first, *rest) != ("0", "")
        });
        let digit = |c: char| c.to_digit(8).map(|digit| digit as u8);
        let digits =
            digits.and_then(|(first, rest)| first.chars().chain(rest.chars()).map(digit).collect());
        let mut digits: Vec<u8> = digits.ok_or(Error::BadOctal { text })?;
        while digits.len() > 2 && digits.last() == Some(&0) {
            digits.pop();
        }
        digits.resize(digits.len().max(2), 0);
        Ok(Self::Octal(digits))
    }
}
