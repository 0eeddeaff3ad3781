export type { ClusterPrior } from './cluster/cluster-model.ts';
export { type Completion, complete, occlude } from './complete.ts';
export { CONTOUR, type CurvePrior, PAPER } from './curve/law.ts';
export { axisPoints } from './curve/spline.ts';
export type { Point, Points } from './geometry.ts';
export { group, neighbours } from './group.ts';
export { type Grouping, type Slice, slice, type TreeGroup, type TreeNode } from './grouping.ts';
export type { Group } from './groups.ts';
export * from './layers/index.ts';
export { logSum } from './logs.ts';
export {
  type Labels,
  logMarginal,
  logOdds,
  type Posterior,
  posteriors,
  type ScoredGrouping,
  scoreGrouping,
} from './named.ts';
export type { Cloud, Fit, Form, ObjectClass, ObjectModel, Outline, Piece, Ribs, Scene } from './object.ts';
export { LIMITS, type Options } from './options.ts';
export { type Box, boxAround, type Field, field, predict, type Surface } from './predict.ts';
export { sharing } from './sharing.ts';
