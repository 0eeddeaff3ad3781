// What a researcher has put on the playground.
import { type Dispatch, type StateUpdater, useState } from 'preact/hooks';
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
  /** Gives a way to make several changes that are undone as one, such as the steps of a drag. */
  gesture(): History['change'];
  undo?(): void;
}

const MOST_UNDONE = 50;

const kept = new Map<string, unknown>();

/** State that outlives the page, so that a look at a study loses nothing. */
export function useKept<T>(name: string, initial: () => T): [T, Dispatch<StateUpdater<T>>] {
  const state = useState(() => (kept.get(name) as T) ?? initial());
  kept.set(name, state[0]);
  return state;
}

export function useHistory(initial: () => Work): History {
  // The latest is first.
  const [states, setStates] = useKept('history', () => [initial()]);
  function gesture(): History['change'] {
    let begun = false;
    return (changes) => {
      const replaced = begun ? 1 : 0;
      begun = true;
      setStates((all) => [{ ...all[0], ...changes }, ...all.slice(replaced, replaced + MOST_UNDONE)]);
    };
  }
  return {
    work: states[0],
    change: (changes) => gesture()(changes),
    gesture,
    undo: states.length > 1 ? () => setStates(states.slice(1)) : undefined,
  };
}
