//! A pixel for each cell.

use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use super::MapFile;
use crate::grid::Grid;
use crate::text::ReadError;
use crate::words::printable;

/// Deflate packs at most this many bytes into one.
const MOST_PACKING: u64 = 1032;

const UNKNOWN: [u8; 4] = [205, 205, 205, 255];

pub fn is_image(bytes: &[u8]) -> bool {
    matches!(
        image::guess_format(bytes),
        Ok(ImageFormat::Png | ImageFormat::Pnm | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::Tiff)
    )
}

fn channels(png_colour_type: u8) -> u64 {
    match png_colour_type {
        2 => 3,
        4 => 2,
        6 => 4,
        _ => 1,
    }
}

/// `is_wall` is given a pixel's lightness, from 0 to 1: the mean of its colours, over white where it is transparent.
pub fn read(bytes: &[u8], is_wall: impl Fn(f64) -> bool) -> Result<MapFile, ReadError> {
    let format = image::guess_format(bytes).ok().filter(|format| [ImageFormat::Png, ImageFormat::Pnm].contains(format));
    let format =
        format.ok_or_else(|| ReadError::whole("only PNG and PGM images can be read; convert it to one of those"))?;
    let broken = |error: image::ImageError| {
        ReadError::whole(format_args!("the image is broken or cut short: {}", printable(&error.to_string())))
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    Grid::check_size(width.into(), height.into()).map_err(ReadError::whole)?;
    let (bits, packing) = match (format, bytes.get(24..26)) {
        // The decoder tells only what a palette expands to, so the depth and the colour type are read from the header.
        (ImageFormat::Png, Some(&[depth, colour])) => (u64::from(depth) * channels(colour), MOST_PACKING),
        _ => (u64::from(decoder.original_color_type().bits_per_pixel()) / 2, 1),
    };
    if u64::from(width) * u64::from(height) * bits.max(1) > 8 * bytes.len() as u64 * packing {
        return Err(ReadError::whole(format_args!(
            "the header says {width}x{height} pixels, but the file is too short for that; is it cut short?"
        )));
    }
    let image = DynamicImage::from_decoder(decoder).map_err(broken)?;
    let mut has_free_unknown = false;
    let grid = Grid::from_walls(width, height, |cell| {
        let pixel = image.get_pixel(cell.x, cell.y).0;
        let [red, green, blue, alpha] = pixel.map(f64::from);
        let is_wall = is_wall(((red + green + blue) / 3.0 * alpha / 255.0 + (255.0 - alpha)) / 255.0);
        has_free_unknown |= pixel == UNKNOWN && !is_wall;
        is_wall
    });
    let note = "the grey 205, which ROS writes for unknown space, counts as free here; a map YAML with free_thresh: 0.196 makes it a wall";
    Ok(MapFile {
        notes: Vec::from_iter(has_free_unknown.then(|| note.to_owned())),
        ..grid.map_err(ReadError::whole)?.into()
    })
}
