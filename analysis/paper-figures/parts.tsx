// Figures 8 to 10 and 16: shapes divided into parts.
import * as Plot from '@observablehq/plot';
import { cross, pairs, range } from 'd3-array';
import { type Grouping, group, PAPER, type Point, scoreGrouping } from '../../model/index.ts';
import { Silhouette } from '../grouping/groups.tsx';
import { GROUP_COLOURS, QUIET } from '../grouping/palette.ts';
import { counted, fixed, list } from '../wording.ts';
import { cell, type Figure } from './figure.tsx';
import { bestPosterior, PARTS, recovers, rises, ys } from './measures.ts';
import { chart, picture, posteriorsPanel, series, slicePanel, treePanel } from './panels.tsx';
import { animal, branched, dumbbell, leaf, limb, pricklyPear, shapeOf, TRUNK } from './shapes.ts';

const partsIn = ({ groups }: Grouping): string => counted(groups.length, 'part');

export function figure8(): Figure<{ parts: number; probability: number }> {
  const { points: outline, pieces } = branched();
  const grouping = group(outline, PARTS);
  const parts = grouping.groups.length;
  const { probability } = grouping.slices[parts - 1];
  const levels = [
    parts,
    ...range(1, 4)
      .filter((count) => count !== parts)
      .slice(-2)
      .reverse(),
  ];
  return {
    id: '8',
    title: 'A shape as a hierarchy of parts',
    rows: [
      [
        picture({ letter: 'A', title: 'The shape', ...cell(3, 200) }, outline, (view) => (
          <Silhouette view={view} points={outline} fill={QUIET} />
        )),
        treePanel({ letter: 'B', title: 'Tree', ...cell(3, 200) }, grouping),
        posteriorsPanel({ title: 'Posterior', ...cell(3, 160) }, grouping),
      ],
      levels.map((count, index) =>
        slicePanel(
          {
            letter: 'CDE'[index],
            title: `${counted(count, 'part')}${count === parts ? ' (best)' : ''}`,
            ...cell(3, 200),
          },
          grouping,
          { count, outline },
        ),
      ),
    ],
    caption: `The outline of a trunk with two limbs (A) is sampled at ${grouping.samples.length} points, which are grouped as dots are (B). The best slice (C) has ${partsIn(grouping)} and a posterior of ${bestPosterior(grouping)}; D and E are other slices. Thick lines are axes, and thin ones the ribs by which an axis explains its points.`,
    claims: [{ text: 'The best slice is the trunk and its two limbs.', holds: recovers(grouping.labels, pieces) }],
    numbers: { parts, probability },
  };
}

export function figure9(): Figure<{ built: number; found: number; descriptionLength: number }[]> {
  const limbs = [
    limb([-1.2, 0, 0.3], [-1.5, -2.4, 0.3]),
    limb([1.2, 0, 0.3], [1.5, 2.4, 0.3]),
    limb([1.2, 0, 0.3], [1.5, -2.4, 0.3]),
    limb([-1.2, 0, 0.3], [-1.5, 2.4, 0.3]),
  ];
  const outlines = range(limbs.length + 1).map((count) => shapeOf(TRUNK, ...limbs.slice(0, count)).points);
  const groupings = outlines.map((outline) => group(outline, PARTS));
  const numbers = groupings.map(({ groups, descriptionLength }, index) => ({
    built: index + 1,
    found: groups.length,
    descriptionLength,
  }));
  const lengths = numbers.map(({ found, descriptionLength }): Point => [found, descriptionLength]);
  const shapes = groupings.map((grouping, index) =>
    slicePanel(
      {
        letter: 'ABCDE'[index],
        title: index === 0 ? 'Trunk' : `With ${counted(index, 'limb')}`,
        frame: outlines.flat(),
        ...cell(3, 190),
      },
      grouping,
      { outline: outlines[index] },
    ),
  );
  const summary = chart(
    { letter: 'F', title: 'Complexity', ...cell(3, 190) },
    {
      x: {
        label: 'Parts in the best slice',
        tickFormat: 'd',
        ticks: [...new Set(numbers.map(({ found }) => found))],
        insetRight: 16,
      },
      y: { label: 'Description length (nats)' },
      marks: [
        Plot.dot(lengths, { fill: GROUP_COLOURS[0], r: 4 }),
        Plot.text(lengths, { text: (_, index) => 'ABCDE'[index], dx: 12 }),
      ],
    },
  );
  return {
    id: '9',
    title: 'Description length',
    rows: [shapes.slice(0, 3), [...shapes.slice(3), summary]],
    caption: `(A to E) A trunk gains one limb at a time, and is best explained by ${list(numbers.map(({ found }) => String(found)))} parts: one axis may serve two opposite limbs. (F) The description lengths (Equation 11) are ${list(ys(lengths).map((length) => fixed(length, 0)))} nats. Every outline has ${groupings[0].samples.length} samples. The lengths come from densities, and may be negative.`,
    claims: [
      {
        text: 'Description length rises with the number of parts.',
        holds: cross(lengths, lengths).every(([a, b]) => a[0] >= b[0] || a[1] < b[1]),
      },
      { text: 'It rises with every limb that is added.', holds: rises(ys(lengths)) },
    ],
    numbers,
  };
}

export function figure10(): Figure<{ name: string; built: number; paper: number; ours: number; lead: number }[]> {
  const shapes = { leaf, dumbbell, 'prickly pear': pricklyPear, animal };
  const results = Object.entries(shapes).map(([name, make]) => {
    const { points: outline, pieces } = make();
    return { name, outline, pieces, paper: group(outline, PARTS), ours: group(outline, { objects: 'part' }) };
  });
  const numbers = results.map(({ name, outline, pieces, paper, ours }) => ({
    name,
    built: new Set(pieces).size,
    paper: paper.groups.length,
    ours: ours.groups.length,
    lead: paper.logJoint - scoreGrouping(outline, pieces, PARTS).logJoint,
  }));
  const counts = (key: 'built' | 'paper' | 'ours'): string => list(numbers.map((row) => String(row[key])));
  return {
    id: '10',
    title: 'Shapes that are hard for a medial axis',
    rows: [
      results.map(({ outline, paper }, index) =>
        slicePanel({ letter: 'ABCD'[index], title: `Paper’s: ${partsIn(paper)}`, ...cell(4, 180) }, paper, { outline }),
      ),
      results.map(({ outline, ours }, index) =>
        slicePanel({ letter: 'EFGH'[index], title: `Our default: ${partsIn(ours)}`, ...cell(4, 180) }, ours, {
          outline,
        }),
      ),
    ],
    caption: `A leaf on its stem, a dumbbell, a prickly pear with a different texture on each lobe, and an animal, built from ${counts('built')} parts. (A to D) The paper’s part, which has one width along its whole axis, finds ${counts('paper')}. Against the built parts, these divisions have log odds of ${list(numbers.map(({ lead }) => fixed(lead, 0)))}. (E to H) Our default, whose width varies and which has a prior on where parts meet, finds ${counts('ours')}.`,
    claims: results.map(({ name, paper, pieces }) => ({
      text: `The ${name} is divided into the parts that it was built from.`,
      holds: recovers(paper.labels, pieces),
    })),
    numbers,
  };
}

export function figure16(): Figure<{ variance: number; parts: number }[]> {
  const { points: outline } = branched();
  const { nu } = PAPER.part.prior;
  const sweep = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10].map((variance) => {
    const grouping = group(outline, { ...PARTS, prior: { variance } });
    return { variance, name: `σ₀ = ${variance}`, grouping, parts: grouping.groups.length };
  });
  const numbers = sweep.map(({ variance, parts }) => ({ variance, parts }));
  const counts = numbers.map(({ parts }) => parts);
  const scales = sweep.filter((_, step) => step % 3 === 0);
  const logAxis = { type: 'log', ticks: [0.001, 0.01, 0.1, 1, 10], tickFormat: String } as const;
  const course = chart(
    { letter: 'C', title: 'Parts in the best slice', ...cell(2, 170) },
    {
      x: { ...logAxis, label: 'σ₀ (squared model units)' },
      y: { label: 'Parts', ticks: [...new Set(counts)], tickFormat: 'd' },
      marks: [
        series(
          numbers.map(({ variance, parts }) => [variance, parts]),
          GROUP_COLOURS[0],
        ),
      ],
    },
  );

  // The scaled inverse χ² density of log σ, over its peak, which is at σ₀.
  const prior = (ratio: number): number => (ratio * Math.exp(1 - ratio)) ** (nu / 2);
  const variances = range(-3.7, 1.01, 0.02).map((power) => 10 ** power);
  const priors = chart(
    { letter: 'B', title: 'Priors on the ribs’ variance', ...cell(2, 170) },
    {
      x: { ...logAxis, label: 'Variance (squared model units)' },
      y: { label: 'Relative density', domain: [0, 1.2], ticks: [0, 0.5, 1], inset: 0 },
      marks: scales.map(({ variance, name }) => [
        Plot.line(variances, { x: (x) => x, y: (x) => prior(variance / x), stroke: GROUP_COLOURS[0] }),
        Plot.text([[variance, 1.12]], { text: () => name }),
      ]),
    },
  );
  return {
    id: '16',
    title: 'Spatial and structural scale',
    rows: [
      ...scales.map(({ name, grouping }, row) => [
        treePanel({ letter: row === 0 ? 'A' : undefined, title: name, ...cell(4, 160) }, grouping),
        ...[1, 2, 3].map((count) =>
          slicePanel(
            {
              title: count === grouping.groups.length ? `${counted(count, 'part')} (best)` : counted(count, 'part'),
              ...cell(4, 160),
            },
            grouping,
            { count, outline },
          ),
        ),
      ]),
      [priors, course],
    ],
    caption: `(A) The shape of Figure 8 at three spatial scales, from fine to coarse. Each tree is followed by its three highest slices, which are its structural scales. (B) Spatial scale is the prior on the variance of the ribs’ lengths. (C) The best slice has ${counted(counts[0], 'part')} up to σ₀ = ${numbers.findLast(({ parts }) => parts === counts[0])?.variance}, and ${counts.at(-1)} at σ₀ = ${sweep.at(-1)?.variance}.`,
    claims: [
      {
        text: 'A coarser spatial scale gives fewer parts.',
        holds: pairs(counts).every(([finer, coarser]) => coarser <= finer) && new Set(counts).size > 1,
      },
    ],
    numbers,
  };
}
