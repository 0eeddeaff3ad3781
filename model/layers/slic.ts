import FlatQueue from 'flatqueue';
import { gaussian } from './filters.ts';
import type { LabImage, Size } from './image.ts';

const ROUNDS = 5;
/** The CIELAB difference that counts as much as one grid step. */
const COMPACTNESS = 10;
/** Differences in a and b mark edges more surely than equal ones in L, which shading also makes. */
const CHROMA_GAIN = 2;
const UNCLAIMED = 0xffff;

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

/** The clusters' connected pieces, less those that are scraps or mere slivers along an edge. */
function solidPieces(owner: Int32Array, size: Size, minPixels: number): number[][] {
  const seen = new Uint8Array(owner.length);
  const pieces: number[][] = [];
  for (let start = 0; start < owner.length; start++) {
    if (seen[start]) continue;
    seen[start] = 1;
    const piece = [start];
    let hasInterior = false;
    let isInterior = true;
    const grow = (neighbour: number): void => {
      if (owner[neighbour] !== owner[start]) isInterior = false;
      else if (!seen[neighbour]) {
        seen[neighbour] = 1;
        piece.push(neighbour);
      }
    };
    for (const pixel of piece) {
      isInterior = true;
      forNeighbours(pixel, size, grow);
      hasInterior ||= isInterior;
    }
    if (hasInterior && piece.length >= minPixels) pieces.push(piece);
  }
  return pieces.length > 0 ? pieces : [[0]];
}

/** Grows the pieces over the pixels between them, the closest match in colour first. */
function fillGaps(pieces: number[][], planes: Float32Array[], size: Size): Uint16Array {
  const [lightness, a, b] = planes;
  const pixels = lightness.length;
  const cellOf = new Uint16Array(pixels).fill(UNCLAIMED);
  const means = pieces.map((piece, cell) => {
    for (const pixel of piece) cellOf[pixel] = cell;
    return planes.map((plane) => piece.reduce((sum, pixel) => sum + plane[pixel], 0) / piece.length);
  });
  const claims = new FlatQueue<number>();
  const claim = (pixel: number, cell: number): void => {
    const mean = means[cell];
    const distance = (lightness[pixel] - mean[0]) ** 2 + (a[pixel] - mean[1]) ** 2 + (b[pixel] - mean[2]) ** 2;
    claims.push(cell * pixels + pixel, distance);
  };
  for (let pixel = cellOf.indexOf(UNCLAIMED); pixel >= 0; pixel = cellOf.indexOf(UNCLAIMED, pixel + 1)) {
    forNeighbours(pixel, size, (neighbour) => cellOf[neighbour] !== UNCLAIMED && claim(pixel, cellOf[neighbour]));
  }
  for (let next = claims.pop(); next !== undefined; next = claims.pop()) {
    const pixel = next % pixels;
    if (cellOf[pixel] !== UNCLAIMED) continue;
    cellOf[pixel] = (next - pixel) / pixels;
    forNeighbours(pixel, size, (neighbour) => cellOf[neighbour] === UNCLAIMED && claim(neighbour, cellOf[pixel]));
  }
  return cellOf;
}

/** SLIC: compact, connected cells of about `step` pixels across that follow colour edges. */
export function slic(image: LabImage, step: number): Cells {
  const planes = image.planes.map((plane) => gaussian(plane, image, 1));
  for (const plane of planes.slice(1)) for (let pixel = 0; pixel < plane.length; pixel++) plane[pixel] *= CHROMA_GAIN;
  const pieces = solidPieces(cluster(image, planes, step), image, (step * step) / 5);
  return { width: image.width, height: image.height, count: pieces.length, cellOf: fillGaps(pieces, planes, image) };
}
