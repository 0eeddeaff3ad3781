// All that is slow. It runs in the worker, and takes and gives plain data.
import { renderToStaticMarkup } from 'preact-render-to-string';
import { Field } from '../../analysis/grouping/field.tsx';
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
  predict,
  type Segmentation,
  segment,
  slice,
} from '../../model/index.ts';
import { checkPoints } from '../../model/options.ts';
import { checkRing } from '../../model/scene/check-ring.ts';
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
/** How often one object's density may be asked for. A field of many objects is drawn more coarsely. */
const FIELD_BUDGET = 400_000;

function answer({ points, occluder, options }: Question, onProgress: Progress): Grouped['grouping'] {
  const followed = { ...options, onProgress };
  if (!occluder) return group(points, followed);
  const cover = cornersOf(occluder);
  const arcs = occlude(points, cover);
  if (arcs.length === 0) throw new Error('The occluder hides the whole outline. Move it, or make it smaller.');
  const hidesNothing = arcs.length === 1 && arcs[0].length === points.length + 1;
  return hidesNothing ? group(points, followed) : complete(arcs, cover, followed);
}

/** Over the whole stage, or only behind the occluder. */
function drawField(grouping: Grouping, chosen: number, stage: Stage, occluder?: Box): string {
  const { groups } = slice(grouping, chosen);
  const surface = predict({ groups, alpha: grouping.alpha }, { equalised: Boolean(occluder) });
  const whole = stageView(stage);
  const [[left, top], [right, bottom]] = occluder?.map(whole.toPixel) ?? [
    [0, 0],
    [stage.width, stage.height],
  ];
  const [width, height] = [right - left, bottom - top];
  const step = Math.min(10, Math.max(occluder ? 1.5 : 3, Math.sqrt((width * height * chosen) / FIELD_BUDGET)));
  const view = { ...whole, width, height, toInput: ([x, y]: Point) => whole.toInput([left + x, top + y]) };
  return renderToStaticMarkup(
    <g transform={`translate(${left} ${top})`}>
      <Field view={view} density={(point) => surface(...point)} step={step} peak={occluder && 1} />
    </g>,
  );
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
    const groups = chosen ?? grouping.groups.length;
    return { grouping, field: stage ? drawField(grouping, groups, stage, question.occluder) : '' };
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
