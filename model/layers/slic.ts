import { gaussian } from './filters.ts';
import type { LabImage, Size } from './image.ts';

const ROUNDS = 6;
/** The CIELAB difference that counts as much as one grid step. */
const COMPACTNESS = 10;
/** Differences in a and b mark edges more surely than equal ones in L, which shading also makes. */
const CHROMA_GAIN = 2;

export interface Cells extends Size {
  count: number;
  /** Each pixel's cell. */
  cellOf: Uint16Array;
}

/** Local k-means in colour and position, from centres on a grid. */
function cluster(image: LabImage, planes: Float32Array[], step: number): Int32Array {
  const { width, height } = image;
  const [lightness, a, b] = planes;
  const [columns, rows] = [width, height].map((side) => Math.max(1, Math.round(side / step)));
  const owner = new Int32Array(width * height);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      owner[pixel++] = Math.floor((y * rows) / height) * columns + Math.floor((x * columns) / width);
  }
  const least = new Float32Array(owner.length);
  const sums = new Float64Array(6 * columns * rows);
  const spatial = (COMPACTNESS / step) ** 2;
  for (let round = 0; round < ROUNDS; round++) {
    sums.fill(0);
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0; x < width; x++, pixel++) {
        const at = 6 * owner[pixel];
        sums[at]++;
        sums[at + 1] += x;
        sums[at + 2] += y;
        sums[at + 3] += lightness[pixel];
        sums[at + 4] += a[pixel];
        sums[at + 5] += b[pixel];
      }
    }
    least.fill(Infinity);
    for (let centre = 0, at = 0; at < sums.length; centre++, at += 6) {
      const size = sums[at];
      if (size === 0) continue;
      const cx = sums[at + 1] / size;
      const cy = sums[at + 2] / size;
      const cl = sums[at + 3] / size;
      const ca = sums[at + 4] / size;
      const cb = sums[at + 5] / size;
      const left = Math.max(0, Math.ceil(cx - step));
      const right = Math.min(width - 1, Math.floor(cx + step));
      for (let y = Math.max(0, Math.ceil(cy - step)); y < height && y <= cy + step; y++) {
        for (let x = left, pixel = y * width + left; x <= right; x++, pixel++) {
          const colour = (lightness[pixel] - cl) ** 2 + (a[pixel] - ca) ** 2 + (b[pixel] - cb) ** 2;
          const distance = colour + spatial * ((x - cx) ** 2 + (y - cy) ** 2);
          if (distance < least[pixel]) {
            least[pixel] = distance;
            owner[pixel] = centre;
          }
        }
      }
    }
  }
  return owner;
}

/** Calls `visit` with each of a pixel's four neighbours that is inside the image. */
function forNeighbours(pixel: number, { width, height }: Size, visit: (neighbour: number) => void): void {
  const x = pixel % width;
  if (x > 0) visit(pixel - 1);
  if (x < width - 1) visit(pixel + 1);
  if (pixel >= width) visit(pixel - width);
  if (pixel < width * (height - 1)) visit(pixel + width);
}

/**
 * SLIC: compact, connected cells of about `step` pixels across that follow colour edges.
 * A scrap that is cut off from its cluster joins the cell that it touches at the faintest edge.
 */
export function slic(image: LabImage, step: number): Cells {
  const { width, height } = image;
  const planes = image.planes.map((plane) => gaussian(plane, image, 1));
  for (const plane of planes.slice(1)) for (let pixel = 0; pixel < plane.length; pixel++) plane[pixel] *= CHROMA_GAIN;
  const owner = cluster(image, planes, step);
  const NONE = 0xffff;
  const cellOf = new Uint16Array(owner.length).fill(NONE);
  const seen = new Uint8Array(owner.length);
  const means: number[][] = [];
  let scraps: { pixels: number[]; mean: number[] }[] = [];
  for (let start = 0; start < owner.length; start++) {
    if (seen[start]) continue;
    seen[start] = 1;
    const pixels = [start];
    const grow = (neighbour: number): void => {
      if (seen[neighbour] || owner[neighbour] !== owner[start]) return;
      seen[neighbour] = 1;
      pixels.push(neighbour);
    };
    for (const pixel of pixels) forNeighbours(pixel, image, grow);
    const mean = planes.map((plane) => pixels.reduce((sum, pixel) => sum + plane[pixel], 0) / pixels.length);
    // The first piece is always a cell, so that every scrap has one to reach.
    if (start > 0 && pixels.length < (step * step) / 5) scraps.push({ pixels, mean });
    else {
      for (const pixel of pixels) cellOf[pixel] = means.length;
      means.push(mean);
    }
  }
  while (scraps.length > 0) {
    scraps = scraps.filter(({ pixels, mean }) => {
      let best = NONE;
      let least = Infinity;
      const consider = (neighbour: number): void => {
        const cell = cellOf[neighbour];
        if (cell === NONE || cell === best) return;
        const distance = mean.reduce((sum, value, channel) => sum + (value - means[cell][channel]) ** 2, 0);
        if (distance < least) [best, least] = [cell, distance];
      };
      for (const pixel of pixels) forNeighbours(pixel, image, consider);
      for (const pixel of pixels) cellOf[pixel] = best;
      return best === NONE;
    });
  }
  return { width, height, count: means.length, cellOf };
}
