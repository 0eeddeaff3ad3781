/** Logistic regression on the cues and on one layer of learned rectified features of them. */
export interface Network {
  /** For each hidden unit, a weight for each cue and then a bias. */
  hidden: number[][];
  /** A weight for each hidden unit, one for each cue, and then a bias. */
  output: number[];
}

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export function logOdds({ hidden, output }: Network, cues: ArrayLike<number>): number {
  const count = cues.length;
  let total = output[hidden.length + count];
  for (let cue = 0; cue < count; cue++) total += output[hidden.length + cue] * cues[cue];
  for (let unit = 0; unit < hidden.length; unit++) {
    const weights = hidden[unit];
    let drive = weights[count];
    for (let cue = 0; cue < count; cue++) drive += weights[cue] * cues[cue];
    if (drive > 0) total += output[unit] * drive;
  }
  return total;
}
