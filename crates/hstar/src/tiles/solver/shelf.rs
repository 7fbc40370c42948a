//! The solver's side of the table cache: trouble with it becomes a notice, never a failure.

#[cfg(feature = "files")]
pub use with_files::Shelf;
#[cfg(not(feature = "files"))]
pub use without_files::Shelf;

#[cfg(feature = "files")]
mod with_files {
    use std::collections::HashSet;
    use std::io::ErrorKind;

    use crate::search::Pause;
    use crate::tiles::cache::Claim;
    use crate::tiles::pattern::Bytes;
    use crate::tiles::solver::Settings;
    use crate::tiles::{Event, TableCache};

    #[derive(Default)]
    pub struct Shelf {
        damaged: HashSet<String>,
        refuses_writes: bool,
    }

    impl Shelf {
        fn cache_for<'a>(&self, name: &str, settings: &'a Settings) -> Option<&'a TableCache> {
            settings.cache.as_ref().filter(|_| !self.damaged.contains(name))
        }

        /// Whether a file of this name is there, which may yet prove damaged.
        pub fn has(&self, name: &str, settings: &Settings) -> bool {
            self.cache_for(name, settings).is_some_and(|cache| cache.path(name).exists())
        }

        pub fn load(&mut self, name: &str, settings: &Settings) -> Result<Option<Bytes>, Pause> {
            let Some(cache) = self.cache_for(name, settings) else { return Ok(None) };
            cache.load(name, settings.threads()).or_else(|cause| {
                if cause.kind() == ErrorKind::OutOfMemory {
                    return Err(Pause::Memory);
                }
                if cache.path(name).exists() {
                    settings.tell(&Event::TableDamaged { path: &cache.path(name), cause: &cause });
                }
                self.damaged.insert(name.to_owned());
                Ok(None)
            })
        }

        /// `None` while another process builds it.
        pub fn claim(&self, name: &str, settings: &Settings) -> Option<Claim> {
            self.cache_for(name, settings).map_or(Some(Claim::default()), |cache| cache.claim(name))
        }

        pub fn save(&mut self, name: &str, bytes: &[u8], settings: &Settings) {
            let Some(cache) = settings.cache.as_ref().filter(|_| !self.refuses_writes) else { return };
            match cache.save(name, bytes, settings.threads()) {
                Ok(()) => drop(self.damaged.remove(name)),
                Err(cause) => {
                    settings.tell(&Event::TableNotSaved { folder: cache.folder(), cause: &cause });
                    self.refuses_writes = true;
                }
            }
        }
    }
}

#[cfg(not(feature = "files"))]
mod without_files {
    use crate::search::Pause;
    use crate::tiles::pattern::Bytes;
    use crate::tiles::solver::Settings;

    #[derive(Default)]
    pub struct Shelf {}

    impl Shelf {
        pub fn has(&self, _name: &str, _settings: &Settings) -> bool {
            false
        }

        pub fn load(&mut self, _name: &str, _settings: &Settings) -> Result<Option<Bytes>, Pause> {
            Ok(None)
        }

        pub fn claim(&self, _name: &str, _settings: &Settings) -> Option<()> {
            Some(())
        }

        pub fn save(&mut self, _name: &str, _bytes: &[u8], _settings: &Settings) {}
    }
}
