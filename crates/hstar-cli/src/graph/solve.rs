use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use hstar::graph::GraphFile;
use hstar::words::{printable, quoted};
use hstar_lab::graph::{Detail, GeoJson, Plan};

use super::{GraphOptions, QueryOptions};
use crate::files::{check_output, write_bytes};
use crate::route::{Batch, RouteOptions, Worded, preparing};
use crate::words::{counted, grouped};
use crate::{Context, Exit};

#[derive(Args)]
#[command(after_help = "Examples:
  hstar graph solve romania --from Arad --to Bucharest --algorithm greedy
  hstar graph solve roads.csv --undirected --from A --to B --estimates h.csv
  hstar graph solve city.graphml --cost length --from 53025057 --to 53126000 --geojson route.geojson
  hstar graph solve city.gr --queries city.p2p --prepare --json --no-path

Heuristics:
  zero, estimates, euclidean, great_circle, landmarks")]
pub struct Arguments {
    #[command(flatten)]
    graph: GraphOptions,
    #[command(flatten)]
    queries: QueryOptions,
    /// Write the routes as GeoJSON. The nodes need longitudes and latitudes
    #[arg(long, value_name = "FILE")]
    geojson: Option<PathBuf>,
    #[command(flatten)]
    route: RouteOptions,
}

impl Arguments {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let output = &context.output;
        self.geojson
            .iter()
            .try_for_each(|file| check_output(file, self.graph.inputs().chain(self.queries.queries.as_deref())))?;
        let (mut subject, usual) = self.graph.read(output)?;
        let (plan, queries) =
            (Plan::new(&self.route.method.method(), &subject, self.route.prepare)?, self.queries.read(usual)?);
        plan.notes().iter().for_each(|note| output.note(note));
        self.geojson.iter().try_for_each(|_| GeoJson::new(&subject.file).map(drop))?;

        let graph = &subject.file.graph;
        let mut request = self.route.request(context, 32 * (graph.node_count() + graph.edge_count()) as u64);
        let facts = [("graph", describe(&subject.file))]
            .into_iter()
            .chain(preparing(output, || plan.prepare(&mut subject, &mut request))?)
            .collect();
        let batch = Batch { count: queries.len(), source: self.queries.queries.as_deref(), facts };

        let mut geojson = self.geojson.as_ref().map(|_| GeoJson::new(&subject.file)).transpose()?;
        let exit = self.route.report(context, &batch, |progress, deliver| {
            hstar_lab::graph::solve(&subject, &queries, &plan, &request, progress, |report| {
                geojson.iter_mut().for_each(|geojson| geojson.add(&report));
                deliver(report)
            });
        });
        if let Some((file, geojson)) =
            self.geojson.as_ref().zip(geojson).filter(|_| exit != Exit::BadInput || batch.count > 1)
        {
            write_bytes(file, geojson.text())?;
        }
        Ok(exit)
    }
}

fn describe(GraphFile { graph, cost_column, .. }: &GraphFile) -> String {
    let edges = match graph.one_way_count() {
        0 => counted(graph.edge_count(), "undirected edge"),
        all if all == graph.edge_count() => counted(all, "directed edge"),
        some => format!("{}, {} of them directed", counted(graph.edge_count(), "edge"), grouped(some)),
    };
    let costs = cost_column
        .as_ref()
        .map_or_else(|| "each edge costs 1".to_owned(), |column| format!("costs from {}", quoted(column)));
    format!("{}, {edges}; {costs}", counted(graph.node_count(), "node"))
}

fn chain(names: &[String]) -> String {
    printable(&names.join(" > ")).into_owned()
}

impl Worded for Detail {
    fn ends(&self) -> String {
        Vec::from_iter(self.start.iter().chain(&self.goal).map(|name| printable(name))).join(" to ")
    }

    fn route(&self) -> Option<String> {
        self.path.as_ref()?.as_deref().map(chain)
    }

    fn partial(&self) -> Option<(f64, String, Option<String>)> {
        self.partial
            .as_ref()
            .map(|partial| (partial.cost, printable(&partial.end).into_owned(), partial.path.as_deref().map(chain)))
    }
}
