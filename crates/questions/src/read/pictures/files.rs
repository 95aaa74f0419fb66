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
    /// By the last part of the path in lower case; `None` where several share that.
    by_name: HashMap<String, Option<usize>>,
}

impl Files {
    pub fn new(names: Vec<String>) -> Self {
        let (mut by_path, mut by_name) = (HashMap::new(), HashMap::new());
        for (place, name) in names.iter().enumerate() {
            let path = resolve("", &decoded(name));
            by_name.entry(last_part(&path)).and_modify(|one| *one = None).or_insert(Some(place));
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
            let bases = ["$IMS-CC-FILEBASE$/", "$IMS_CC_FILEBASE$/"];
            let in_course = bases.iter().find_map(|base| path.strip_prefix(base));
            let folder = if in_course.is_some() { "web_resources" } else { folder };
            let path = in_course.unwrap_or(path);
            let exact = [folder, ""].iter().find_map(|from| self.by_path.get(&resolve(from, path)));
            // Exporters do not agree on where a relative path starts.
            let named =
                || *self.by_name.get(&last_part(path)).filter(|_| !path.starts_with('/'))?;
            exact.copied().or_else(named)
        })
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
