//! ESRI's ASCII rasters, as GDAL, QGIS and ArcGIS write them.

use std::collections::HashMap;

use super::cells::Cells;
use super::legend::Symbol;
use super::{MapFile, ReadOptions, World};
use crate::grid::Grid;
use crate::text::ReadError;
use crate::text::lines::numbered_lines;
use crate::words::{grouped, quoted};

pub const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];

/// ArcGIS writes a decimal comma where that is the custom.
fn number(word: &str, line: usize) -> Result<f64, ReadError> {
    let not_a_number = |_| ReadError::at(line, format_args!("{} is not a number", quoted(word)));
    word.parse().or_else(|_| word.replace(',', ".").parse()).map_err(not_a_number)
}

pub fn read(text: &str, options: &ReadOptions) -> Result<MapFile, ReadError> {
    let mut words =
        numbered_lines(text).flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word))).peekable();
    let mut header = HashMap::new();
    while let Some(key) = words.peek().and_then(|(_, word)| KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word)))
    {
        let (line, value) =
            words.nth(1).ok_or_else(|| ReadError::whole(format_args!("{key} has no value; is the file cut short?")))?;
        header.insert(key, number(value, line)?);
    }
    let side = |key: &str| {
        let side = header.get(key).filter(|side| side.fract() == 0.0 && **side >= 0.0);
        side.map(|&side| side as u64)
            .ok_or_else(|| ReadError::whole(format_args!("a raster needs {key}, with a whole number")))
    };
    let width = side("ncols")?;
    let height = side("nrows")?;
    Grid::check_size(width, height).map_err(ReadError::whole)?;
    let no_data = header.get("nodata_value").copied().unwrap_or(-9999.0);
    // The header may have more digits of a 32-bit float than the cells.
    let is_no_data = |value: f64| value == no_data || no_data.abs() > 1e30 && (value / no_data - 1.0).abs() < 1e-5;

    let mut cells = Cells::new(options);
    // Rows may be wrapped anywhere.
    for cell in 0..width * height {
        let (line, word) = words.next().ok_or_else(|| {
            let cause = format!(
                "the header promises {width}x{height} cells, but there are {}; is it cut short?",
                grouped(cell)
            );
            ReadError::whole(cause)
        })?;
        let value = number(word, line)?;
        cells.push(if is_no_data(value) { Symbol::NoData } else { Symbol::Number(value) }, line)?;
        if (cell + 1) % width == 0 {
            cells.end_row(line)?;
        }
    }
    if let Some((line, _)) = words.next() {
        return Err(ReadError::at(line, format_args!("the header promises {width}x{height} cells, but here are more")));
    }
    let mut map = cells.finish()?;
    map.world = world(&header, [width as u32, height as u32]);
    if map.world.is_none() {
        map.remarks.push("it states no square cells with an origin, so each cell counts as 1 by 1");
    }
    Ok(map)
}

fn world(header: &HashMap<&str, f64>, size: [u32; 2]) -> Option<World> {
    let get = |key: &str| header.get(key).copied().filter(|value| value.is_finite());
    let is_square = |dx: &f64| get("dy").is_some_and(|dy| (dy / dx - 1.0).abs() < 1e-9);
    let resolution = get("cellsize").or(get("dx").filter(is_square)).filter(|&side| side > 0.0)?;
    let corner = |corner: &str, centre: &str| get(corner).or(get(centre).map(|centre| centre - resolution / 2.0));
    let origin = [corner("xllcorner", "xllcenter")?, corner("yllcorner", "yllcenter")?, 0.0];
    Some(World { resolution, origin, size, is_in_metres: false, is_raster: true })
}
