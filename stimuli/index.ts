export * from './dots.ts';
export * from './drawing.ts';
export * from './geometry.ts';
export * from './masks.ts';
export * from './random.ts';
export * from './scene.ts';
export * from './silhouette.ts';
export * from './svg.ts';
