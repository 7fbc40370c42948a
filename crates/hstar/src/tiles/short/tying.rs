//! Weight tying: which features share a learned parameter.

use super::features::{self, COUNT, LINES, ONE_STEP, PAIRS, PLACED, Side};
use super::placed::Placed;
use crate::tiles::Size;

pub const PARAMETERS: usize = 2 * COUNT;

/// A code that no cell has, for a cell that is not looked at.
const ANY: u8 = 15;

fn codes_of(window: usize) -> [u8; 4] {
    [0, 4, 8, 12].map(|shift| (window >> shift & 15) as u8)
}

/// The window on the same side as `window` that has `codes`.
pub fn with_codes(window: usize, codes: [u8; 4]) -> usize {
    codes.iter().rev().fold(window >> 16, |feature, &code| feature << 4 | usize::from(code))
}

fn signs(code: u8) -> u8 {
    if (ONE_STEP..ANY).contains(&code) { 2 * (code - ONE_STEP) + 1 } else { code }
}

/// What [`features::reach`] was given.
fn classes_of(reach: usize) -> Option<[isize; 2]> {
    (1..50).contains(&reach).then(|| [(reach - 1) % 7, (reach - 1) / 7].map(|class| class as isize - 3))
}

/// For each feature, the parameters that add up to its weight, of [`PARAMETERS`].
///
/// Most windows are rare, so they share some: one with the
/// windows that have the same signs, and one for each pair of cells. Pairs of tiles share one for each axis.
pub fn terms() -> Vec<Vec<u32>> {
    let twins = twins();
    let terms = |feature: usize| {
        let codes = codes_of(feature);
        if (PAIRS..PLACED).contains(&feature) {
            let table = feature - (feature - PAIRS) % 4096;
            let [Some(own), Some(other)] = [(feature - PAIRS) / 64 % 64, (feature - PAIRS) % 64].map(classes_of) else {
                return Vec::new();
            };
            let along = |keep: [isize; 2]| {
                let reach = |[x, y]: [isize; 2]| usize::from(features::reach([x * keep[0], y * keep[1]]));
                twins[table + 64 * reach(own) + reach(other)]
            };
            return vec![along([1, 1]) as u32, (COUNT + along([1, 0])) as u32, (COUNT + along([0, 1])) as u32];
        } else if feature >= LINES {
            return vec![twins[feature] as u32];
        } else if codes.contains(&ANY) {
            return Vec::new();
        }
        let pair = |cells: u8| {
            twins[with_codes(feature, [0, 1, 2, 3].map(|at| if cells >> at & 1 == 1 { codes[at] } else { ANY }))]
        };
        let whole = [twins[feature], COUNT + twins[with_codes(feature, codes.map(signs))]];
        [3, 5, 6, 9, 10, 12].map(pair).into_iter().chain(whole).map(|term| term as u32).collect()
    };
    (0..COUNT).map(terms).collect()
}

/// For each feature, the first of those that mirror it. They share a weight.
fn twins() -> Vec<usize> {
    let mut twins = Vec::from_iter(0..COUNT);
    let mut join = |a: usize, b: usize| {
        let root = |mut feature: usize| loop {
            if twins[feature] == feature {
                return feature;
            }
            feature = twins[feature];
        };
        let (a, b) = (root(a), root(b));
        twins[a.max(b)] = a.min(b);
    };
    let mirrored = |code: u8, image: fn(u8) -> u8| match code {
        0..9 => image(code),
        ONE_STEP..ANY => ONE_STEP + image(signs(code)) / 2,
        _ => code,
    };
    for window in 0..LINES {
        let [a, b, c, d] = codes_of(window);
        join(
            window,
            with_codes(window, [c, d, a, b].map(|code| mirrored(code, |signs| signs / 3 * 3 + 2 - signs % 3))),
        );
        join(window, with_codes(window, [a, c, b, d].map(|code| mirrored(code, |signs| signs % 3 * 3 + signs / 3))));
    }
    for (sides, cuts) in (0..9).flat_map(|sides| (0..=255).map(move |cuts: u8| (sides, [cuts / 16, cuts % 16]))) {
        let image = features::line(2 - sides / 3, 2 - sides % 3, [cuts[1], cuts[0]]);
        join(LINES + features::line(sides / 3, sides % 3, cuts), LINES + image);
    }
    for (side, both) in [Side::Now, Side::Goal].into_iter().flat_map(|side| (0..4096).map(move |both| (side, both))) {
        let [Some(own), Some(other)] = [both / 64, both % 64].map(classes_of) else { continue };
        let pair = |direction: usize, tiles: [[isize; 2]; 2], image: fn([isize; 2]) -> [isize; 2]| {
            let [own, other] = tiles.map(|classes| features::reach(image(classes)));
            features::pair(side, direction, own, other)
        };
        for direction in 0..4 {
            let feature = pair(direction, [own, other], |same| same);
            join(feature, pair(direction ^ 1, [other, own], |same| same));
            join(feature, pair(direction ^ (direction / 2), [own, other], |[x, y]| [-x, y]));
            join(feature, pair(direction ^ 2, [own, other], |[x, y]| [y, x]));
        }
    }
    for side in [2, 3, 4, 5, 6, 7, 8, 14] {
        let size = Size::new(side, side).expect("it is a size");
        let blanks = (0..size.cells()).filter(|&blank| side < 9 || blank == 0 || blank == side - 1);
        for (blank, pair) in blanks.flat_map(|blank| (0..size.cells().pow(2)).map(move |pair| (blank, pair))) {
            let points = [pair / size.cells(), pair % size.cells(), blank].map(|cell| size.position(cell));
            let images = [points, points.map(|(x, y)| (side - 1 - x, y)), points.map(|(x, y)| (y, x))];
            if let [Some(own), Some(flipped), Some(mut turned)] =
                images.map(|points| Placed::new(size, points).surroundings())
            {
                turned[5..].chunks_mut(2).for_each(<[_]>::reverse);
                (0..own.len()).for_each(|at| [flipped, turned].iter().for_each(|image| join(own[at], image[at])));
            }
        }
    }
    (0..COUNT).for_each(|feature| twins[feature] = twins[twins[feature]]);
    twins
}
