//! Blocks from the system's allocator that live among the host's, and the way to tell them apart.
//!
//! Each loan ends in a tag that chains it into a hash table of fixed size. So the table allocates
//! nothing, and a look-up reads no memory of the host's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

/// Chains stay short for a parser that takes 100,000 loans. The pages are untouched until then.
const CHAIN_BITS: u32 = 14;

struct Tag {
    block: *mut u8,
    next: AtomicPtr<Tag>,
}

static CHAINS: [AtomicPtr<Tag>; 1 << CHAIN_BITS] =
    [const { AtomicPtr::new(null_mut()) }; 1 << CHAIN_BITS];
static COUNT: AtomicUsize = AtomicUsize::new(0);

/// Spins, since a lock that sleeps may allocate.
fn locked<T>(work: impl FnOnce() -> T) -> T {
    static IS_LOCKED: AtomicBool = AtomicBool::new(false);
    while IS_LOCKED.swap(true, Acquire) {
        std::thread::yield_now();
    }
    let result = work();
    IS_LOCKED.store(false, Release);
    result
}

fn chain_of(block: *mut u8) -> &'static AtomicPtr<Tag> {
    // Fibonacci hashing: the top bits of the product depend on all of the address.
    let hash = (block.addr() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    &CHAINS[(hash >> (u64::BITS - CHAIN_BITS)) as usize]
}

/// The layout of a block with its tag, and the tag's offset.
fn with_tag(layout: Layout) -> Option<(Layout, usize)> {
    layout.extend(Layout::new::<Tag>()).ok()
}

/// Null if the system refuses too.
#[cold]
pub(super) fn lend(layout: Layout) -> *mut u8 {
    let Some((whole, offset)) = with_tag(layout) else { return null_mut() };
    // SAFETY: with its tag, the size is not zero.
    let block = unsafe { System.alloc(whole) };
    if !block.is_null() {
        let (chain, tag) = (chain_of(block), block.wrapping_add(offset).cast::<Tag>());
        locked(|| {
            // SAFETY: `with_tag` made an aligned place for it there.
            unsafe { tag.write(Tag { block, next: chain.load(Relaxed).into() }) };
            chain.store(tag, Relaxed);
        });
        COUNT.fetch_add(1, Relaxed);
    }
    block
}

/// True of every loan and of few other blocks. It needs no lock: a loan was counted and chained
/// before its owner had it, and stays so until the owner repays it.
#[inline]
pub(super) fn may_be_lent(block: *mut u8) -> bool {
    COUNT.load(Relaxed) != 0 && !chain_of(block).load(Relaxed).is_null()
}

/// Frees `block` if it is a loan, and says whether it was.
///
/// # Safety
///
/// The caller owns the block, which has this layout.
#[cold]
pub(super) unsafe fn repay(block: *mut u8, layout: Layout) -> bool {
    let Some((whole, _)) = with_tag(layout) else { return false };
    let was_lent = locked(|| {
        let mut link = chain_of(block);
        // SAFETY: a tag is freed only after it has left its chain, which takes the lock.
        while let Some(tag) = unsafe { link.load(Relaxed).as_ref() } {
            if tag.block == block {
                link.store(tag.next.load(Relaxed), Relaxed);
                return true;
            }
            link = &tag.next;
        }
        false
    });
    if was_lent {
        COUNT.fetch_sub(1, Relaxed);
        // SAFETY: `lend` allocated it with this layout.
        unsafe { System.dealloc(block, whole) };
    }
    was_lent
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loans_are_told_from_other_blocks_on_any_thread() {
        let trade = || {
            // More than there are chains, so that both kinds of block share them.
            let blocks = Vec::from_iter((0..2usize << CHAIN_BITS).map(|at| {
                let layout = Layout::from_size_align(1 + at % 61, 1 << (at % 8)).unwrap();
                let is_loan = at % 3 != 0;
                // SAFETY: the size is not zero.
                let block = if is_loan { lend(layout) } else { unsafe { System.alloc(layout) } };
                assert!(!block.is_null() && block.addr().is_multiple_of(layout.align()));
                // SAFETY: these are the block's own bytes.
                unsafe { block.write_bytes(0xFF, layout.size()) };
                (block, layout, is_loan)
            }));
            for (block, layout, is_loan) in blocks {
                // SAFETY: each block is freed once, with its layout.
                assert_eq!(may_be_lent(block) && unsafe { repay(block, layout) }, is_loan);
                if !is_loan {
                    // SAFETY: as above.
                    unsafe { System.dealloc(block, layout) };
                }
            }
        };
        std::thread::scope(|scope| (0..3).for_each(|_| drop(scope.spawn(trade))));
        assert_eq!(COUNT.load(Relaxed), 0);
    }
}
