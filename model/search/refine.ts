import type { Fit, Piece } from '../object.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';

export interface Cell {
  members: readonly number[];
  fit: Fit;
}

export function refine(_problem: Problem, start: Piece[], _pairs: Pair[], _onStep: () => void): Cell[] {
  return start.map((piece) => ({ members: piece.members(), fit: piece.fit }));
}
