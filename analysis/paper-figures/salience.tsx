// Figures 11 and 12: how much a part stands out.
import * as Plot from '@observablehq/plot';
import { cross, mean, range } from 'd3-array';
import { type Grouping, group, logOdds, type Point, scoreGrouping, slice } from '../../model/index.ts';
import { distance, pathLength } from '../../stimuli/geometry.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { type Silhouette as Built, protrusionOf, randomSilhouette } from '../../stimuli/silhouette.ts';
import { Silhouette, Strokes } from '../grouping/groups.tsx';
import { GROUP_COLOURS, RULE } from '../grouping/palette.ts';
import { pathThrough } from '../grouping/view.ts';
import { fixed } from '../wording.ts';
import { cell, type Figure, type PanelSpec } from './figure.tsx';
import { PARTS, rises, trend, ys } from './measures.ts';
import { chart, picture, series, slicePanel } from './panels.tsx';
import { limb, shapeOf, TRUNK, TRUNK_WIDTH } from './shapes.ts';

const [BLUE, RED] = GROUP_COLOURS;

/** A part's stretch of outline, over the cut across its base. */
const protrusion = (path: Point[]): number => pathLength(path) / distance(path[0], path[path.length - 1]);

interface Measured {
  outline: Point[];
  grouping: Grouping;
  length: number;
  protrusion: number;
  salience: number;
}

/** The trunk with one upright part, whose size is in the trunk's widths. */
function withPart(length: number, width: number): Measured {
  const radius = (TRUNK_WIDTH * width) / 2;
  const { points: outline, pieces } = shapeOf(
    TRUNK,
    limb([0, 0, radius], [0, radius - TRUNK_WIDTH * (0.5 + length), radius]),
  );
  const grouping = group(outline, PARTS);
  // One axis for a branched shape has many local optima, so each slice gets the better of two fits.
  const [whole, divided] = [1, 2].map((count) =>
    Math.max(
      grouping.slices[count - 1].logJoint,
      scoreGrouping(outline, slice(grouping, count).labels, PARTS).logJoint,
    ),
  );
  const path = outline.slice(pieces.indexOf(1) - 1, pieces.lastIndexOf(1) + 2);
  return { outline, grouping, length, protrusion: protrusion(path), salience: divided - whole };
}

export function figure11(): Figure<{ byLength: Point[]; byProtrusion: Point[] }> {
  const lengthened = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2].map((length) => withPart(length, 0.5));
  const narrowed = [1, 0.8, 0.65, 0.5, 0.4, 0.33, 0.25].map((width) => withPart(1.25, width));
  const byLength = lengthened.map(({ length, salience }): Point => [length, salience]);
  const byProtrusion = narrowed.map((shape): Point => [shape.protrusion, shape.salience]);

  const row = (letter: string, label: string, points: Point[], shapes: Measured[], ends: string[]): PanelSpec[] => [
    chart(
      { letter, title: `From ${ends.join(' to ').toLowerCase()}`, ...cell(2, 200) },
      { x: { label }, y: { label: 'Log odds of two parts' }, marks: [series(points, BLUE)] },
    ),
    ...[shapes[0], shapes[shapes.length - 1]].map(({ outline, grouping }, end) =>
      slicePanel({ title: ends[end], frame: lengthened.flatMap((shape) => shape.outline), ...cell(4, 180) }, grouping, {
        count: 2,
        outline,
      }),
    ),
  ];
  const course = (points: Point[]): string =>
    `from ${fixed(points[0][1], 0)} to ${fixed(points[points.length - 1][1], 0)}`;
  return {
    id: '11',
    title: 'Part salience',
    rows: [
      row('A', 'Length of the part (trunk widths)', byLength, lengthened, ['Short', 'Long']),
      row('B', 'Protrusion (perimeter / base)', byProtrusion, narrowed, ['Wide', 'Narrow']),
    ],
    caption: `The tree’s two-part slice against its one-part slice, for a trunk with one part. The log odds go ${course(byLength)} as the part lengthens (A, r = ${fixed(trend(byLength).r, 2)}), and ${course(byProtrusion)} as a part of one length narrows, and so protrudes more (B).`,
    claims: [
      { text: 'Salience rises with length.', holds: trend(byLength).r > 0.5 },
      { text: 'It rises at every step of length.', holds: rises(ys(byLength)) },
      { text: 'Salience rises with protrusion, at every step.', holds: rises(ys(byProtrusion)) },
    ],
    numbers: { byLength, byProtrusion },
  };
}

const SHAPES_PER_LEVEL = 8;
/** Three widths of base by four lengths, in diameters of the body. */
const SIZES = cross([0.2, 0.3, 0.42], [0.2, 0.33, 0.46, 0.6], (base, length) => ({ base, length }));
const SAMPLES_PER_DIAMETER = 16;

/** The body and its protrusions, against the same with the first protrusion merged into the body. */
function salienceOfFirst({ outline, protrusions, bodyDiameter }: Built): number {
  const apart = outline.map((_, vertex) => 1 + protrusions.findIndex(([from, to]) => vertex >= from && vertex <= to));
  const merged = apart.map((label) => (label === 1 ? 0 : label));
  const samples = Math.round((SAMPLES_PER_DIAMETER * pathLength([...outline, outline[0]])) / bodyDiameter);
  return logOdds(outline, [apart], [merged], { ...PARTS, samples });
}

export function figure12(): Figure<{ levels: Point[]; correlation: number }> {
  const random = seededRandom(1);
  const levels = SIZES.map((size) =>
    range(SHAPES_PER_LEVEL).map(() => {
      const others = random.shuffled(SIZES.filter((other) => other !== size)).slice(0, 3);
      const shape = randomSilhouette([size, ...others], 3.6, random);
      const part = protrusionOf(shape, 0);
      return { shape, part, place: [protrusion(part), salienceOfFirst(shape)] };
    }),
  );
  const means = levels.map((shapes) => [0, 1].map((axis) => mean(shapes, ({ place }) => place[axis])) as Point);
  const correlation = trend(means).r;
  const examples = levels.map(([first]) => first).sort((a, b) => a.place[0] - b.place[0]);
  const frame = examples.flatMap(({ shape }) => shape.outline);
  return {
    id: '12',
    title: 'Protrusion in random shapes',
    rows: [
      [
        ...[examples[0], examples[examples.length - 1]].map(({ shape, part, place }, index) =>
          picture(
            { letter: index === 0 ? 'A' : undefined, title: `Protrusion ${fixed(place[0], 1)}`, ...cell(4, 200) },
            frame,
            (view) => (
              <>
                <Silhouette view={view} points={shape.outline} fill={RULE} />
                <Strokes
                  paths={[pathThrough([part[0], part[part.length - 1]].map(view.toPixel))]}
                  colourOf={() => RED}
                  stroke-width={2.5}
                />
              </>
            ),
          ),
        ),
        chart(
          { letter: 'B', title: `The model on ${levels.flat().length} shapes`, ...cell(2, 230) },
          {
            x: { label: 'Protrusion (perimeter / base)' },
            y: { label: 'Log odds of a separate part' },
            marks: [
              Plot.dot(
                levels.flat().map(({ place }) => place),
                { fill: RULE, r: 2 },
              ),
              Plot.dot(means, { fill: BLUE, stroke: 'white', r: 4.5 }),
            ],
          },
        ),
      ],
    ],
    caption: `(A) Random shapes with four protrusions, with the cut of the test part. (B) The shape’s constructed parts against the same with the test part merged into the body. Large dots are means for ${SIZES.length} combinations of base and length, and correlate with protrusion at r = ${fixed(correlation, 2)}. This is the model’s side only: the paper plots it against the accuracy of Cohen and Singh’s (2007) observers, which we do not have.`,
    claims: [{ text: 'A part that protrudes more is more salient.', holds: correlation > 0.5 }],
    numbers: { levels: means, correlation },
  };
}
