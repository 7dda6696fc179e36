//! Long lists, ten rows at a time.

use std::ops::Range;

use super::Refusal;

const ROWS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageRequest {
    /// Counted from 1.
    Number(usize),
    AroundMe,
}

#[derive(Clone, Debug)]
pub(crate) struct Page<T> {
    pub rows: Vec<T>,
    /// The reader's own row, when it is in the list but not among `rows`.
    pub own: Option<T>,
    pub number: usize,
    pub pages: usize,
    pub total: usize,
}

impl<T> Page<T> {
    /// Cuts a page from a list of `total` rows in which the reader stands at index `own`.
    pub(crate) fn cut(
        request: PageRequest,
        total: usize,
        own: Option<usize>,
        fetch: impl Fn(Range<usize>) -> Vec<T>,
    ) -> Result<Self, Refusal> {
        let pages = total.div_ceil(ROWS).max(1);
        let (number, start) = match (request, own) {
            (PageRequest::Number(number), _) if (1..=pages).contains(&number) => {
                (number, (number - 1) * ROWS)
            }
            (PageRequest::Number(_), _) => return Err(Refusal::BadPage { pages }),
            (PageRequest::AroundMe, Some(own)) => {
                (own / ROWS + 1, own.saturating_sub(ROWS / 2).min(total.saturating_sub(ROWS)))
            }
            (PageRequest::AroundMe, None) => (1, 0),
        };
        let shown = start..total.min(start + ROWS);
        let own = own.filter(|own| !shown.contains(own)).and_then(|own| fetch(own..own + 1).pop());
        Ok(Self { rows: fetch(shown), own, number, pages, total })
    }

    pub(crate) fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Page<U> {
        let Self { rows, own, number, pages, total } = self;
        let rows = rows.into_iter().map(&mut convert).collect();
        Page { rows, own: own.map(convert), number, pages, total }
    }
}
