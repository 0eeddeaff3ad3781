import type { Fit } from '../fit/types.ts';
import { printable, SIMULATED_LABEL } from '../wording.ts';
import type { Table } from './section.ts';
import { findingOf, sampleOf, sectionsOf } from './sections.ts';

const LINE = /\S.{0,95}(?=\s|$)|\S+/g;

function tableLines(table: Table): string[] {
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  return table.map((row) =>
    row.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join('   '),
  );
}

/** Lays out paragraphs and tables for a terminal.  */
export function plainText(blocks: (string | Table)[], indent = ''): string {
  return blocks
    .flatMap((block) => (typeof block === 'string' ? (block.match(LINE) ?? []) : tableLines(block)))
    .map((line) => indent + printable(line))
    .join('\n');
}

/** A fit for a terminal. */
export function summaryText(fit: Fit): string {
  const { source, provenance } = fit;
  return [
    plainText([
      ...(fit.simulated ? [SIMULATED_LABEL] : []),
      `${source.title}: ${sampleOf(fit)}, on ${source.predictor}`,
      findingOf(fit),
    ]),
    ...sectionsOf(fit).map(({ title, blocks }) => `${title}\n${plainText(blocks, '  ')}`),
    `pragnanz ${provenance.version}, data hash ${provenance.dataHash.slice(0, 16)}`,
  ].join('\n\n');
}
