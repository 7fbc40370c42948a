//! A bit for each cell, laid out four times, so that a scan in any straight direction reads ascending bits.
//!
//! First come the rows, then the columns, then all of that backward. Every line ends in a wall, and a line of walls
//! lies on either side of the map.

use std::ops::Range;

use super::edit::Area;
use super::movement::Around;
use super::{Direction, Point};

/// Bytes of walls around each part, so that any word near the map can be read.
const MARGIN: usize = 16;

/// Where each cell lies in [`Bits`].
#[derive(Clone)]
pub struct Frame {
    /// By direction.
    parts: [Part; 4],
    bytes: usize,
}

#[derive(Clone)]
struct Part {
    origin: usize,
    per_x: isize,
    per_y: isize,
    /// The bits from one line to the next, and the bytes of the map's own lines.
    stride: usize,
    lines: Range<usize>,
}

#[derive(Clone)]
pub struct Bits(Vec<u8>);

/// The walls of three lines, a word for each offset: `[side][along]`, with a cell's own at `[1][1]`.
pub type Neighbours = [[u64; 3]; 3];

impl Frame {
    pub fn new(width: usize, height: usize) -> Self {
        let mut end = 0;
        let [right, down] = [(width, height, false), (height, width, true)].map(|(length, count, is_column)| {
            let line_bytes = (length + 1).div_ceil(8);
            let first = end + MARGIN + line_bytes;
            let stride = 8 * line_bytes;
            let (per_x, per_y) = if is_column { (stride as isize, 1) } else { (1, stride as isize) };
            end = first + (count + 1) * line_bytes + MARGIN;
            Part { origin: 8 * first, per_x, per_y, stride, lines: first..first + count * line_bytes }
        });
        let bytes = 2 * end;
        let mirrored = |part: &Part| Part {
            origin: 8 * bytes - 1 - part.origin,
            per_x: -part.per_x,
            per_y: -part.per_y,
            stride: part.stride,
            lines: bytes - part.lines.end..bytes - part.lines.start,
        };
        Self { parts: [mirrored(&down), down.clone(), mirrored(&right), right], bytes }
    }

    /// The bit of `cell` for scans in the straight direction `ray`.
    #[inline(always)]
    pub fn bit(&self, ray: Direction, cell: Point) -> usize {
        let part = &self.parts[ray as usize % 4];
        part.origin.wrapping_add_signed(cell.x as isize * part.per_x + cell.y as isize * part.per_y)
    }

    /// What a `step` adds to that bit.
    #[inline(always)]
    pub fn shift(&self, ray: Direction, step: Direction) -> isize {
        let part = &self.parts[ray as usize % 4];
        let (dx, dy) = step.offset();
        dx as isize * part.per_x + dy as isize * part.per_y
    }
}

impl Bits {
    /// A word that starts at any bit has at least this many that count.
    pub const WORD: usize = 56;

    /// `is_wall` has the cells row by row.
    pub fn of_walls(frame: &Frame, width: usize, is_wall: &[bool]) -> Self {
        let mut bytes = vec![u8::MAX; frame.bytes];
        let [_, columns, _, rows] = &frame.parts;
        for (line, row) in bytes[rows.lines.clone()].chunks_mut(rows.stride / 8).zip(is_wall.chunks(width)) {
            for (byte, cells) in line.iter_mut().zip(row.chunks(8)) {
                *byte = cells.iter().rev().fold(u8::MAX, |byte, &is_wall| byte << 1 | u8::from(is_wall));
            }
        }
        let mut band = vec![0; width];
        for (at, rows) in is_wall.chunks(8 * width).enumerate() {
            band.fill(u8::MAX);
            for row in rows.chunks(width).rev() {
                band.iter_mut().zip(row).for_each(|(byte, &is_wall)| *byte = *byte << 1 | u8::from(is_wall));
            }
            let lines = bytes[columns.lines.clone()].chunks_mut(columns.stride / 8);
            lines.zip(&band).for_each(|(line, &byte)| line[at] = byte);
        }
        let (forward, backward) = bytes.split_at_mut(frame.bytes / 2);
        backward.iter_mut().zip(forward.iter().rev()).for_each(|(mirror, byte)| *mirror = byte.reverse_bits());
        Self(bytes)
    }

    /// These walls, and the cells that `rule` marks for their neighbours.
    pub fn marked(&self, frame: &Frame, rule: impl Fn(&Neighbours) -> u64) -> Self {
        let mut marks = self.clone();
        for part in &frame.parts {
            part.lines.clone().step_by(Self::WORD / 8).for_each(|byte| marks.mark_word(self, part, byte, &rule));
        }
        marks
    }

    /// Brings marks up to date within `area`.
    pub fn mark_again(&mut self, walls: &Self, frame: &Frame, area: Area, rule: impl Fn(&Neighbours) -> u64) {
        for (part, ray) in frame.parts.iter().zip(Direction::ALL) {
            let (length, firsts) = area.lines(ray);
            for bit in firsts.map(|first| frame.bit(ray, first)) {
                let bytes = bit / 8..(bit + length as usize).div_ceil(8);
                bytes.step_by(Self::WORD / 8).for_each(|byte| self.mark_word(walls, part, byte, &rule));
            }
        }
    }

    #[inline(always)]
    fn mark_word(&mut self, walls: &Self, part: &Part, byte: usize, rule: &impl Fn(&Neighbours) -> u64) {
        let line = |bit: usize| [walls.word(bit - 1), walls.word(bit), walls.word(bit + 1)];
        let neighbours = [line(8 * byte - part.stride), line(8 * byte), line(8 * byte + part.stride)];
        let word = neighbours[1][1] | rule(&neighbours);
        self.0[byte..][..Self::WORD / 8].copy_from_slice(&word.to_le_bytes()[..Self::WORD / 8]);
    }

    pub fn set(&mut self, frame: &Frame, cell: Point, is_set: bool) {
        for bit in Direction::ALL[..4].iter().map(|&ray| frame.bit(ray, cell)) {
            self.0[bit / 8] = self.0[bit / 8] & !(1 << (bit % 8)) | u8::from(is_set) << (bit % 8);
        }
    }

    #[inline(always)]
    pub fn has(&self, bit: usize) -> bool {
        self.0[bit / 8] >> (bit % 8) & 1 == 1
    }

    /// The bits from `bit` on. Those past [`Bits::WORD`] may wrongly be 0.
    #[inline(always)]
    pub fn word(&self, bit: usize) -> u64 {
        u64::from_le_bytes(*self.0[bit / 8..bit / 8 + 8].first_chunk().expect("it is 8 long")) >> (bit % 8)
    }

    /// How far after `bit` the next set one is.
    #[inline(always)]
    pub fn distance_to_next(&self, bit: usize) -> usize {
        let mut distance = 1;
        loop {
            match self.word(bit + distance) {
                0 => distance += Self::WORD,
                word => return distance + word.trailing_zeros() as usize,
            }
        }
    }

    /// How far before `bit` the previous set one is.
    #[inline(always)]
    pub fn distance_to_previous(&self, bit: usize) -> usize {
        let mut distance = 0;
        loop {
            match self.word(bit - distance - Self::WORD) << (64 - Self::WORD) {
                0 => distance += Self::WORD,
                word => return distance + 1 + word.leading_zeros() as usize,
            }
        }
    }

    #[inline(always)]
    pub fn around(&self, frame: &Frame, cell: Point) -> Around {
        let left = frame.bit(Direction::Right, cell) - 1;
        let stride = frame.parts[Direction::Right as usize].stride;
        let three = |bit: usize| self.word(bit) as usize & 7;
        Around(three(left - stride) | three(left) << 3 | three(left + stride) << 6)
    }
}
