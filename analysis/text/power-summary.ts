import type { Power, PowerAt, PowerGoal } from '../simulation/power.ts';
import { count, fixed, people, percent, significant } from '../wording.ts';
import { plainText } from './summary.ts';

function goalText({ rival, participants, tried }: PowerGoal, target: number): string {
  const aim = rival === null ? 'To show the slope' : `To tell the model from “${rival}”`;
  const most = tried.at(-1) as PowerAt;
  const shown = tried.find((at) => at.participants === participants) ?? most;
  const answer = `${people(shown.participants)} give ${percent(shown.power)} power, ${participants === null ? 'short of' : 'which meets'} ${percent(target)}`;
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
