//! Small bridges from Rust values to Slint's.

use slint::{Model, ModelRc, VecModel};

/// A new model with these rows.
pub(crate) fn model<T: Clone + 'static>(rows: impl IntoIterator<Item = T>) -> ModelRc<T> {
    ModelRc::new(rows.into_iter().collect::<VecModel<T>>())
}

/// Makes `target` hold `rows`, touching only those that differ. Their elements live on, so they
/// keep the focus and animate to their new values.
pub(crate) fn sync<T: Clone + PartialEq + 'static>(
    target: &VecModel<T>,
    rows: impl IntoIterator<Item = T>,
) {
    let mut length = 0;
    for row in rows {
        match target.row_data(length) {
            None => target.push(row),
            Some(old) if old != row => target.set_row_data(length, row),
            Some(_) => {}
        }
        length += 1;
    }
    for extra in (length..target.row_count()).rev() {
        target.remove(extra);
    }
}

/// A count or an index as Slint's `int`.
pub(crate) fn count(value: impl TryInto<i32>) -> i32 {
    value.try_into().unwrap_or(i32::MAX)
}
