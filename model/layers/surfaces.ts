import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { Uniform } from './random.ts';
import { dot } from './vectors.ts';

const POWER_ROUNDS = 4;
const SPARE_VECTORS = 8;

/** A layer's surface is loadings · v + noise at each superpixel, v being standard normal. Its variance is 1. */
export interface Surfaces {
  rank: number;
  /** `rank` numbers for each superpixel. */
  loadings: Float64Array[];
  /** The variance that is each superpixel's own. */
  noise: Float64Array;
}

export function surfacesOf(loadings: Float64Array[]): Surfaces {
  return { rank: loadings[0].length, loadings, noise: Float64Array.from(loadings, (row) => 1 - dot(row, row)) };
}

/** Gram–Schmidt, dropping vectors that the earlier ones span. */
function orthonormalise(vectors: Float64Array[]): Float64Array[] {
  const basis: Float64Array[] = [];
  for (const vector of vectors) {
    const before = dot(vector, vector);
    for (const axis of basis) {
      const along = dot(vector, axis);
      for (let at = 0; at < vector.length; at++) vector[at] -= along * axis[at];
    }
    const after = dot(vector, vector);
    if (after > 1e-14 * before) basis.push(vector.map((value) => value / Math.sqrt(after)));
  }
  return basis;
}

/**
 * Keeps the leading eigenvectors of a correlation matrix, found by subspace iteration. Rows are then scaled to leave
 * `noise`: if what the rank cannot hold became noise, small objects would dissolve into independent superpixels.
 */
export function lowRankSurfaces(correlations: Float64Array[], rank: number, noise: number, random: Uniform): Surfaces {
  const times = (vector: Float64Array): Float64Array => vector.map((_, row) => dot(correlations[row], vector));
  let basis: Float64Array[] = Array.from({ length: rank + SPARE_VECTORS }, () =>
    correlations[0].map(() => random() - 0.5),
  );
  for (let round = 0; round < POWER_ROUNDS; round++) basis = orthonormalise(basis.map(times));
  const projected = new Matrix(basis.map(times).map((image) => basis.map((axis) => dot(axis, image))));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(projected, { assumeSymmetric: true });
  // Eigenvalues come in rising order.
  const components = realEigenvalues
    .map((value, at) =>
      Float64Array.from(eigenvectorMatrix.getColumn(at), (entry) => entry * Math.sqrt(Math.max(0, value))),
    )
    .slice(-rank);
  return surfacesOf(
    correlations.map((_, superpixel) => {
      const coordinates = Float64Array.from(basis, (axis) => axis[superpixel]);
      const row = Float64Array.from(components, (component) => dot(component, coordinates));
      const scale = Math.sqrt((1 - noise) / (dot(row, row) + 1e-12));
      return row.map((value) => value * scale);
    }),
  );
}
