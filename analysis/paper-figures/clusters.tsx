import { range } from 'd3-array';
import { group, type Point, slice } from '../../model/index.ts';
import { dotClouds } from '../../stimuli/dots.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { Dots, Strokes } from '../grouping/groups.tsx';
import { groupColour } from '../grouping/palette.ts';
import { pathThrough } from '../grouping/view.ts';
import { counted } from '../wording.ts';
import { cell, type Figure } from './figure.tsx';
import { bestPosterior, recovers } from './measures.ts';
import { picture, slicePanel, treePanel } from './panels.tsx';

export function figure1(): Figure<{ pairs: number[]; clouds: number; probability: number }> {
  const row = [0, 1, 4, 5.2, 9, 10.4].map((x): Point => [x, 0]);
  const line = group(row, { objects: 'cluster' });
  const pairs = slice(line, 3).labels;
  const built = [0, 0, 1, 1, 2, 2];

  const centres: Point[] = [
    [0, 0],
    [7, 1],
    [3, 7],
  ];
  const dots = dotClouds(centres, 0.8, 36, seededRandom(1));
  const plane = group(dots, { objects: 'cluster' });
  const clouds = plane.groups.length;
  const { probability } = plane.slices[clouds - 1];

  const levels = range(1, row.length + 1);
  const frame: Point[] = [
    [0, 0.8],
    [10.4, 6.2],
  ];
  return {
    id: '1',
    title: 'A tree and its slices',
    rows: [
      [
        treePanel({ letter: 'A', title: 'Tree of six dots in a row', ...cell(2, 170) }, line),
        picture({ letter: 'B', title: 'Its slices, from 1 group to 6', ...cell(2, 170) }, frame, (view) =>
          levels.map((level) => {
            const points = row.map(([x]): Point => [x, level]);
            const { labels, groups } = slice(line, level);
            const spans = groups.map(
              ({ members }) => `${pathThrough(members.map((dot) => view.toPixel(points[dot])))}h0`,
            );
            return (
              <>
                <Strokes paths={spans} colourOf={groupColour} stroke-width={19} stroke-opacity={0.18} />
                <Dots view={view} points={points} labels={labels} diameter={9} />
              </>
            );
          }),
        ),
      ],
      [
        treePanel({ letter: 'C', title: `Tree of ${dots.length} dots`, ...cell(4, 170) }, plane),
        ...[2, 3, 4].map((count, index) =>
          slicePanel(
            {
              letter: index === 0 ? 'D' : undefined,
              title: `${counted(count, 'cluster')}${count === clouds ? ' (best)' : ''}`,
              frame: [
                [-2, -2],
                [9.5, 9.5],
              ],
              ...cell(4, 170),
            },
            plane,
            { count },
          ),
        ),
      ],
    ],
    caption: `The model merges two groups at a time, and each level cut through the resulting tree is one way to group the dots. The dashed line is the most probable cut. (A, B) Six dots in a row are best seen as ${counted(line.groups.length, 'cluster')}. The paper gives no prior for clusters, so ours is chosen from the dots. (C, D) Dots drawn from ${centres.length} Gaussian clouds: the best slice has ${counted(clouds, 'cluster')} and a posterior of ${bestPosterior(plane)}. Ellipses lie two scales from each cluster’s centre.`,
    claims: [
      { text: 'The nearest dots join first.', holds: recovers(pairs, built) },
      {
        text: 'The best slice finds the clouds.',
        holds: recovers(
          plane.labels,
          dots.map((_, index) => index % centres.length),
        ),
      },
    ],
    numbers: { pairs, clouds, probability },
  };
}
