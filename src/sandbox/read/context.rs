//! The state of reading a scenario, including the names that later elements refer to.

use std::cell::RefCell;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;

use super::values::{ReaderExt, look_up_name, unknown_name_problem};
use crate::sandbox::assertions::Subjects;
use crate::sandbox::timeline::Switch;
use crate::sandbox::trace::Number;
use crate::sandbox::world::entities::{ActorId, ActorSet, EntityTable, Role};
use crate::sandbox::world::map::Map;
use crate::spec::{Reader, Value};
use crate::syntax::{Code, RawDiagnostic, Report};
use crate::{Library, Name};

pub(super) struct Context<'a> {
    pub report: &'a RefCell<Report>,
    pub duration: Duration,
    pub map: Map,
    pub entities: EntityTable,
    /// The name of each `<group>`, and of each group that an entity joins.
    pub group_names: IndexMap<Name, ()>,
    /// The lights and the safe areas.
    pub switches: IndexMap<Name, Switch>,
    /// The first library, and one for each reload that loads. Empty if the types have errors.
    pub libraries: Vec<Library>,
    pub reloads: Vec<PathBuf>,
    pub directory: &'a Path,
}

/// The kind of entity that an id must refer to.
#[derive(Clone, Copy)]
pub(super) enum EntityKind {
    Any,
    Npc,
    Character,
    Door,
    HidingSpot,
}

impl EntityKind {
    fn describe_mismatch(self, role: &Role) -> Option<&'static str> {
        match (self, role) {
            (Self::Any, _)
            | (Self::Npc, Role::Npc(_))
            | (Self::Door, Role::Door(_))
            | (Self::HidingSpot, Role::HidingSpot(_)) => None,
            (Self::Character, _) => (!role.is_character()).then_some("an <npc>, a <player> or a <character>"),
            (Self::Npc, _) => Some("an <npc>"),
            (Self::Door, _) => Some("a <door>"),
            (Self::HidingSpot, _) => Some("a <hiding_spot>"),
        }
    }
}

impl Context<'_> {
    fn resolve_range(&self, element: Reader<'_>, id: Value<'_>, kind: EntityKind) -> Option<Range<u32>> {
        let Some(actors) = self.entities.ids.get(&Name::new(id.text)) else {
            if self.report.borrow().would_record(Code::UnknownName, id.span) {
                element.report(unknown_name_problem(
                    id,
                    "entity with the id",
                    self.entities.ids.keys().map(Name::as_str),
                ));
            }
            return None;
        };
        if let Some(expected) = kind.describe_mismatch(&self.entities.definition(ActorId(actors.start)).role)
        {
            element.report(RawDiagnostic::new(
                Code::BadValue,
                id.span,
                format!("`{}` is not {expected}", id.text),
            ));
            return None;
        }
        Some(actors.clone())
    }

    /// Resolves `id`, and reports an error unless it refers to exactly one actor of `kind`.
    pub fn resolve_actor(&self, element: Reader<'_>, id: Value<'_>, kind: EntityKind) -> Option<ActorId> {
        let actors = self.resolve_range(element, id, kind)?;
        if actors.len() > 1 {
            let problem = RawDiagnostic::new(
                Code::BadValue,
                id.span,
                format!("`{}` stands for {} entities", id.text, actors.len()),
            );
            element.report(problem.help(format!("name one of them, such as `{}1`", id.text)));
        }
        Some(ActorId(actors.start))
    }

    pub fn read_actor(&self, element: Reader<'_>, attribute: &str, kind: EntityKind) -> Option<ActorId> {
        self.resolve_actor(element, element.get_value(attribute)?, kind)
    }

    pub fn read_actors(&self, element: Reader<'_>, attribute: &str, kind: EntityKind) -> ActorSet {
        if element.has(attribute) && element.get_names(attribute).next().is_none() {
            element.report_bad_value(
                attribute,
                format!("`{attribute}` names nobody"),
                "write ids with commas between them",
            );
        }
        ActorSet(
            element.get_names(attribute).filter_map(|id| self.resolve_range(element, id, kind)).collect(),
        )
    }

    /// Reads the `group` attribute, which must name a `<group>` or the group of an entity.
    pub fn read_group_name(&self, element: Reader<'_>) -> Option<Name> {
        look_up_name(element, element.get_value("group")?, "group", &self.group_names);
        element.read_name("group")
    }

    /// Reads a time, and reports an error if it is after the end of the run.
    pub fn read_run_time(&self, element: Reader<'_>, attribute: &str) -> Option<Duration> {
        let time = element.read_duration(attribute)?;
        if time > self.duration {
            let message =
                format!("this is after the end of the run, at {} s", Number(self.duration.as_secs_f64()));
            element.report_bad_value(attribute, message, "raise the scenario's `duration`");
        }
        Some(time)
    }

    /// Reads the subject: exactly one of `npc`, `entity`, `group` and `director`.
    pub fn read_subjects(&self, element: Reader<'_>) -> Option<Subjects> {
        let takes_entity = element.spec.find_attribute("entity").is_some();
        match [
            element.has("npc"),
            takes_entity && element.has("entity"),
            element.has("group"),
            element.is_true("director"),
        ] {
            [true, false, false, false] => {
                Some(Subjects::Actors(self.read_actors(element, "npc", EntityKind::Npc)))
            }
            [false, true, false, false] => {
                Some(Subjects::Actors(self.read_actors(element, "entity", EntityKind::Any)))
            }
            [false, false, true, false] => self.read_group_name(element).map(Subjects::Group),
            [false, false, false, true] => Some(Subjects::Director),
            _ => {
                let entity = if takes_entity { ", `entity`" } else { "" };
                let message = format!(
                    "<{}> needs exactly one of `npc`{entity}, `group` and `director`",
                    element.spec.name
                );
                element.report(RawDiagnostic::new(Code::MissingAttribute, element.element.span, message));
                None
            }
        }
    }

    pub fn operation_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.libraries.iter().flat_map(|library| library.table().operations.keys().map(Name::as_str))
    }
}
