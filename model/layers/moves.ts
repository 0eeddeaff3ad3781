import { bisectLeft, cumsum } from 'd3-array';
import { connectedPieces, type Labels, labelsOf, membersOf } from './labels.ts';
import type { LayeredModel } from './layered-model.ts';
import { logNormalCdf } from './normal.ts';
import { randomIndex, type Uniform } from './random.ts';
import { dot, squaredDistance, sumOf } from './vectors.ts';

const SPLIT_ROUNDS = 3;

export interface Board {
  model: LayeredModel;
  neighbours: number[][];
  random: Uniform;
}

/** Proposes a change to a labelling. One that finds nothing to change returns an equal labelling. */
export type Move = (labels: Labels, board: Board) => Labels;

/** Gives `part` of a layer a layer of its own, just in front of the rest or just behind it. */
function separate(labels: Labels, part: number[], random: Uniform): Labels {
  const layers = membersOf(labels);
  const layer = labels[part[0]];
  const leaving = new Set(part);
  const rest = layers[layer].filter((member) => !leaving.has(member));
  return labelsOf(layers.toSpliced(layer, 1, ...(random() < 0.5 ? [part, rest] : [rest, part])));
}

/** Parts a layer by 2-means, on its superpixels' looks or on their places in the prior. */
export const split: Move = (labels, { model, random }) => {
  const seed = randomIndex(random, labels.length);
  const members = membersOf(labels)[labels[seed]];
  const features = model.surfaces.rank === 0 || random() < 0.5 ? model.likelihood.looks : model.surfaces.loadings;
  const reach = cumsum(members, (member) => squaredDistance(features[member], features[seed]));
  const rival = members[bisectLeft(reach, random() * reach[members.length - 1])];
  let centres = [features[seed], features[rival]];
  let halves: number[][] = [];
  for (let round = 0; round < SPLIT_ROUNDS; round++) {
    halves = [[], []];
    for (const member of members) {
      const [near, far] = centres.map((centre) => squaredDistance(features[member], centre));
      halves[near <= far ? 0 : 1].push(member);
    }
    if (halves.some((half) => half.length === 0)) return labels;
    centres = halves.map((half) => sumOf(half.map((member) => features[member])).map((sum) => sum / half.length));
  }
  return separate(labels, halves[0], random);
};

/** Parts a connected piece from its layer. */
export const detach: Move = (labels, { neighbours, random }) => {
  const pieces = connectedPieces(labels, neighbours);
  return separate(labels, pieces[randomIndex(random, pieces.length)], random);
};

/** One layer joins another. */
export const merge: Move = (labels, { random }) => {
  const layers = membersOf(labels);
  if (layers.length === 1) return labels;
  const [leaving] = layers.splice(randomIndex(random, layers.length), 1);
  layers[randomIndex(random, layers.length)].push(...leaving);
  return labelsOf(layers);
};

/** Two layers exchange depths. */
export const swap: Move = (labels, { random }) => {
  const layers = membersOf(labels);
  const [one, other] = [randomIndex(random, layers.length), randomIndex(random, layers.length)];
  return labelsOf(layers.with(one, layers[other]).with(other, layers[one]));
};

/** Every superpixel at once moves to the layer that the others predict for it. */
export const shift: Move = (labels, { model }) => {
  const layers = membersOf(labels).map((members, layer) => ({
    margins: model.fit(labels, layer).margins(),
    logShares: model.likelihood.logShares(members),
    chosen: [] as number[],
  }));
  model.likelihood.counts.forEach((counts, superpixel) => {
    let best = layers[0];
    let highest = -Infinity;
    let logUncovered = 0;
    for (const layer of layers) {
      const margin = layer.margins[superpixel];
      const score = logUncovered + logNormalCdf(margin) + dot(counts, layer.logShares);
      if (score > highest) [best, highest] = [layer, score];
      logUncovered += logNormalCdf(-margin);
    }
    best.chosen.push(superpixel);
  });
  return labelsOf(layers.map(({ chosen }) => chosen));
};
