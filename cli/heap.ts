// Streaming and serving make much garbage and keep little. Left to itself, V8 answers that with heaps four times too large.
import { setFlagsFromString } from 'node:v8';

/** It holds for workers too. */
export function limitOldGeneration(): void {
  setFlagsFromString('--heap-growing-percent=30');
}

/** Not for a server, whose requests would outlive so small a young generation. */
export function keepHeapSmall(): void {
  limitOldGeneration();
  setFlagsFromString('--semi-space-growth-factor=1');
}
