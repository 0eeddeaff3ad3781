import { bisectLeft, cumsum } from 'd3-array';
import { logistic, type Network } from '../../model/layers/network.ts';
import { seededUniform } from '../../model/layers/random.ts';

export interface Example {
  cues: number[];
  /** The share of people who said "together". */
  target: number;
  weight: number;
}

export interface Training {
  units: number;
  /** The weight of the Gaussian prior on the standardised weights, against the mean cross-entropy. */
  decay: number;
  steps: number;
}

const BATCH = 64;
const RATE = 0.01;

/** Minimises the weighted cross-entropy by Adam, on standardised cues; the result takes raw ones. */
export function fitNetwork(examples: Example[], { units, decay, steps }: Training): Network {
  const random = seededUniform(1);
  const count = examples[0].cues.length;
  const total = examples.reduce((sum, { weight }) => sum + weight, 0);
  const average = (term: (cues: number[]) => number): number =>
    examples.reduce((sum, { cues, weight }) => sum + weight * term(cues), 0) / total;
  const means = examples[0].cues.map((_, cue) => average((cues) => cues[cue]));
  const spreads = means.map((mean, cue) => Math.sqrt(average((cues) => (cues[cue] - mean) ** 2)) || 1);
  const cumulative = cumsum(examples, ({ weight }) => weight);

  const row = count + 1;
  const outputAt = units * row;
  const weights = Float64Array.from({ length: outputAt + units + row }, () => (random() - 0.5) * 0.3);
  const [gradient, momentum, power] = [0, 1, 2].map(() => new Float64Array(weights.length));
  // The hidden units' activity, then the cues, then a constant 1.
  const inputs = new Float64Array(units + row).fill(1);
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (let drawn = 0; drawn < BATCH; drawn++) {
      const { cues, target } = examples[bisectLeft(cumulative, random() * cumulative[examples.length - 1])];
      for (let cue = 0; cue < count; cue++) inputs[units + cue] = (cues[cue] - means[cue]) / spreads[cue];
      for (let unit = 0; unit < units; unit++) {
        let drive = 0;
        for (let cue = 0; cue < row; cue++) drive += weights[unit * row + cue] * inputs[units + cue];
        inputs[unit] = Math.max(0, drive);
      }
      let odds = 0;
      for (let at = 0; at < inputs.length; at++) odds += weights[outputAt + at] * inputs[at];
      const error = (logistic(odds) - target) / BATCH;
      for (let at = 0; at < inputs.length; at++) gradient[outputAt + at] += error * inputs[at];
      for (let unit = 0; unit < units; unit++) {
        if (inputs[unit] === 0) continue;
        const blame = error * weights[outputAt + unit];
        for (let cue = 0; cue < row; cue++) gradient[unit * row + cue] += blame * inputs[units + cue];
      }
    }
    const rate = RATE * (1 - step / steps) * Math.sqrt(1 - 0.999 ** step);
    for (let at = 0; at < weights.length; at++) {
      const slope = gradient[at] + (at < weights.length - 1 ? decay * weights[at] : 0);
      momentum[at] += 0.1 * (slope - momentum[at]);
      power[at] += 0.001 * (slope * slope - power[at]);
      weights[at] -= (rate * momentum[at]) / (Math.sqrt(power[at]) + 1e-8);
    }
  }

  const forRawCues = (start: number): number[] => {
    const slopes = spreads.map((spread, cue) => weights[start + cue] / spread);
    return [...slopes, slopes.reduce((bias, slope, cue) => bias - slope * means[cue], weights[start + count])];
  };
  return {
    hidden: Array.from({ length: units }, (_, unit) => forRawCues(unit * row)),
    output: [...weights.subarray(outputAt, outputAt + units), ...forRawCues(outputAt + units)],
  };
}
