import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BINS, CHANNEL_STARTS, COLOUR, rootShares, TEXTURE } from '../../../model/layers/appearance.ts';
import { expectedLosses } from '../../../model/layers/expected-loss.ts';
import { labelsOf, membersOf } from '../../../model/layers/labels.ts';
import { LayeredModel } from '../../../model/layers/layered-model.ts';
import { Likelihood, logDirichletMultinomial } from '../../../model/layers/likelihood.ts';
import { detach, merge, shift, split, swap } from '../../../model/layers/moves.ts';
import { seededUniform } from '../../../model/layers/random.ts';
import { search } from '../../../model/layers/search.ts';
import { cutSegments } from '../../../model/layers/segments.ts';
import { SETTINGS } from '../../../model/layers/settings.ts';
import { surfacesOf } from '../../../model/layers/surfaces.ts';

/** Superpixels in a row, each of one colour, whose surfaces turn slowly along it. */
function row(colours) {
  const regions = colours.map((colour) => {
    const counts = new Float32Array(BINS);
    counts[CHANNEL_STARTS[COLOUR] + colour] = counts[CHANNEL_STARTS[TEXTURE]] = 100;
    return { pixels: 100, counts, roots: rootShares(counts, 100) };
  });
  const likelihood = new Likelihood(regions, { observations: 24, smoothing: 250 });
  const surfaces = surfacesOf(colours.map((_, at) => Float64Array.of(0.9 * Math.cos(at / 2), 0.9 * Math.sin(at / 2))));
  return {
    model: new LayeredModel(surfaces, SETTINGS.sticks, likelihood, 1e-4),
    neighbours: colours.map((_, at) => [at - 1, at + 1].filter((neighbour) => neighbour in colours)),
    random: seededUniform(1),
  };
}
const hasNoGaps = (labels) => new Set(labels).size === Math.max(...labels) + 1;

test('the likelihood of counts is that of drawing them from a Pólya urn', () => {
  expect(logDirichletMultinomial([3, 1, 0], 0.5)).toBeCloseTo(-Math.log(63), 9);
  fc.assert(
    fc.property(fc.array(fc.nat(4), { maxLength: 30 }), (sequence) => {
      const counts = [0, 0, 0, 0, 0];
      const urn = sequence.reduce((sum, bin, drawn) => sum + Math.log((counts[bin]++ + 2) / (drawn + 10)), 0);
      expect(logDirichletMultinomial(counts, 2)).toBeCloseTo(urn, 8);
    }),
  );
});

describe('the search', () => {
  test('finds the layering that enumeration finds, order included', () => {
    const board = row([0, 0, 1, 1, 1, 2]);
    const all = Array.from({ length: 4 ** 6 }, (_, code) => Uint16Array.from(code.toString(4).padStart(6, '0'))).filter(
      hasNoGaps,
    );
    const scores = all.map((labels) => board.model.score(labels));
    const best = all[scores.indexOf(Math.max(...scores))];
    expect(new Set(best).size).toBe(3);
    expect(search([new Uint16Array(6)], board, { climbs: 1, proposals: 150 })[0].layerOf).toEqual(best);
  });

  test('has moves that keep every superpixel and leave no layer empty', () => {
    const board = row([0, 0, 1, 2, 2, 1, 0, 0]);
    const labelling = fc.array(fc.nat(4), { minLength: 8, maxLength: 8 }).map((labels) => labelsOf(membersOf(labels)));
    fc.assert(
      fc.property(labelling, fc.constantFrom(split, detach, merge, swap, shift), (labels, move) => {
        const moved = move(labels, board);
        return moved.length === 8 && hasNoGaps(moved);
      }),
    );
  });

  test('shifts a stray superpixel to the layer that it resembles', () => {
    expect([...shift(Uint16Array.of(0, 0, 0, 0, 1, 1), row([0, 0, 0, 1, 1, 1]))]).toEqual([0, 0, 0, 1, 1, 1]);
  });
});

test('layers are cut into connected segments, and a scrap joins the neighbour that it resembles', () => {
  const { model, neighbours } = row([0, 1, 1, 2, 0]);
  const areas = [0.3, 0.01, 0.2, 0.2, 0.29];
  const { segmentOf, layers } = cutSegments(
    Uint16Array.of(3, 1, 0, 2, 3),
    { areas, neighbours },
    model.likelihood,
    0.05,
  );
  expect([...segmentOf]).toEqual([0, 1, 1, 2, 3]);
  expect(layers).toEqual([2, 0, 1, 2]);
});

test('expected loss is the mean variation of information', () => {
  const partition = (probability, ...labels) => ({ probability, segmentOf: Uint16Array.from(labels) });
  // The whole is one bit from either halving, and the halvings are two bits apart.
  const partitions = [partition(0.2, 0, 0, 0, 0), partition(0.5, 0, 0, 1, 1), partition(0.3, 0, 1, 0, 1)];
  const bits = expectedLosses(partitions, [0.25, 0.25, 0.25, 0.25]).map((loss) => loss / Math.LN2);
  expect(bits).toEqual([0.8, 0.8, 1.2].map((value) => expect.closeTo(value, 9)));
});
