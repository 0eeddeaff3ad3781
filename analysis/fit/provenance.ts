import manifest from '../../package.json' with { type: 'json' };
import { SPLIT_SEED } from '../statistics/pooled.ts';
import type { Provenance } from './types.ts';

export function provenanceOf(
  dataHash: string,
  stimulusSeed: number | null,
  settings: Pick<Provenance, 'options' | 'model'>,
): Provenance {
  return { version: manifest.version, dataHash, seeds: { stimuli: stimulusSeed, splitHalf: SPLIT_SEED }, ...settings };
}
