import { expect, test } from 'vitest';
import { toWorkingLab } from '../../model/layers/image.ts';
import { measure } from '../../model/layers/measure.ts';
import { logistic, logOdds } from '../../model/layers/network.ts';
import { seededUniform } from '../../model/layers/random.ts';
import { SETTINGS } from '../../model/layers/settings.ts';
import { fitNetwork } from '../../scripts/layers/fit-network.ts';
import { learnNetworks } from '../../scripts/layers/learn-networks.ts';
import { scoreAgainst } from '../../scripts/layers/scores.ts';
import { discScene, thingAt } from '../model/layers/pictures.ts';

function examplesOf(targetAt) {
  const random = seededUniform(3);
  return Array.from({ length: 2000 }, () => {
    const cues = [100 + 20 * random(), random() - 0.5];
    return { cues, target: targetAt(...cues), weight: 1 };
  });
}

test('without hidden units, a fit recovers logistic regression in the cues’ own units', () => {
  const examples = examplesOf((x, y) => logistic(0.2 * x - 3 * y - 22));
  const { output } = fitNetwork(examples, { units: 0, decay: 0, steps: 2000 });
  expect(output).toEqual([expect.closeTo(0.2, 2), expect.closeTo(-3, 1), expect.closeTo(-22, 0)]);
});

test('with them, it learns what no line can part', () => {
  const network = fitNetwork(
    examplesOf((x, y) => Number(x > 110 === y > 0)),
    { units: 8, decay: 0, steps: 2000 },
  );
  const corners = [
    [115, 0.3],
    [105, -0.3],
    [115, -0.3],
    [105, 0.3],
  ];
  expect(corners.map((cues) => Math.round(logistic(logOdds(network, cues))))).toEqual([1, 1, 0, 0]);
});

test('scores match values worked by hand', () => {
  // Of 6 pairs, 3 agree. H(ours | theirs) = 1/2, and H(theirs | ours) = (3/4) H(1/3).
  expect(scoreAgainst([Uint8Array.of(1, 1, 5, 5)], Uint8Array.of(0, 0, 0, 1))).toEqual({
    rand: 0.5,
    variationOfInformation: expect.closeTo(0.5 + 0.75 * 0.918296, 5),
    covering: expect.closeTo((2 / 3 + 1 / 2) / 2, 9),
  });
});

test('learning finds a person’s edges, with networks of the same shapes as the stored ones', () => {
  const measured = measure(toWorkingLab(discScene()), seededUniform(1));
  const person = Uint8Array.from(measured.cells.cellOf, (_, pixel) => thingAt(pixel % 160, Math.floor(pixel / 160)));
  const networks = learnNetworks([{ measured, people: [person], weight: 1 }]);
  const thingIn = (cell) => person[measured.cells.cellOf.indexOf(cell)];
  const wrong = measured.borders.filter(
    ({ first, second, cues }) => logOdds(networks.border, cues) > 0 !== (thingIn(first) === thingIn(second)),
  );
  expect(wrong.length).toBeLessThan(0.03 * measured.borders.length);
  const shapes = (all) => Object.values(all).map(({ hidden, output }) => [hidden.length, output.length]);
  expect(shapes(SETTINGS.networks)).toEqual(shapes(networks));
});
