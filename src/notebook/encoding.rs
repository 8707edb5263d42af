//! Text from bytes, however a school computer saved it.

use encoding_rs::{Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

/// Reads bytes strictly in one encoding. A browser has its own, which spares the site our tables.
pub(crate) type Decoder<'a> = &'a dyn Fn(&'static Encoding, &[u8]) -> Option<String>;

pub(crate) fn by_tables(encoding: &'static Encoding, bytes: &[u8]) -> Option<String> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
}

/// The text in `bytes`, or `None` if they are not text in an encoding that we know.
pub(crate) fn decode(bytes: &[u8], decoder: Decoder<'_>) -> Option<String> {
    let strictly = |encoding: &'static Encoding, bytes| {
        let text = decoder(encoding, bytes)?;
        (!text.contains('\0')).then(|| text.trim_end_matches('\u{1a}').to_owned())
    };
    match (Encoding::for_bom(bytes), utf_16(bytes)) {
        (Some((encoding, bom_len)), _) => strictly(encoding, &bytes[bom_len..]),
        (None, Some(encoding)) => strictly(encoding, bytes),
        (None, None) => strictly(UTF_8, bytes).or_else(|| strictly(SHIFT_JIS, bytes)),
    }
}

/// Which UTF-16 these bytes begin in, if any. Without a BOM, the zero bytes of ASCII tell.
pub(crate) fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return (encoding != UTF_8).then_some(encoding);
    }
    let is_ascii =
        |high: u8, low: u8| high == 0 && (low.is_ascii_graphic() || low.is_ascii_whitespace());
    let little = bytes.chunks_exact(2).filter(|pair| is_ascii(pair[1], pair[0])).count();
    let big = bytes.chunks_exact(2).filter(|pair| is_ascii(pair[0], pair[1])).count();
    // One stray zero byte in other text is not enough.
    (little.max(big) * 20 > bytes.len()).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}
