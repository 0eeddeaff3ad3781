// The result of an analysis. It is plain JSON, and small whatever the number of trials.
import type { RunKind } from '../../experiments/protocol.ts';
import type { Drawing } from '../../stimuli/drawing.ts';
import type { ExclusionRule } from '../exclusions.ts';
import type { Comparison } from '../statistics/comparison.ts';
import type { Line } from '../statistics/design.ts';
import type { GuessAndLapse } from '../statistics/lapse.ts';
import type { Advantage } from '../statistics/mixed/held-out.ts';
import type { MixedModel } from '../statistics/mixed/model.ts';
import type { NoiseCeiling, PooledLogOdds } from '../statistics/pooled.ts';
import type { Headline, Regression } from '../statistics/regression.ts';

export interface Source {
  /** The study's slug, or the table's name. */
  name: string;
  title: string;
  kind: RunKind | 'table';
  /** Completes "log odds of …". */
  outcome: string;
  predictor: string;
  predictorDescription: string;
}

/** The headline on some of the answers. */
export interface BriefFit {
  trials: number;
  participants: number;
  headline: Headline | null;
  /** Why there is no headline. */
  reason: string | null;
}

export interface Exclusions {
  /** False for previews, whose answers are all fitted: the counts then say what the rules would have left out. */
  applied: boolean;
  /** `unfinished` runs are fitted as far as they got; `withdrawn` and `screenedOut` ones never are. */
  runs: { started: number; finished: number; unfinished: number; withdrawn: number; screenedOut: number };
  mainTrials: number;
  excludedPeople: number;
  excludedTrials: number;
  /** The rules in force. A trial that breaks several counts under each. `people` is null for a rule about trials. */
  rules: { rule: ExclusionRule; label: string; people: number | null; trials: number }[];
  without: BriefFit;
}

/** All the answers of a task that has more than two. */
export interface ConditionalLogit extends Regression {
  answers: string[];
  trials: number;
  comparison: Comparison | null;
}

export interface HyperparameterFit {
  /** `range` is that of the fits that left people out. */
  values: { name: string; label: string; paper: number; fitted: number; range: [number, number] }[];
  /** Of the mixed model, as in a `Comparison`. */
  mixedAic: { paper: number; fitted: number } | null;
  /** In nats an answer. The values were fitted anew without the people they are judged on. */
  heldOutLogLoss: { paper: number; fitted: number };
  fittedAdvantage: Advantage;
  /** Null if the answers cannot tell. */
  winner: 'fitted' | 'paper' | null;
  folds: number;
}

/** Some answers, with their mean predictor. */
export interface Cell {
  predictor: number;
  ones: number;
  trials: number;
}

/** A stimulus whose answers the fit misses by much. */
export interface Miss extends Cell {
  label: string;
  /** The share of 1s that the fit expects. */
  expected: number;
  picture: Drawing | null;
}

/** What the figures draw. */
export interface Plots {
  domain: [number, number];
  /** The pooled cells, or an even sample of them. */
  cells: Cell[];
  /** All the answers, in about equal groups along the predictor. */
  bins: Cell[];
  /** Each stimulus's answers, when there are few enough to draw one by one. */
  answers: Cell[] | null;
  /** Firth's fit of each person, or of an even sample of them. */
  people: Line[];
  misses: Miss[];
  /** Thumbnails of the images in `misses`, as data addresses by id. */
  images: Record<string, string>;
}

export interface Provenance {
  version: string;
  /** SHA-256 of the answers and stimuli, whatever their order and ids. */
  dataHash: string;
  /** `stimuli` is null for a table; `splitHalf` deals people into the noise ceiling's halves. */
  seeds: { stimuli: number | null; splitHalf: number };
  /** A study's settings, or how a table was read. */
  options: Record<string, unknown>;
  /** How the predictor was computed. Null when a table supplied it. */
  model: Record<string, unknown> | null;
}

/** A null estimate has its reason in `notEstimated`, under the same key. An absent one does not apply. */
export interface Estimates {
  headline: Headline | null;
  logistic: Regression | null;
  firth: (Line & { se: Line }) | null;
  /** For the predictor against the intercept alone, from BIC. */
  log10BayesFactor: number | null;
  pooledLogOdds: PooledLogOdds | null;
  noiseCeiling: NoiseCeiling | null;
  randomIntercept: MixedModel | null;
  randomSlope?: MixedModel | null;
  comparison: Comparison | null;
  guessAndLapse?: GuessAndLapse | null;
  conditionalLogit?: ConditionalLogit | null;
  hyperparameters?: HyperparameterFit | null;
}

export type Reasons = Partial<Record<keyof Estimates, string>>;

/** What any set of answers gives, from a study or a table. */
export interface Results extends Estimates {
  trials: number;
  participants: number;
  notEstimated: Reasons;
  plots: Plots | null;
}

export interface Fit extends Results {
  /** True if no person gave these answers. */
  simulated: boolean;
  source: Source;
  /** The paper's pooled regression on the original answers. */
  published: { source: string; r2: number; lrt: number } | null;
  /** Null for a table. */
  exclusions: Exclusions | null;
  /** Each condition apart, if there are several. The other estimates pool them. */
  conditions: (BriefFit & { name: string })[];
  /** What a reader should know about the data. */
  notes: string[];
  /** A paragraph for a paper. */
  methods: string;
  provenance: Provenance;
}

export interface FitOptions {
  /** Also fit the mixed model in which slopes differ between people. */
  randomSlope?: boolean;
  /** Also fit the model's own hyperparameters. It computes every predictor some hundred times. */
  hyperparameters?: boolean;
  /** Told the share of the work that is done, from 0 to 1. */
  onProgress?(share: number): void;
}
