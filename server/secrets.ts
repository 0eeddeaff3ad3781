import { createHash, randomBytes, randomInt, timingSafeEqual } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

export function randomHex(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}

/** Without look-alikes and vowels, so that it can be read out and spells nothing. */
const CODE_ALPHABET = 'CDFGHJKMNPQRTVWX34679';

export function randomCode(length: number): string {
  return Array.from({ length }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
}

export function randomSeed(): number {
  return randomInt(2 ** 31);
}

export function sameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(expected)));
}
