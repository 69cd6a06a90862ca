//! What each `when` test read when it was last evaluated.

use crate::runtime::components::dependencies::{Dependencies, Dependent};
use crate::runtime::components::view::{ComponentMut, ComponentRef};
use crate::runtime::storage::{Column, ListColumn, impl_rows};

#[derive(Default)]
pub(crate) struct Conditions {
    /// The dependencies of each test at its last evaluation, in the order of `Program::conditional_behaviors`.
    pub dependencies: ListColumn<Dependencies>,
    /// The version of the group's meter levels that the tests last saw.
    meter_version: Column<Option<u64>>,
}

impl_rows!(Conditions { ; dependencies, meter_version }, prefetch { dependencies: 1, meter_version: 1 });

pub(crate) type ConditionsRef<'a> = ComponentRef<'a, Conditions>;

impl<'a> ConditionsRef<'a> {
    pub fn save(self) -> Vec<Dependencies> {
        self.dependencies().to_vec()
    }

    /// Returns true if a test could have a different result at the next beat.
    #[inline]
    pub fn are_stale(self) -> bool {
        let dependencies = self.columns.dependencies.get(self.row).iter().copied();
        let combined = dependencies.fold(Dependencies::VARS | Dependencies::BEHAVIORS, Dependencies::union);
        self.program.has_drift || combined.is_stale(self.core.changed.peek(Dependent::Conditions))
    }

    #[inline]
    pub fn dependencies(self) -> &'a [Dependencies] {
        self.columns.dependencies.get(self.row)
    }
}

pub(crate) type ConditionsMut<'a> = ComponentMut<'a, Conditions>;

impl ConditionsMut<'_> {
    /// Stores the version of the group's meter levels. Returns true if the tests last saw the same version.
    pub fn begin_evaluation(&mut self, meter_version: Option<u64>) -> bool {
        let Conditions { dependencies, meter_version: stored_version } = &mut *self.columns;
        let is_same = meter_version.is_some() && *stored_version.get(self.row) == meter_version;
        if *stored_version.get(self.row) != meter_version {
            *stored_version.get_mut(self.row) = meter_version;
        }
        let test_count = self.program.conditional_behaviors.len();
        if dependencies.len(self.row) != test_count {
            dependencies.fill(self.row, test_count, Dependencies::all());
        }
        is_same
    }

    #[inline]
    pub fn load(&mut self, dependencies: Vec<Dependencies>) {
        self.columns.dependencies.extend(self.row, dependencies);
    }

    /// Stores the dependencies of the test at `index`.
    #[inline]
    pub fn set_dependencies(&mut self, index: usize, dependencies: Dependencies) {
        *self.columns.dependencies.get_item_mut(self.row, index) = dependencies;
    }
}
