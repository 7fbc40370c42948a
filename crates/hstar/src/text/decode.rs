use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and anything else as Windows-1252.
///
/// ```
/// assert_eq!(hstar::text::decode(b"\xff\xfe1\0 \x002\0"), "1 2");
/// assert_eq!(hstar::text::decode(b"# caf\xe9"), "# café");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, mark)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(&bytes[mark..]).0;
    }
    // In UTF-16, every other byte of mostly ASCII text is zero.
    let head = &bytes[..bytes.len().min(1024)];
    let mostly_zero = |from| 4 * head.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count() > head.len();
    let encoding = match (mostly_zero(0), mostly_zero(1), str::from_utf8(bytes)) {
        (false, true, _) => UTF_16LE,
        (true, false, _) => UTF_16BE,
        (_, _, Ok(text)) => return text.into(),
        (_, _, Err(_)) => WINDOWS_1252,
    };
    encoding.decode_without_bom_handling(bytes).0
}
