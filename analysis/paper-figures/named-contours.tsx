// Figures 3 to 5, in which the model weighs groupings of dots that are named for it.
import * as Plot from '@observablehq/plot';
import { cross, max, range, sum } from 'd3-array';
import { logOdds, type Point } from '../../model/index.ts';
import { dotChain, latticePatch } from '../../stimuli/dots.ts';
import { SHADES } from '../grouping/field.tsx';
import { GROUP_COLOURS, QUIET } from '../grouping/palette.ts';
import { sigmoid } from '../statistics/logit.ts';
import { fixed } from '../wording.ts';
import { cell, type Figure, type PanelSpec } from './figure.tsx';
import { CONTOURS, falls, trend, ys } from './measures.ts';
import { chart, Key, namedPanel } from './panels.tsx';

const [BLUE, RED] = GROUP_COLOURS;
const ZERO = Plot.ruleY([0], { stroke: QUIET, strokeDasharray: '3 3' });

/** Labels for so many dots, of which the `first` few form one contour and any others a second. */
const split = (count: number, first: number): number[] => range(count).map((index) => Number(index >= first));

export function figure3(): Figure<{ linear: Point[]; squared: Point[] }> {
  const lattice = (ratio: number): Point[] => latticePatch([1, 0], [0, ratio], -2, 2);
  const rows = range(25).map((index) => Math.floor(index / 5));
  const columns = range(25).map((index) => index % 5);
  const [linear, squared] = (['linear', 'squared'] as const).map((lengthPenalty) =>
    range(10, 21).map(
      (tenths): Point => [
        tenths / 10,
        logOdds(lattice(tenths / 10), [columns], [rows], { ...CONTOURS, lengthPenalty }),
      ],
    ),
  );
  const straightness = (points: Point[]): number => trend(points).r ** 2;
  const law = (letter: string, title: string, points: Point[]): PanelSpec =>
    chart(
      { letter, title, ...cell(2, 230) },
      {
        x: { label: 'Aspect ratio |b| / |a|' },
        y: { label: 'Log odds of columns to rows' },
        marks: [
          Plot.linearRegressionY(points, { x: '0', y: '1', ci: 0, stroke: RED }),
          Plot.dot(points, { fill: BLUE, stroke: 'white', r: 4 }),
        ],
      },
    );
  return {
    id: '3',
    title: 'Dot lattices',
    rows: [
      [law('A', 'Penalty on length', linear), law('B', 'Penalty on squared length', squared)],
      [1.1, 1.4, 1.7, 2].map((ratio, index) =>
        namedPanel(
          { letter: index === 0 ? 'C' : undefined, title: `|b| / |a| = ${ratio}`, frame: lattice(2), ...cell(4, 160) },
          lattice(ratio),
          rows,
          CONTOURS,
        ),
      ),
    ],
    caption: `Columns against rows in a 5 × 5 lattice whose rows move apart, with least-squares lines. (A) If an axis pays for its length, the log odds fall by ${fixed(-trend(linear).slope, 2)} for each unit of aspect ratio, with R² = ${fixed(straightness(linear), 4)}. (B) If it pays for its squared length, as in the other figures, R² = ${fixed(straightness(squared), 4)}. (C) Four of the lattices, grouped in rows.`,
    claims: [
      { text: 'Columns become less probable as they are stretched.', holds: falls(ys(linear)) && falls(ys(squared)) },
      {
        text: 'A penalty on length gives the straight line of the pure distance law.',
        holds: straightness(linear) > 0.999,
      },
      { text: 'A penalty on squared length bends it.', holds: straightness(squared) < 0.999 },
    ],
    numbers: { linear, squared },
  };
}

export function figure4(): Figure<{ smooth: number; bent: number; correlation: number; patterns: number }> {
  const chain = (turnsDeg: number[]): Point[] => dotChain([1, 1, 1, 1, 1], turnsDeg);
  const splits = range(1, 6).map((first) => split(6, first));
  const twoToOne = (dots: Point[]): number => logOdds(dots, splits, [split(6, 6)], CONTOURS);
  const examples = [chain([10, 10, 10, 10]), chain([0, 90, 0, 0])];
  const [smooth, bent] = examples.map(twoToOne);

  const angles = range(-45, 46, 15);
  const patterns = cross(
    angles,
    angles,
    angles,
    (...turns: number[]): Point => [Math.sqrt(sum(turns, (turn) => turn ** 2)), twoToOne(chain([...turns, 0]))],
  );
  const correlation = trend(patterns).r;
  const frame = examples.flat();
  return {
    id: '4',
    title: 'Good continuation',
    rows: [
      [
        namedPanel({ letter: 'A', title: 'One contour', frame, ...cell(4, 200) }, examples[0], split(6, 6), CONTOURS),
        namedPanel({ letter: 'B', title: 'Two contours', frame, ...cell(4, 200) }, examples[1], split(6, 3), CONTOURS),
        chart(
          { letter: 'C', title: `The model on ${patterns.length} patterns`, ...cell(2, 240) },
          {
            x: { label: 'Root of the summed squared turns (°)' },
            y: { label: 'Log odds of two contours' },
            marks: [ZERO, Plot.dot(patterns, { fill: BLUE, fillOpacity: 0.35, r: 2.5 })],
          },
        ),
      ],
    ],
    caption: `Six dots as two contours, split anywhere along their order, against one. The probability of two is ${fixed(sigmoid(smooth), 3)} for a gentle arc (A) and ${fixed(sigmoid(bent), 3)} for a right angle (B). (C) Three turns each take seven values from −45° to 45°; the log odds correlate with the amount of turning at r = ${fixed(correlation, 2)}. This is the model’s side only: the paper plots it against the answers of Feldman (2001), which we do not have. The contour experiment collects such answers.`,
    claims: [
      { text: 'A gentle arc is one contour and a corner is two.', holds: smooth < 0 && bent > 0 },
      { text: 'Two contours become more probable the more the dots turn.', holds: correlation > 0.5 },
    ],
    numbers: { smooth, bent, correlation, patterns: patterns.length },
  };
}

export function figure5(): Figure<{ gaps: number[]; anglesDeg: number[]; logOdds: number[][] }> {
  const segments = (gap: number, angleDeg: number): Point[] =>
    dotChain([1, 1, 1, 1, gap, 1, 1, 1, 1], [0, 0, 0, angleDeg / 2, angleDeg / 2]);
  const [one, two] = [split(10, 10), split(10, 5)];
  const gaps = range(1, 4.1, 0.25);
  const anglesDeg = range(0, 61, 5);
  const odds = gaps.map((gap) => anglesDeg.map((angle) => logOdds(segments(gap, angle), [one], [two], CONTOURS)));
  const cells = cross(range(gaps.length), range(anglesDeg.length), (row, column) => ({
    gap: gaps[row],
    angle: anglesDeg[column],
    probability: sigmoid(odds[row][column]),
  }));
  const joined = cells.filter(({ probability }) => probability > 0.5);

  const levels = [0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95];
  const field = chart(
    { letter: 'B', title: 'Probability of one contour', ...cell(2, 260) },
    {
      marginRight: 62,
      x: { label: 'Angle θ (°)', inset: 0, ticks: range(0, 61, 15) },
      y: { label: 'Gap D (dot spacings)', inset: 0, grid: false },
      color: { type: 'threshold', domain: levels.slice(1), range: SHADES },
      marks: [
        Plot.rect(cells, {
          x1: ({ angle }) => angle - 2.5,
          x2: ({ angle }) => angle + 2.5,
          y1: ({ gap }) => gap - 0.125,
          y2: ({ gap }) => gap + 0.125,
          fill: 'probability',
          shapeRendering: 'crispEdges',
        }),
      ],
    },
  );
  const example = segments(2, 45);
  return {
    id: '5',
    title: 'The association field',
    rows: [
      [
        namedPanel({ letter: 'A', title: 'As one contour', ...cell(4, 220) }, example, one, CONTOURS),
        namedPanel({ title: 'As two', ...cell(4, 220) }, example, two, CONTOURS),
        { ...field, marks: [field.marks, <Key x={field.width - 50} y={8} levels={levels} />] },
      ],
    ],
    caption: `(A) Two segments of five dots, here with a gap of 2 and an angle of 45°, under each hypothesis. (B) One contour is the more probable for gaps up to ${max(joined, ({ gap }) => gap)} and for angles up to ${max(joined, ({ angle }) => angle)}°.`,
    claims: [
      {
        text: 'The segments join less the farther apart they are.',
        holds: anglesDeg.every((_, column) => falls(odds.map((row) => row[column]))),
      },
      { text: 'They join less the more they turn.', holds: odds.every(falls) },
    ],
    numbers: { gaps, anglesDeg, logOdds: odds },
  };
}
