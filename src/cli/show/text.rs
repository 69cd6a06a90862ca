//! Formats a type after inheritance: the XML of each part, below a line with its source location.

use indexmap::{IndexMap, IndexSet};

use crate::spec::Presence;
use crate::spec::declarations::{NPCTYPE, PLACE};
use crate::syntax::{Element, ElementIndex, Span, sanitize_text};
use crate::table::{Name, NpcType, Origin, Raise, Table, TypeId};

/// The attributes of `<npctype>` that do not replace a parent's.
const NOT_INHERITED: &[&str] = &["name", "parent", "template", "deltas", "tags"];

pub(super) fn format_type(table: &Table, id: TypeId) -> String {
    let npc_type = table.get(id);
    let mut lineage = IndexSet::new();
    collect_lineage(table, id, &mut lineage);
    let lineage: Vec<_> = lineage.into_iter().map(|id| table.get(id)).collect();

    let mut printer = TypePrinter { table, outline: ElementIndex::new(&table.sources), text: String::new() };
    let template = if npc_type.template { ", a template" } else { "" };
    printer.write_line(
        0,
        &format!("{}{template} ({})", npc_type.name, printer.format_location(npc_type.origin.span)),
    );
    printer.write_section("Inherits from, in order", &lineage[..lineage.len() - 1], |printer, ancestor| {
        printer
            .write_line(1, &format!("{} ({})", ancestor.name, printer.format_location(ancestor.origin.span)));
    });
    printer.write_settings(&lineage);
    printer.write_section("Tags", &npc_type.settings.tags, |printer, tag| printer.write_line(1, tag));
    printer.write_parts("Regards", npc_type.regards.iter().map(|regard| &regard.origin));
    printer.write_parts(
        "Variables",
        npc_type
            .vars
            .iter()
            .map(|variable| &variable.origin)
            .chain(npc_type.texts.iter().map(|variable| &variable.origin)),
    );
    printer.write_places(&lineage);
    printer.write_parts("Meters", npc_type.meters.iter().map(|meter| &meter.origin));
    printer.write_parts("Senses", npc_type.senses.iter().map(|sense| &sense.origin));
    printer.write_parts("Behaviors", npc_type.behaviors.iter().map(|behavior| &behavior.origin));
    printer.write_section("Reactions", &npc_type.reactions, |printer, reaction| {
        let has_delta = printer
            .outline
            .find_element(reaction.origin.span)
            .is_some_and(|element| element.find_attribute("delta").is_some());
        let note = match reaction.raise {
            Raise::Guaranteed if has_delta => ", where this delta means guaranteed",
            Raise::Nothing if has_delta => ", where this delta changes no need",
            _ => "",
        };
        printer.write_part(1, &reaction.origin, note, true);
    });
    printer.write_parts("Triggers", npc_type.triggers.iter().map(|trigger| trigger.origin()));
    printer.write_parts("Routines", npc_type.routines.iter().map(|routine| &routine.origin));
    printer.write_section("Decisions", &npc_type.decisions, |printer, decision| {
        // A decision merges with the inherited one, so each priority has an origin of its own.
        printer.write_part(1, &decision.origin, "", false);
        for priority in &decision.priorities {
            printer.write_part(2, &priority.origin, "", true);
        }
        printer.write_line(2, "</decision>");
    });
    printer.write_parts("Interest maps", npc_type.interests.iter().map(|interest| &interest.origin));
    printer.write_parts("Steps", npc_type.steps.iter().map(|step| &step.origin));
    printer.write_parts("Hate", npc_type.hate.iter().map(|hate| &hate.origin));
    printer.write_parts("Voice", npc_type.voice.iter().map(|voice| &voice.origin));
    printer.write_parts("Footsteps", npc_type.footsteps.iter().map(|footsteps| &footsteps.origin));
    printer.text
}

/// Appends each ancestor of `id` to `lineage` once, parents first (rule I1), and then `id` itself.
fn collect_lineage(table: &Table, id: TypeId, lineage: &mut IndexSet<TypeId>) {
    if !lineage.contains(&id) {
        for &parent in &table.get(id).parents {
            collect_lineage(table, parent, lineage);
        }
        lineage.insert(id);
    }
}

struct TypePrinter<'a> {
    table: &'a Table,
    outline: ElementIndex<'a>,
    text: String,
}

impl TypePrinter<'_> {
    fn write_line(&mut self, depth: usize, line: &str) {
        self.text += &format!("{}{}\n", "  ".repeat(depth), sanitize_text(line));
    }

    fn format_location(&self, span: Span) -> String {
        let location = self.table.sources.locate(span);
        format!("{}:{}", location.file(), location.line())
    }

    fn format_origin(&self, declaring_type: &Name, span: Span) -> String {
        format!("from {declaring_type} ({})", self.format_location(span))
    }

    fn write_section<T>(
        &mut self,
        title: &str,
        items: impl IntoIterator<Item = T>,
        write_item: impl Fn(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index == 0 {
                self.text += &format!("\n{title}\n");
            }
            write_item(self, item);
        }
    }

    fn write_settings(&mut self, lineage: &[&NpcType]) {
        let mut rows = Vec::new();
        for spec in NPCTYPE.all_attributes().filter(|spec| !NOT_INHERITED.contains(&spec.name)) {
            let written = lineage.iter().rev().find_map(|npc_type| {
                let attribute =
                    self.outline.find_element(npc_type.origin.span)?.find_attribute(spec.name)?.clone();
                (!attribute.value.trim().is_empty())
                    .then(|| (attribute.value, self.format_origin(&npc_type.name, attribute.name_span)))
            });
            let default = if let Presence::Default(value) = spec.presence {
                Some((value.into(), "default".into()))
            } else {
                None
            };
            if let Some((value, origin)) = written.or(default) {
                rows.push((format_attribute(spec.name, &value), origin));
            }
        }
        self.write_section("Settings", rows, |printer, (setting, origin)| {
            printer.write_line(1, &format!("{setting:28} {origin}"))
        });
    }

    /// The table stores only the uses of places, so their declarations are read from the XML.
    fn write_places(&mut self, lineage: &[&NpcType]) {
        let mut places = IndexMap::new();
        for npc_type in lineage {
            let children = self
                .outline
                .find_element(npc_type.origin.span)
                .into_iter()
                .flat_map(|element| &element.children);
            for place in children.filter(|child| child.name == PLACE.name) {
                let origin = Origin {
                    span: place.span,
                    declared_in: npc_type.name.clone(),
                    ..npc_type.origin.clone()
                };
                places.insert(place.find_attribute("name").map(|attribute| attribute.value.clone()), origin);
            }
        }
        self.write_parts("Places", places.values());
    }

    fn write_parts<'o>(&mut self, title: &str, origins: impl Iterator<Item = &'o Origin>) {
        self.write_section(title, origins, |printer, origin| printer.write_part(1, origin, "", true));
    }

    fn write_part(&mut self, depth: usize, origin: &Origin, note: &str, with_children: bool) {
        let extension =
            if origin.extended.is_some() { ", with what it keeps of the inherited one" } else { "" };
        self.write_line(
            depth,
            &format!("{}{extension}{note}", self.format_origin(&origin.declared_in, origin.span)),
        );
        match origin.extended.as_deref().or_else(|| self.outline.find_element(origin.span)).cloned() {
            Some(element) if with_children => self.write_element(depth + 1, &element),
            Some(element) => self.write_line(depth + 1, &format!("{}>", format_start_tag(&element))),
            None => {}
        }
    }

    fn write_element(&mut self, depth: usize, element: &Element) {
        if element.children.is_empty() {
            return self.write_line(depth, &format!("{}/>", format_start_tag(element)));
        }
        self.write_line(depth, &format!("{}>", format_start_tag(element)));
        for child in &element.children {
            self.write_element(depth + 1, child);
        }
        self.write_line(depth, &format!("</{}>", element.name));
    }
}

fn format_start_tag(element: &Element) -> String {
    let attributes = element
        .attributes
        .iter()
        .map(|attribute| format!(" {}", format_attribute(&attribute.name, &attribute.value)));
    format!("<{}{}", element.name, attributes.collect::<String>())
}

fn format_attribute(name: &str, value: &str) -> String {
    format!("{name}=\"{}\"", value.trim().replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"))
}
