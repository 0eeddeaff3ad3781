// Figures 2 and 13 to 15: where the model expects points that it has not seen.
import { greatest, max, mean, min, range, sum } from 'd3-array';
import { axisPoints, complete, group, occlude, type Point, predict, type Surface, slice } from '../../model/index.ts';
import { directionDeg, distance, moved, polar, resampled } from '../../stimuli/geometry.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { Field, SHADE_LEVELS } from '../grouping/field.tsx';
import { Dots, Silhouette, Strokes } from '../grouping/groups.tsx';
import { Occlusion } from '../grouping/occlusion.tsx';
import { GROUP_COLOURS, QUIET, RULE } from '../grouping/palette.ts';
import { pathThrough } from '../grouping/view.ts';
import { counted, fixed, list, percent } from '../wording.ts';
import { cell, type Figure, type PanelSpec } from './figure.tsx';
import { CONTOURS, PARTS, rises, ys } from './measures.ts';
import { chart, Key, picture, type Slot, series } from './panels.tsx';
import { branched, limb, shapeOf, TRUNK } from './shapes.ts';

const [BLUE, RED] = GROUP_COLOURS;
const SHADING = 'The darker a place, the more a new point is expected there.';

const box = (left: number, top: number, right: number, bottom: number): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Moves each point of a path sideways by a normal draw, which `sdAt` scales. Every call has the same draws. */
function roughened(path: Point[], sdAt: (point: Point) => number): Point[] {
  const random = seededRandom(1);
  return path.flatMap((point, index) => {
    const [before, after] = [path[index - 1] ?? point, path[index + 1] ?? point];
    const across = directionDeg([after[0] - before[0], after[1] - before[1]]) + 90;
    return moved([point], polar(random.normal() * sdAt(point), across));
  });
}

const sampled = (outline: Point[], count: number): Point[] => resampled([...outline, outline[0]], count + 1).slice(1);

/** Along a line that runs up from `start`: how far off a surface peaks, and its standard deviation. */
function transect(surface: Surface, [x, y]: Point, length: number): { peak: number; sd: number } {
  const offsets = range(0, length, length / 1000);
  const densityAt = (offset: number): number => surface(x, y - offset);
  const expected = (value: (offset: number) => number): number =>
    sum(offsets, (offset) => value(offset) * densityAt(offset)) / sum(offsets, densityAt);
  const centre = expected((offset) => offset);
  return { peak: greatest(offsets, densityAt) as number, sd: Math.sqrt(expected((offset) => (offset - centre) ** 2)) };
}

/** A field, with the axes that make it. */
function fieldPanel(slot: Slot & { frame: Point[] }, surface: Surface, axes: Point[][], dots?: Point[]): PanelSpec {
  return picture(slot, slot.frame, (view) => (
    <>
      <Field view={view} density={(point) => surface(...point)} step={0.8} />
      <Strokes
        paths={axes.map((axis) => pathThrough(axisPoints(axis).map(view.toPixel)))}
        colourOf={() => RED}
        stroke-width={1.5}
      />
      {dots && <Dots view={view} points={dots} diameter={3.5} />}
    </>
  ));
}

export function figure2(): Figure<{ halfWidth: number; contour: number; part: number }> {
  const halfWidth = 1;
  const spine = resampled(
    range(-4, 4.1, 0.25).map((x) => [x, x ** 2 / 14]),
    9,
  );
  const tube = shapeOf(limb(...spine.map(([x, y]): [number, number, number] => [x, y, halfWidth]))).points;
  const objects = [
    { title: 'A contour: μ = 0', points: roughened(spine, () => 0.1), model: CONTOURS },
    {
      title: 'A part: μ > 0',
      points: roughened(sampled(tube, 60), () => 0.1),
      model: { ...PARTS, samples: false as const },
    },
  ].map(({ title, points, model }) => {
    const grouping = group(points, model);
    const { groups } = slice(grouping, 1);
    const surface = predict({ ...grouping, groups });
    const { axis } = groups[0];
    return { title, points, surface, axis, ridge: transect(surface, axisPoints(axis, 3)[1], 3).peak };
  });
  const [contour, part] = objects.map(({ ridge }) => ridge);
  const [left, right] = objects.map(({ title, points, surface, axis }, index) =>
    fieldPanel(
      { letter: 'AB'[index], title, frame: box(-5.3, -1.5, 7, 2.5), ...cell(2, 150) },
      surface,
      [axis],
      points,
    ),
  );
  return {
    id: '2',
    title: 'One kind of object',
    rows: [[left, { ...right, marks: [right.marks, <Key x={right.width - 50} y={14} levels={SHADE_LEVELS} />] }]],
    caption: `An axis (orange) sprouts ribs of random length, with a point at the end of each. One object is fitted to each set of dots. ${SHADING} The key gives shares of the peak. The contour’s field peaks ${fixed(contour, 2)} from its axis, and that of a tube of half-width ${halfWidth} peaks ${fixed(part, 2)} from its axis.`,
    claims: [
      { text: 'A contour’s field falls off from its axis.', holds: contour < 0.05 },
      { text: 'A part’s field is a band around its axis.', holds: Math.abs(part - halfWidth) < 0.1 },
    ],
    numbers: { halfWidth, contour, part },
  };
}

/** A shape behind an occluder, as it is seen and as the model completes it. */
function occluded(outline: Point[], occluder: Point[], model = PARTS) {
  const completion = complete(occlude(outline, occluder), occluder, model);
  const surface = predict(completion);
  const frame = [...outline, ...occluder];
  return {
    completion,
    surface,
    display: (slot: Slot): PanelSpec =>
      picture(slot, frame, (view) => (
        <>
          <Silhouette view={view} points={outline} fill={QUIET} />
          <Silhouette view={view} points={occluder} fill={RULE} />
        </>
      )),
    prediction: (slot: Slot): PanelSpec =>
      picture(slot, frame, (view) => (
        <>
          <Field view={view} density={(point) => surface(...point)} step={0.6} />
          <Occlusion view={view} occluder={occluder} hidden={[]} />
        </>
      )),
  };
}

export function figure13(): Figure<{ circleError: number; misses: number[] }> {
  const radius = 1.5;
  const cases = [
    { title: 'A circle', outline: range(360).map((angle) => polar(radius, angle)), occluder: box(0, -2, 2, 0) },
    { title: 'Several parts', outline: branched().points, occluder: box(-2, 0.3, -0.2, 1.7) },
    { title: 'Cut in two', outline: shapeOf(TRUNK).points, occluder: box(-0.6, -1.6, 0.6, 1.6) },
    { title: 'One side hidden', outline: shapeOf(TRUNK).points, occluder: box(-3, -1.6, 3, -0.3) },
  ].map((scene) => ({ ...scene, ...occluded(scene.outline, scene.occluder) }));

  const errors = cases[0].completion.hidden.flat().map((point) => Math.abs(Math.hypot(...point) / radius - 1));
  const circleError = max(errors) ?? 1;
  // The others' trunks are 1.4 wide.
  const misses = cases.slice(1).map(({ outline, occluder: [[left, top], , [right, bottom]], completion }) => {
    const truth = outline.filter(([x, y]) => x > left && x < right && y > top && y < bottom);
    const guess = completion.hidden.flat();
    return (mean(truth, (point) => min(guess, (other) => distance(point, other)) ?? 1.4) as number) / 1.4;
  });
  return {
    id: '13',
    title: 'Completion behind an occluder',
    rows: [
      cases.map(({ title, display }, index) => display({ letter: 'ABCD'[index], title, ...cell(4, 150) })),
      cases.map(({ prediction }, index) => prediction({ title: `Prediction for ${'ABCD'[index]}`, ...cell(4, 150) })),
    ],
    caption: `The model is given only the visible outline, and its best parts predict the rest (Equation 8). ${SHADING} The completed arc in A is never more than ${fixed(100 * circleError, 1)}% of the radius from the circle. In B to D the hidden outline lies on average ${list(misses.map(percent))} of the trunk’s width from the completion.`,
    claims: [
      { text: 'An occluded circle is completed as a circle.', holds: circleError < 0.02 },
      ...[
        'A shape of several parts is completed.',
        'Two fragments are joined.',
        'A side that is wholly hidden is completed.',
      ].map((text, index) => ({ text, holds: misses[index] < 0.1 })),
    ],
    numbers: { circleError, misses },
  };
}

export function figure14(): Figure<Point[]> {
  const tube = sampled(shapeOf(TRUNK).points, 100);
  const occluder = box(-0.7, -1.5, 0.7, -0.2);
  const isInducer = ([x, y]: Point): boolean => Math.abs(x) < 1 && y < 0;
  const noises = [0, 0.02, 0.04, 0.06, 0.08, 0.1];
  const cases = noises.map((noise) =>
    occluded(
      roughened(tube, (point) => (isInducer(point) ? 0 : noise)),
      occluder,
      { ...PARTS, samples: false },
    ),
  );
  const widths = cases.map(({ surface }, index): Point => [noises[index], transect(surface, [0, -0.2], 1.3).sd]);
  const [smooth, rough] = [cases[0], cases[cases.length - 1]];
  const slot = (letter: string, title: string): Slot => ({
    letter,
    title,
    frame: box(-2.8, -1.5, 2.8, 0.9),
    ...cell(2, 160),
  });
  return {
    id: '14',
    title: 'Completion of a noisy outline',
    rows: [
      [smooth.display(slot('A', 'A smooth tube')), smooth.prediction(slot('B', 'Its prediction'))],
      [rough.display(slot('C', 'The noisiest tube')), rough.prediction(slot('D', 'Its prediction'))],
      [
        chart(
          { letter: 'E', title: 'Uncertainty behind the occluder', ...cell(2, 200) },
          {
            x: { label: 'Noise on the outline (SD)' },
            y: { label: 'Width of the prediction (SD)' },
            marks: [series(widths, BLUE)],
          },
        ),
      ],
    ],
    caption: `A tube 1.4 wide, with noise everywhere but near the occluder, so that a local rule would complete every version alike. ${SHADING} Across the middle of the hidden stretch, the prediction’s standard deviation goes from ${fixed(widths[0][1], 3)} to ${fixed(widths[widths.length - 1][1], 3)}.`,
    claims: [{ text: 'The noisier the outline, the wider the completion.', holds: rises(ys(widths)) }],
    numbers: widths,
  };
}

export function figure15(): Figure<{ parts: number; spread: number }[]> {
  const { points: outline } = branched();
  const grouping = group(outline, PARTS);
  const levels = [1, 2, 3].map((parts) => {
    const { groups } = slice(grouping, parts);
    const spread = sum(groups, ({ size, ribs }) => size * (ribs?.scale ?? 0)) / grouping.samples.length;
    return { parts, groups, spread };
  });
  const spreads = levels.map(({ spread }) => spread);
  return {
    id: '15',
    title: 'Prediction at three levels of the tree',
    rows: [
      levels.map(({ parts, groups }, index) =>
        fieldPanel(
          { letter: 'ABC'[index], title: counted(parts, 'part'), frame: box(-3.6, -3.8, 3.6, 2.8), ...cell(3, 215) },
          predict({ ...grouping, groups }, { equalised: true }),
          groups.map(({ axis }) => axis),
        ),
      ),
    ],
    caption: `The shape of Figure 8, with each part’s field scaled to the same peak and its axis in orange. ${SHADING} A part’s band is as wide as its ribs are varied: the mean scale of the ribs is ${list(spreads.map((spread) => fixed(spread, 3)))}, where the trunk is 1.4 wide.`,
    claims: [{ text: 'Lower levels predict the outline more sharply.', holds: rises(spreads.toReversed()) }],
    numbers: levels.map(({ parts, spread }) => ({ parts, spread })),
  };
}
