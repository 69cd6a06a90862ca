//! Runs the NPC updates of a tick. They are bound by memory latency, so each NPC's state is prefetched a few
//! updates ahead.

use std::cell::RefCell;

use wide::i64x4;

use crate::runtime::behavior::senses::schedule::{self, MAX_SKIPPING_TICK};
use crate::runtime::behavior::{query_results, scheduler};
use crate::runtime::components::pages::{NpcPage, PAGE_SIZE};
use crate::runtime::context::eval_context::TickContext;
use crate::runtime::context::npc_context::NpcContext;
use crate::runtime::context::outbox::Outbox;
use crate::runtime::context::request_cache::RequestCache;
use crate::runtime::context::scratch::NpcUpdate;
use crate::runtime::messages::inbox::Inbox;
use crate::runtime::storage::prefetch::Depth;
use crate::table::Time;

/// The number of slots in one word of the inbox's flags.
const BLOCK_SIZE: usize = 64;

/// Updates are collected until there are at least this many, and then run.
const BATCH_SIZE: usize = 512;

/// The number of list entries by which each [`Depth`] is prefetched ahead of the next.
const CHECK_PREFETCH_DISTANCE: usize = 8;

const UPDATE_PREFETCH_DISTANCE: usize = 3;

/// For each block of `page`: its first slot, the mask of slots with messages, and the mask of slots due by `end`.
fn iter_blocks(
    inbox: &Inbox,
    page_index: usize,
    page: &NpcPage,
    end: Time,
) -> impl Iterator<Item = (usize, u64, u64)> {
    let blocks = (page_index * PAGE_SIZE / BLOCK_SIZE..).zip(page.due.chunks(BLOCK_SIZE));
    blocks.map(move |(block, due)| (block * BLOCK_SIZE, inbox.get_flags(block), get_due_mask(due, end)))
}

/// Updates each NPC that has messages or is due by `end`. `first_page` is the index of `pages[0]` among all pages.
pub(crate) fn run_updates(
    context: TickContext,
    inbox: &Inbox,
    first_page: usize,
    pages: &mut [NpcPage],
    end: Time,
    outbox: &mut Outbox,
) {
    let request_cache = RefCell::new(std::mem::take(&mut outbox.scratch.request_cache));
    request_cache.borrow_mut().begin_tick();
    let may_skip_checks =
        context.shared.settings.skipping.is_enabled() && end - context.shared.now <= MAX_SKIPPING_TICK;
    let mut batch = UpdateBatch {
        context,
        inbox,
        first_page,
        pages,
        end,
        updates: std::mem::take(&mut outbox.scratch.updates),
    };
    let mut page_indices = 0..batch.pages.len();
    while !page_indices.is_empty() {
        while batch.updates.len() < BATCH_SIZE
            && let Some(page_index) = page_indices.next()
        {
            batch.collect_page(page_index);
        }
        if may_skip_checks && batch.updates.iter().any(|update| update.only_checks) {
            batch.skip_idle_checks();
        }
        batch.run(outbox, &request_cache);
    }
    outbox.scratch.updates = batch.updates;
    outbox.scratch.request_cache = request_cache.into_inner();
}

/// The pending updates of a few pages.
struct UpdateBatch<'a> {
    context: TickContext<'a>,
    inbox: &'a Inbox,
    first_page: usize,
    pages: &'a mut [NpcPage],
    end: Time,
    updates: Vec<NpcUpdate>,
}

impl UpdateBatch<'_> {
    fn get_page_and_row(&self, update: NpcUpdate) -> (usize, usize) {
        (update.slot as usize / PAGE_SIZE - self.first_page, update.slot as usize % PAGE_SIZE)
    }

    #[inline(never)]
    fn collect_page(&mut self, page_index: usize) {
        let page = &self.pages[page_index];
        if let Some(next_page) = self.pages.get(page_index + 1) {
            next_page.prefetch_due_times();
        }
        for (first_slot, mail_mask, due) in
            iter_blocks(self.inbox, self.first_page + page_index, page, self.end)
        {
            let mut pending_mask = mail_mask | due;
            while pending_mask != 0 {
                let bit = pending_mask & pending_mask.wrapping_neg();
                let slot = first_slot + pending_mask.trailing_zeros() as usize;
                let has_mail = mail_mask & bit != 0;
                let only_checks = schedule::has_only_checks(page, slot % PAGE_SIZE, self.end) & !has_mail;
                self.updates.push(NpcUpdate { slot: slot as u32, has_messages: has_mail, only_checks });
                pending_mask ^= bit;
            }
        }
    }

    /// Removes from `updates` each NPC whose only due work is a sense check with no stimulus in range.
    #[inline(never)]
    fn skip_idle_checks(&mut self) {
        let mut kept_count = 0;
        for index in 0..self.updates.len() {
            self.prefetch_checks(index + 2 * CHECK_PREFETCH_DISTANCE, Depth::Rows);
            self.prefetch_checks(index + CHECK_PREFETCH_DISTANCE, Depth::Items);
            let update = self.updates[index];
            let (page, row) = self.get_page_and_row(update);
            let page = &mut self.pages[page];
            self.updates[kept_count] = update;
            kept_count += usize::from(
                !(update.only_checks
                    && schedule::skip_idle_checks(self.context, page, update.slot, row, self.end)),
            );
        }
        self.updates.truncate(kept_count);
    }

    #[inline(always)]
    fn prefetch_checks(&self, index: usize, depth: Depth) {
        if let Some(&update) = self.updates.get(index).filter(|update| update.only_checks) {
            let (page, row) = self.get_page_and_row(update);
            self.pages[page].components.sense_schedule.prefetch(row, depth);
            if depth == Depth::Rows {
                self.context.shared.bodies.prefetch(update.slot, depth);
            }
        }
    }

    fn run(&mut self, outbox: &mut Outbox, request_cache: &RefCell<RequestCache>) {
        for index in 0..self.updates.len() {
            self.prefetch(index + 2 * UPDATE_PREFETCH_DISTANCE, Depth::Rows);
            self.prefetch(index + UPDATE_PREFETCH_DISTANCE, Depth::Items);
            let update = self.updates[index];
            let (page, row) = self.get_page_and_row(update);
            if let Some(npc) =
                &mut NpcContext::new(self.context, update.slot, &mut self.pages[page], row, outbox)
            {
                npc.request_cache = Some(request_cache);
                npc.is_observed = npc.records_history();
                scheduler::run_update(npc, self.inbox, self.end);
                query_results::end_update(npc, self.end);
            }
            outbox.end_update();
        }
        self.updates.clear();
    }

    #[inline(always)]
    fn prefetch(&self, index: usize, depth: Depth) {
        if let Some(&update) = self.updates.get(index) {
            let (page, row) = self.get_page_and_row(update);
            self.pages[page].prefetch(row, depth, update.only_checks);
            self.context.shared.bodies.prefetch(update.slot, depth);
            if update.has_messages {
                self.inbox.prefetch(update.slot as usize, depth);
            }
        }
    }
}

/// Returns a mask with one bit for each time in `due` that is at most `end`.
fn get_due_mask(due: &[Time], end: Time) -> u64 {
    let (quads, remainder) = due.as_chunks::<4>();
    let after_end = i64x4::splat(end.0 + 1);
    let bits = remainder.iter().rev().fold(0, |bits, &due| bits << 1 | u64::from(due <= end));
    // A due time is never negative, so the difference cannot overflow, and its sign bit is the result.
    let get_sign_bits =
        |quad: &[Time; 4]| (i64x4::from_array(quad.map(|due| due.0)) - after_end).to_bitmask();
    quads.iter().rev().fold(bits, |bits, quad| bits << 4 | u64::from(get_sign_bits(quad)))
}
