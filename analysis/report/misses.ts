// The stimuli that a fit gets most wrong, drawn.
import escapeHtml from 'escape-html';
import { drawingToSvg } from '../../stimuli/svg.ts';
import type { Fit, Miss, Plots } from '../fit/types.ts';
import { count, fixed, percent, printable, significant } from '../wording.ts';
import { FONT, GROUND, INK, MODEL, SIMULATED, shortened } from './look.ts';

/** Near 0 and 1, a large miss can lie within one percent. */
const chance = (share: number): string => (share * (1 - share) < 0.05 ? `${fixed(100 * share, 1)}%` : percent(share));

/** What was answered and what the fit expected, as short lines. */
export function missLines({ label, predictor, ones, trials, expected }: Miss, outcome: string): string[] {
  const answered =
    trials === 1
      ? `Answer: ${ones ? outcome : `not ${outcome}`}`
      : `Answers ${chance(ones / trials)} (${count(ones)} of ${count(trials)})`;
  return [label, `Predictor ${significant(predictor, 3)}`, answered, `Fit ${chance(expected)}`].filter(Boolean);
}

export function missPicture({ picture, label }: Miss, { images }: Plots, pixels: number): string {
  return picture ? drawingToSvg(picture, { pixels, title: printable(label), imageHref: (id) => images[id] }) : '';
}

/** The drawn stimuli that the fit misses most, on one sheet. */
export function missesSheet({ plots, simulated, source }: Fit): string | null {
  const drawn = plots?.misses.filter(({ picture }) => picture) ?? [];
  if (!plots || drawn.length === 0) return null;
  const [side, gap, lineHeight, top] = [200, 16, 17, 40];
  const tileHeight = side + 5 * lineHeight + gap / 2;
  const [width, height] = [gap + 3 * (side + gap), top + Math.ceil(drawn.length / 3) * tileHeight];
  const text = (content: string, x: number, y: number, room: number, style = ''): string =>
    `<text x="${x}" y="${y}"${style}>${escapeHtml(shortened(content, room))}</text>`;
  const tiles = drawn.map((miss, i) => {
    const lines = missLines(miss, source.outcome).map((line, row) =>
      text(line, 0, side + (row + 1.2) * lineHeight, side + gap),
    );
    const place = `${gap + (i % 3) * (side + gap)} ${top + Math.floor(i / 3) * tileHeight}`;
    return `<g transform="translate(${place})">${missPicture(miss, plots, side)}${lines.join('')}</g>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}" font-size="13" fill="${INK}">`,
    GROUND,
    text(`Largest misses in the chance of ${source.outcome}`, gap, 26, width - 170),
    simulated ? text(SIMULATED, width - gap, 26, width, ` text-anchor="end" font-weight="700" fill="${MODEL}"`) : '',
    ...tiles,
    '</svg>',
  ].join('');
}
