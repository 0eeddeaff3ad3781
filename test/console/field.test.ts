import { cross, max, range } from 'd3-array';
import { expect, test } from 'vitest';
import { SHADE_LEVELS } from '../../analysis/grouping/field.tsx';
import { EXAMPLES, figureOf } from '../../console/playground/examples.ts';
import { spread } from '../../console/playground/field.tsx';
import { stageView } from '../../console/playground/geometry.ts';
import { group, predict } from '../../model/index.ts';

const examples = Object.entries(EXAMPLES).flatMap(([objects, all]) => all.map((one) => [one.name, objects, one]));

test.each(examples)('the field of “%s” is the model’s, to a fifth of the faintest shade', (_, objects, example) => {
  const { points, frame } = figureOf(example);
  const grouping = group(points, { objects });
  const view = stageView({ frame, width: 450, height: 360 });
  const places = cross(range(1.5, 450, 3), range(1.5, 360, 3)).map(view.toInput);
  const shares = (density) => {
    const values = places.map(density);
    const top = max(values);
    return values.map((value) => value / top);
  };
  const surface = predict(grouping);
  const exact = shares((place) => surface(...place));
  const drawn = shares(spread(grouping, grouping.groups.length, view, 3));
  expect(max(exact, (share, i) => Math.abs(share - drawn[i]))).toBeLessThan(SHADE_LEVELS[0] / 5);
});
