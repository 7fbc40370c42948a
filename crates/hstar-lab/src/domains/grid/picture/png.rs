use image::codecs::png::PngEncoder;
use image::{Rgb, RgbImage};

use super::{Colour, FLOOR, GOAL, PATH, Picture, START, WALL, blend, cells};
use crate::domains::grid::Route;

/// From this zoom on, lines are drawn between the cells.
const RULED: u32 = 8;

impl Picture {
    /// The bytes of a PNG file.
    pub fn png(&self) -> Vec<u8> {
        #[cfg(feature = "png")]
        if let Some(drawing) = self.of_hexagons() {
            return drawing.write(crate::ImageFormat::Png);
        }
        let zoom = self.zoom();
        let (line, radius) = self.pen();
        let mut image = RgbImage::new(self.grid.width() * zoom, self.grid.height() * zoom);
        for cell in cells(&self.grid) {
            let colour = self.colour(cell);
            for (x, y) in (0..zoom).flat_map(|y| (0..zoom).map(move |x| (x, y))) {
                let is_ruled = zoom >= RULED && (x == 0 || y == 0);
                image.put_pixel(
                    cell.x * zoom + x,
                    cell.y * zoom + y,
                    Rgb(if is_ruled { blend(colour, WALL, 0.15) } else { colour }),
                );
            }
        }
        let mut canvas = Canvas { image, zoom: zoom.into() };
        for (colour, branches) in self.branches() {
            branches.for_each(|branch| canvas.stroke(branch, 0.4 * line, colour));
        }
        for turns in self.path.iter().map(Route::points) {
            turns.windows(2).for_each(|leg| canvas.stroke([leg[0].xy(), leg[1].xy()], line, PATH));
        }
        for (size, [goal_colour, start_colour]) in [(1.2 * radius, [FLOOR; 2]), (radius, [GOAL, START])] {
            self.goals
                .iter()
                .for_each(|&goal| canvas.fill(goal.xy(), size, goal_colour, |x, y| x.abs().max(y.abs()) - 0.9 * size));
            self.start.iter().for_each(|&start| canvas.fill(start.xy(), size, start_colour, |x, y| x.hypot(y) - size));
        }
        let mut bytes = Vec::new();
        canvas.image.write_with_encoder(PngEncoder::new(&mut bytes)).expect("memory takes any image");
        bytes
    }
}

struct Canvas {
    image: RgbImage,
    zoom: f64,
}

impl Canvas {
    /// In short pieces, so that it takes time in proportion to its length.
    fn stroke(&mut self, [from, to]: [[f64; 2]; 2], width: f64, colour: Colour) {
        let length = (to[0] - from[0]).hypot(to[1] - from[1]);
        let pieces = (length / width.max(1.0)).ceil();
        let step = [0, 1].map(|axis| (to[axis] - from[axis]) / pieces);
        for piece in (0..pieces as u32).map(f64::from) {
            let start = [0, 1].map(|axis| from[axis] + piece * step[axis]);
            self.fill(start, length / pieces + width, colour, |x, y| {
                let along = ((x * step[0] + y * step[1]) / (step[0].powi(2) + step[1].powi(2))).clamp(0.0, 1.0);
                (x - along * step[0]).hypot(y - along * step[1]) - width / 2.0
            });
        }
    }

    /// Paints a shape within `reach` of a point. `outside` is how far an offset from there is from the shape.
    fn fill(&mut self, centre: [f64; 2], reach: f64, colour: Colour, outside: impl Fn(f64, f64) -> f64) {
        let zoom = self.zoom;
        let pixels = |centre: f64, size: u32| {
            ((centre - reach) * zoom - 1.0) as u32..size.min(((centre + reach) * zoom + 2.0) as u32)
        };
        for y in pixels(centre[1], self.image.height()) {
            for x in pixels(centre[0], self.image.width()) {
                let gap = outside((f64::from(x) + 0.5) / zoom - centre[0], (f64::from(y) + 0.5) / zoom - centre[1]);
                let pixel = self.image.get_pixel_mut(x, y);
                pixel.0 = blend(pixel.0, colour, (0.5 - gap * zoom).clamp(0.0, 1.0));
            }
        }
    }
}
