import type { Point } from './geometry.ts';

/**
 * What is to be grouped, in model units. The points are in a standard pose and order, so that an object model gets
 * the same numbers however the input was moved, turned, mirrored, scaled or ordered.
 */
export interface Scene {
  points: Point[];
  /** For each point, the index of the input point that it stands for. */
  sources: number[];
  /** Present when the points follow an outline, in order, with the inside on the left. */
  outline?: Outline;
}

export interface Outline {
  /** False for the visible arcs of an occluded shape, which follow one another in `points`. */
  closed: boolean;
  /** The next point along the outline, or -1 at the end of an open arc. */
  next: number[];
  /** Outward, of length 1. */
  normals: Point[];
  /** The radius of the largest circle inside the shape that touches each point. */
  radii: number[];
}

/** One object fitted to some points. A model adds whatever else it wants to remember. */
export interface Fit {
  /** log p(points | one object): Equation 3. */
  logMarginal: number;
  /** The group's factor in a prior over groupings of the model's own, in place of Equation 6's log Γ(size). */
  logPrior?: number;
}

/** Some of the scene's points, with their object. */
export interface Piece<F extends Fit = Fit> {
  fit: F;
  size: number;
  /** Takes time in proportion to `size`. The caller must not change the array. */
  members(): readonly number[];
}

/** The Student-t distribution of a new point's distance from an axis. */
export interface Ribs {
  /** The expected length at evenly spaced values of the axis's t from 0 to 1, or one value for the whole axis. */
  mean: number[];
  scale: number;
  nu: number;
}

/** The bivariate Student-t distribution of a new point in a cluster. */
export interface Cloud {
  centre: Point;
  scale: [Point, Point];
  nu: number;
}

/** An object as plain data, for drawing and prediction. */
export interface Form {
  /** The six control points of a cubic B-spline, or none if the object class has no `describe`. */
  axis: Point[];
  ribs?: Ribs;
  cloud?: Cloud;
}

/** An object class at work on one scene. Only `fit` is required: the rest makes the search quicker or better. */
export interface ObjectModel<F extends Fit = Fit> {
  /** The best object for any set of points, given by their indices in the scene. */
  fit(members: readonly number[]): F;
  describe?(fit: F): Form;

  /** A quicker `fit` for any set of points. */
  sketch?(members: readonly number[]): F;
  /** A quicker `fit` for the points of two pieces together. */
  merge?(a: Piece<F>, b: Piece<F>): F;
  /**
   * For a model whose fits are costly: by how many nats a merge may come to look better as one of its sides grows.
   * The search then fits a merge again only when that could make it the best.
   */
  slack?: number;
  /** A quicker `fit` for points that are mostly those of `near`. It is of no use unless it beats `rival`. */
  refit?(members: readonly number[], near: F, rival: number): F;
  /** About how much the log marginal gains from having this point. Refinement moves points by it. */
  affinity?(fit: F, point: number): number;
  /** Where a point lies along the object, on any scale. Refinement cuts objects by it. */
  position?(fit: F, point: number): number;

  /** With `Fit.logPrior`, the constant of that prior, in place of Equation 6's log Γ(α) / Γ(N + α). */
  logNormaliser?: number;
  /** Pairs of points that may merge, in place of the Delaunay edges. */
  neighbours?(): [number, number][];
  /**
   * The model's own best grouping, as a label for each point, in place of the refined search. `finer` may divide
   * its groups further, and then becomes a slice of the tree too.
   */
  propose?(): { labels: number[]; finer?: number[] };
  /** The model's own probability that two points share a group, in place of the tree's. */
  sharing?(): (i: number, j: number) => number;
}

/** A kind of object: what the `objects` option names, or a user's own. */
export interface ObjectClass<F extends Fit = Fit> {
  /** The concentration of the prior over groupings (Equation 6), unless the `alpha` option is given. */
  alpha: number;
  /** Present if the input is an outline, with how many points it is resampled to by default. */
  samples?: number;
  model(scene: Scene, settings: { alpha: number }): ObjectModel<F>;
}
