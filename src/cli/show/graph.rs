//! The activation graph of a type: events and triggers start behaviors, and behaviors fire events.

use indexmap::IndexSet;

use crate::lint::{events, script};
use crate::syntax::sanitize_text;
use crate::table::{
    Audience, Behavior, BehaviorId, Expr, Name, NpcType, Raise, Reaction, Text, TimePattern, ValueTest,
};

pub(super) struct Graph<'a> {
    npc_type: &'a NpcType,
    events: IndexSet<&'a Name>,
    edges: IndexSet<Edge>,
}

#[derive(PartialEq, Eq, Hash)]
struct Edge {
    from: Node,
    to: Node,
    label: String,
}

/// Node ids are numeric, so that a name cannot be parsed as DOT or Mermaid syntax.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Behavior(BehaviorId),
    Event(usize),
    Trigger(usize),
}

impl std::fmt::Display for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Behavior(id) => write!(f, "b{}", id.index()),
            Self::Trigger(index) => write!(f, "t{index}"),
            Self::Event(index) => write!(f, "e{index}"),
        }
    }
}

impl<'a> Graph<'a> {
    pub fn new(npc_type: &'a NpcType) -> Self {
        let mut graph = Self { npc_type, events: IndexSet::new(), edges: IndexSet::new() };
        for reaction in &npc_type.reactions {
            let from = graph.add_event_node(&reaction.event);
            graph.add_reaction_edges(from, reaction);
        }
        for (index, trigger) in npc_type.triggers.iter().enumerate() {
            graph.add_reaction_edges(Node::Trigger(index), &trigger.effect);
        }
        for id in npc_type.behavior_ids() {
            let from = Node::Behavior(id);
            let behavior = npc_type.behavior(id);
            let steps = script::collect_steps(npc_type, &behavior.script);
            graph.add_firing_edges(from, events::collect_from_behavior(behavior, &steps));
            let gotos = steps.iter().filter_map(|step| step.goto_target()).map(|next| (next, "goto"));
            for (next, label) in gotos.chain(behavior.then.map(|next| (next, "then"))) {
                graph.edges.insert(Edge { from, to: Node::Behavior(next), label: label.into() });
            }
        }
        graph
    }

    fn add_event_node(&mut self, name: &'a Name) -> Node {
        Node::Event(self.events.insert_full(name).0)
    }

    fn add_reaction_edges(&mut self, from: Node, reaction: &'a Reaction) {
        for &id in &reaction.behaviors {
            self.edges.insert(Edge { from, to: Node::Behavior(id), label: format_effect(reaction) });
        }
        self.add_firing_edges(from, events::collect_from_ops(&reaction.body));
    }

    fn add_firing_edges(&mut self, from: Node, firings: Vec<events::Firing<'a>>) {
        for firing in firings {
            let label = match (firing.audience, firing.attribute) {
                (Audience::Sender, "event") => "fires".into(),
                (Audience::Sender, "failed_event") => "or else".into(),
                (Audience::Sender, attribute) => format!("on {attribute}"),
                _ => "sends".into(),
            };
            let to = self.add_event_node(firing.event);
            self.edges.insert(Edge { from, to, label });
        }
    }

    fn iter_nodes(&self) -> impl Iterator<Item = (Node, Vec<String>)> {
        let behaviors = self
            .npc_type
            .behavior_ids()
            .map(|id| (Node::Behavior(id), format_caption(self.npc_type, self.npc_type.behavior(id))));
        let triggers = self.npc_type.triggers.iter().enumerate().map(|(index, trigger)| {
            let kind = if trigger.every.is_some() { "trigger, repeating" } else { "trigger" };
            (Node::Trigger(index), vec![trigger.name().to_string(), kind.into()])
        });
        behaviors.chain(triggers).chain(
            self.events.iter().enumerate().map(|(index, name)| (Node::Event(index), vec![name.to_string()])),
        )
    }

    pub fn to_dot(&self) -> String {
        let mut text = format!(
            "digraph {{\n  label=\"{}\";\n  labelloc=t;\n  rankdir=LR;\n",
            escape_dot(&self.npc_type.name)
        );
        for (node, lines) in self.iter_nodes() {
            let shape = match node {
                Node::Event(_) => "ellipse",
                Node::Trigger(_) => "hexagon",
                Node::Behavior(_) => "box",
            };
            let label: Vec<_> = lines.iter().map(|line| escape_dot(line)).collect();
            text += &format!("  {node} [shape={shape}, label=\"{}\"];\n", label.join("\\n"));
        }
        for Edge { from, to, label } in &self.edges {
            let style = if matches!(to, Node::Event(_)) { ", style=dashed" } else { "" };
            text += &format!("  {from} -> {to} [label=\"{}\"{style}];\n", escape_dot(label));
        }
        text + "}\n"
    }

    pub fn to_mermaid(&self) -> String {
        let mut text = String::from("flowchart LR\n");
        for (node, lines) in self.iter_nodes() {
            let (open, close) = match node {
                Node::Event(_) => ("([", "])"),
                Node::Trigger(_) => ("{{", "}}"),
                Node::Behavior(_) => ("[", "]"),
            };
            let label: Vec<_> = lines.iter().map(|line| escape_mermaid(line)).collect();
            text += &format!("  {node}{open}\"{}\"{close}\n", label.join("<br>"));
        }
        for Edge { from, to, label } in &self.edges {
            let arrow = if matches!(to, Node::Event(_)) { "-.->" } else { "-->" };
            text += &format!("  {from} {arrow}|\"{}\"| {to}\n", escape_mermaid(label));
        }
        text
    }
}

fn format_caption(npc_type: &NpcType, behavior: &Behavior) -> Vec<String> {
    let numbers = [("initial", behavior.initial), ("growth", behavior.growth), ("decay", behavior.decay)];
    let mut details: Vec<_> = numbers
        .iter()
        .filter(|(_, value)| *value != 0.0)
        .map(|(name, value)| format!("{name} {value}"))
        .collect();
    if behavior.when.is_some() {
        details.push("while its test holds".into());
    }
    if let Some(rung) = &behavior.ladder_rank {
        details.push(format!("{} rank {}", rung.ladder, rung.rank));
    }
    let declaring_type = &behavior.origin.declared_in;
    let origin =
        if *declaring_type == npc_type.name { String::new() } else { format!("from {declaring_type}") };
    [behavior.name.to_string(), details.join(", "), origin]
        .into_iter()
        .filter(|line| !line.is_empty())
        .collect()
}

fn format_effect(reaction: &Reaction) -> String {
    let format_amount =
        |expr: &Expr| expr.as_constant().map_or("a computed amount".into(), |number| number.to_string());
    let effect = match &reaction.raise {
        Raise::Nothing => "no change".into(),
        Raise::Guaranteed => "guaranteed".into(),
        Raise::Delta(delta) => format!("add {}", format_amount(delta)),
        Raise::Absolute(need) => format!("set to {}", format_amount(need)),
    };
    let kind = reaction.kind.as_ref().map(|kind| match kind {
        Text::Plain(text) | Text::Template(text) => format!("type {text}"),
        Text::Var(_, name) => format!("type ${{{name}}}"),
    });
    let time = match reaction.value {
        ValueTest::Time(TimePattern { hour: Some(hour), minute: Some(minute), .. }) => {
            Some(format!("at {:02}:{:02}", hour.value, minute.value))
        }
        _ => None,
    };
    let condition = reaction.condition.as_ref().map(|_| "if its condition holds".into());
    [kind, time, Some(effect), condition].into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// Graphviz reads escapes such as `\N`, and character entities, in a quoted label.
fn escape_dot(text: &str) -> String {
    sanitize_text(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Mermaid interprets HTML, Markdown and its own keywords in a quoted label, so everything but plain words is
/// encoded.
fn escape_mermaid(text: &str) -> String {
    let text = sanitize_text(text);
    let mut encoded = String::new();
    for (index, character) in text.char_indices() {
        let before = &text[..index];
        let after = &text[index + character.len_utf8()..];
        let is_plain = match character {
            ' ' => !before.ends_with("direction"),
            '_' | '-' => before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric),
            '.' => {
                before.ends_with(|character: char| character.is_ascii_digit())
                    && after.starts_with(|character: char| character.is_ascii_digit())
            }
            _ => character == ',' || character.is_alphanumeric(),
        };
        if is_plain {
            encoded.push(character);
        } else {
            encoded += &format!("#{};", u32::from(character));
        }
    }
    encoded
}
