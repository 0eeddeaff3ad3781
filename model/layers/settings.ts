import learned from './learned.json' with { type: 'json' };
import type { Network } from './network.ts';

/** Each gives the log odds that people put two things in one segment. */
export interface Networks {
  /** Two cells, from their border. */
  border: Network;
  /** Two touching regions of any size. */
  merge: Network;
  /** Any two superpixels. */
  pair: Network;
}

/** Chosen by cross-validation on the training photographs. The networks are written by scripts/learn-layers.ts. */
export const SETTINGS = {
  networks: learned as Networks,
  superpixels: 200,
  /** Log odds by which a region e times smaller merges sooner while superpixels form, to keep their sizes alike. */
  smallFirst: 0.8,
  mergings: 16,
  /** The range of the noise on confident log odds that makes the mergings differ. */
  jitter: 4,
  sticks: { discount: 0.15, concentration: 3 },
  /** The pairs' log odds are scaled and shifted, since a covariance of low rank blurs them. */
  pairGain: 2,
  pairShift: 1,
  rank: 20,
  noise: 0.01,
  likelihood: { observations: 110, smoothing: 100 },
  /** Propagation stops when a sweep moves a layer's log probability by less. */
  tolerance: 0.5,
  /** The search starts from the mergings, each stopped at different log odds in this range. */
  startOdds: [-0.2, 1.8],
  climbs: 6,
  proposals: 15,
  /** A smaller share of the image is no segment of its own. */
  minArea: 0.003,
  /** Scores are divided by this. Untempered, the posterior is far surer than people are of one another. */
  temperature: 32,
};

export type Settings = typeof SETTINGS;

/** Without the spatial prior the likelihood must part things alone, so its weight is tuned apart. */
export const SETTINGS_WITHOUT_SPACE: Settings = {
  ...SETTINGS,
  likelihood: { ...SETTINGS.likelihood, observations: 300 },
};
