import type { Point } from '../geometry.ts';
import { highest } from '../lists.ts';
import { bySize, logGamma } from '../logs.ts';
import { spread } from '../scene/dots.ts';
import { ClusterModel, type ClusterPrior } from './cluster-model.ts';
import { type Link, singleLinkage } from './linkage.ts';
import { type Moments, momentsOf, pool } from './moments.ts';

/** The paper gives no values for clusters. This α is ours, in both presets. */
export const CLUSTER_ALPHA = 0.1;

/** Values of ν: clusters are all round and of one size, or each has a shape and size of its own. */
const STRICTNESS = [40, 4];
/** In nats: what a prior for clusters smaller than the whole figure must gain, and what it loses by each lone dot. */
const SMALLER = 2;
const LONE = 8;
/** Points closer than this share of the spread are one point repeated. */
const REPEAT = 1e-7;

/** A prior with the side of the square within which each point's place is unknown. */
export interface Expectation {
  prior: ClusterPrior;
  grain: number;
}

const roundPrior = (scale: number, kappa: number, nu: number): ClusterPrior => ({
  mean: [0, 0],
  kappa,
  nu,
  scale: [
    [scale, 0],
    [0, scale],
  ],
});

/** Follows only the points' centre and spread. It is weaker, and expects smaller clusters, the more points there are. */
export const fixedPrior = (points: Point[]): Expectation => ({
  prior: roundPrior((16 * (spread(points) || 1) ** 2) / points.length, 1 / points.length, 5),
  grain: 0,
});

/**
 * Empirical Bayes: of a ladder of priors, from clusters as wide as the figure down to about half the dots' spacing, the one
 * that gives the most probable grouping. Only one tree's groupings are tried, so that each prior costs a single pass.
 */
export function chosenPrior(points: Point[]): Expectation {
  const whole = spread(points) || 1;
  const links = singleLinkage(points);
  const gaps = links.map(({ gap }) => Math.min(gap, whole)).filter((gap) => gap > REPEAT * whole);
  // Without a grain, the rows of a lattice, or of rounded coordinates, would be clusters of no width.
  const grain = gaps[0] ?? whole;
  const narrowest = (gaps[(gaps.length - 1) >> 1] ?? whole) * 0.45;
  const nodes = points.map((point) => momentsOf(point, grain));
  for (const { a, b } of links) nodes.push(pool(nodes[a], nodes[b]));

  const priors: ClusterPrior[] = [];
  for (let width = whole; width >= narrowest; width /= Math.SQRT2) {
    priors.push(...STRICTNESS.map((nu) => roundPrior(nu * width ** 2, (width / whole) ** 2, nu)));
  }
  const prior = highest(
    priors,
    (each) => bestGrouping(new ClusterModel(points, each, grain), nodes, links) - (each.kappa < 1 ? SMALLER : 0),
  );
  return { prior, grain };
}

const logCohesion = bySize((size) => (size === 1 ? -LONE : logGamma(size)));

/** The log probability, up to a constant, of the best grouping that a tree allows, by Equation 6 with α = 1. */
function bestGrouping(model: ClusterModel, nodes: Moments[], links: Link[]): number {
  const best = new Float64Array(nodes.length);
  /** The size of all the groups in a node's best grouping, or 0 if they differ. */
  const common = new Int32Array(nodes.length);
  const leaves = nodes.length - links.length;
  for (let i = 0; i < nodes.length; i++) {
    best[i] = logCohesion(nodes[i].size) + model.logMarginal(nodes[i]);
    common[i] = nodes[i].size;
    if (i < leaves) continue;
    const { a, b } = links[i - leaves];
    if (best[a] + best[b] <= best[i]) continue;
    best[i] = best[a] + best[b];
    common[i] = common[a] === common[b] ? common[a] : 0;
  }
  // Equation 6 expects unequal groups, and would take a row of pairs for one long cloud. Equal ones are no accident.
  const size = common[nodes.length - 1];
  const regularity = size > 1 ? 2 * logGamma(leaves / size + 1) + (leaves / size - 1) * Math.log(size) : 0;
  return best[nodes.length - 1] + regularity;
}
