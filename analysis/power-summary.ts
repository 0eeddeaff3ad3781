import type { Power, PowerAt, PowerGoal } from './power.ts';
import { plainText } from './summary.ts';
import { count, fixed, people, percent, significant } from './wording.ts';

function goalText({ rival, participants, tried }: PowerGoal, target: number): string {
  const aim = rival === null ? 'To show the slope' : `To tell the model from “${rival}”`;
  const most = tried.at(-1) as PowerAt;
  const answer =
    participants === null
      ? `${people(most.participants)} give ${percent(most.power)} power, short of ${percent(target)}`
      : `${people(participants)} give at least ${percent(target)} power`;
  const rows = tried.map((at) => [
    count(at.participants),
    percent(at.power),
    fixed(100 * at.se, 1),
    count(at.simulations),
  ]);
  return `${plainText([`${aim}: ${answer}.`])}\n${plainText([[['People', 'Power', 'SE', 'Simulations'], ...rows]], '  ')}`;
}

/** A power analysis for a terminal. */
export function powerText({ study, population, target, goals }: Power): string {
  const { intercept, slope, interceptSd, slopeSd } = population;
  return [
    plainText([
      `SIMULATED: power of ${study}, if the model is true and nobody is excluded.`,
      `Observers have slope ${significant(slope, 3)} (SD ${significant(slopeSd, 3)}) and intercept ${significant(intercept, 3)} (SD ${significant(interceptSd, 3)}). Tests are two-sided, at 5%.`,
    ]),
    ...goals.map((goal) => goalText(goal, target)),
  ].join('\n\n');
}
