//! Shortest solutions in the multi-tile metric.
//!
//! A move takes the blank anywhere along its row or its column, and keeps the order of the other tiles there. So the
//! search forgets where along that *line* the blank is: a state is the line, and each tile's *slot*, its place among the
//! tiles when they are read by rows (for a row) or by columns. A board belongs to two states, and joins them. A solution
//! has a move for each state on its way, and rows and columns take turns.
//!
//! One move slides tiles of several patterns, so tables do not add up, and the greatest of their values counts. Each table
//! is for solutions that end along a row. Its values then change by exactly one from a state to the next, and it needs
//! one bit an entry. Turned on its side, it serves those that end along a column.

mod build;
mod cuts;
mod lines;
mod search;
mod table;
mod views;

pub(super) use cuts::CutSearch;
pub(super) use search::{Ended, TableSearch};
pub(super) use table::{Pattern, Table};
pub(super) use views::{Design, Target, Views};
