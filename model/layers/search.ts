import { keyOf, type Labels } from './labels.ts';
import { type Board, detach, type Move, merge, shift, split, swap } from './moves.ts';
import { randomIndex } from './random.ts';

export interface Scored {
  layerOf: Labels;
  score: number;
}

/** Each move, as many times as it has chances in ten. */
const MOVES: Move[] = [split, split, detach, merge, merge, merge, swap, swap, swap, shift];
const SHIFTS_AFTER_SPLIT = 2;

/**
 * Scores the starts, then climbs from each of the best few: a random move is kept if it raises the score.
 * Returns every labelling that it met, kept or not, the best first.
 */
export function search(
  starts: Labels[],
  board: Board,
  { climbs, proposals }: { climbs: number; proposals: number },
  onProgress?: (share: number) => void,
): Scored[] {
  const met = new Map<string, Scored>();
  const visit = (layerOf: Labels): Scored => {
    const key = keyOf(layerOf);
    const scored = met.get(key) ?? { layerOf, score: board.model.score(layerOf) };
    met.set(key, scored);
    return scored;
  };
  const propose = ({ layerOf }: Scored): Scored => {
    const move = MOVES[randomIndex(board.random, MOVES.length)];
    let proposal = visit(move(layerOf, board));
    // A raw split is ragged, and would seldom be kept without tidying.
    for (let shifts = 0; move === split && shifts < SHIFTS_AFTER_SPLIT; shifts++) {
      const tidied = visit(shift(proposal.layerOf, board));
      if (tidied.score <= proposal.score) break;
      proposal = tidied;
    }
    return proposal;
  };

  const ranked = (): Scored[] => [...met.values()].sort((a, b) => b.score - a.score);

  for (const start of starts) visit(start);
  const chosen = ranked().slice(0, climbs);
  chosen.forEach((start, climb) => {
    let current = start;
    for (let step = 0; step < proposals; step++) {
      const proposal = propose(current);
      if (proposal.score > current.score) current = proposal;
    }
    onProgress?.((climb + 1) / chosen.length);
  });
  return ranked();
}
