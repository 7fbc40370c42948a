//! `hstar graph trace`, `compare` and `audit`.

use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use hstar_lab::graph::{Queries, Subject};

use super::{GraphOptions, QueryOptions};
use crate::explain::audit::AuditOptions;
use crate::explain::compare::CompareOptions;
use crate::explain::trace::TraceOptions;
use crate::route::{RANDOM_QUERIES, preparing};
use crate::{Context, Exit};

#[derive(Args)]
pub struct Arguments<T: Args> {
    #[command(flatten)]
    graph: GraphOptions,
    #[command(flatten)]
    queries: QueryOptions,
    /// Prepare the graph: a trace or an audit then uses landmarks, and auto in a comparison its hierarchy
    #[arg(long)]
    prepare: bool,
    #[command(flatten)]
    own: T,
}

impl<T: Args> Arguments<T> {
    fn inputs(&self) -> Vec<&Path> {
        self.graph.inputs().chain(self.queries.queries.as_deref()).collect()
    }

    /// The goal that is given, or else the one that the estimates are for.
    fn goal(&self, subject: &Subject) -> Result<Option<u32>> {
        Ok(self.queries.to.as_ref().map(|name| subject.file.graph.node(name)).transpose()?.or(subject.implied_goal()))
    }
}

impl Arguments<TraceOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let ((subject, usual), request) = (self.graph.read(&context.output)?, self.own.resources.request());
        self.own.run(
            context,
            &Queries::new(&subject, &self.queries.read(usual)?, &request),
            &self.inputs(),
            self.prepare,
        )
    }
}

impl Arguments<CompareOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let ((mut subject, usual), mut request) = (self.graph.read(&context.output)?, self.own.resources.request());
        let queries = if self.queries.queries.is_none() && self.queries.from.is_none() {
            if subject.estimates.is_some() && self.goal(&subject)?.is_none() {
                bail!("estimates are for one goal: give it with --to NAME");
            }
            context.output.note("no start is given, so the queries are random");
            let queries = Queries::random(&subject.file.graph, self.goal(&subject)?, RANDOM_QUERIES);
            Some(queries)
                .filter(|queries| !queries.is_empty())
                .ok_or_else(|| anyhow!("no two random nodes have a route; give --queries"))?
        } else {
            self.queries.read(usual)?
        };
        if self.prepare {
            preparing(&context.output, || subject.prepare(&mut request).map(|()| true))?;
        }
        self.own.run(context, &Queries::new(&subject, &queries, &request), &self.inputs())
    }
}

impl Arguments<AuditOptions> {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let ((subject, _), request) = (self.graph.read(&context.output)?, self.own.request(None, self.prepare)?);
        let graph = &subject.file.graph;
        let audit = |start: Option<&String>, goal: u32| {
            let start = start.map(|name| graph.node(name)).transpose()?;
            self.own.run(context, || hstar_lab::graph::audit(&subject, start, goal, &request))
        };
        if self.queries.queries.is_none() {
            let Some(goal) = self.goal(&subject)? else { bail!("give the goal, with --to NAME") };
            return audit(self.queries.from.as_ref(), goal);
        }
        let each = self.queries.read(None)?.into_iter().take_while(|_| !context.output.has_failed()).map(|query| {
            let query = query?;
            graph
                .node(&query.to)
                .map_err(Into::into)
                .and_then(|goal| audit(Some(&query.from), goal))
                .map_err(|error| anyhow!("line {}: {error}", query.line))
        });
        let exit =
            |result: Result<Exit>| result.inspect_err(|error| context.output.error(error)).unwrap_or(Exit::BadInput);
        Ok(each.map(exit).max().unwrap_or_default())
    }
}
