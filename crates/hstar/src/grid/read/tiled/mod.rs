//! The maps of the editor Tiled. One tile layer is the map, and its tile sets are not needed.

mod data;
mod tmj;
mod tmx;

use std::collections::BTreeSet;

use data::Chunk;

use super::cells::Cells;
use super::legend::Symbol;
use super::{MapFile, ReadOptions};
use crate::grid::{Grid, HexLayout, Movement};
use crate::message::{Message, Notes};
use crate::text::ReadError;
use crate::text::value::Value;
use crate::words::{listed, quoted};

/// The highest bits of an id say how the tile is flipped and turned.
const ID_BITS: u32 = 0x0fff_ffff;
/// A layer with one of these in its name has a tile wherever there is a wall.
const WALL_WORDS: [&str; 6] = ["wall", "colli", "obstacle", "block", "solid", "impassable"];

#[derive(Default)]
struct Level {
    orientation: String,
    /// For hexagons: `x` or `y`, and `odd` or `even`.
    stagger: [String; 2],
    layers: Vec<Layer>,
    /// The names of its layers of objects.
    object_layers: Vec<String>,
    /// The names of the properties that its tiles have, if it holds its tile sets.
    tile_properties: BTreeSet<String>,
}

struct Layer {
    /// With those of its groups before it, parted by slashes.
    path: String,
    /// A map of fixed size has one.
    chunks: Vec<Chunk>,
}

impl Layer {
    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn is_of_walls(&self) -> bool {
        WALL_WORDS.iter().any(|word| self.name().to_lowercase().contains(word))
    }
}

pub fn read(text: &str, options: &ReadOptions) -> Result<MapFile, ReadError> {
    if text.trim_start().starts_with('{') {
        let values = text.matches(',').count() as u64;
        options.check_room(values, 2 * values * size_of::<Value<'_>>() as u64)?;
    }
    let level = if text.trim_start().starts_with('<') { tmx::read(text) } else { tmj::read(text) }?;
    if level.orientation == "staggered" {
        let cause = "its orientation is staggered, where a cell has other neighbours than on a square grid";
        return Err(ReadError::whole(cause));
    }
    let layout = (level.orientation == "hexagonal").then(|| hex_layout(&level.stagger, &level.layers)).transpose()?;
    let layer = chosen_layer(&level.layers, options.layer.as_deref())?;
    let mut notes = Notes::default();
    let mut options = options.clone();
    if options.legend.is_empty() && options.wall.is_none() && layer.is_of_walls() {
        options.legend = "0=floor,other=wall".parse()?;
        let note = Message::new(format!("each tile of the layer {} is taken as a wall", quoted(&layer.path)));
        notes.push(note.suggest("legend", "{} gives other meanings"));
    }
    let others = level.layers.iter().map(|other| &other.path).filter(|&path| !std::ptr::eq(path, &layer.path));
    let others = listed(others.chain(&level.object_layers));
    notes.extend(
        (!others.is_empty()).then(|| format!("only the layer {} is used, and not {others}", quoted(&layer.path))),
    );
    if !level.tile_properties.is_empty() {
        let names = listed(&level.tile_properties);
        notes.push(
            Message::new(format!("not used: the tiles' properties {names}"))
                .suggest("legend", "{} gives tiles their costs"),
        );
    }

    let Bounds { left, top, width, height } = Bounds::of(&level.layers)?;
    if (left, top) != (0, 0) {
        notes.push(format!("the cell 0,0 is the tile {left},{top} of this infinite map"));
    }
    // The ids are held packed, unpacked and in their places.
    options.check_room((width * height) as u64, 12 * (width * height) as u64)?;
    let mut ids = vec![0; width * height];
    for chunk in &layer.chunks {
        let first = (i64::from(chunk.y) - top) as usize * width + (i64::from(chunk.x) - left) as usize;
        for (row, tiles) in chunk.tiles()?.chunks(chunk.width as usize).enumerate() {
            ids[first + row * width..][..tiles.len()].copy_from_slice(tiles);
        }
    }
    let mut cells = Cells::of_ids(&options);
    for row in ids.chunks(width) {
        row.iter().try_for_each(|id| cells.push(Symbol::Number((id & ID_BITS).into()), 0))?;
        cells.end_row(0)?;
    }
    let mut map = cells.finish()?;
    map.remarks.extend(notes);
    map.grid = map.grid.with_movement(layout.map(Movement::Hex).unwrap_or_default());
    Ok(map)
}

/// In an infinite map, the cell 0,0 may be a tile of an odd row or column.
fn hex_layout([axis, index]: &[String; 2], layers: &[Layer]) -> Result<HexLayout, ReadError> {
    let layouts = match (axis.as_str(), index.as_str()) {
        ("y", "odd" | "even") => [HexLayout::OddRows, HexLayout::EvenRows],
        ("x", "odd" | "even") => [HexLayout::OddColumns, HexLayout::EvenColumns],
        _ => {
            return Err(ReadError::whole(
                "a hexagonal map needs a staggeraxis of x or y, and a staggerindex of odd or even",
            ));
        }
    };
    let Bounds { left, top, .. } = Bounds::of(layers)?;
    let first = if axis == "y" { top } else { left };
    Ok(layouts[usize::from((index == "even") != (first % 2 != 0))])
}

fn chosen_layer<'a>(layers: &'a [Layer], wanted: Option<&str>) -> Result<&'a Layer, ReadError> {
    let all = |test: &dyn Fn(&Layer) -> bool| Vec::from_iter(layers.iter().filter(|layer| test(layer)));
    let by_merit = match wanted {
        Some(wanted) => vec![
            all(&|layer| layer.path == wanted),
            all(&|layer| layer.name().to_lowercase() == wanted.to_lowercase()),
            Vec::from_iter(wanted.parse::<usize>().ok().and_then(|number| layers.get(number.checked_sub(1)?))),
        ],
        None => vec![all(&Layer::is_of_walls), all(&|_| true)],
    };
    let names = listed(layers.iter().map(|layer| &layer.path));
    match (by_merit.iter().find(|layers| !layers.is_empty()).map(Vec::as_slice), wanted) {
        (Some([only]), _) => Ok(only),
        _ if layers.is_empty() => Err(ReadError::whole("it has no layer of tiles")),
        (None, Some(wanted)) => {
            Err(ReadError::whole(format_args!("it has no tile layer {}, only {names}", quoted(wanted))))
        }
        _ => Err(Message::new(format!("it has the tile layers {names}"))
            .suggest("layer", "choose one with {}, by name or number")
            .refusal()),
    }
}

/// The rectangle around all layers, so that a cell is the same in each.
struct Bounds {
    left: i64,
    top: i64,
    width: usize,
    height: usize,
}

impl Bounds {
    fn of(layers: &[Layer]) -> Result<Self, ReadError> {
        let chunks = || layers.iter().flat_map(|layer| &layer.chunks);
        chunks().try_for_each(Chunk::check_size)?;
        let left = chunks().map(|chunk| i64::from(chunk.x)).fold(0, i64::min);
        let top = chunks().map(|chunk| i64::from(chunk.y)).fold(0, i64::min);
        let width = chunks().map(|chunk| i64::from(chunk.x) + i64::from(chunk.width) - left).max().unwrap_or(0) as u64;
        let height = chunks().map(|chunk| i64::from(chunk.y) + i64::from(chunk.height) - top).max().unwrap_or(0) as u64;
        Grid::check_size(width, height).map_err(ReadError::whole)?;
        if width * height > (1 << 22).max(64 * chunks().map(Chunk::cells).sum::<u64>()) {
            return Err(ReadError::whole("its tiles lie far apart or far from 0,0; move them together"));
        }
        Ok(Self { left, top, width: width as usize, height: height as usize })
    }
}
