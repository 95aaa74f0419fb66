//! Finds the entry of a zip that an address names. Nothing outside the zip is ever looked at.

use std::borrow::Cow;
use std::collections::HashMap;

use percent_encoding::percent_decode_str;

/// Longer addresses name no file.
pub(in crate::read) const LONGEST_PATH: usize = 2048;

pub(super) struct Files {
    pub names: Vec<String>,
    /// Places in `names`. SIGame's entries are percent-encoded, and these paths are not.
    by_path: HashMap<String, usize>,
    /// The paths and their places by their last parts, all in lower case.
    by_name: HashMap<String, Vec<(String, usize)>>,
}

impl Files {
    pub fn new(names: Vec<String>) -> Self {
        let (mut by_path, mut by_name) = (HashMap::new(), HashMap::new());
        for (place, name) in names.iter().enumerate() {
            let path = resolve("", &decoded(name));
            let alike: &mut Vec<_> = by_name.entry(last_part(&path)).or_default();
            alike.push((path.to_lowercase(), place));
            by_path.insert(path, place);
        }
        Self { names, by_path, by_name }
    }

    /// The file that `address` names from `folder`, as a place in `names`.
    pub fn find(&self, folder: &str, address: &str) -> Option<usize> {
        let is_remote = address.contains("://") || address.starts_with("//");
        if is_remote || address.len().max(folder.len()) > LONGEST_PATH {
            return None;
        }
        // A `#` or a `?` may be part of a name, or start a query as in Canvas's addresses.
        let paths = [address, address.split(['?', '#']).next()?].map(decoded);
        paths.iter().find_map(|path| {
            // Canvas spells `$IMS-CC-FILEBASE$` in several ways.
            let in_course = path.strip_prefix("$IMS").and_then(|rest| rest.split_once('$'));
            let (folder, path) = match in_course {
                Some((_, path)) => ("web_resources", path.trim_start_matches('/')),
                None => (folder, &**path),
            };
            let exact = [folder, ""].iter().find_map(|from| self.by_path.get(&resolve(from, path)));
            exact.copied().or_else(|| self.by_ending(path))
        })
    }

    /// The only file whose path ends in a relative one, or else has its last part. Exporters do not
    /// agree on where such a path starts.
    fn by_ending(&self, path: &str) -> Option<usize> {
        const MOST_ALIKE: usize = 64;
        let alike = self.by_name.get(&last_part(path))?;
        if path.starts_with('/') || alike.len() > MOST_ALIKE {
            return None;
        }
        let ending = format!("/{}", resolve("", path).to_lowercase());
        let mut fitting =
            alike.iter().filter(|(path, _)| alike.len() == 1 || path.ends_with(&ending));
        let (_, place) = fitting.next()?;
        fitting.next().is_none().then_some(*place)
    }
}

fn decoded(path: &str) -> Cow<'_, str> {
    percent_decode_str(path).decode_utf8_lossy()
}

fn last_part(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()
}

/// The path in a zip that `target` names from `folder`.
pub(in crate::read) fn resolve(folder: &str, target: &str) -> String {
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut path = Vec::new();
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(path.pop()),
            _ => path.push(step),
        }
    }
    path.join("/")
}
