//! `cargo fuzz run --sanitizer none --features libfuzzer readers fuzz/corpus fuzz/seeds`

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    if let (Some(Ok(reader)), Some(content)) = (parts.next().map(str::from_utf8), parts.next()) {
        hstar_fuzz::check(reader, content);
    }
});
