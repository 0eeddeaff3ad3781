export type * from './study-data.ts';
