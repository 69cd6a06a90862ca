//! The `unreleased-claim` lint: a `<claim>` without `for` has no matching `<release>`.

use rustc_hash::FxHashSet;

use super::Lint;
use super::constants::iter_scripts;
use super::context::{Attribution, LintContext, Observation};
use super::script::{get_claim, get_release_label};
use super::typo_index::is_typo;
use crate::syntax::{Code, RawDiagnostic};
use crate::table::{Instant, Name, NpcType, OpKind};

pub(super) const LINT: Lint = Lint {
    code: Code::UnreleasedClaim,
    rationale: "A claim without `for` lasts until it is released, the NPC makes another with the same label, or the NPC dies. Nobody \
           else in its group can have the thing meanwhile. <using> gives it back however the block is left, even \
           on an interruption. Allow this warning on a claim that is meant to last.",
    bad_example: r#"<npctype name="Sleeper">
  <behavior name="nap" initial="10">
    <locate obj="bed"/>
    <claim of="Active"/>
    <wait duration="60" anim="sleep"/>
  </behavior>
</npctype>"#,
    good_example: r#"<npctype name="Sleeper">
  <behavior name="nap" initial="10">
    <locate obj="bed"/>
    <using of="Active"><wait duration="60" anim="sleep"/></using>
  </behavior>
</npctype>"#,
    check,
};

/// The maximum number of unmatched `<release>` labels that are compared with each claim for typos.
const MAX_UNMATCHED_RELEASES: usize = 16;

fn check(context: &mut LintContext<'_>) {
    context.inspect_types(
        LINT.code,
        Attribution::Descendants,
        inspect_type,
        |_, _, &(span, label): &(_, &Name)| {
            let release =
                if label.is_empty() { "<release/>".into() } else { format!("<release as=\"{label}\"/>") };
            RawDiagnostic::new(LINT.code, span, "nothing releases this claim").help(format!(
                "put what needs it in a <using>, which gives it back by itself; or add a {release}"
            ))
        },
    );
}

fn inspect_type<'a>(ty: &'a NpcType, observations: &mut Vec<Observation<(crate::syntax::Span, &'a Name)>>) {
    let ops = || iter_scripts(ty).flatten();
    let claim_ops = || ops().filter_map(|op| Some((op.span, get_claim(op)?)));
    // A claim with `for` expires by itself.
    let claims: Vec<_> = claim_ops()
        .filter(|(_, claim_op)| claim_op.duration.is_none())
        .map(|(span, claim_op)| (span, &claim_op.claim.label))
        .collect();
    let changes_brain = |kind: &OpKind| match kind {
        OpKind::Instant(instant) => matches!(**instant, Instant::ChangeBrain { .. }),
        _ => false,
    };
    // After <change_brain>, the new type may release the claim.
    if claims.is_empty() || ops().any(|op| changes_brain(&op.kind)) {
        return;
    }
    let claimed: FxHashSet<_> = claim_ops().map(|(_, claim_op)| &claim_op.claim.label).collect();
    let released: FxHashSet<_> = ops().filter_map(get_release_label).collect();
    // A misspelled release is the same mistake, which `near-miss` reports.
    let unmatched_releases: Vec<_> = ops()
        .filter_map(get_release_label)
        .filter(|label| !claimed.contains(label))
        .take(MAX_UNMATCHED_RELEASES)
        .collect();
    observations.extend(claims.iter().map(|&(span, label)| {
        let is_released = released.contains(label)
            || unmatched_releases.iter().any(|released_label| is_typo(released_label, label));
        Observation { element: span, topic: label.clone(), finding: (!is_released).then_some((span, label)) }
    }));
}
