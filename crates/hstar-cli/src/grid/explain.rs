//! `hstar grid trace`, `compare` and `audit`.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::Args;
use hstar::grid::MapFile;
use hstar_lab::grid::{Entry, Plan, Queries};
use hstar_lab::{Method, Request};

use super::MapOptions;
use super::queries::QueryOptions;
use crate::explain::audit::{AuditOptions, SampleOptions};
use crate::explain::compare::CompareOptions;
use crate::explain::trace::TraceOptions;
use crate::route::{RANDOM_QUERIES, preparing};
use crate::{Context, Exit};

#[derive(Args)]
pub struct Arguments<T: Args> {
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    queries: QueryOptions,
    /// Prepare the map: a trace or an audit then uses landmarks, and auto in a comparison its tables
    #[arg(long)]
    prepare: bool,
    #[command(flatten)]
    own: T,
}

#[derive(Args)]
pub struct Audit {
    #[command(flatten)]
    sample: SampleOptions,
    #[command(flatten)]
    options: AuditOptions,
}

impl<T: Args> Arguments<T> {
    fn read(&self, context: &Context) -> Result<MapFile> {
        let map = self.map.read(&context.output)?;
        if self.queries.world(&map)?.is_some() {
            context.output.note("the points are read as metres, but what follows is in cells");
        }
        Ok(map)
    }

    fn inputs<'a>(&'a self, map: &'a MapFile) -> Vec<&'a Path> {
        [&self.map.map].into_iter().chain(&self.queries.scenario).chain(&map.image).map(AsRef::as_ref).collect()
    }
}

impl Arguments<TraceOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (map, request) = (self.read(context)?, self.own.resources.request());
        self.own.run(
            context,
            &Queries::new(&map.grid, &self.queries.entries(&map)?, &request),
            &self.inputs(&map),
            self.prepare,
        )
    }
}

impl Arguments<CompareOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (mut map, mut request): (_, Request) = (self.read(context)?, self.own.resources.request());
        let entries = if self.queries.is_empty() && (map.start.is_none() || map.goals.is_empty()) {
            context.output.note("no query is given, so they are random");
            Some(Queries::random(&map.grid, RANDOM_QUERIES))
                .filter(|entries| !entries.is_empty())
                .ok_or_else(|| anyhow!("no two random cells are joined; give --scenario"))?
        } else {
            self.queries.entries(&map)?
        };
        let plan = Plan::new(&Method::default(), map.grid.movement(), self.prepare)?;
        preparing(&context.output, || plan.prepare(&mut map.grid, &mut request))?;
        self.own.run(context, &Queries::new(&map.grid, &entries, &request), &self.inputs(&map))
    }
}

impl Arguments<Audit> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let (mut map, options) = (self.read(context)?, &self.own.options);
        let (request, has_start) =
            (options.request(Some(&self.own.sample), self.prepare)?, self.queries.has_start() || map.start.is_some());
        // An audit needs no start, so any free cell will do.
        let mut cells = (0..map.grid.height()).flat_map(|y| (0..map.grid.width()).map(move |x| (x, y).into()));
        map.start = map.start.or(cells.find(|&cell| map.grid.is_free(cell)));
        let audit = |Entry { query, line, .. }: &Entry| {
            let run = || {
                options.run(context, || {
                    hstar_lab::grid::audit(
                        &map.grid,
                        query.as_ref().map_err(|cause| cause.clone())?,
                        has_start,
                        ToString::to_string,
                        &request,
                    )
                })
            };
            run().unwrap_or_else(|error| {
                context.output.error(if self.queries.scenario.is_some() {
                    anyhow!("line {line}: {error}")
                } else {
                    error
                });
                Exit::BadInput
            })
        };
        Ok(self
            .queries
            .entries(&map)?
            .iter()
            .take_while(|_| !context.output.has_failed())
            .map(audit)
            .max()
            .unwrap_or_default())
    }
}
