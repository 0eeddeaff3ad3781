// All that a task of one's own needs. `z` is exported so that it shares this package's zod.
export { z } from 'zod';
export { logOdds } from '../model/index.ts';
export * from '../stimuli/index.ts';
export * from './definition.ts';
export * from './design.ts';
export * from './display.ts';
export * from './groupings.ts';
export * from './list.ts';
export * from './one-or-two.ts';
export * from './options.ts';
export type * from './view.ts';
