//! Small bridges between Rust values and Slint's.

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

/// One of Slint's `int`s as an index. A negative one is past the end of everything.
pub(crate) fn index(value: i32) -> usize {
    usize::try_from(value).unwrap_or(usize::MAX)
}

/// The place of `item` in a list of choices that a view shows.
pub(crate) fn place_of<T: PartialEq>(choices: &[T], item: T) -> i32 {
    count(choices.iter().position(|choice| *choice == item).unwrap_or_default())
}

/// The choice at a place in such a list.
pub(crate) fn chosen<T: Copy + Default>(choices: &[T], place: i32) -> T {
    choices.get(index(place)).copied().unwrap_or_default()
}
