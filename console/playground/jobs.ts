import { readPoints } from '../../analysis/grouping/read-points.ts';
import { type Traced, traceSilhouette } from '../../analysis/grouping/trace.ts';
import { count } from '../../analysis/wording.ts';
import {
  type Box,
  type Completion,
  complete,
  type Grouping,
  group,
  type Options,
  occlude,
  type Point,
  type Segmentation,
  segment,
} from '../../model/index.ts';
import { checkPoints } from '../../model/options.ts';
import { checkRing } from '../../model/scene/check-ring.ts';
import { completionField, predictionField } from './field.tsx';
import { cornersOf, type Stage, stageView } from './geometry.ts';

export type Progress = (share: number) => void;

/** What the model is asked. */
export interface Question {
  points: Point[];
  occluder?: Box;
  options: Options;
}

export interface GroupInput {
  question: Question;
  /** The slice that predicts. By default, the best. */
  chosen?: number;
  /** Where the prediction field is wanted, if it is. */
  stage?: Stage;
}

export interface Grouped {
  grouping: Grouping | Completion;
  /** SVG markup, in the stage's pixels. */
  field: string;
}

/** More would make the page slow to draw. */
const MOST_POINTS = 20_000;

function answer({ points, occluder, options }: Question, onProgress: Progress): Grouped['grouping'] {
  const followed = { ...options, onProgress };
  if (!occluder) return group(points, followed);
  const cover = cornersOf(occluder);
  const arcs = occlude(points, cover);
  if (arcs.length === 0) throw new Error('The occluder hides the whole outline. Move it, or make it smaller.');
  const hidesNothing = arcs.length === 1 && arcs[0].length === points.length + 1;
  return hidesNothing ? group(points, followed) : complete(arcs, cover, followed);
}

/** Another slice or a resized stage needs no new search. */
let last: { key: string; grouping: Grouped['grouping'] } | undefined;

function checked(points: Point[], closed: boolean): Point[] {
  if (points.length > MOST_POINTS) {
    const limit = count(MOST_POINTS);
    throw new Error(`It has ${count(points.length)} points, and the playground takes ${limit}. Use “pragnanz group”.`);
  }
  checkPoints(points);
  if (closed) checkRing(points);
  return points;
}

function traceLargest(image: ImageData): Traced {
  try {
    return traceSilhouette(image);
  } catch {
    // Any fault but there being several shapes is thrown again.
    const { outline, notes } = traceSilhouette(image, 1);
    return { outline, notes: ['It is the largest of several shapes.', ...notes] };
  }
}

export const JOBS = {
  group({ question, chosen, stage }: GroupInput, onProgress: Progress): Grouped {
    const key = JSON.stringify(question);
    if (last?.key !== key) last = { key, grouping: answer(question, onProgress) };
    const { grouping } = last;
    if (!stage) return { grouping, field: '' };
    const sliced = [grouping, chosen ?? grouping.groups.length, stageView(stage)] as const;
    const { occluder } = question;
    return { grouping, field: occluder ? completionField(...sliced, occluder) : predictionField(...sliced) };
  },

  segment: (image: ImageData, onProgress: Progress): Segmentation => segment(image, { onProgress }),

  read: ({ text, closed }: { text: string; closed: boolean }): Point[] => checked(readPoints(text), closed),

  trace(image: ImageData): Traced {
    const { outline, notes } = traceLargest(image);
    return { outline: checked(outline, true), notes };
  },
};

export type JobName = keyof typeof JOBS;
export type InputOf<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type OutputOf<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;
export type Reply<Name extends JobName> = { progress?: number; output?: OutputOf<Name>; error?: string };
