// Figures 13 and 14: shapes behind an occluder.
import * as Plot from '@observablehq/plot';
import { max, mean, min, range } from 'd3-array';
import { polygonContains } from 'd3-polygon';
import { type Completion, complete, occlude, type Point, predict } from '../../model/index.ts';
import { distance, polar } from '../../stimuli/geometry.ts';
import { Field } from '../grouping/field.tsx';
import { Groups, Silhouette } from '../grouping/groups.tsx';
import { Occlusion } from '../grouping/occlusion.tsx';
import { GROUP_COLOURS, QUIET, RULE } from '../grouping/palette.ts';
import { fixed, list, percent } from '../wording.ts';
import { cell, type Figure, type PanelSpec } from './figure.tsx';
import { PARTS, rises, transect, ys } from './measures.ts';
import { chart, picture, type Slot, series } from './panels.tsx';
import { box, branched, roughened, sampled, shapeOf, TRUNK, TRUNK_WIDTH } from './shapes.ts';

/** What an observer would see. */
function display(slot: Slot, outline: Point[], occluder: Point[]): PanelSpec {
  return picture(slot, [...outline, ...occluder], (view) => (
    <>
      <Silhouette view={view} points={outline} fill={QUIET} />
      <Silhouette view={view} points={occluder} fill={RULE} />
    </>
  ));
}

export function figure13(): Figure<{ circleError: number; ourCircleError: number; misses: number[] }> {
  const radius = 1.5;
  const tube = shapeOf(TRUNK).points;
  const cases = [
    { title: 'Circle', outline: range(360).map((angle) => polar(radius, angle)), occluder: box(0, -2, 2, 0) },
    { title: 'Several parts', outline: branched().points, occluder: box(-2, 0.3, -0.2, 1.7) },
    { title: 'Cut in two', outline: tube, occluder: box(-0.6, -1.6, 0.6, 1.6) },
    { title: 'One side hidden', outline: tube, occluder: box(-3, -1.6, 3, -0.3) },
  ].map((scene) => ({ ...scene, completion: complete(occlude(scene.outline, scene.occluder), scene.occluder, PARTS) }));

  const [circle, ...others] = cases;
  const offCircle = ({ hidden }: Completion): number =>
    max(hidden.flat(), (point) => Math.abs(Math.hypot(...point) / radius - 1)) ?? 1;
  const circleError = offCircle(circle.completion);
  const ourCircleError = offCircle(
    complete(occlude(circle.outline, circle.occluder), circle.occluder, { objects: 'part' }),
  );
  const misses = others.map(({ outline, occluder, completion }) => {
    const truth = outline.filter((point) => polygonContains(occluder, point));
    const guess = completion.hidden.flat();
    return mean(truth, (point) => min(guess, (other) => distance(point, other) / TRUNK_WIDTH) ?? 1) as number;
  });
  const claims = [
    'A shape of several parts is completed.',
    'Two fragments are joined.',
    'A wholly hidden side is completed.',
  ];
  return {
    id: '13',
    title: 'Completion behind an occluder',
    rows: [
      cases.map(({ title, outline, occluder }, index) =>
        display({ letter: 'ABCD'[index], title, ...cell(4, 150) }, outline, occluder),
      ),
      cases.map(({ outline, occluder, completion }, index) =>
        picture({ title: `Completion of ${'ABCD'[index]}`, ...cell(4, 150) }, [...outline, ...occluder], (view) => (
          <>
            <Groups view={view} grouping={completion} outline={outline} />
            <Occlusion view={view} occluder={occluder} hidden={completion.hidden} />
          </>
        )),
      ),
    ],
    caption: `The model is given only the visible outline, and its best parts predict the rest (Equation 8). Dashes mark the ridge of the prediction, over the true shape in pale gray. In A they are never more than ${fixed(100 * circleError, 1)}% of the radius from the circle (${fixed(100 * ourCircleError, 1)}% with our default part). In B to D the hidden outline lies on average ${list(misses.map(percent))} of the trunk’s width from them.`,
    claims: [
      { text: 'An occluded circle is completed as a circle, to within 2%.', holds: circleError < 0.02 },
      ...claims.map((text, index) => ({ text, holds: misses[index] < 0.1 })),
    ],
    numbers: { circleError, ourCircleError, misses },
  };
}

export function figure14(): Figure<Point[]> {
  const tube = sampled(shapeOf(TRUNK).points, 100);
  const occluder = box(-0.7, -1.5, 0.7, -0.2);
  const isInducer = ([x, y]: Point): boolean => Math.abs(x) < 1 && y < 0;
  const cases = [0, 0.02, 0.04, 0.06, 0.08, 0.1].map((noise) => {
    const outline = roughened(tube, (point) => (isInducer(point) ? 0 : noise));
    const completion = complete(occlude(outline, occluder), occluder, { ...PARTS, samples: false });
    return { noise, outline, surface: predict(completion) };
  });
  const widths = cases.map(({ noise, surface }): Point => [noise, transect(surface, [0, -0.2], 1.3).sd]);
  const ends = [cases[0], cases[cases.length - 1]];
  const shared = { frame: box(-2.8, -1.5, 2.8, 0.9), ...cell(2, 160) };

  const offsets = range(0.4, 1, 0.004);
  const profiles = ends.map(({ noise, surface }, end) => [
    Plot.line(offsets, { x: (offset) => offset, y: (offset) => surface(0, -offset), stroke: GROUP_COLOURS[end] }),
    Plot.text([`Noise ${noise}`], { frameAnchor: 'top-right', dy: 10 + 16 * end, fill: GROUP_COLOURS[end] }),
  ]);
  return {
    id: '14',
    title: 'Completion of a noisy outline',
    rows: [
      ...ends.map(({ noise, outline, surface }, end) => [
        display({ letter: 'AC'[end], title: `Noise ${noise}`, ...shared }, outline, occluder),
        picture({ letter: 'BD'[end], title: 'Its prediction', ...shared }, outline, (view) => (
          <>
            <Field view={view} density={(point) => surface(...point)} step={0.8} />
            <Occlusion view={view} occluder={occluder} hidden={[]} />
          </>
        )),
      ]),
      [
        chart(
          { letter: 'E', title: 'Uncertainty behind the occluder', ...cell(2, 200) },
          {
            x: { label: 'Noise on the outline (SD)' },
            y: { label: 'Width of the prediction (SD)' },
            marks: [series(widths, GROUP_COLOURS[0])],
          },
        ),
        chart(
          { letter: 'F', title: 'Across the hidden edge', ...cell(2, 200) },
          { x: { label: 'Distance from the tube’s centre' }, y: { label: 'Density' }, marks: profiles },
        ),
      ],
    ],
    caption: `A tube ${TRUNK_WIDTH} wide, with noise everywhere but near the occluder, so that a local rule would complete every version alike. B and D are shaded as in Figure 2. Across the middle of the hidden stretch (F), the prediction’s standard deviation goes from ${fixed(widths[0][1], 3)} to ${fixed(widths[widths.length - 1][1], 3)} (E).`,
    claims: [{ text: 'The noisier the outline, the wider the completion.', holds: rises(ys(widths)) }],
    numbers: widths,
  };
}
