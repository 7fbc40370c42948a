//! Looks states up in pattern databases, under several cost partitionings at once.

use super::projection::index;
use crate::plan::lists::Lists;
use crate::plan::space::Machine;

/// A lane for each partitioning, and the first, which is 1 at a dead end.
pub const LANES: usize = 16;

/// What one abstract state adds to each lane. It fills a line of the processor's cache.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Row(pub [u32; LANES]);

impl Row {
    /// Whole sums fit; wrapping lets the lanes be added as one vector.
    #[inline(always)]
    fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum = sum.wrapping_add(value));
    }

    #[inline(always)]
    fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, value)| *sum = sum.wrapping_sub(value));
    }

    #[inline(always)]
    pub fn estimate(&self) -> Option<u32> {
        (self.0[0] == 0).then(|| self.0.into_iter().fold(0, u32::max))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Tables {
    /// Of all projections, one after another.
    pub rows: Vec<Row>,
    /// Of those that add anything: the first row, and each variable with its stride.
    firsts: Vec<u32>,
    patterns: Lists<(u32, u32)>,
    /// For each variable: the places in `firsts` that have it, each with its stride.
    by_variable: Lists<(u32, u32)>,
}

/// Where a state is in the tables. A successor's estimate then needs only the tables that change.
#[derive(Debug, Default)]
pub struct Position {
    rows: Vec<u32>,
    sums: Row,
    /// How far each row moves for the successor at hand, and those that do.
    shifts: Vec<u32>,
    shifted: Vec<u32>,
}

impl Tables {
    /// `used` has the first row and the pattern of each projection that adds anything.
    pub fn look_only_at<'p>(&mut self, used: impl Iterator<Item = (usize, &'p [(u32, u32)])>, variables: usize) {
        self.firsts.clear();
        self.patterns = Lists::default();
        for (first, pattern) in used {
            self.firsts.push(first as u32);
            self.patterns.push(pattern.iter().copied());
        }
        self.by_variable = Lists::grouped(
            variables,
            self.patterns.pairs().map(|(table, (variable, stride))| (variable, (table, stride))),
        );
    }

    pub fn count(&self) -> usize {
        self.firsts.len()
    }

    pub fn sums(&self, values: &[u32], position: &mut Position) -> Row {
        position.rows.clear();
        position
            .rows
            .extend(self.firsts.iter().zip(0..).map(|(first, table)| first + index(&self.patterns[table], values)));
        position.shifts.resize(self.firsts.len(), 0);
        let mut sums = Row::default();
        position.rows.iter().for_each(|&row| sums.add(&self.rows[row as usize]));
        position.sums = sums;
        sums
    }

    /// Of a successor of the state with `values`, which is at `position`. It differs only in `changed`. Adds to `work`.
    #[inline]
    pub fn estimate_after(
        &self,
        (machine, successor): (&Machine, &[u64]),
        changed: &[u32],
        values: &[u32],
        position: &mut Position,
        work: &mut u64,
    ) -> Option<u32> {
        let Position { rows, shifts, shifted, .. } = position;
        for &variable in changed {
            let difference = machine.value(successor, variable).wrapping_sub(values[variable as usize]);
            for &(table, stride) in self.by_variable[variable].iter().filter(|_| difference != 0) {
                shifted.push(table);
                shifts[table as usize] = shifts[table as usize].wrapping_add(difference.wrapping_mul(stride));
            }
        }
        *work += 6 * shifted.len() as u64;
        let mut sums = position.sums;
        for table in shifted.drain(..) {
            let row = rows[table as usize];
            sums.subtract(&self.rows[row as usize]);
            sums.add(&self.rows[row.wrapping_add(std::mem::take(&mut shifts[table as usize])) as usize]);
        }
        sums.estimate()
    }
}
