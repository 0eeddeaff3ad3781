// Figures 2 and 15: where objects expect their points.
import { range, sum } from 'd3-array';
import { axisPoints, group, type Point, predict, type Surface, slice, type TreeGroup } from '../../model/index.ts';
import { resampled, round } from '../../stimuli/geometry.ts';
import { Field, SHADE_LEVELS } from '../grouping/field.tsx';
import { Axes } from '../grouping/groups.tsx';
import { GROUP_COLOURS } from '../grouping/palette.ts';
import { INK } from '../report/look.ts';
import { counted, fixed, list } from '../wording.ts';
import { cell, type Figure, type PanelSpec } from './figure.tsx';
import { CONTOURS, falls, PARTS, transect } from './measures.ts';
import { Key, picture, type Slot } from './panels.tsx';
import { box, branched, limb, roughened, sampled, shapeOf, TRUNK_WIDTH } from './shapes.ts';

const SHADING = 'The darker a place, the more a new point is expected there.';

/** A field, with the axes that make it. */
function fieldPanel(
  slot: Slot & { frame: Point[] },
  surface: Surface,
  groups: TreeGroup[],
  dots: Point[] = [],
): PanelSpec {
  return picture(slot, slot.frame, (view) => (
    <>
      <Field view={view} density={(point) => surface(...point)} step={0.8} />
      <Axes view={view} groups={groups} width={1.5} colourOf={() => GROUP_COLOURS[1]} />
      {dots.map(view.toPixel).map(([x, y]) => (
        <circle cx={round(x, 1)} cy={round(y, 1)} r="2.2" fill="white" stroke={INK} stroke-width="0.8" />
      ))}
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
    { title: 'Contour: μ = 0', points: roughened(spine, () => 0.1), model: CONTOURS },
    {
      title: 'Part: μ > 0',
      points: roughened(sampled(tube, 60), () => 0.1),
      model: { ...PARTS, samples: false as const },
    },
  ].map(({ title, points, model }) => {
    const grouping = group(points, model);
    const { groups } = slice(grouping, 1);
    const surface = predict({ ...grouping, groups });
    const [, middle] = axisPoints(groups[0].axis, 3);
    return { title, points, surface, groups, ridge: transect(surface, middle, 3).peak };
  });
  const [contour, part] = objects.map(({ ridge }) => ridge);
  const [left, right] = objects.map(({ title, points, surface, groups }, index) =>
    fieldPanel(
      { letter: 'AB'[index], title, frame: box(-5.3, -1.5, 7, 2.5), ...cell(2, 150) },
      surface,
      groups,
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
          { letter: 'ABC'[index], title: counted(parts, 'part'), frame: box(-4.2, -4.3, 4.2, 3.2), ...cell(3, 215) },
          predict({ ...grouping, groups }, { equalised: true }),
          groups,
        ),
      ),
    ],
    caption: `The shape of Figure 8, with each part’s field scaled to the same peak and its axis in orange. ${SHADING} A part’s band is as wide as its ribs are varied: the mean scale of the ribs is ${list(spreads.map((spread) => fixed(spread, 3)))}, where the trunk is ${TRUNK_WIDTH} wide.`,
    claims: [{ text: 'Lower levels predict the outline more sharply.', holds: falls(spreads) }],
    numbers: levels.map(({ parts, spread }) => ({ parts, spread })),
  };
}
