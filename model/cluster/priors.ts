import { distance, type Point } from '../geometry.ts';
import { highest } from '../lists.ts';
import { bySize, logGamma } from '../logs.ts';
import { spread } from '../scene/dots.ts';
import { delaunayPairs, type Pair } from '../scene/neighbours.ts';
import { ClusterModel, type ClusterPrior } from './cluster-model.ts';
import { type Node, singleLinkage, spanningEdges } from './linkage.ts';

/** The paper gives no values for clusters. This α is ours, in both presets. */
export const CLUSTER_ALPHA = 0.1;

/** Values of ν: clusters are all round and of one size, or each has a shape and size of its own. */
const STRICTNESS = [40, 4];
/** In nats: what a prior for clusters smaller than the whole figure must gain, and what it loses by each lone dot. */
const SMALLER = 2;
const LONE = 8;
/** A gap may part two clusters if it is this much wider than the median, and among so many of the widest. */
const BORDER = 1.3;
const MOST_BORDERS = 1000;
/** Points closer than this share of the spread are one point repeated. */
const REPEAT = 1e-7;

/** A prior with the side of the square within which each point's place is unknown. */
export interface Expectation {
  prior: ClusterPrior;
  grain: number;
  /** The Delaunay pairs, if they were needed on the way. */
  pairs?: Pair[];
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
  const pairs = delaunayPairs(points);
  const edges = spanningEdges(points, pairs);
  const lengths = edges.map((edge) => distance(points[edge[0]], points[edge[1]]));
  const gaps = lengths.filter((gap) => gap > REPEAT * whole).map((gap) => Math.min(gap, whole));
  // Without a grain, the rows of a lattice, or of rounded coordinates, would be clusters of no width.
  const grain = gaps[0] ?? whole;
  const narrowest = (gaps[(gaps.length - 1) >> 1] ?? whole) * 0.45;
  const borders = lengths.filter((length) => length > BORDER * lengths[(lengths.length - 1) >> 1]).length;
  const nodes = singleLinkage(points, grain, edges, Math.min(borders, MOST_BORDERS));

  const priors: ClusterPrior[] = [];
  for (let width = whole; width >= narrowest; width /= Math.SQRT2) {
    priors.push(...STRICTNESS.map((nu) => roundPrior(nu * width ** 2, (width / whole) ** 2, nu)));
  }
  const prior = highest(
    priors,
    (each) => bestGrouping(new ClusterModel(points, each, grain), nodes) - (each.kappa < 1 ? SMALLER : 0),
  );
  return { prior, grain, pairs };
}

const logCohesion = bySize((size) => (size === 1 ? -LONE : logGamma(size)));

/** The log probability, up to a constant, of the best grouping that a tree allows, by Equation 6 with α = 1. */
function bestGrouping(model: ClusterModel, nodes: Node[]): number {
  const best = new Float64Array(nodes.length);
  /** The size of all the groups in a node's best grouping, or 0 if they differ. */
  const common = new Int32Array(nodes.length);
  nodes.forEach(({ moments, branches }, i) => {
    best[i] = logCohesion(moments.size) + model.logMarginal(moments);
    common[i] = moments.size;
    if (!branches || best[branches[0]] + best[branches[1]] <= best[i]) return;
    best[i] = best[branches[0]] + best[branches[1]];
    common[i] = common[branches[0]] === common[branches[1]] ? common[branches[0]] : 0;
  });
  // Equation 6 expects unequal groups, and would take a row of pairs for one long cloud. Equal ones are no accident.
  const root = nodes.length - 1;
  const count = nodes[root].moments.size / common[root];
  return best[root] + (common[root] > 1 ? 2 * logGamma(count + 1) + (count - 1) * Math.log(common[root]) : 0);
}
