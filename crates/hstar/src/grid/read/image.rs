//! A pixel for each cell.

use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use super::{MapFile, ReadOptions};
use crate::grid::Grid;
use crate::text::ReadError;
use crate::words::printable;

/// Deflate packs at most this many bytes into one.
const MOST_PACKING: u64 = 1032;

/// A BMP's run of pixels takes 16 bits, and has at most 255.
const MOST_RUN: u64 = 16;

const OTHER_FORMAT: &str =
    "only PNG, PGM and BMP images can be read; convert it to one, or a raster of costs to ESRI ASCII";
pub const UNKNOWN_IS_FREE: &str = "the grey 205, which ROS writes for unknown space, counts as free here; a map YAML with free_thresh: 0.196 makes it a wall";
/// The grey that ROS writes for unknown space.
pub const UNKNOWN: [u8; 4] = [205, 205, 205, 255];

pub fn is_image(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Gif | ImageFormat::Tiff) => true,
        // A drawing may begin with the same two letters.
        Ok(ImageFormat::Pnm) => bytes.get(2).is_some_and(|&next| next.is_ascii_whitespace() || next == b'#'),
        Ok(ImageFormat::Bmp) => bytes.contains(&0),
        _ => false,
    }
}

fn channels(png_colour_type: u8) -> u64 {
    match png_colour_type {
        2 => 3,
        4 => 2,
        6 => 4,
        _ => 1,
    }
}

/// The mean of a pixel's colours, from 0 to 1.
pub fn lightness([red, green, blue, _]: [u8; 4]) -> f64 {
    (f64::from(red) + f64::from(green) + f64::from(blue)) / (3.0 * 255.0)
}

/// A pixel is a wall if it is darker than mid-grey, over white where it is transparent.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<MapFile, ReadError> {
    let image = decode(bytes, options)?;
    let mut has_unknown = false;
    let mut has_middle_tones = false;
    let grid = Grid::from_walls(image.width(), image.height(), |cell| {
        let pixel = image.get_pixel(cell.x, cell.y).0;
        let darkness = (1.0 - lightness(pixel)) * f64::from(pixel[3]) / 255.0;
        has_unknown |= pixel == UNKNOWN;
        has_middle_tones |= (0.1..0.75).contains(&darkness) && pixel != UNKNOWN;
        darkness > 0.5
    });
    let notes = [
        has_unknown.then_some(UNKNOWN_IS_FREE),
        has_middle_tones
            .then_some("it has greys or colours; those darker than mid-grey are walls, and the rest cost 1"),
    ];
    Ok(MapFile { remarks: notes.into_iter().flatten().collect(), ..grid.map_err(ReadError::whole)?.into() })
}

pub fn decode(bytes: &[u8], options: &ReadOptions) -> Result<DynamicImage, ReadError> {
    let known = [ImageFormat::Png, ImageFormat::Pnm, ImageFormat::Bmp];
    let format = image::guess_format(bytes).ok().filter(|format| known.contains(format));
    let format = format.ok_or_else(|| ReadError::whole(OTHER_FORMAT))?;
    let broken = |error: image::ImageError| {
        ReadError::whole(format_args!("the image is broken or cut short: {}", printable(&error.to_string())))
    };
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(broken)?;
    let (width, height) = decoder.dimensions();
    Grid::check_size(width.into(), height.into()).map_err(ReadError::whole)?;
    let (bits, packing) = match (format, bytes.get(24..26)) {
        // The decoder tells only what a palette expands to, so the depth and the colour type are read from the header.
        (ImageFormat::Png, Some(&[depth, colour])) => (u64::from(depth) * channels(colour), MOST_PACKING),
        (ImageFormat::Bmp, _) => (1, MOST_RUN),
        _ => (u64::from(decoder.original_color_type().bits_per_pixel()) / 2, 1),
    };
    if u64::from(width) * u64::from(height) * bits.max(1) > 8 * bytes.len() as u64 * packing {
        return Err(ReadError::whole(format_args!(
            "the header says {width}x{height} pixels, but the file is too short for that; is it cut short?"
        )));
    }
    options.check_room(u64::from(width) * u64::from(height), 2 * decoder.total_bytes())?;
    DynamicImage::from_decoder(decoder).map_err(broken)
}
