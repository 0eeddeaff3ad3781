import { slicesAround } from '../../analysis/grouping/posteriors.tsx';
import { count, counted, fixed } from '../../analysis/wording.ts';
import type { Grouping } from '../../model/index.ts';

const GROUPS_LISTED = 12;
const RUNS_LISTED = 6;
const SLICES_LISTED = 5;

/** Ascending indices as ranges, such as 0–4, 9. */
function runsOf(members: number[]): string {
  const starts = members.filter((member, i) => members[i - 1] !== member - 1);
  const ends = members.filter((member, i) => members[i + 1] !== member + 1);
  const runs = starts.map((start, i) => (start === ends[i] ? `${start}` : `${start}–${ends[i]}`));
  return [...runs.slice(0, RUNS_LISTED), ...(runs.length > RUNS_LISTED ? ['…'] : [])].join(', ');
}

/** Every column but the last is set to the right. */
function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((text, i) => (i < row.length - 1 ? text.padStart(widths[i]) : text)).join('  '));
}

export function summaryOf(grouping: Grouping, headline: string): string {
  const { groups, logJoint, logEvidence, descriptionLength } = grouping;
  const listed = groups
    .slice(0, GROUPS_LISTED)
    .map(({ members, logMarginal, salience }, label) => [
      String(label),
      count(members.length),
      fixed(logMarginal, 2),
      salience === null ? '–' : fixed(salience, 2),
      runsOf(members),
    ]);
  const slices = slicesAround(grouping, groups.length, SLICES_LISTED).map((slice) => [
    count(slice.count),
    fixed(slice.logJoint, 2),
    slice.count === groups.length ? `${slice.text} (chosen)` : slice.text,
  ]);
  const unlisted = groups.length - listed.length;
  return [
    headline,
    '',
    ...aligned([['Group', 'Points', 'Log marginal', 'Salience', 'Members, from 0'], ...listed]),
    ...(unlisted > 0 ? [`and ${counted(unlisted, 'more group')}, which --json lists`] : []),
    '',
    ...aligned([['Groups', 'Log joint', 'Posterior'], ...slices]),
    '',
    `Log joint ${fixed(logJoint, 2)}, log evidence ${fixed(logEvidence, 2)}, description length ${fixed(descriptionLength, 2)} nats`,
  ].join('\n');
}
