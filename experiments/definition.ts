import type { z } from 'zod';
import type { Segmentation } from '../model/index.ts';
import type { Drawing, Point } from '../stimuli/drawing.ts';
import type { Random } from '../stimuli/random.ts';
import type { Raster } from '../stimuli/scene.ts';
import type { InstructionPage, TrialView } from './view.ts';

/** One member of a study's stimulus set. It is stored as JSON when the study is saved. */
export interface Stimulus<Geometry = unknown> {
  /** Readable, and unique within the set. */
  key: string;
  /** Stimuli of one level are pooled into one cell of the paper's figure. */
  level: string;
  /** What the design varies, under snake_case names; exports give each a column. */
  features: Record<string, number | string>;
  geometry: Geometry;
}

/** Where one trial puts its stimulus: mirrored in x, then turned, then moved. */
export interface Placement {
  mirrored: boolean;
  rotationDeg: number;
  offset: Point;
  /** For what is not the stimulus, such as a mask. */
  seed: number;
}

/** Only `main` trials are fitted. `catch` trials have an obvious answer, and feed an exclusion rule. */
export type TrialRole = 'practice' | 'main' | 'catch';

export interface PlannedTrial {
  /** An index into the stimulus set. */
  stimulus: number;
  role: TrialRole;
  /** The answer behind each of the view's choices. The browser reports a position, and never sees these names. */
  choices: string[];
  correct: string | null;
  placement: Placement;
}

export interface Dealing {
  random: Random;
  /** The run's place in its condition, from 0. Designs that share stimuli out among people rotate on it. */
  slot: number;
  /** A preview lasts about two minutes, and still spans the predictor. */
  preview: boolean;
}

export type { Raster };

export interface ImageLibrary {
  load(id: string): Promise<Raster>;
  /** Stores the pixels without loss and returns their id, which depends on the pixels alone. */
  save(image: Raster): Promise<string>;
  /** The model's `segment` of a stored image. The server runs several side by side, and keeps each result. */
  segment?(id: string): Promise<Segmentation>;
}

export interface ModelContext {
  /** Values that replace the paper's, by the names in `Experiment.hyperparameters`. */
  hyperparameters: Record<string, number>;
  images: ImageLibrary;
}

export interface Predictor<Geometry> {
  /** What the number means, for axes and the codebook. */
  description: string;
  compute(geometry: Geometry, context: ModelContext): number | Promise<number>;
}

/** One explanation of the answers: a logistic regression on some predictors. */
export interface Account {
  label: string;
  predictors: string[];
  /** For a conditional logit over all answers: the predictor that holds each one's value. The first answer's is 0. */
  alternatives?: Record<string, string>;
}

/**
 * A task, whole. Every method is pure and runs on the server; the browser gets only what `instructions` and `view`
 * return.
 */
export interface Experiment<Options = Record<string, unknown>, Geometry = unknown> {
  name: string;
  title: string;
  /** One sentence for researchers. */
  summary: string;
  /** Every field has a default, and `.meta({ title, description })`: the console's form and the manual use them. */
  options: z.ZodType<Options>;
  /** The English of all that the task says to a participant. `question` is shown with the choices. */
  wording: Record<string, string> & { question: string };
  /** Every possible answer. */
  answers: string[];

  stimuli(
    options: Options,
    context: { random: Random; images: ImageLibrary },
  ): Stimulus<Geometry>[] | Promise<Stimulus<Geometry>[]>;
  /** One run's trials in order, practice first. */
  design(stimuli: Stimulus<Geometry>[], options: Options, dealing: Dealing): PlannedTrial[];
  instructions(options: Options): InstructionPage[];
  view(geometry: Geometry, trial: Pick<PlannedTrial, 'choices' | 'placement'>, options: Options): TrialView;
  /** The side, in degrees, of the square that a screen must fit. */
  size(options: Options): number;
  /** The stimulus and procedure in a few sentences, for a methods section. */
  method(options: Options): string;

  /** The binary response that is fitted. */
  outcome: {
    /** Completes "log odds of …". */
    label: string;
    /** `null` leaves an answer out of the binary fit. */
    of(answer: string, correct: string | null): 0 | 1 | null;
    /** The share of 1s that guessing gives, where the task has a right answer. */
    guessRate?: number;
  };
  /** Under snake_case names; exports give each a column. */
  predictors: Record<string, Predictor<Geometry>>;
  /** Raise it when a predictor's values change, so that cached ones are computed again. */
  predictorVersion: number;
  /** The headline, on one predictor. */
  model: Account;
  rivals: Account[];
  /** Positive settings of the model that can be fitted to answers. */
  hyperparameters?: Record<string, { label: string; paper: number }>;
  /** The paper's pooled regression on the original answers. */
  published?: { source: string; r2: number; lrt: number };
  /** What `simulate` uses unless told otherwise. */
  typicalObserver: { intercept: number; slope: number };

  /** The stimulus, unplaced, for researchers. */
  picture(geometry: Geometry): Drawing;
  /** The same, coloured by the model's grouping. */
  explain(geometry: Geometry, context: ModelContext): Drawing | Promise<Drawing>;
}

/** Infers a task's types while it is written, and hides them from the code that runs every task alike. */
export function defineExperiment<Options, Geometry>(experiment: Experiment<Options, Geometry>): Experiment {
  return experiment as Experiment;
}
