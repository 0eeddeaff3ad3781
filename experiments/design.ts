// Deals a run's trials from a stimulus set.
import { groups, range, sort } from 'd3-array';
import { pointInDisc } from '../stimuli/dots.ts';
import { round, rounded } from '../stimuli/geometry.ts';
import { type Random, seededRandom } from '../stimuli/random.ts';
import type { Dealing, Placement, PlannedTrial, Stimulus, TrialRole } from './definition.ts';
import type { TrialCounts } from './options.ts';

const PREVIEW_PRACTICE = 2;

/** The level that marks a stimulus as one for catch trials. Name its obvious answer, unless placement decides it. */
export const catchLevel = (answer?: string): string => (answer ? `catch:${answer}` : 'catch');

export const isCatch = ({ level }: Stimulus): boolean => level.split(':')[0] === 'catch';

/** Any turn, either handedness, and a move of up to `jitter` degrees. */
export function randomPlacement(random: Random, jitter = 0): Placement {
  return {
    mirrored: random.index(2) === 1,
    rotationDeg: round(random.uniform(0, 360)),
    offset: rounded([pointInDisc(jitter, random)])[0],
    seed: random.seed(),
  };
}

/** Draws without replacement, and starts again when all are drawn. */
export function deck<Item>(items: readonly Item[], random: Random): () => Item {
  let left: Item[] = [];
  return () => {
    if (left.length === 0) left = random.shuffled(items);
    return left.pop() as Item;
  };
}

/** One slot's `count` items. After any number of consecutive slots, no item has been dealt twice more than another. */
function shareOut(items: number[], count: number, slot: number): number[] {
  // Every slot must see the same order, and a scrambled one, so that each share is a fair sample.
  const order = seededRandom(items.length).shuffled(items);
  return range(count).map((index) => order[(slot * count + index) % order.length]);
}

export interface Recipe<Geometry> extends TrialCounts {
  /** So many people divide the trials among them. */
  peoplePerSet?: number;
  /** As many as take about a minute and a half. */
  previewTrials: number;
  /** Orders stimuli roughly as the predictor does, but quickly, so that a preview can span it. */
  rank(geometry: Geometry): number;
  /** Called for main trials level by level, and then for the others. */
  arrange(): Pick<PlannedTrial, 'choices' | 'placement'> & { correct?: string };
}

/** Practice, then main and catch trials in random order. People cover each level's stimuli evenly, by their slots. */
export function planTrials<Geometry>(
  stimuli: Stimulus<Geometry>[],
  { random, slot, preview }: Dealing,
  recipe: Recipe<Geometry>,
): PlannedTrial[] {
  const indices = range(stimuli.length);
  const obvious = indices.filter((index) => isCatch(stimuli[index]));
  const ordinary = indices.filter((index) => !isCatch(stimuli[index]));

  function wholeRun(): number[] {
    const { trialsPerLevel, peoplePerSet = 1 } = recipe;
    const levels = groups(ordinary, (index) => stimuli[index].level);
    const set = levels.flatMap(([, members]) => shareOut(members, trialsPerLevel, Math.floor(slot / peoplePerSet)));
    return peoplePerSet === 1 ? set : shareOut(set, Math.ceil(set.length / peoplePerSet), slot);
  }

  function previewRun(): number[] {
    const ranked = sort(random.shuffled(ordinary), (index) => recipe.rank(stimuli[index].geometry));
    const count = recipe.previewTrials;
    return range(count).map((index) => ranked[Math.floor(((index + 0.5) * ranked.length) / count)]);
  }

  function trial(stimulus: number, role: TrialRole): PlannedTrial {
    const obviousAnswer = isCatch(stimuli[stimulus]) ? stimuli[stimulus].level.slice('catch:'.length) : '';
    const { choices, placement, correct = obviousAnswer } = recipe.arrange();
    return { stimulus, role, choices, correct: correct || null, placement };
  }

  const dealt = preview ? previewRun() : wholeRun();
  const main = dealt.map((stimulus) => trial(stimulus, 'main'));

  const drawObvious = deck(obvious, random);
  const catchCount = preview || obvious.length === 0 ? 0 : recipe.catchTrials;
  const catches = range(catchCount).map(() => trial(drawObvious(), 'catch'));

  // Practice starts easy, and where it can it gives away no stimulus of this run.
  const seen = new Set(dealt);
  const unseen = ordinary.filter((index) => !seen.has(index));
  const drawOrdinary = deck(unseen.length > 0 ? unseen : ordinary, random);
  const practiceCount = Math.min(recipe.practiceTrials, preview ? PREVIEW_PRACTICE : Infinity);
  const practice = range(practiceCount).map((index) =>
    trial(obvious.length > 0 && index < practiceCount / 2 ? drawObvious() : drawOrdinary(), 'practice'),
  );

  return [...practice, ...random.shuffled([...main, ...catches])];
}
