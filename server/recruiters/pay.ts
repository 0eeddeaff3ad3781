import type { RunRecord } from '../../analysis/study-data.ts';
import type { Outcome } from '../../experiments/protocol.ts';

/** Taking the answers back after the last trial does not forfeit the pay. */
export function earnsPay(outcome: Outcome, { savedTrials, plannedTrials }: RunRecord): boolean {
  return outcome === 'finished' || (outcome === 'withdrawn' && savedTrials >= (plannedTrials ?? Infinity));
}
