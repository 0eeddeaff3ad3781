// The charting libraries take longer to load than a fit takes to run, so they are loaded on first use.
import type { Fit } from '../fit.ts';

/** A self-contained HTML page, without scripts. */
export async function renderReport(fit: Fit): Promise<string> {
  return (await import('./page.tsx')).reportPage(fit);
}

/** Standalone SVGs by name: `answers`, `log-odds`, `people` and `misses`, as far as the fit supports them. */
export async function renderFigures(fit: Fit): Promise<Record<string, string>> {
  return (await import('./figures.ts')).figureFiles(fit);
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
