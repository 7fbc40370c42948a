//! `hstar grid`.

mod field;
mod queries;
mod solve;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use hstar::grid::{ChangingScenario, EndsAt, MapFile, Movement, World, load_map, read_changing_scenario, read_map};
use hstar_lab::domains::grid::{MapOptions, Queries, RuleOptions};
use hstar_lab::driver::{Domain, Driver};
use hstar_lab::request::Job;
use queries::QueryOptions;

use crate::files::{located, read_bytes};
use crate::flags::{FLAGS, Flags, refusal, worded};
use crate::jobs::{self, Loaded, RANDOM_PROBLEMS, Run};
use crate::output::Output;
use crate::words::{amount, counted};
use crate::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Job(jobs::Command<Input>),
    /// Give the least cost from sources to every cell, or from every cell to goals; a unit's range; or a corridor
    #[command(after_help = field::EXAMPLES)]
    Field(Box<field::Arguments>),
}

impl Command {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        match self {
            Self::Job(job) => job.run(context),
            Self::Field(arguments) => arguments.run(context),
        }
    }
}

/// A map under its rule.
#[derive(Args)]
pub struct MapInput {
    /// A drawing, a CSV of costs, an image, a .npy array, an ESRI ASCII raster, or a Moving AI, ROS or Tiled map; - for
    /// standard input
    map: Option<PathBuf>,
    /// Take and print points, lengths and costs in a ROS map's metres, or in a raster's own units
    #[arg(long)]
    world: bool,
    #[command(flatten)]
    rules: Flags<RuleOptions>,
    #[command(flatten)]
    reading: Flags<MapOptions>,
}

#[derive(Args)]
#[command(mut_arg("map", |map| map.required_unless_present("scenario")))]
pub struct Input {
    #[command(flatten)]
    map: MapInput,
    #[command(flatten)]
    queries: QueryOptions,
    /// Spend up to a second or so on tables that make each query much faster. A trace or an audit then uses landmarks
    #[arg(long)]
    prepare: bool,
}

impl MapInput {
    /// The world whose units points are in, if they are not cells.
    fn world(&self, map: &MapFile) -> Option<World> {
        map.world.filter(|_| self.world)
    }

    /// The queries on the map, which are in cells.
    fn queries(&self, map: MapFile) -> Loaded<Queries> {
        let world = self.world(&map);
        let mut domain = Queries::under(map.grid, &self.rules.0);
        domain.placement = map.world;
        let facts = vec![("map", describe(&domain, world))];
        Loaded { domain, files: self.map.clone().into_iter().chain(map.image).collect(), source: None, facts }
    }

    /// Whether the lengths of scenario files may be meant for its rule.
    fn has_usual_rule(&self, map: &MapFile) -> bool {
        let rules = &self.rules.0;
        map.grid.movement() == Movement::default()
            && !rules.inflates()
            && rules.ends_in_plane() != Some(EndsAt::Centres)
    }

    fn read(&self, output: &Output) -> Result<MapFile> {
        let file = self.map.as_deref().expect("it is required here");
        let legend = self.reading.0.legend().map_err(refusal)?;
        let options = self.reading.0.read_options().map_err(refusal)?;
        // Any other text is more likely the name of a file that is missing.
        let is_drawn = |c: char| "#.SG/ \n".contains(c) || c.is_ascii_digit() || legend.names(c);
        let is_drawing = |text: &&str| text.contains(['S', '#', '.', '/']) && text.chars().all(is_drawn);
        let (source, read) = match file.to_str().filter(is_drawing).filter(|_| !file.exists()) {
            Some(drawing) => (Path::new("the drawing"), read_map(drawing.as_bytes(), &options)),
            None if file == Path::new("-") => (file, read_map(&read_bytes(file)?, &options)),
            None => (file, load_map(file, &options)),
        };
        let map = read.map_err(|error| located(source, worded(error)))?;
        let map = self.rules.0.apply(map, self.world).map_err(refusal)?;
        map.remarks.worded(FLAGS).iter().for_each(|note| output.note(located(source, note)));
        Ok(map)
    }
}

impl Input {
    /// From a scenario file that brings its own map.
    fn read_changing(&self, file: &Path, output: &Output) -> Result<Loaded<Queries>> {
        let mut files = vec![file.to_owned()];
        let open = |name: &str| {
            files.push(file.with_file_name(name));
            std::fs::read(&files[1]).map_err(|error| format!("cannot read the file: {error}"))
        };
        let ChangingScenario { grid, rounds, .. } =
            read_changing_scenario(&read_bytes(file)?, open).map_err(|error| located(file, error))?;
        let rules = &self.map.rules.0;
        if rounds.is_empty() {
            bail!(located(file, "there is no query in it"));
        } else if self.map.reading.0 != MapOptions::default() {
            bail!("--wall, --legend and --layer are about a map's file, and this scenario has none");
        } else if rules.inflates() {
            bail!("--radius and --inflation-radius are for a map that does not change");
        } else if self.prepare {
            output.note("where the map changes, tables pay only with many queries to a round");
        }
        let map = rules.apply(grid.into(), false).map_err(refusal)?;
        let has_lengths = self.map.has_usual_rule(&map) && rules.ends_in_plane().is_none();
        let mut loaded = Loaded { files, source: Some(file.to_owned()), ..self.map.queries(map) };
        let queries = rounds.iter().flat_map(|round| &round.queries);
        loaded.domain.entries = queries.map(|query| self.queries.entry(query, has_lengths)).collect();
        loaded.facts.push(("changes", format!("{} of queries, with patches between", counted(rounds.len(), "round"))));
        loaded.domain.change_by(rounds);
        Ok(loaded)
    }
}

impl jobs::Input for Input {
    type Domain = Queries;
    type Solve = solve::Arguments;

    fn examples(job: Job) -> &'static str {
        match job {
            Job::Solve => {
                "Examples:
  hstar grid solve \"S..#..../.#.#.##./.#...#.G\" --show
  hstar grid solve arena.map --from 1,11 --to 47,40 --picture path.png
  hstar grid solve arena.map --scenario arena.map.scen --prepare --json --no-path
  hstar grid solve arena.map --from 1,11 --to 47,40 --moves any
  hstar grid solve --scenario changing.scen
  hstar grid solve map.yaml --world --from -2,-0.5 --to 1.5,1.5
  hstar grid solve map.yaml --world --radius 0.2 --inflation-radius 0.55 --from -2,-0.5 --to 1.5,1.5
  hstar grid solve friction.asc --step-cost mean --from 0,0 --to 90,60 --geojson path.geojson
  hstar grid solve maze.txt --moves 4 --score \"g + manhattan - 0.001/euclidean\"

Heuristics:
  zero, manhattan, euclidean, octile, chebyshev, landmarks, hex"
            }
            Job::Figure => {
                "Examples:
  hstar grid figure \"S.#./.3.G\" --moves 4 --solved --output map.svg"
            }
            Job::Trace | Job::Check => {
                "Examples:
  hstar grid trace \"S.#./...G\" --moves 4
  hstar grid trace arena.map --from 1,11 --to 47,40 --output search.trace.json"
            }
            Job::Audit => {
                "Examples:
  hstar grid audit arena.map --to 47,40 --heuristic manhattan"
            }
            Job::Compare => {
                "Examples:
  hstar grid compare arena.map --scenario arena.map.scen --weight 1,1.5,3 --format csv"
            }
        }
    }

    fn read(&self, job: Job, driver: &mut Driver, context: &Context) -> Result<Loaded<Queries>> {
        driver.request.prepare = self.prepare;
        if let (None, Some(file)) = (&self.map.map, &self.queries.scenario) {
            return self.read_changing(file, &context.output);
        }
        let mut map = self.map.read(&context.output)?;
        let world = self.map.world(&map);
        let has_starts = self.queries.has_start() || map.start.is_some();
        let is_random = job == Job::Compare && self.queries.is_empty() && (map.start.is_none() || map.goals.is_empty());
        if job == Job::Audit {
            // An audit needs no start, so any free cell will do.
            let mut cells = (0..map.grid.height()).flat_map(|y| (0..map.grid.width()).map(move |x| (x, y).into()));
            map.start = map.start.or_else(|| cells.find(|&cell| map.grid.is_free(cell)));
        }
        let is_bare = job == Job::Figure && !driver.request.solved && self.queries.is_empty() && map.start.is_none();
        let has_usual_rule = self.map.has_usual_rule(&map);
        let entries =
            if is_random || is_bare { Vec::new() } else { self.queries.entries(&map, world, has_usual_rule)? };
        let mut loaded = self.map.queries(map);
        let domain = &mut loaded.domain;
        domain.entries = entries;
        domain.has_starts = has_starts;
        if job == Job::Solve {
            let bytes = domain.grid.bytes() + domain.bytes_of_regions();
            driver.resources.memory = driver.resources.memory.saturating_sub(bytes);
            domain.world = world;
        } else if world.is_some() {
            context.output.note("the points are read as metres, but what follows is in cells");
        }
        if is_random {
            context.output.note("no query is given, so they are random");
            if !domain.randomise(RANDOM_PROBLEMS) {
                bail!("no two random cells are joined; give --scenario");
            }
        }
        loaded.source.clone_from(&self.queries.scenario);
        loaded.files.extend(loaded.source.clone());
        Ok(loaded)
    }
}

fn describe(map: &Queries, world: Option<World>) -> String {
    let grid = &map.grid;
    let side = |world: World| {
        format!(" of {} {}", amount(world.resolution()), if world.is_in_metres() { "m" } else { "units" })
    };
    let cells =
        format!("{}cells{}", if grid.is_weighted() { "weighted " } else { "" }, world.map(side).unwrap_or_default());
    format!("{}x{} {cells}; {}", grid.width(), grid.height(), map.rule())
}

/// `other` is the command's other output.
fn check_geojson(file: &PathBuf, other: Option<&PathBuf>, queries: &Queries, output: &Output) -> Result<()> {
    if file.as_os_str() == "-" || Some(file) == other {
        bail!("--geojson needs a file of its own");
    } else if queries.placement.is_some() && queries.world.is_none() {
        output
            .note(located(file, "its coordinates are the map's own, but its costs are in cells; --world changes that"));
    }
    Ok(())
}
