import { bisectLeft } from 'd3-array';
import { NODE_WEIGHTS, NODES, type Sticks, shareShapes, thresholdFactor } from './sticks.ts';

const LAYERS = 100;
const ANGLES = 64;
const TABLE_STEPS = 50;

/** Gives the probability that two points share a layer, as a function of the correlation of their surfaces. */
export function sharingProbability(sticks: Sticks): (correlation: number) => number {
  const layers = Array.from({ length: LAYERS }, (_, layer) => {
    const [alpha, beta] = shareShapes(sticks, layer);
    const factor = thresholdFactor(sticks, layer);
    return { covers: alpha / (alpha + beta), weights: NODES.map((node, at) => NODE_WEIGHTS[at] * factor(node)) };
  });
  return (correlation) => {
    const step = Math.acos(correlation) / 2 / ANGLES;
    // At each threshold, the chance that the first point is under it and the second is not: twice Owen's T.
    const parted = NODES.map((threshold) => {
      let sum = 0;
      for (let at = 0.5; at < ANGLES; at++) sum += Math.exp(-0.5 * (threshold / Math.cos(at * step)) ** 2);
      return (sum * step) / Math.PI;
    });
    let shared = 0;
    let bothUncovered = 1;
    for (const { covers, weights } of layers) {
      const firstOnly = weights.reduce((sum, weight, at) => sum + weight * parted[at], 0);
      shared += bothUncovered * (covers - firstOnly);
      bothUncovered *= 1 - covers - firstOnly;
    }
    return shared;
  };
}

/** The inverse of `sharingProbability`. Less than independent points' probability gives 0, never a negative value. */
export function correlationForSharing(sticks: Sticks): (probability: number) => number {
  const correlations = Array.from({ length: TABLE_STEPS + 1 }, (_, at) => Math.sin((at * Math.PI) / 2 / TABLE_STEPS));
  const probabilities = correlations.map(sharingProbability(sticks));
  return (probability) => {
    if (probability <= probabilities[0]) return 0;
    if (probability >= probabilities[TABLE_STEPS]) return 1;
    const above = bisectLeft(probabilities, probability);
    const share = (probability - probabilities[above - 1]) / (probabilities[above] - probabilities[above - 1]);
    return correlations[above - 1] + share * (correlations[above] - correlations[above - 1]);
  };
}
