/// How a front other than the command line writes the options that messages mention.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    joiner: &'static str,
    lacks: &'static [&'static str],
}

impl Dialect {
    /// `joiner` goes between the words of an option. Advice to use a flag that the front `lacks` is left out.
    pub const fn new(joiner: &'static str, lacks: &'static [&'static str]) -> Self {
        Self { joiner, lacks }
    }

    /// Quoted text is the user's own, and stays as it is.
    pub fn reword(&self, message: &str) -> String {
        let applies = |&(at, clause): &(usize, &str)| {
            at == 0 || clause.contains('"') || !self.lacks.iter().any(|flag| clause.contains(flag))
        };
        let kept = Vec::from_iter(message.split("; ").enumerate().filter(applies).map(|clause| clause.1)).join("; ");
        let word = |word: &str| match word.split_once("--") {
            Some((before @ ("" | "("), flag)) => format!("{before}{}", flag.replace('-', self.joiner)),
            _ => word.to_owned(),
        };
        let part = |(at, part): (usize, &str)| {
            if at % 2 == 0 { Vec::from_iter(part.split(' ').map(word)).join(" ") } else { part.to_owned() }
        };
        Vec::from_iter(kept.split('"').enumerate().map(part)).join("\"")
    }
}

#[test]
fn flags_are_reworded_outside_quotes() {
    let message = r#"--beam-width is not for "a --b-c"; try --prepare; or (--size 2x3)"#;
    assert_eq!(Dialect::new("_", &["--prepare"]).reword(message), r#"beam_width is not for "a --b-c"; or (size 2x3)"#);
}
