//! Tables on disk. `docs/tables.md` gives the file format.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use memmap2::Mmap;

use crate::parallel::{self, lock};
use crate::whole_file::{UNFINISHED_EXTENSION, unfinished_file};

const MAGIC: &[u8; 8] = b"hstartbl";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 64;
const EXTENSION: &str = "hstar-table";

/// A folder where tables are kept between runs.
///
/// Any number of processes may share one. Files are replaced whole, and checked against their checksum whenever they
/// are opened. They are mapped into memory, so do not edit one in place while a solver is using it.
#[derive(Clone, Debug)]
pub struct TableCache {
    folder: PathBuf,
}

/// A file in a [`TableCache`].
#[derive(Clone, Debug)]
pub struct CachedFile {
    path: PathBuf,
    bytes: u64,
}

impl TableCache {
    /// The cache in `folder`, which is made when first needed.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The cache in the folder that `HSTAR_CACHE_DIR` names, or else in the platform's cache folder, if there is one.
    pub fn standard() -> Option<Self> {
        let named = std::env::var_os("HSTAR_CACHE_DIR").filter(|folder| !folder.is_empty());
        named
            .map(PathBuf::from)
            .or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("hstar")))
            .map(Self::at)
    }

    /// Where the files are.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The cached files, by name.
    pub fn files(&self) -> io::Result<Vec<CachedFile>> {
        self.files_ending(EXTENSION)
    }

    /// Removes the cached files and any that were left unfinished, and returns them. Other files are left alone.
    pub fn clear(&self) -> io::Result<Vec<CachedFile>> {
        let files = [self.files()?, self.files_ending(UNFINISHED_EXTENSION)?].concat();
        for file in &files {
            unless_missing(fs::remove_file(&file.path))?;
        }
        Ok(files)
    }

    fn files_ending(&self, extension: &str) -> io::Result<Vec<CachedFile>> {
        let mut files = Vec::new();
        for entry in unless_missing(fs::read_dir(&self.folder))?.into_iter().flatten() {
            let path = entry?.path();
            if path.extension().is_some_and(|found| found == extension)
                && let Some(metadata) = unless_missing(path.metadata())?
            {
                files.push(CachedFile { path, bytes: metadata.len() });
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// The version is part of the name, so that releases with different formats can share a folder.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.v{VERSION}.{EXTENSION}"))
    }

    pub(crate) fn load(&self, name: &str, threads: usize) -> io::Result<Option<Payload>> {
        unless_missing(open(&self.path(name), name, threads))
    }

    pub(crate) fn save(&self, name: &str, payload: &[u8], threads: usize) -> io::Result<()> {
        fs::create_dir_all(&self.folder)?;
        self.remove_abandoned();
        let mut file = unfinished_file(&self.folder, name)?;
        // Writing 2 MB blocks whole lets the system cache them, and later map them, as huge pages.
        let (head, rest) = payload.split_at(payload.len().min((2 << 20) - HEADER_BYTES));
        file.as_file_mut().write_all(&[&header(name, payload.len(), checksum(payload, threads))[..], head].concat())?;
        file.as_file_mut().write_all(rest)?;
        // No sync: a file torn by a crash fails its checksum and is rebuilt.
        file.persist(self.path(name))?;
        Ok(())
    }

    /// Reserves the building of `name` until the claim is dropped or its process ends. `None` while another has it.
    /// Where there are no locks, each process builds its own.
    pub(crate) fn claim(&self, name: &str) -> Option<Claim> {
        let path = self.folder.join(format!("{name}.lock.{UNFINISHED_EXTENSION}"));
        let Ok(file) = fs::create_dir_all(&self.folder).and_then(|()| File::create(&path)) else {
            return Some(Claim(None));
        };
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => None,
            _ => Some(Claim(Some((file, path)))),
        }
    }

    /// Removes what killed processes left half written.
    fn remove_abandoned(&self) {
        for file in self.files_ending(UNFINISHED_EXTENSION).unwrap_or_default() {
            let age = file.path.metadata().and_then(|data| data.modified()).ok().and_then(|time| time.elapsed().ok());
            if age > Some(Duration::from_secs(3600)) {
                let _left_for_next_time = fs::remove_file(&file.path);
            }
        }
    }
}

/// See [`TableCache::claim`].
#[derive(Default)]
pub(crate) struct Claim(Option<(File, PathBuf)>);

impl Drop for Claim {
    fn drop(&mut self) {
        let _harmless_if_left = self.0.as_ref().map(|(_, path)| fs::remove_file(path));
    }
}

impl CachedFile {
    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its length.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// What it holds, such as `4x4-tiles-ff00-blank-ff`.
    pub fn name(&self) -> &str {
        self.path.file_name().and_then(|name| name.to_str()?.split('.').next()).unwrap_or_default()
    }

    /// Reads the whole file and checks it. A damaged one gives an error of kind [`ErrorKind::InvalidData`].
    pub fn verify(&self) -> io::Result<()> {
        open(&self.path, self.name(), 1).map(drop)
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}

fn header(name: &str, payload_bytes: usize, checksum: u32) -> Vec<u8> {
    let length = (payload_bytes as u64).to_le_bytes();
    let mut header = [MAGIC, &VERSION.to_le_bytes()[..], &checksum.to_le_bytes(), &length, name.as_bytes()].concat();
    header.resize(HEADER_BYTES, 0);
    header
}

fn checksum(payload: &[u8], threads: usize) -> u32 {
    const PART_BYTES: usize = 4 << 20;
    let parts = Mutex::new(vec![crc32fast::Hasher::new(); payload.len().div_ceil(PART_BYTES)]);
    parallel::for_each(threads, payload.chunks(PART_BYTES).enumerate(), |(number, part)| {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(part);
        lock(&parts)[number] = hasher;
    });
    let mut whole = crc32fast::Hasher::new();
    lock(&parts).iter().for_each(|part| whole.combine(part));
    whole.finalize()
}

/// A mapped file that has passed its checks.
pub(crate) struct Payload(Mmap);

impl AsRef<[u8]> for Payload {
    fn as_ref(&self) -> &[u8] {
        &self.0[HEADER_BYTES..]
    }
}

fn open(path: &Path, name: &str, threads: usize) -> io::Result<Payload> {
    let map = map(&File::open(path)?)?;
    let damaged = |cause: &str| Err(io::Error::new(ErrorKind::InvalidData, cause));
    let Some((found, payload)) = map.split_at_checked(HEADER_BYTES) else { return damaged("it is cut short") };
    let expected = header(name, payload.len(), checksum(payload, threads));
    let checks = [
        (0..8, "it is not a table"),
        (8..12, "it has another format version"),
        (24..HEADER_BYTES, "it holds another table than its name says"),
        (16..24, "its length is not what its header says"),
        (12..16, "its checksum does not match"),
    ];
    match checks.into_iter().find(|(field, _)| found[field.clone()] != expected[field.clone()]) {
        Some((_, cause)) => damaged(cause),
        None => Ok(Payload(map)),
    }
}

#[expect(unsafe_code)]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapping is sound while nobody changes the file in place. hstar only ever replaces or removes a whole
    // file, which leaves existing mappings as they were, and `TableCache` asks the same of its users.
    let map = unsafe { Mmap::map(file) }?;
    #[cfg(target_os = "linux")]
    let _only_a_hint = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
