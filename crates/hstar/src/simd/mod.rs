//! Vectors of `u32` and of `f64`, with the instruction set chosen at run time.
//!
//! Hot loops are written once, as a [`Kernel`] over any [`Lanes`], and [`Isa::run`] compiles them for each
//! instruction set. There is no gather: on many processors, microcode makes it slower than scalar loads.
//!
//! # Safety
//!
//! The x86 vector types are private to their modules. The only code that names one is that module's `run`, which
//! [`Isa::run`] calls only for an instruction set that the processor reported. That report holds for every
//! thread as long as the process lives, so wherever one of their methods executes, its instructions exist.
//! NEON is compiled only for targets that always have it. Loads and stores check their bounds.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(test)]
mod tests;

/// No vector has more lanes than this.
pub(crate) const MAX_LANES: usize = 16;

/// Several `u32` handled at once. Arithmetic wraps, and shifts are by less than 32.
pub(crate) trait Lanes: Copy {
    /// A yes or no for each lane.
    type Mask: Copy;
    /// A mask made ready for [`Lanes::compress`].
    type Selection: Copy;
    /// The floats of the same instruction set.
    type Floats: Floats;
    const COUNT: usize;

    fn splat(value: u32) -> Self;
    fn load(from: &[u32], at: usize) -> Self;
    fn store(self, to: &mut [u32], at: usize);

    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> u32) -> Self {
        let mut values = [0; MAX_LANES];
        for (number, value) in values[..Self::COUNT].iter_mut().enumerate() {
            *value = lane(number);
        }
        Self::load(&values, 0)
    }

    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, by: Self) -> Self;
    fn shr(self, by: Self) -> Self;
    fn count_ones(self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    /// For values below 2^31.
    fn less_than(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// `table[lane]`, for lanes below 32.
    fn look_up(self, table: &[u8; 32]) -> Self;
    /// The lanes that `indices` name.
    fn permute(self, indices: Self) -> Self;
    /// The lanes of `mask` among the first `valid`, and how many they are.
    fn selection(mask: Self::Mask, valid: usize) -> (Self::Selection, usize);
    /// The selected lanes moved to the front, in order. The others are unspecified.
    fn compress(self, selection: Self::Selection) -> Self;
}

/// Eight `f64` handled at once.
pub(crate) trait Floats: Copy {
    fn splat(value: f64) -> Self;
    fn load(from: &[f64; 8]) -> Self;
    fn to_array(self) -> [f64; 8];

    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// Where `self` is NaN, it gives `other`.
    fn lesser(self, other: Self) -> Self;
    /// `self` where it is less than `other`, and else infinity.
    fn if_less(self, other: Self) -> Self;
    fn any_less(self, other: Self) -> bool;
}

/// A loop to compile for each instruction set. `run` and all that it calls should be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

impl Isa {
    /// The instruction sets of this processor, slowest first.
    pub fn available() -> Vec<Self> {
        let kinds = [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::detected().then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::detected().then_some(Kind::Avx512),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Some(Kind::Neon),
        ];
        kinds.into_iter().flatten().map(Self).collect()
    }

    /// The fastest one, unless the environment variable `HSTAR_SIMD` names another that is available.
    pub fn chosen() -> Self {
        let available = Self::available();
        let wish = std::env::var("HSTAR_SIMD").unwrap_or_default();
        let wished = available.iter().find(|isa| isa.name() == wish);
        wished.or(available.last()).copied().unwrap_or(Self(Kind::Portable))
    }

    /// Whether its [`Floats`] are its own, and not the portable ones.
    #[cfg(feature = "grid")]
    pub fn has_float_vectors(self) -> bool {
        cfg!(target_arch = "x86_64") && self.0 != Kind::Portable
    }

    fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kind::Neon => "neon",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self.0 {
            Kind::Portable => kernel.run::<u32>(),
            // SAFETY: only `available` makes this kind, after `avx2::detected`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { avx2::run(kernel) },
            // SAFETY: only `available` makes this kind, after `avx512::detected`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => unsafe { avx512::run(kernel) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Kind::Neon => neon::run(kernel),
        }
    }
}

/// Defines methods of [`Lanes`] that are one intrinsic of two vectors.
#[allow(unused_macros, reason = "some targets have only the portable lanes")]
macro_rules! binary_operations {
    ($($name:ident => $intrinsic:ident),* $(,)?) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            unsafe { Self($intrinsic(self.0, other.0)) }
        }
    )*};
}
#[allow(unused_imports, reason = "likewise")]
use binary_operations;
