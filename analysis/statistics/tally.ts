/**
 * How often each person gave each answer to each stimulus. A slot is `stimulus * width + answer`; in a binary tally the
 * answer is the outcome, 0 or 1.
 */
export interface Tally {
  /** The number of possible answers. */
  width: number;
  people: number;
  /** Person i's entries run from `starts[i]` up to `starts[i + 1]`, in the order of their slots. */
  starts: Uint32Array;
  slots: Uint32Array;
  counts: Uint32Array;
  /** Everyone's answers, by slot. */
  totals: Float64Array;
  trials: number;
}

export type AddAnswer = (stimulus: number, answer: number, count?: number) => void;

/** Tallies what `read` adds for each person. Those who add nothing are left out. */
export function tallyAnswers<Person>(
  people: readonly Person[],
  { stimuli, width, maxEntries }: { stimuli: number; width: number; maxEntries: number },
  read: (person: Person, add: AddAnswer) => void,
): Tally {
  const slots = new Uint32Array(maxEntries);
  const counts = new Uint32Array(maxEntries);
  const totals = new Float64Array(stimuli * width);
  const own = new Uint32Array(stimuli * width);
  const starts = [0];
  let end = 0;
  let trials = 0;
  const add: AddAnswer = (stimulus, answer, count = 1) => {
    if (count === 0) return;
    const slot = stimulus * width + answer;
    if (own[slot] === 0) slots[end++] = slot;
    own[slot] += count;
  };
  for (const person of people) {
    const start = end;
    read(person, add);
    if (end === start) continue;
    slots.subarray(start, end).sort();
    for (let entry = start; entry < end; entry++) {
      const slot = slots[entry];
      counts[entry] = own[slot];
      totals[slot] += own[slot];
      trials += own[slot];
      own[slot] = 0;
    }
    starts.push(end);
  }
  return {
    width,
    people: starts.length - 1,
    starts: Uint32Array.from(starts),
    slots: slots.subarray(0, end),
    counts: counts.subarray(0, end),
    totals,
    trials,
  };
}

/** These people's answers, by slot. */
export function totalsOf({ starts, slots, counts, totals }: Tally, people: number[]): Float64Array {
  const sums = new Float64Array(totals.length);
  for (const person of people) {
    for (let entry = starts[person]; entry < starts[person + 1]; entry++) sums[slots[entry]] += counts[entry];
  }
  return sums;
}

/** The sum, over one person's trials, of a value that each slot has. */
export function sumForPerson({ starts, slots, counts }: Tally, person: number, values: Float64Array): number {
  let sum = 0;
  for (let entry = starts[person]; entry < starts[person + 1]; entry++) sum += counts[entry] * values[slots[entry]];
  return sum;
}

export function trialsOfPerson({ starts, counts }: Tally, person: number): number {
  let sum = 0;
  for (let entry = starts[person]; entry < starts[person + 1]; entry++) sum += counts[entry];
  return sum;
}
