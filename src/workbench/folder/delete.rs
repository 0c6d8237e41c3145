//! Deleting, and saying how far it got.

use super::{Folder, InnerPath};
use crate::workbench::refusal::Refusal;

impl Folder {
    /// Deletes a folder with all that it holds. Of a link, only the link goes.
    pub(in crate::workbench) fn delete(&self, place: &InnerPath) -> Result<(), Refusal> {
        let failed = |error| place.refusal(error);
        let (parent, name) = self.parent(place)?;
        if !parent.symlink_metadata(name).map_err(failed)?.is_dir() {
            return parent.remove_file(name).map_err(failed);
        }
        let before = self.count_beneath(place);
        let Err(error) = parent.remove_dir_all(name) else {
            return Ok(());
        };
        let gone = before.saturating_sub(self.count_beneath(place));
        let message = if gone == 0 {
            format!("{place} could not be deleted, and nothing in it was: {error}")
        } else {
            format!(
                "{place} was only partly deleted ({gone} of its {before} files and folders): \
                 {error}"
            )
        };
        Err(Refusal::new(failed(error).status, message))
    }

    /// The files and folders that can be seen, at any depth. Links are not followed.
    fn count_beneath(&self, top: &InnerPath) -> usize {
        let mut count = 0;
        let mut unread = vec![top.clone()];
        while let Some(folder) = unread.pop() {
            let Ok(entries) = self.root.read_dir(folder.path()) else {
                continue;
            };
            for entry in entries.map_while(Result::ok) {
                count += 1;
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    unread.push(folder.join(&entry.file_name()));
                }
            }
        }
        count
    }
}
