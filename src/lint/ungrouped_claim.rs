//! The `ungrouped-claim` lint: NPCs without a group compete for a `<claim>`, which then excludes nobody.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::Lint;
use super::constants::iter_scripts;
use super::context::LintContext;
use super::script::get_claim;
use crate::spec::Value;
use crate::syntax::{Code, Element, RawDiagnostic, Span};
use crate::table::{Name, TypeId};

pub(super) const LINT: Lint = Lint {
    code: Code::UngroupedClaim,
    rationale: "A <claim> keeps out only the other members of the NPC's group, so NPCs with no group all get the same \
           thing. Only a scenario says who is in a group, so the warning is given there, when several such NPCs \
           would compete. Without a group, a <using> holds against the whole world.",
    bad_example: r#"<scenario duration="60">
  <npctype name="Sleeper">
    <behavior name="nap" initial="10">
      <locate obj="bed"/><claim of="Active"/><wait duration="9"/><release/>
    </behavior>
  </npctype>
  <location type="bed"/>
  <npc id="sleeper" type="Sleeper" count="2"/>
</scenario>"#,
    good_example: r#"<scenario duration="60">
  <npctype name="Sleeper">
    <behavior name="nap" initial="10">
      <locate obj="bed"/><using of="Active"><wait duration="9"/></using>
    </behavior>
  </npctype>
  <location type="bed"/>
  <npc id="sleeper" type="Sleeper" count="2"/>
</scenario>"#,
    check,
};

fn check(context: &mut LintContext<'_>) {
    let table = context.table;
    let outline = context.outline;
    let Some(root) = context.symbols.scenario.and_then(|file| outline.get_root(file)) else { return };
    let timed_steps =
        root.children.iter().filter(|element| element.name == "at").flat_map(|block| &block.children);
    let ungrouped_npcs = root
        .children
        .iter()
        .chain(timed_steps)
        .filter(|element| element.name == "npc" && get_attribute_text(element, "group").is_none());
    let mut by_type: IndexMap<TypeId, (&Element, u64)> = IndexMap::new();
    for npc in ungrouped_npcs {
        let Some(id) = get_attribute_text(npc, "type").and_then(|name| table.find(name)) else { continue };
        let count = get_attribute_text(npc, "count").and_then(|count| count.parse().ok()).unwrap_or(1);
        let (_, total_count) = by_type.entry(id).or_insert((npc, 0));
        *total_count = total_count.saturating_add(count);
    }

    let mut claimant_counts: FxHashMap<&Name, u64> = FxHashMap::default();
    for (&id, &(npc, count)) in &by_type {
        // The shipped types, and copies of them, work with or without a group.
        let is_user_code = |span: Span| {
            context
                .find_declaring_type(span)
                .is_some_and(|id| table.find_shipped(&table.get(id).name).is_none())
        };
        let claims = iter_scripts(table.get(id)).flatten().filter_map(|op| Some((get_claim(op)?, op.span)));
        let claims = claims.filter(|&(bid, span)| !bid.is_world_scope && is_user_code(span));
        let claims: IndexMap<_, _> = claims.map(|(bid, span)| (&bid.claim.label, span)).collect();
        let mut contested = None;
        for (label, span) in claims {
            let total = claimant_counts.entry(label).or_default();
            *total = total.saturating_add(count);
            if contested.is_none() && *total > 1 {
                contested = Some(span);
            }
        }
        let Some(span) = contested else { continue };
        context.warn(LINT.code, npc.span, |_| {
            let message = format!(
                "NPCs of the type `{}` have no group, so their claims exclude nobody",
                table.get(id).name
            );
            RawDiagnostic::new(LINT.code, npc.span, message)
                .help("give them one `group`, or use <using> in place of <claim>")
                .with_related(span, "the claim is here")
        });
    }
}

fn get_attribute_text<'a>(element: &'a Element, attribute: &str) -> Option<&'a str> {
    Some(Value::from_attribute(element.find_attribute(attribute)?).text).filter(|text| !text.is_empty())
}
