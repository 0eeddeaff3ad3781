import * as Plot from '@observablehq/plot';
import { range } from 'd3-array';
import type { Point } from '../../model/index.ts';
import { allPairs, delaunayPairs } from '../../model/scene/neighbours.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { GROUP_COLOURS } from '../grouping/palette.ts';
import { count, fixed } from '../wording.ts';
import { cell, type Figure } from './figure.tsx';
import { trend } from './measures.ts';
import { chart, series } from './panels.tsx';

export function figureA1(): Figure<{ all: Point[]; delaunay: Point[] }> {
  const random = seededRandom(1);
  const scatters = range(20, 201, 20).map((size) => range(size).map((): Point => [random.uniform(), random.uniform()]));
  const all = scatters.map(({ length }): Point => [length, allPairs(length).length]);
  const delaunay = scatters.map((dots): Point => [dots.length, delaunayPairs(dots).length]);
  const [last, lastAll] = [delaunay[delaunay.length - 1], all[all.length - 1]];
  const { slope, r } = trend(delaunay);
  const [blue, red] = GROUP_COLOURS;
  const axes = { x: { label: 'Dots' }, y: { label: 'Pairs' } };
  return {
    id: 'A1',
    title: 'Pairs to consider',
    rows: [
      [
        chart(
          { letter: 'A', title: 'All pairs, and neighbours', ...cell(2, 230) },
          {
            ...axes,
            y: { ...axes.y, tickFormat: '~s' },
            marks: [
              series(all, red),
              series(delaunay, blue),
              Plot.text([lastAll], { text: () => 'All pairs', fill: red, textAnchor: 'end', dx: -12, dy: 2 }),
              Plot.text([last], { text: () => 'Delaunay neighbours', fill: blue, textAnchor: 'end', dx: 6, dy: -15 }),
            ],
          },
        ),
        chart(
          { letter: 'B', title: 'Neighbours alone', ...cell(2, 230) },
          { ...axes, marks: [series(delaunay, blue)] },
        ),
      ],
    ],
    caption: `The merges that the first step must weigh, for dots scattered in a square. Each dot adds ${fixed(slope, 2)} Delaunay pairs (R² = ${fixed(r ** 2, 4)}). ${last[0]} dots have ${count(last[1])} such pairs, of ${count(lastAll[1])} in all.`,
    claims: [{ text: 'Neighbouring pairs grow linearly with the number of dots.', holds: r ** 2 > 0.999 }],
    numbers: { all, delaunay },
  };
}
