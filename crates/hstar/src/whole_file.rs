//! Files that are replaced whole or not at all, whether the disk fills up or the process is killed.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

pub(crate) const UNFINISHED_EXTENSION: &str = "hstar-unfinished";

/// What is written takes the place of the old file only at [`WholeFile::commit`].
pub struct WholeFile {
    out: BufWriter<File>,
    /// Its name for now, and its name to be. `None` where it is written in place.
    names: Option<(TempPath, PathBuf)>,
    has_failed: bool,
}

impl WholeFile {
    /// A link stays a link, and an old file keeps its permissions. What cannot be replaced is written in place: a pipe,
    /// a device, or a file in a folder that takes no new ones.
    pub fn create(path: &Path) -> io::Result<Self> {
        let with = |file, names| Self { out: BufWriter::new(file), names, has_failed: false };
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) || path == Path::new("/dev/stdout") {
            return Ok(with(File::create(path)?, None));
        } else if old.is_some() {
            // Renaming would pass over a file's protection.
            OpenOptions::new().write(true).open(path)?;
        }
        let target = || path.read_link().map(|target| path.with_file_name("").join(target));
        let path = path.canonicalize().or_else(|_| target()).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let (file, name) = match unfinished_file(folder, ".") {
            Err(error) if error.kind() == ErrorKind::PermissionDenied => return Ok(with(File::create(path)?, None)),
            Err(_) if !folder.is_dir() => return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist")),
            created => created?.into_parts(),
        };
        // Some file systems have no permissions to set.
        let _kept_if_possible = old.map(|old| file.set_permissions(old.permissions()));
        Ok(with(file, Some((name, path))))
    }

    /// Replaces the file at `path` by `bytes`.
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// The same, and they have reached the disk by then, for work that a power cut must not lose.
    pub fn write_durably(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes).and_then(|()| file.flush())?;
        file.names.iter().try_for_each(|_| file.out.get_ref().sync_all())?;
        file.commit()
    }

    /// Fails if any write has.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        if self.has_failed {
            return Err(io::Error::other("a part of it could not be written"));
        }
        drop(self.out);
        self.names.map_or(Ok(()), |(name, path)| name.persist(path).map_err(|error| error.error))
    }
}

impl Write for WholeFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect_err(|error| self.has_failed |= error.kind() != ErrorKind::Interrupted)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A file in `folder` to write and then rename. It is removed if it is dropped before that.
pub(crate) fn unfinished_file(folder: &Path, name: &str) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let suffix = format!(".{UNFINISHED_EXTENSION}");
    // The default would keep other users from reading it.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    // The temporary name, which these errors would give, means nothing to the user.
    builder.prefix(name).suffix(&suffix).tempfile_in(folder).map_err(|error| error.kind().into())
}
