//! Storage for many NPCs in few allocations, so that copying an interpreter is a few block copies.

mod copying;
mod list_column;
pub(crate) mod prefetch;

use serde::Serialize;

pub(crate) use self::copying::{Map, Transient, reusing_clone};
pub(crate) use self::list_column::ListColumn;
use self::prefetch::{Depth, prefetch_run};
use crate::checksum::Checksum;

/// Implements [`Rows`], [`HashRow`] and `Clone` for a struct of columns. Derived columns come after a `;`, and are
/// left out of checksums. `prefetch` lists the columns that most updates read, each with the maximum number of
/// cache lines to prefetch. A constant count costs no branch that could be mispredicted.
macro_rules! impl_rows {
    ($name:ident $fields:tt, prefetch { $($field:ident: $max_lines:literal),* }) => {
        $crate::runtime::storage::impl_rows!($name $fields);

        impl $name {
            #[inline(always)]
            pub fn prefetch(&self, row: usize, depth: $crate::runtime::storage::prefetch::Depth) {
                $(self.$field.prefetch(row, depth, $max_lines);)*
            }
        }
    };
    ($name:ident { $($field:ident),* $(; $($derived:ident),*)? }) => {
        $crate::runtime::storage::reusing_clone!($name { $($field,)* $($($derived,)*)? });

        impl $crate::runtime::storage::Rows for $name {
            fn clear(&mut self, row: usize) {
                $($crate::runtime::storage::Rows::clear(&mut self.$field, row);)*
                $($($crate::runtime::storage::Rows::clear(&mut self.$derived, row);)*)?
            }

            fn release_row(&mut self, row: usize) {
                $($crate::runtime::storage::Rows::release_row(&mut self.$field, row);)*
                $($($crate::runtime::storage::Rows::release_row(&mut self.$derived, row);)*)?
            }

            fn copy_row(&self, row: usize) -> Self {
                Self {
                    $($field: $crate::runtime::storage::Rows::copy_row(&self.$field, row),)*
                    $($($derived: $crate::runtime::storage::Rows::copy_row(&self.$derived, row),)*)?
                }
            }
        }

        impl $crate::runtime::storage::HashRow for $name {
            fn hash_into(&self, _row: usize, _checksum: &mut $crate::checksum::Checksum) {
                $($crate::runtime::storage::HashRow::hash_into(&self.$field, _row, _checksum);)*
            }
        }
    };
}

pub(crate) use impl_rows;

/// State that is kept for each of many rows.
pub(crate) trait Rows {
    fn clear(&mut self, row: usize);
    /// As `clear`, and releases the row's capacity, since its next owner may be of another type.
    fn release_row(&mut self, row: usize) {
        self.clear(row);
    }
    /// A store whose row 0 is a copy of this row.
    fn copy_row(&self, row: usize) -> Self;
}

pub(crate) trait HashRow {
    fn hash_into(&self, row: usize, checksum: &mut Checksum);
}

/// One value for each row. It allocates nothing until a value is written.
#[derive(Default)]
pub(crate) struct Column<T> {
    values: Vec<T>,
    default: T,
}

reusing_clone!(Column<T> { values, default });

impl<T: Clone> Column<T> {
    pub fn get(&self, row: usize) -> &T {
        self.values.get(row).unwrap_or(&self.default)
    }

    /// Whether any row has ever been written.
    pub fn is_in_use(&self) -> bool {
        !self.values.is_empty()
    }

    #[inline]
    pub fn get_mut(&mut self, row: usize) -> &mut T {
        if self.values.len() <= row {
            self.grow(row);
        }
        &mut self.values[row]
    }

    #[cold]
    fn grow(&mut self, row: usize) {
        self.values.resize(row + 1, self.default.clone());
    }

    #[inline(always)]
    pub fn prefetch(&self, row: usize, depth: Depth, max_lines: usize) {
        if let (Depth::Rows, Some(value)) = (depth, self.values.get(row)) {
            prefetch_run(value, 1, max_lines);
        }
    }

    /// As [`Self::get_mut`], but never grows the column. For changes that leave a default value unchanged.
    pub fn get_existing_mut(&mut self, row: usize) -> Option<&mut T> {
        self.values.get_mut(row)
    }
}

impl<T: Clone> Rows for Column<T> {
    fn clear(&mut self, row: usize) {
        if let Some(value) = self.values.get_mut(row) {
            value.clone_from(&self.default);
        }
    }

    fn copy_row(&self, row: usize) -> Self {
        Self { values: self.values.get(row).cloned().into_iter().collect(), default: self.default.clone() }
    }
}

impl<T: Clone + Serialize> HashRow for Column<T> {
    fn hash_into(&self, row: usize, checksum: &mut Checksum) {
        checksum.add(self.get(row));
    }
}
