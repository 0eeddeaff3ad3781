// All that a task of one's own needs. `z` is exported so that it shares this package's zod.
export { z } from 'zod';
export * from './definition.ts';
export type * from './view.ts';
