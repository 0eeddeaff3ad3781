import { association } from './association/index.ts';
import { clusters } from './clusters/index.ts';
import { contour } from './contour/index.ts';
import type { Experiment } from './definition.ts';
import { lattice } from './lattice/index.ts';
import { parts } from './parts/index.ts';
import { scenes } from './scenes/index.ts';

/** The tasks that `npm start` makes studies of. */
export const starterExperiments: Experiment[] = [lattice, contour, parts];

export const experiments: Experiment[] = [...starterExperiments, association, clusters, scenes];
