// The charting libraries take longer to load than a fit takes to run, so they are loaded on first use.
import type { Fit } from '../fit/types.ts';
import { missesSheet } from './misses.ts';

/** A self-contained HTML page, without scripts. */
export async function renderReport(fit: Fit): Promise<string> {
  return (await import('./page.tsx')).reportPage(fit);
}

/** Standalone SVGs by name: `answers`, `log-odds`, `people` and `misses`, as far as the fit supports them. */
export async function renderFigures(fit: Fit): Promise<Record<string, string>> {
  const { chartsOf } = await import('./figures.ts');
  const charts = chartsOf(fit, { width: 640, height: 440 }).map(({ name, svg }) => [name, svg]);
  const misses = missesSheet(fit);
  return { ...Object.fromEntries(charts), ...(misses && { misses }) };
}

/** The same figures as files by name, each as SVG and as PNG at three times the size. It needs Node. */
export async function renderFigureFiles(fit: Fit): Promise<Record<string, Uint8Array>> {
  const { default: sharp } = await import('sharp');
  const files: Record<string, Uint8Array> = {};
  for (const [name, svg] of Object.entries(await renderFigures(fit))) {
    const bytes = new TextEncoder().encode(svg);
    files[`${name}.svg`] = bytes;
    files[`${name}.png`] = await sharp(bytes, { density: 3 * 72 })
      .png()
      .toBuffer();
  }
  return files;
}
