import type { Size } from './image.ts';

type Order = 0 | 1 | 2;

/** Taps 0, 1, … of a Gaussian or its derivative, times σ^order. The other half mirrors them. */
function halfKernel(sigma: number, order: Order): Float64Array {
  const bell = Float64Array.from({ length: Math.ceil(3 * sigma) + 1 }, (_, x) => Math.exp(-0.5 * (x / sigma) ** 2));
  const total = bell.reduce((sum, tap) => sum + 2 * tap, -1);
  // The variance of the cut-off bell, so that a constant has no second derivative.
  const variance = bell.reduce((sum, tap, x) => sum + 2 * tap * x * x, 0) / total;
  return bell.map((tap, x) => (tap / total) * [1, (sigma * x) / variance, (x * x - variance) / variance][order]);
}

/** Filters each row, repeating its ends, and writes it as a column: two passes filter both ways. */
function filterAndTranspose(plane: Float32Array, length: number, sigma: number, order: Order): Float32Array {
  const taps = halfKernel(sigma, order);
  const reach = taps.length - 1;
  const mirror = order === 1 ? -1 : 1;
  const rows = plane.length / length;
  const result = new Float32Array(plane.length);
  const padded = new Float32Array(length + 2 * reach);
  for (let row = 0; row < rows; row++) {
    const line = plane.subarray(row * length, (row + 1) * length);
    padded.fill(line[0], 0, reach).fill(line[length - 1], reach + length);
    padded.set(line, reach);
    for (let x = 0; x < length; x++) {
      const at = x + reach;
      let sum = taps[0] * padded[at];
      for (let k = 1; k <= reach; k++) sum += taps[k] * (padded[at + k] + mirror * padded[at - k]);
      result[x * rows + row] = sum;
    }
  }
  return result;
}

/** A Gaussian blur, or its derivative of the given orders in x and y, times σ^order. */
export function gaussian(plane: Float32Array, size: Size, sigma: number, dx: Order = 0, dy: Order = 0): Float32Array {
  return filterAndTranspose(filterAndTranspose(plane, size.width, sigma, dx), size.height, sigma, dy);
}
