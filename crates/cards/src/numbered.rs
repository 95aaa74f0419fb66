//! The shuffle behind numbered deals. It is written out here, and not taken from `rand`, because a
//! deal's number must mean the same cards in every release.

/// Fisher and Yates's shuffle, driven by the SplitMix64 generator seeded with `number`.
pub(crate) fn shuffle<T>(items: &mut [T], number: u64) {
    let mut state = number;
    for last in (1..items.len()).rev() {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^= bits >> 31;
        // With 64 bits to a few dozen cards, the remainder's bias is far too small to find.
        items.swap(last, (bits % (last as u64 + 1)) as usize);
    }
}
