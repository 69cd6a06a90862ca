//! Expands the `$variables` of text.

use std::borrow::Cow;

use crate::api::Handle;
use crate::runtime::builtin_names::WORDS;
use crate::runtime::context::eval_context::EvalContext;
use crate::runtime::eval::{self, perception, relationships, stored_places, variables};
use crate::table::{Flag, Name, Text, hash_name};

/// Limits recursion: a buffer may contain variables, including itself.
const MAX_DEPTH: u8 = 3;

const MAX_LENGTH: usize = 1 << 16;

/// A name must precede any name that is a prefix of it.
const WORD_VARIABLES: [&str; 9] = [
    "tribe",
    "member_type",
    "resource_area",
    "name",
    "race_size",
    "race",
    "owner",
    "target",
    "perception_type",
];

pub(crate) fn expand_text(npc: &EvalContext, text: &Text) -> Name {
    match text {
        Text::Plain(text) => text.clone(),
        Text::Var(id, _) => variables::get_text(npc, *id).clone(),
        Text::Template(template) => {
            let kind = perception::get_perception(npc).and_then(|stimulus| stimulus.kind.as_ref());
            // A template of only `$perception_type` is common, and needs no allocation.
            let perception_type = kind.filter(|_| template.key() == const { hash_name("$perception_type") });
            perception_type.map_or_else(|| Name::new(&expand_template(npc, template)), Name::clone)
        }
    }
}

/// Returns `None` if `template` is absent or expands to an empty string.
pub(crate) fn expand_optional(npc: &EvalContext, template: Option<&Text>) -> Option<Name> {
    Some(expand_text(npc, template?)).filter(|text| !text.is_empty())
}

pub(crate) fn expand_flag(npc: &EvalContext, flag: &Flag) -> bool {
    match flag {
        Flag::Fixed(flag) => *flag,
        Flag::Template(template) => {
            let text = expand_template(npc, template);
            ["yes", "true", "1"].iter().any(|word| text.trim().eq_ignore_ascii_case(word))
        }
    }
}

/// Expands `template`. A variable that cannot be resolved is left unchanged.
pub(crate) fn expand_template(npc: &EvalContext, template: &str) -> String {
    let mut text = String::new();
    expand_into(npc, &mut text, template, MAX_DEPTH, &mut { MAX_LENGTH });
    text
}

/// `remaining_length` also decreases for an empty value, which bounds the time as well as the output.
fn expand_into(
    npc: &EvalContext,
    text: &mut String,
    mut template: &str,
    depth: u8,
    remaining_length: &mut usize,
) {
    while let Some((before, after)) = template.split_once('$').filter(|_| *remaining_length > 0) {
        text.push_str(before);
        let Some((value, is_buffer, rest)) = parse_variable(npc, after) else {
            text.push('$');
            template = after;
            continue;
        };
        *remaining_length = remaining_length.saturating_sub(value.len() + 16);
        if is_buffer && depth > 0 {
            expand_into(npc, text, &value, depth - 1, remaining_length);
        } else {
            text.push_str(&value);
        }
        template = rest;
    }
    text.push_str(template);
}

/// Parses the variable at the start of `text`. Returns its value, whether to expand that recursively, and the remaining
/// text.
fn parse_variable<'n, 't>(npc: &'n EvalContext, text: &'t str) -> Option<(Cow<'n, str>, bool, &'t str)> {
    let split_delimited = |open: &str, close: char| text.strip_prefix(open)?.split_once(close);
    let get_buffer = |name: &str| Some(variables::find_text(npc, &name.into())?.as_str().into());
    if let Some((name, rest)) = split_delimited("{", '}') {
        let value = match npc.ty.find_var(name.trim()) {
            Some(id) => variables::get_number(npc, id)?.to_string().into(),
            None => get_buffer(name.trim())?,
        };
        return Some((value, false, rest));
    }
    if let Some((name, rest)) = split_delimited("NBUFFER[", ']') {
        return Some((get_buffer(name)?, true, rest));
    }
    if let Some((name, rest)) = split_delimited("TBUFFER[", ']') {
        return Some((variables::get_group_buffer(npc, &name.into())?.as_str().into(), true, rest));
    }
    if let Some((path, rest)) = split_delimited("LOCATION[", ']') {
        return Some((get_place_field(npc, path)?, false, rest));
    }
    let (word, rest) = WORD_VARIABLES.iter().find_map(|word| Some((*word, text.strip_prefix(word)?)))?;
    Some((get_word_value(npc, word)?, false, rest))
}

fn get_place_field<'n>(npc: &'n EvalContext, path: &str) -> Option<Cow<'n, str>> {
    let (place, field) = path.rsplit_once('.')?;
    let entity = stored_places::get_place(npc, &Name::new(place).into())?.entity;
    let text = match field.to_ascii_lowercase().as_str() {
        "targetname" => entity.and_then(|entity| get_entity_name(npc, entity)),
        "targeteid" => {
            entity.and_then(|entity| npc.shared.bodies.get_id(entity)).map(|id| format!("EID:{id}").into())
        }
        _ => return None,
    };
    Some(text.unwrap_or_default())
}

fn get_word_value<'n>(npc: &'n EvalContext, word: &str) -> Option<Cow<'n, str>> {
    let name = match word {
        "name" => return get_entity_name(npc, npc.handle),
        "owner" => return get_entity_name(npc, relationships::get_owner(npc)?),
        "target" => return get_entity_name(npc, perception::get_target(npc)?),
        "race_size" => return Some(eval::get_stat(npc, npc.handle, &WORDS.race_size)?.to_string().into()),
        "tribe" => npc.named_group()?.name(),
        "member_type" => npc.texts().member_type(),
        "resource_area" => npc.named_group()?.memory.needed_resource.as_ref().map(|(_, area)| area),
        "race" => npc.cold_data().race.as_ref().or(Some(&npc.table.get(npc.original_type().get()).name)),
        _ => return Some(perception::get_perception(npc)?.kind.as_deref().unwrap_or_default().into()),
    };
    name.map(|name| name.as_str().into())
}

fn get_entity_name<'n>(npc: &'n EvalContext, entity: Handle) -> Option<Cow<'n, str>> {
    let id = npc.shared.bodies.get_id(entity)?;
    let cold_data = npc.shared.bodies.get_cold_data_of(entity);
    Some(
        cold_data
            .name
            .as_deref()
            .or(cold_data.kind.as_deref())
            .map_or_else(|| id.to_string().into(), Cow::from),
    )
}
