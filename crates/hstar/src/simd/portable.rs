//! One lane: the twin that runs anywhere, and that tests hold the vector code against.

use super::Lanes;

impl Lanes for u32 {
    type Mask = bool;
    type Selection = ();
    const COUNT: usize = 1;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        value
    }
    #[inline(always)]
    fn load(from: &[u32], at: usize) -> Self {
        from[at]
    }
    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize) {
        to[at] = self;
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn shl(self, by: Self) -> Self {
        self << by
    }
    #[inline(always)]
    fn shr(self, by: Self) -> Self {
        self >> by
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        u32::count_ones(self)
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn less_than(self, other: Self) -> bool {
        self < other
    }
    #[inline(always)]
    fn select(mask: bool, yes: Self, no: Self) -> Self {
        std::hint::select_unpredictable(mask, yes, no)
    }
    #[inline(always)]
    fn look_up(self, table: &[u8; 32]) -> Self {
        table[self as usize % 32].into()
    }
    #[inline(always)]
    fn permute(self, _indices: Self) -> Self {
        self
    }
    #[inline(always)]
    fn selection(mask: bool, _valid: usize) -> ((), usize) {
        ((), mask.into())
    }
    #[inline(always)]
    fn compress(self, (): ()) -> Self {
        self
    }
}
