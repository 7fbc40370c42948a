//! Holds each operation of each instruction set against plain arithmetic.

use oorandom::Rand32;

use super::{Isa, Kernel, Lanes, MAX_LANES};

struct EveryOperation(Rand32);

fn spread<L: Lanes>(vector: L) -> Vec<u32> {
    let mut lanes = vec![0; L::COUNT];
    vector.store(&mut lanes, 0);
    lanes
}

impl Kernel for EveryOperation {
    type Output = ();

    fn run<L: Lanes>(mut self) {
        let table: [u8; 32] = std::array::from_fn(|_| self.0.rand_u32() as u8);
        let valid = 1 + self.0.rand_u32() as usize % (2 * MAX_LANES);
        let mut draw = |bits: u32| L::load(&Vec::from_iter((0..L::COUNT).map(|_| self.0.rand_u32() & bits)), 0);
        let [a, b, small, place, index] = [!0, !0, 3, 31, L::COUNT as u32 - 1].map(&mut draw);
        let check = |name: &str, got: L, [first, second]: [L; 2], plain: &dyn Fn(u32, u32) -> u32| {
            let wanted = Vec::from_iter(spread(first).into_iter().zip(spread(second)).map(|(x, y)| plain(x, y)));
            assert_eq!(spread(got), wanted, "{name} on {} lanes", L::COUNT);
        };
        check("add", a.add(b), [a, b], &u32::wrapping_add);
        check("sub", a.sub(b), [a, b], &u32::wrapping_sub);
        check("and", a.and(b), [a, b], &|x, y| x & y);
        check("or", a.or(b), [a, b], &|x, y| x | y);
        check("xor", a.xor(b), [a, b], &|x, y| x ^ y);
        check("shl", a.shl(place), [a, place], &|x, by| x << by);
        check("shr", a.shr(place), [a, place], &|x, by| x >> by);
        check("count_ones", a.count_ones(), [a, a], &|x, _| x.count_ones());
        check("look_up", place.look_up(&table), [place, place], &|at, _| table[at as usize].into());
        check("permute", a.permute(index), [index, index], &|at, _| spread(a)[at as usize]);

        let two = L::splat(2);
        let [is_two, is_below_two] = [small.equals(two), small.less_than(two)];
        check("equals", L::select(is_two, a, two), [small, a], &|x, yes| if x == 2 { yes } else { 2 });
        check("less_than", L::select(is_below_two, a, two), [small, a], &|x, yes| if x < 2 { yes } else { 2 });
        let (selection, count) = L::selection(is_below_two, valid);
        let selected = spread(a).into_iter().zip(spread(small)).take(valid).filter(|&(_, x)| x < 2);
        assert_eq!(spread(a.compress(selection))[..count], Vec::from_iter(selected.map(|(value, _)| value)));
    }
}

#[test]
fn every_operation_agrees_with_plain_arithmetic() {
    for isa in Isa::available() {
        (0..500).for_each(|seed| isa.run(EveryOperation(Rand32::new(seed))));
    }
}

#[cfg(target_arch = "aarch64")]
#[test]
fn arm_has_its_own_lanes() {
    assert_eq!(Vec::from_iter(Isa::available().into_iter().map(Isa::name)), ["portable", "neon"]);
}
