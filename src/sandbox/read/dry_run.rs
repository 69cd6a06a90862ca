//! A dry run of a scenario's reloads and spawns, which reports their errors at load time.

use super::context::Context;
use super::entities;
use super::values::ReaderExt;
use crate::sandbox::scenario::describe_first_error;
use crate::sandbox::world::entities::{ActorId, Role};
use crate::spec::Reader;
use crate::syntax::{Code, RawDiagnostic};
use crate::{Error, Interpreter, LibraryBuilder};

/// Loads each reload on top of the earlier ones, to collect its types and to warn if it will be rejected.
pub(super) fn validate_reloads<'r>(
    context: &mut Context<'_>,
    blocks: impl Iterator<Item = Reader<'r>>,
    builder: &LibraryBuilder,
) {
    let mut reloads: Vec<_> = blocks
        .flat_map(|block| {
            block
                .children()
                .filter(|child| child.spec.name == "reload")
                .map(move |reload| (block.read_duration("time"), reload))
        })
        .collect();
    reloads.sort_by_key(|&(time, _)| time);
    let mut builder = builder.clone();
    for (_, reload) in reloads {
        let Some(path) = reload.read_path(context.directory).filter(|path| !context.reloads.contains(path))
        else {
            continue;
        };
        let next = builder.clone().overlay(&path);
        context.reloads.push(path);
        if context.libraries.is_empty() {
            continue;
        }
        match next.clone().build() {
            Ok(library) => {
                context.libraries.push(library);
                builder = next;
            }
            Err(error) => {
                let message = format!("this reload will be refused: {}", describe_first_error(&error));
                reload.report(RawDiagnostic::new(Code::RefusedReload, reload.get_span("path"), message));
            }
        }
    }
}

/// Spawns one NPC of each definition in a temporary interpreter, and reports unknown types and variables.
pub(super) fn validate_spawns(context: &Context<'_>, elements: &[Reader<'_>]) {
    let mut interpreters: Vec<_> =
        context.libraries.iter().map(|library| Interpreter::new(library.clone(), 0)).collect();
    for (element, definition) in entities::find_entity_elements(elements)
        .map(|(element, _)| element)
        .zip(&context.entities.definitions)
    {
        let Role::Npc(config) = &definition.role else { continue };
        let library_count = if definition.spawns_later { usize::MAX } else { 1 };
        let mut errors = Vec::new();
        let spawned = interpreters.iter_mut().take(library_count).any(|interpreter| {
            let id = ActorId(definition.actors.start);
            match interpreter.spawn(&config.npctype, config.build_spawn(id)) {
                Ok(_) => interpreter.remove(id).is_ok(),
                Err(error) => {
                    errors.push(error);
                    false
                }
            }
        });
        if let Some(Error::UnknownName { what, name, suggestion }) =
            errors.pop().filter(|_| !spawned && element.has("type"))
        {
            let (span, suggested_name) = match what {
                "type" => (element.get_span("type"), suggestion.as_deref()),
                _ => {
                    let pair =
                        element.read_pairs("vars").into_iter().find(|(variable, _)| variable.text == name);
                    (
                        pair.map_or(definition.span, |(variable, _)| variable.span),
                        suggestion.as_deref().filter(|_| pair.is_some()),
                    )
                }
            };
            element.report(
                RawDiagnostic::new(Code::UnknownName, span, format!("there is no {what} `{name}`"))
                    .suggest_name(suggested_name),
            );
        }
    }
}
