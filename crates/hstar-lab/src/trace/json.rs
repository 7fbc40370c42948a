//! One object on one line. `docs/explaining.md` describes it.

use std::io::{self, Write};

use super::{Ending, Heading, Sink, Step};

/// It rises when a field changes its meaning or goes. New fields may come without that.
const VERSION: u32 = 1;

pub struct Json<'a> {
    out: Box<dyn Write + 'a>,
    has_begun: bool,
}

impl<'a> Json<'a> {
    pub fn new(out: Box<dyn Write + 'a>) -> Self {
        Self { out, has_begun: false }
    }

    fn begin(&mut self, heading: &Heading) -> io::Result<()> {
        let fields = serde_json::to_string(heading)?;
        self.has_begun = true;
        write!(self.out, r#"{{"format":"hstar-trace","version":{VERSION},{},"steps":["#, &fields[1..fields.len() - 1])
    }
}

impl Sink for Json<'_> {
    fn step(&mut self, heading: &Heading, step: &Step) -> io::Result<()> {
        if self.has_begun { self.out.write_all(b",") } else { self.begin(heading) }?;
        self.out.write_all(&serde_json::to_vec(step)?)
    }

    fn end(&mut self, heading: &Heading, ending: &Ending<'_>) -> io::Result<()> {
        if !self.has_begun {
            self.begin(heading)?;
        }
        let path = serde_json::to_string(&Vec::from_iter(ending.path.iter().map(|figure| &figure.name)))?;
        let (cut, result) = (serde_json::to_string(&ending.cut_after)?, serde_json::to_string(ending.result)?);
        let solution = if ending.result.cost.is_some() { &path } else { "null" };
        let has_partial = ending.result.cost.is_none() && !ending.path.is_empty();
        let partial = if has_partial { format!(r#"{{"path":{path}}}"#) } else { "null".to_owned() };
        writeln!(self.out, r#"],"cut_after":{cut},"path":{solution},"partial":{partial},{}"#, &result[1..])?;
        self.out.flush()
    }
}
