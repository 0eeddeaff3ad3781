import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Command } from 'commander';
import { showProgress } from '../progress.ts';

export const figuresCommand = new Command('figures')
  .description('compute the figures of Froyen, Feldman and Singh (2015), and check their claims')
  .requiredOption('--out <dir>', 'write an SVG for each figure, index.html and figures.json here')
  .option('--json', "print each figure's caption, claims and numbers as JSON")
  .action(async ({ out, json }: { out: string; json?: boolean }) => {
    await mkdir(out, { recursive: true });
    const { FIGURES, figureFiles, verdictOf } = await import('../../analysis/paper-figures/index.tsx');
    const progress = showProgress('Computing figures');
    const figures = FIGURES.map((compute, done) => {
      progress.update(done / FIGURES.length);
      return compute();
    });
    const files = figureFiles(figures);
    progress.end();
    for (const [name, text] of Object.entries(files)) await writeFile(join(out, name), text);
    const summary = `Wrote ${figures.length} figures. Open ${join(out, 'index.html')}\n${verdictOf(figures)}`;
    console.log(json ? files['figures.json'] : summary);
  });
