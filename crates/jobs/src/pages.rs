//! A long list that stays packed until a page of it is wanted.

use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::message::{decode, encode};

/// Unpacking 50,000 questions would hold up the UI thread, which only ever shows a page of them.
#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Pages<T> {
    count: usize,
    pages: Vec<ByteBuf>,
    item: PhantomData<T>,
}

impl<T: Serialize + DeserializeOwned> Pages<T> {
    /// The items on a full page.
    pub const LENGTH: usize = 20;

    pub(crate) fn new(items: &[T]) -> Self {
        let pages = items.chunks(Self::LENGTH).map(|page| encode(&page).into()).collect();
        Self { count: items.len(), pages, item: PhantomData }
    }

    /// The number of items on all pages.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The items of a page, counted from 0. There are none past the last.
    pub fn page(&self, number: usize) -> Vec<T> {
        self.pages.get(number).and_then(|page| decode(page).ok()).unwrap_or_default()
    }

    pub(crate) fn all(&self) -> Vec<T> {
        (0..self.pages.len()).flat_map(|number| self.page(number)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::Pages;

    #[test]
    fn the_last_page_holds_the_rest() {
        let items: Vec<u32> = (0..43).collect();
        let pages = Pages::new(&items);
        assert_eq!((pages.count(), pages.page(2), pages.page(3)), (43, vec![40, 41, 42], vec![]));
        assert_eq!(pages.all(), items);
    }
}
