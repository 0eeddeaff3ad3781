// Figures 6 and 7, in which the model finds the contours itself.
import { type Grouping, group, type Point } from '../../model/index.ts';
import { dotChain } from '../../stimuli/dots.ts';
import { moved, turned } from '../../stimuli/geometry.ts';
import { counted, list } from '../wording.ts';
import { cell, type Figure } from './figure.tsx';
import { bestPosterior, builtFrom, CONTOURS, recovers } from './measures.ts';
import { posteriorsPanel, slicePanel, treePanel } from './panels.tsx';

/** Dots one unit apart from `start`, which set off at `headingDeg` and turn by `turnDeg` at each. */
function run(count: number, start: Point, headingDeg: number, turnDeg = 0): Point[] {
  const chain = turned(dotChain(Array(count - 1).fill(1), Array(count).fill(turnDeg)), headingDeg);
  return moved(chain, [start[0] - chain[0][0], start[1] - chain[0][1]]);
}

const contoursIn = ({ groups }: Grouping): string => counted(groups.length, 'contour');

export function figure6(): Figure<{ built: number; found: number; probability: number }[]> {
  const stimuli = [
    builtFrom(run(9, [0, 0], -28, 8)),
    builtFrom(run(5, [0, 0], -45), run(5, [3.55, -2.1], 45)),
    builtFrom(run(5, [0, 0], 0), run(5, [7.5, 0], 0)),
    builtFrom(run(5, [0, 0], -45), run(4, [3.55, -2.1], 45), run(4, [9, -2], 10)),
  ];
  const groupings = stimuli.map(({ points }) => group(points, CONTOURS));
  const numbers = groupings.map(({ groups, slices }, index) => ({
    built: new Set(stimuli[index].pieces).size,
    found: groups.length,
    probability: slices[groups.length - 1].probability,
  }));
  return {
    id: '6',
    title: 'Simple contours',
    rows: groupings.map((grouping, index) => [
      slicePanel({ letter: 'ABCD'[index], title: contoursIn(grouping), ...cell(3, 112) }, grouping),
      treePanel({ title: 'Tree', ...cell(3, 112) }, grouping),
      posteriorsPanel({ title: 'Posterior', ...cell(3, 112) }, grouping),
    ]),
    caption: `An arc, a corner, a broken line, and a corner with a segment beyond it. Each row shows the most probable grouping, the tree, whose leaves number the dots from the left, and the posterior over its first slices. The best slices have posteriors of ${list(groupings.map(bestPosterior))}.`,
    claims: [
      {
        text: 'Each display is divided into the contours that it was built from.',
        holds: stimuli.every(({ pieces }, index) => recovers(groupings[index].labels, pieces)),
      },
    ],
    numbers,
  };
}

export function figure7(): Figure<
  { built: number; paper: number; ours: number; linePaper: number; lineOurs: number }[]
> {
  const long = 24;
  const stimuli = [
    builtFrom(
      run(9, [0, 3], -40, 10),
      run(8, [11, 0], 70, 4),
      run(8, [0, 7], 35, -9),
      run(9, [2, 14], -20, 6),
      run(6, [16, 4], 100),
    ),
    builtFrom(
      run(long, [0, 0], 90),
      run(8, [-10, 4], -15, 6),
      run(9, [3, 9], 30, -8),
      run(8, [-9, 19], -50, 9),
      run(7, [4, 20], -30),
    ),
  ];
  const results = stimuli.map(({ points, pieces }) => ({
    pieces,
    paper: group(points, CONTOURS),
    ours: group(points, { objects: 'contour' }),
  }));
  const piecesOfFirst = ({ labels }: Grouping, pieces: number[]): number =>
    new Set(labels.filter((_, index) => pieces[index] === 0)).size;
  const numbers = results.map(({ pieces, paper, ours }) => ({
    built: new Set(pieces).size,
    paper: paper.groups.length,
    ours: ours.groups.length,
    linePaper: piecesOfFirst(paper, pieces),
    lineOurs: piecesOfFirst(ours, pieces),
  }));
  return {
    id: '7',
    title: 'Several contours at once',
    rows: results.map(({ paper, ours }, index) => [
      slicePanel({ letter: 'AB'[index], title: `The paper’s model: ${contoursIn(paper)}`, ...cell(2, 250) }, paper),
      slicePanel({ title: `Our default: ${contoursIn(ours)}`, ...cell(2, 250) }, ours),
    ]),
    caption: `The most probable groupings of two displays, each built from five contours. The paper’s contour pays for its squared length, and explains the line of ${long} dots in B as ${counted(numbers[1].linePaper, 'contour')}. Our default pays for length itself, and explains it as ${numbers[1].lineOurs}.`,
    claims: [
      { text: 'Short contours are found.', holds: recovers(results[0].paper.labels, results[0].pieces) },
      { text: 'A long straight line is cut.', holds: numbers[1].linePaper > 1 },
    ],
    numbers,
  };
}
