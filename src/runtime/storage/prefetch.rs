//! Helpers that reduce memory stalls during updates. They change no result.

/// The level of indirection to prefetch. A row holds the location of its items, so it is prefetched first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Depth {
    Rows,
    Items,
}

const CACHE_LINE_SIZE: usize = 64;

/// Prefetches the first and the last cache line of `value`.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_line(std::ptr::from_ref(value).cast());
    if size_of::<T>() > align_of::<T>() {
        prefetch_line(std::ptr::from_ref(value).cast::<i8>().wrapping_add(size_of::<T>() - 1));
    }
}

/// Prefetches at most `max_lines` cache lines of the `count` items at `start`.
#[inline(always)]
pub(crate) fn prefetch_run<T>(start: *const T, count: usize, max_lines: usize) {
    let last_offset = (count * size_of::<T>()).saturating_sub(1);
    for line in 0..max_lines {
        prefetch_line(start.cast::<i8>().wrapping_add(last_offset.min(line * CACHE_LINE_SIZE)));
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn prefetch_line(_address: *const i8) {
    // SAFETY: the instruction needs SSE, which every x86-64 processor has. It is only a hint: it changes no
    // memory, and cannot fault at any address.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address);
    }
}

pub(crate) trait PushInPlace<T> {
    /// Reserves capacity first, so that a large item is constructed in place. `push` constructs it on the stack
    /// with narrow stores, and the wide loads that copy it then stall the processor.
    fn push_in_place(&mut self, make_item: impl FnOnce() -> T);
}

impl<T> PushInPlace<T> for Vec<T> {
    #[inline(always)]
    fn push_in_place(&mut self, make_item: impl FnOnce() -> T) {
        // With a loop, the compiler can prove that `push` has spare capacity.
        while self.len() == self.capacity() {
            std::hint::cold_path();
            self.reserve(1);
        }
        self.push(make_item());
    }
}
