import type { Power, PowerAt, PowerGoal } from '../simulation/power.ts';
import { count, fixed, people, percent, sentences, significant } from '../wording.ts';
import { plainText } from './summary.ts';

function goalText({ rival, participants, tried }: PowerGoal, target: number): string {
  const aim = rival === null ? 'To show the slope' : `To tell the model from “${rival}”`;
  const most = tried.at(-1) as PowerAt;
  const shown = tried.find((at) => at.participants === participants) ?? most;
  const answer = `${people(shown.participants)} give ${percent(shown.power)} power, ${participants === null ? 'short of' : 'which meets'} ${percent(target)}`;
  const warning =
    rival !== null &&
    most.reversed > 0.2 &&
    `The rival wins ${percent(most.reversed)} of the largest simulations: the average of different people’s curves takes its shape. Compare them with a random-slope fit.`;
  const rows = tried.map((at) => [
    count(at.participants),
    percent(at.power),
    fixed(100 * at.se, 1),
    count(at.simulations),
  ]);
  return `${plainText([sentences(`${aim}: ${answer}.`, warning)])}\n${plainText([[['People', 'Power', 'SE', 'Simulations'], ...rows]], '  ')}`;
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
