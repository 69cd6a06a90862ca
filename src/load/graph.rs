//! Topological sorting and cycle detection for parents, formulas, routines and variables.

use crate::syntax::{Code, RawDiagnostic, Span};

/// The maximum depth of inheritance, of routine calls and of nested formulas.
pub(super) const MAX_DEPTH: usize = 64;

/// The maximum number of intermediate nodes that a cycle diagnostic lists.
const MAX_LISTED_NODES: usize = 8;

/// The index of a dependency, and the span of the reference to it.
pub(super) type Edge = (usize, Span);

pub(super) struct Sorted {
    /// All nodes, each after its dependencies.
    pub order: Vec<usize>,
    /// For each node, the length of its longest dependency path, ignoring edges that close a cycle.
    pub depth: Vec<usize>,
    pub cycles: Vec<Cycle>,
}

pub(super) struct Cycle {
    /// The node whose edge closes the cycle.
    pub node: usize,
    pub span: Span,
    /// The first `MAX_LISTED_NODES` other nodes of the cycle, in edge order.
    intermediate_nodes: Vec<usize>,
    is_truncated: bool,
}

impl Cycle {
    /// Builds a diagnostic such as "routine `a` calls itself: a -> b -> a", for `noun` "routine" and `verb`
    /// "calls".
    pub fn to_problem<'n>(
        &self,
        noun: &str,
        verb: &str,
        get_name: impl Fn(usize) -> &'n str,
    ) -> RawDiagnostic {
        let name = get_name(self.node);
        let mut message = format!("{noun} `{name}` {verb} itself");
        if !self.intermediate_nodes.is_empty() {
            let mut path: Vec<_> = self.intermediate_nodes.iter().map(|&node| get_name(node)).collect();
            if self.is_truncated {
                path.push("...");
            }
            message += &format!(": {name} -> {} -> {name}", path.join(" -> "));
        }
        RawDiagnostic::new(Code::Cycle, self.span, message)
    }
}

/// Sorts by depth-first search. The stack is explicit, because only the file size limits a chain's length.
pub(super) fn sort<'e>(node_count: usize, edges: impl Fn(usize) -> &'e [Edge]) -> Sorted {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        /// On the stack, at this index.
        Open(usize),
        Done,
    }
    let mut sorted =
        Sorted { order: Vec::with_capacity(node_count), depth: vec![0; node_count], cycles: Vec::new() };
    let mut states = vec![State::New; node_count];
    let mut stack: Vec<(usize, usize)> = Vec::new();
    for root in 0..node_count {
        if states[root] == State::New {
            stack.push((root, 0));
        }
        while let Some(&(node, edge_index)) = stack.last() {
            let top = stack.len() - 1;
            states[node] = State::Open(top);
            let Some(&(next, span)) = edges(node).get(edge_index) else {
                states[node] = State::Done;
                sorted.order.push(node);
                stack.pop();
                continue;
            };
            match states[next] {
                State::New => {
                    stack.push((next, 0));
                    continue;
                }
                State::Open(height) => {
                    let intermediate_nodes =
                        stack[height..top].iter().take(MAX_LISTED_NODES).map(|frame| frame.0).collect();
                    sorted.cycles.push(Cycle {
                        node,
                        span,
                        intermediate_nodes,
                        is_truncated: top - height > MAX_LISTED_NODES,
                    });
                }
                State::Done => sorted.depth[node] = sorted.depth[node].max(sorted.depth[next] + 1),
            }
            stack[top].1 += 1;
        }
    }
    sorted
}
