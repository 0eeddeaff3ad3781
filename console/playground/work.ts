// What a researcher has put on the playground.
import { useState } from 'preact/hooks';
import type { Box, Point } from '../../model/index.ts';

export type Objects = 'cluster' | 'contour' | 'part';
export type Mode = Objects | 'photograph';

/** Dots, or the vertices of a closed outline. */
export interface Figure {
  /** Edits keep it, so it tells a changed figure from another one. */
  source: { name: string };
  points: Point[];
  /** What the stage shows. Edits keep it too, so that nothing shifts under the pointer. */
  frame: Box;
  occluder?: Box;
}

export interface Photograph {
  name: string;
  image: ImageData;
}

/** Clusters and contours share the dots, so that one figure can be seen both ways. */
export interface Work {
  mode: Mode;
  dots: Figure;
  shape: Figure;
  photograph?: Photograph;
}

export interface History {
  work: Work;
  /** A change that can be undone. */
  change(changes: Partial<Work>): void;
  /** A change that is undone with the one before it, such as each step of a drag. */
  amend(changes: Partial<Work>): void;
  undo?(): void;
}

const MOST_UNDONE = 50;

/** Outlives the page, so that a look at a study loses nothing. The latest is first. */
let kept: Work[] | undefined;

export function useHistory(initial: () => Work): History {
  const [states, setStates] = useState(() => kept ?? [initial()]);
  kept = states;
  return {
    work: states[0],
    change: (changes) => setStates((all) => [{ ...all[0], ...changes }, ...all.slice(0, MOST_UNDONE)]),
    amend: (changes) => setStates(([latest, ...rest]) => [{ ...latest, ...changes }, ...rest]),
    undo: states.length > 1 ? () => setStates((all) => all.slice(all.length > 1 ? 1 : 0)) : undefined,
  };
}
