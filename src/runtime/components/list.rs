//! The list of components, and what is derived from it.

use crate::runtime::components::pages::NpcRef;
use crate::runtime::components::view::ComponentRef;

/// Calls the macro `$callback` with every component: the names of its two accessors, and its type.
///
/// The list defines [`Components`] with its cloning, clearing and checksum, the accessors of the contexts, and
/// [`ComponentRefs`], which a save must destructure in full. The order of `checksummed` is part of the checksum.
macro_rules! for_each_component {
    ($callback:ident) => {
        $callback! {
            checksummed {
                needs, needs_mut: crate::runtime::components::needs::Needs;
                variables, variables_mut: crate::runtime::components::variables::Variables;
                timers, timers_mut: crate::runtime::components::timers::Timers;
                hate, hate_mut: crate::runtime::components::hate::Hate;
                frames, frames_mut: crate::runtime::components::frames::Frames;
                active_op, active_op_mut: crate::runtime::components::active_op::ActiveOpColumn;
                commands, commands_mut: crate::runtime::components::commands::Commands;
                meters, meters_mut: crate::runtime::components::meters::Meters;
                places, places_mut: crate::runtime::components::places::Places;
                perception_memory, perception_memory_mut: crate::runtime::components::perception_memory::PerceptionMemory;
                reports, reports_mut: crate::runtime::components::reports::Reports;
                gaze, gaze_mut: crate::runtime::components::gaze::GazeColumn;
                sensors, sensors_mut: crate::runtime::components::sensors::Sensors;
                sense_schedule, sense_schedule_mut: crate::runtime::components::sense_schedule::SenseSchedule;
                tracking, tracking_mut: crate::runtime::components::tracking::Tracking;
                habituation, habituation_mut: crate::runtime::components::habituation::HabituationColumn;
                trails, trails_mut: crate::runtime::components::trails::Trails;
                neighbors, neighbors_mut: crate::runtime::components::neighbors::NeighborColumn;
                movement, movement_mut: crate::runtime::components::movement::MovementColumn;
                routes, routes_mut: crate::runtime::components::routes::Routes;
                texts, texts_mut: crate::runtime::components::texts::TextColumns;
                memories, memories_mut: crate::runtime::components::memories::Memories;
                voice, voice_mut: crate::runtime::components::voice::VoiceColumn;
                range_events, range_events_mut: crate::runtime::components::range_events::RangeEvents;
                delayed, delayed_mut: crate::runtime::components::delayed::DelayedQueue;
                original_type, original_type_mut: crate::runtime::components::original_type::OriginalType;
                lod, lod_mut: crate::runtime::components::lod::Lod;
                triggers, triggers_mut: crate::runtime::components::triggers::Triggers;
                result_cache, result_cache_mut: crate::runtime::components::result_cache::ResultCache;
            }
            derived {
                query_history, query_history_mut: crate::runtime::components::query_history::QueryHistory;
                conditions, conditions_mut: crate::runtime::components::conditions::Conditions;
                history, history_mut: crate::runtime::components::history::History;
            }
        }
    };
}

pub(crate) use for_each_component;

macro_rules! define_components {
    (
        checksummed { $($name:ident, $_name_mut:ident: $type:ty;)* }
        derived { $($derived:ident, $_derived_mut:ident: $derived_type:ty;)* }
    ) => {
        /// The columns of every component, for one page. A component that no NPC of the page uses takes no memory.
        #[derive(Default)]
        pub(crate) struct Components {
            $(pub $name: $type,)*
            $(pub $derived: $derived_type,)*
        }

        crate::runtime::storage::impl_rows!(Components { $($name),*; $($derived),* });
    };
}

for_each_component!(define_components);

macro_rules! define_accessors {
    ($($_kind:ident { $($name:ident, $_name_mut:ident: $type:ty;)* })*) => {
        /// The view of every component of one NPC.
        #[allow(dead_code)]
        pub(crate) struct ComponentRefs<'a> {
            $($(pub $name: ComponentRef<'a, $type>,)*)*
        }

        impl<'a> NpcRef<'a> {
            $($(
                #[inline(always)]
                pub fn $name(self) -> ComponentRef<'a, $type> {
                    let Self { core, components, row, program, now } = self;
                    ComponentRef { columns: &components.$name, row, core, program, now }
                }
            )*)*

            pub fn split(self) -> ComponentRefs<'a> {
                ComponentRefs { $($($name: self.$name(),)*)* }
            }
        }
    };
}

for_each_component!(define_accessors);
