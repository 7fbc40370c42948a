//! The reachable cells that are nearest to a goal, in a straight line.

use super::{Grid, Point, Query};

/// For more goals, one pass over the map is quicker than rings around each.
const MOST_GOALS_FOR_RINGS: usize = 4;

/// The best cells so far, and the square of their distance.
struct Nearest<F> {
    can_reach: F,
    cells: Vec<Point>,
    least: u64,
}

impl<F: Fn(Point) -> bool> Nearest<F> {
    fn offer(&mut self, cell: Point, goal: Point) {
        let (dx, dy) = cell.gap(goal);
        let square = u64::from(dx).pow(2) + u64::from(dy).pow(2);
        if square <= self.least && (self.can_reach)(cell) {
            if square < self.least {
                self.cells.clear();
            }
            self.cells.push(cell);
            self.least = square;
        }
    }

    fn search_rings(&mut self, grid: &Grid, goals: &[Point]) {
        let (width, height) = (i64::from(grid.width()), i64::from(grid.height()));
        for radius in 0..width.max(height) {
            if (radius * radius) as u64 > self.least {
                break;
            }
            let within =
                |centre: i64, radius: i64, size: i64| (centre - radius).max(0)..(centre + radius + 1).min(size);
            let edges = |centre: i64, size: i64| {
                [centre - radius, centre + radius].into_iter().filter(move |edge| (0..size).contains(edge))
            };
            for &goal in goals {
                let (x, y) = (i64::from(goal.x), i64::from(goal.y));
                let rows = edges(y, height).flat_map(|y| within(x, radius, width).map(move |x| (x, y)));
                let columns = edges(x, width).flat_map(|x| within(y, radius - 1, height).map(move |y| (x, y)));
                rows.chain(columns).for_each(|(x, y)| self.offer(Point::new(x as u32, y as u32), goal));
            }
        }
    }

    /// Along a row, the squared distance to each column's nearest goal is a parabola. Only their lower envelope counts.
    fn search_rows(&mut self, grid: &Grid, goals: &[Point]) {
        let (mut goals, mut envelope) = (goals.to_vec(), Vec::<(i64, Point)>::new());
        goals.sort_unstable();
        for y in 0..grid.height() {
            let height = |goal: Point| i64::from(goal.x).pow(2) + i64::from(goal.y.abs_diff(y)).pow(2);
            envelope.clear();
            for column in goals.chunk_by(|a, b| a.x == b.x) {
                let below = column.partition_point(|goal| goal.y < y);
                let goal = column[below.saturating_sub(1)..]
                    .iter()
                    .take(2)
                    .copied()
                    .min_by_key(|&goal| height(goal))
                    .unwrap_or(column[0]);
                // The first column in which it is nearer than a goal to its left.
                let takes_over =
                    |left: Point| (height(goal) - height(left)).div_euclid(2 * i64::from(goal.x - left.x)) + 1;
                while envelope.pop_if(|&mut (first, left)| takes_over(left) <= first).is_some() {}
                envelope.push((envelope.last().map_or(i64::MIN, |&(_, left)| takes_over(left)), goal));
            }
            let mut at = 0;
            for x in 0..grid.width() {
                at += envelope[at + 1..].iter().take_while(|next| next.0 <= i64::from(x)).count();
                self.offer(Point { x, y }, envelope[at].1);
            }
        }
    }
}

impl Grid {
    pub(super) fn nearest_reachable(&self, query: &Query) -> Vec<Point> {
        let can_reach = self.reach_from(query.start());
        let mut nearest =
            Nearest { can_reach: |cell| self.is_free(cell) && can_reach(cell), cells: Vec::new(), least: u64::MAX };
        match query.goals() {
            goals if goals.len() <= MOST_GOALS_FOR_RINGS => nearest.search_rings(self, goals),
            goals => nearest.search_rows(self, goals),
        }
        nearest.cells
    }
}
