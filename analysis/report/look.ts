// What all figures share.
import { printable } from '../wording.ts';

export const INK = '#1d2430';
export const DATA = '#1f5fa8';
export const MODEL = '#c2410c';
export const FONT = 'system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif';
export const SIMULATED = 'SIMULATED DATA';
export const GROUND = '<rect width="100%" height="100%" fill="white"/>';
const CHARACTER_PIXELS = 7;

/** The text, cut to fit a width. */
export function shortened(text: string, pixels: number): string {
  const room = Math.floor(pixels / CHARACTER_PIXELS);
  const letters = [...printable(text)];
  return letters.length > room ? `${letters.slice(0, room - 1).join('')}…` : letters.join('');
}
