import type { JSX } from 'preact';
import { type Grouping, logSum, type Slice } from '../../model/index.ts';
import { round } from '../../stimuli/geometry.ts';
import { INK } from '../report/look.ts';
import { counted, fixed } from '../wording.ts';
import { GROUP_COLOURS, QUIET, WASH } from './palette.ts';
import type { TreeProps } from './tree.tsx';

const ROW = 22;
const NAME_WIDTH = 76;
const VALUE_WIDTH = 52;

/** A probability from its log, which tells apart those too small for a double. */
export function probabilityText(logProbability: number): string {
  const probability = Math.exp(logProbability);
  if (probability > 0.999 && logProbability < 0) return '>0.999';
  if (probability >= 0.001) return probability.toFixed(3);
  const exponent = Math.floor(logProbability / Math.LN10 - Math.log10(0.95));
  return `${Math.round(Math.exp(logProbability - exponent * Math.LN10))}e${fixed(exponent, 0)}`;
}

/** Up to `rows` slices around the one with `count` groups, each with its posterior in words. */
export function slicesAround({ slices }: Grouping, count: number, rows: number): (Slice & { text: string })[] {
  const logTotal = logSum(slices.map(({ logJoint }) => logJoint));
  const first = Math.max(0, Math.min(count - Math.ceil(rows / 2), slices.length - rows));
  return slices
    .slice(first, first + rows)
    .map((slice) => ({ ...slice, text: probabilityText(slice.logJoint - logTotal) }));
}

/** A bar for each of the slices near the chosen one, as many as fit. */
export function Posteriors({ grouping, count = grouping.groups.length, width, height }: TreeProps): JSX.Element {
  const full = width - NAME_WIDTH - VALUE_WIDTH;
  return (
    <g font-size="11" text-anchor="end">
      {slicesAround(grouping, count, Math.floor(height / ROW)).map((slice, row) => {
        const chosen = slice.count === count;
        return (
          <g transform={`translate(0 ${row * ROW})`} fill={chosen ? INK : QUIET} font-weight={chosen ? 600 : 400}>
            <text x={NAME_WIDTH - 7} y="15">
              {counted(slice.count, 'group')}
            </text>
            <rect x={NAME_WIDTH} y="4" width={full} height="14" fill={WASH} />
            <rect x={NAME_WIDTH} y="4" width={round(full * slice.probability, 1)} height="14" fill={GROUP_COLOURS[0]} />
            <text x={width} y="15">
              {slice.text}
            </text>
          </g>
        );
      })}
    </g>
  );
}
