//! Four lanes, for 64-bit ARM processors such as Apple's and Graviton.
#![expect(clippy::undocumented_unsafe_blocks, reason = "the parent module gives the one argument for them all")]

use std::arch::aarch64::*;

use super::{Kernel, Lanes, binary_operations};

pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Neon>()
}

/// For each mask of four lanes, the positions of the bytes of its lanes.
static SELECTED_BYTES: [[u8; 16]; 16] = {
    let mut table = [[0; 16]; 16];
    let mut mask = 0;
    while mask < 16 {
        let mut kept = 0;
        let mut byte = 0;
        while byte < 16 {
            table[mask][kept] = byte as u8;
            kept += mask >> (byte / 4) & 1;
            byte += 1;
        }
        mask += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Neon(uint32x4_t);

impl Lanes for Neon {
    type Mask = Self;
    type Selection = uint8x16_t;
    type Floats = [f64; 8];
    const COUNT: usize = 4;

    binary_operations! {
        add => vaddq_u32,
        sub => vsubq_u32,
        and => vandq_u32,
        or => vorrq_u32,
        xor => veorq_u32,
        equals => vceqq_u32,
        less_than => vcltq_u32,
    }

    #[inline(always)]
    fn splat(value: u32) -> Self {
        unsafe { Self(vdupq_n_u32(value)) }
    }
    #[inline(always)]
    fn load(from: &[u32], at: usize) -> Self {
        unsafe { Self(vld1q_u32(from[at..at + Self::COUNT].as_ptr())) }
    }
    #[inline(always)]
    fn store(self, to: &mut [u32], at: usize) {
        unsafe { vst1q_u32(to[at..at + Self::COUNT].as_mut_ptr(), self.0) }
    }
    #[inline(always)]
    fn shl(self, by: Self) -> Self {
        unsafe { Self(vshlq_u32(self.0, vreinterpretq_s32_u32(by.0))) }
    }
    #[inline(always)]
    fn shr(self, by: Self) -> Self {
        // There is only the one instruction, which shifts right by a negative count.
        self.shl(Self::splat(0).sub(by))
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        unsafe { Self(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(self.0))))) }
    }
    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        unsafe { Self(vbslq_u32(mask.0, yes.0, no.0)) }
    }
    #[inline(always)]
    fn look_up(self, table: &[u8; 32]) -> Self {
        // A position past the table gives 0, which clears a lane's upper bytes.
        let positions = self.or(Self::splat(0xffff_ff00));
        unsafe {
            Self(vreinterpretq_u32_u8(vqtbl2q_u8(vld1q_u8_x2(table.as_ptr()), vreinterpretq_u8_u32(positions.0))))
        }
    }
    #[inline(always)]
    fn permute(self, indices: Self) -> Self {
        // Lane `i` has the bytes `4i` to `4i + 3`.
        self.compress(unsafe { vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), indices.0, 0x0404_0404)) })
    }
    #[inline(always)]
    fn selection(mask: Self, valid: usize) -> (uint8x16_t, usize) {
        let bits = unsafe { vaddvq_u32(mask.and(Self::load(&[1, 2, 4, 8], 0)).0) } & !(!0 << valid.min(Self::COUNT));
        (unsafe { vld1q_u8(SELECTED_BYTES[bits as usize % 16].as_ptr()) }, bits.count_ones() as usize)
    }
    #[inline(always)]
    fn compress(self, bytes: uint8x16_t) -> Self {
        unsafe { Self(vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(self.0), bytes))) }
    }
}
