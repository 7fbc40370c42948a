use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};
use hstar::whole_file::WholeFile;

use crate::files::{check_output, located};
use crate::output::Output;

/// Standard output, or a file that takes the place of an old one only when it is finished.
pub struct Destination<'a> {
    output: &'a Output,
    file: Option<(&'a Path, Option<WholeFile>)>,
}

impl<'a> Destination<'a> {
    pub fn new(output: &'a Output, file: Option<&'a PathBuf>, inputs: &[PathBuf]) -> Result<Self> {
        file.into_iter().try_for_each(|file| check_output(file, inputs.iter().map(AsRef::as_ref)))?;
        Ok(Self { output, file: file.map(|file| (file.as_path(), None)) })
    }

    /// Writes all that is left.
    pub fn finish(&mut self, bytes: &[u8]) -> Result<()> {
        self.finish_with(|out| out.write_all(bytes))
    }

    pub fn finish_with(&mut self, write: impl FnOnce(&mut Self) -> std::io::Result<()>) -> Result<()> {
        let name = self.file.as_ref().map_or(Path::new("-"), |&(path, _)| path);
        let written =
            write(self).and_then(|()| self.file.take().and_then(|file| file.1).map_or(Ok(()), WholeFile::commit));
        written.with_context(|| located(name, "cannot write the file"))
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match &mut self.file {
            Some((_, Some(file))) => return file.write(bytes),
            Some((path, unopened)) => return unopened.insert(WholeFile::create(path)?).write(bytes),
            None => self.output.bytes(bytes),
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.file.iter_mut().filter_map(|file| file.1.as_mut()).try_for_each(Write::flush)
    }
}
