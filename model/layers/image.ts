export interface Size {
  width: number;
  height: number;
}

export interface RgbImage extends Size {
  /** 8-bit sRGB, row by row: three bytes a pixel, or four with alpha, as a canvas gives them. */
  data: Uint8Array | Uint8ClampedArray;
}

/** CIELAB planes: L from 0 to 100, then a and b. */
export interface LabImage extends Size {
  planes: Float32Array[];
}

/** Larger images are shrunk to this area, the scale at which the cues were learned. */
const WORKING_PIXELS = 160_000;

const LINEAR = Float64Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

const compress = (ratio: number): number => (ratio > 216 / 24389 ? Math.cbrt(ratio) : (841 / 108) * ratio + 4 / 29);

function bytesPerPixel({ width, height, data }: RgbImage): number {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new RangeError(`An image's width and height must be positive whole numbers, not ${width} and ${height}.`);
  }
  if (!(data instanceof Uint8Array || data instanceof Uint8ClampedArray)) {
    throw new TypeError("An image's data must be a Uint8Array or Uint8ClampedArray.");
  }
  const bytes = data.length / (width * height);
  if (bytes !== 3 && bytes !== 4) {
    throw new RangeError(`A ${width} × ${height} image needs 3 or 4 bytes a pixel, but has ${data.length} in all.`);
  }
  return bytes;
}

/** The image in CIELAB (D65), over white where it is transparent, and averaged down to the working size. */
export function toWorkingLab(image: RgbImage): LabImage {
  const bytes = bytesPerPixel(image);
  const { data } = image;
  const scale = Math.min(1, Math.sqrt(WORKING_PIXELS / (image.width * image.height)));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const [across, down] = [image.width / width, image.height / height];
  const planes = [0, 1, 2].map(() => new Float32Array(width * height));
  const [lightness, redGreen, yellowBlue] = planes;
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      // Light that is missing from white, so that a transparent pixel adds none.
      let r = 0;
      let g = 0;
      let b = 0;
      for (let v = Math.floor(y * down); v < (y + 1) * down && v < image.height; v++) {
        const rowShare = (Math.min(v + 1, (y + 1) * down) - Math.max(v, y * down)) / down;
        for (let u = Math.floor(x * across); u < (x + 1) * across && u < image.width; u++) {
          const at = (v * image.width + u) * bytes;
          const columnShare = (Math.min(u + 1, (x + 1) * across) - Math.max(u, x * across)) / across;
          const weight = rowShare * columnShare * (bytes === 4 ? data[at + 3] / 255 : 1);
          r += weight * (1 - LINEAR[data[at]]);
          g += weight * (1 - LINEAR[data[at + 1]]);
          b += weight * (1 - LINEAR[data[at + 2]]);
        }
      }
      const fx = compress(1 - 0.43395 * r - 0.37621 * g - 0.18984 * b);
      const fy = compress(1 - 0.21267 * r - 0.71515 * g - 0.07218 * b);
      const fz = compress(1 - 0.01776 * r - 0.10947 * g - 0.87277 * b);
      lightness[pixel] = 116 * fy - 16;
      redGreen[pixel] = 500 * (fx - fy);
      yellowBlue[pixel] = 200 * (fy - fz);
    }
  }
  return { width, height, planes };
}
