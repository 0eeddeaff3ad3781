// Usage: npx tsx scripts/task-docs.ts
// Rewrites what the manual takes from the tasks' code: the tables and pictures of docs/tasks.md, and the example in
// docs/own-task.md.
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { sort } from 'd3-array';
import sharp from 'sharp';
import { z } from 'zod';
import type { Experiment } from '../experiments/definition.ts';
import { isCatch } from '../experiments/design.ts';
import { experiments } from '../experiments/list.ts';
import { seededRandom } from '../stimuli/random.ts';
import { drawingToSvg } from '../stimuli/svg.ts';
import { imagesInMemory } from './images-in-memory.ts';

export const PAGES = ['docs/tasks.md', 'docs/own-task.md'];

type Field = z.core.JSONSchema.JSONSchema;

function table(...rows: string[][]): string {
  const [head, ...body] = rows.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`);
  return [head, `|${'---|'.repeat(rows[0].length)}`, ...body].join('\n');
}

function allowed(field: Field): string {
  if (field.type === 'array') {
    const each = allowed(field.items as Field);
    return `up to ${field.maxItems}${each && `, each ${each}`}`;
  }
  return field.minimum === undefined ? '' : `${field.minimum} to ${field.maximum}`;
}

function taskTables({ options, predictors, model, rivals }: Experiment): string {
  const fields = Object.entries(z.toJSONSchema(options, { io: 'input' }).properties as Record<string, Field>);
  const optionRows = fields.map(([name, field]) => [
    `\`${name}\``,
    `\`${JSON.stringify(field.default).replaceAll(',', ', ')}\``,
    allowed(field),
    // The page says once that a default is ours unless its row names a source.
    `${field.title}. ${field.description?.replace(' The default is ours.', '')}`,
  ]);
  const predictorRows = Object.entries(predictors).map(([name, { description }]) => {
    const users = [model, ...rivals].filter(({ predictors, alternatives = {} }) =>
      [...predictors, ...Object.values(alternatives)].includes(name),
    );
    return [`\`${name}\``, description, users.map(({ label }) => label).join('; ')];
  });
  return [
    table(['Predictor', 'Meaning', 'Used by'], ...predictorRows),
    table(['Option', 'Default', 'Range', 'Meaning'], ...optionRows),
  ].join('\n\n');
}

/** A page with each `<!-- generated: NAME -->` block made afresh. */
export async function refreshed(page: string): Promise<string> {
  const blocks = new Map(experiments.map((task) => [task.name, taskTables(task)]));
  blocks.set('example', `\`\`\`js\n${await readFile('examples/own-task.mjs', 'utf8')}\`\`\``);
  return page.replace(/(<!-- generated: (\S+) -->\n).*?(<!-- end -->)/gs, (_, start, name, end) => {
    if (!blocks.has(name)) throw new Error(`Nothing is generated under the name ${name}.`);
    return `${start}${blocks.get(name)}\n${end}`;
  });
}

/** The stimuli with a low, middling and high prediction, and the model's reading of the last. */
async function strip(task: Experiment): Promise<string> {
  const [side, gap] = [200, 8];
  const images = imagesInMemory();
  const context = { hyperparameters: {}, images };
  const stimuli = await task.stimuli(task.options.parse({}), { random: seededRandom(1), images });
  const main = stimuli.filter((stimulus) => !isCatch(stimulus)).map(({ geometry }) => geometry);
  const predictions = await Promise.all(
    main.map((shown) => task.predictors[task.model.predictors[0]].compute(shown, context)),
  );
  const ranked = sort(main.keys(), (index) => predictions[index]);
  const chosen = [0.05, 0.5, 0.995].map((share) => main[ranked[Math.floor(share * main.length)]]);
  const drawings = [...chosen.map((shown) => task.picture(shown)), await task.explain(chosen[2], context)];

  const addresses = new Map<string, string>();
  for (const shape of drawings.flatMap(({ shapes }) => shapes)) {
    if (shape.kind !== 'image') continue;
    const { data, width, height } = await images.load(shape.id);
    const jpeg = await sharp(data, { raw: { width, height, channels: 3 } })
      .jpeg({ quality: 70 })
      .toBuffer();
    addresses.set(shape.id, `data:image/jpeg;base64,${jpeg.toString('base64')}`);
  }
  const imageHref = (id: string): string => addresses.get(id) ?? '';
  const size = Math.max(...drawings.map((drawing) => drawing.size));
  const panels = drawings.map((drawing, index) => {
    const panel = drawingToSvg({ ...drawing, size }, { pixels: side, imageHref });
    return `<g transform="translate(${index * (side + gap)})">${panel}</g>`;
  });
  const width = panels.length * (side + gap) - gap;
  const frame = `width="${width}" height="${side}" viewBox="0 0 ${width} ${side}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${panels.join('')}</svg>\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const path of PAGES) await writeFile(path, await refreshed(await readFile(path, 'utf8')));
  for (const task of experiments) await writeFile(`docs/images/task-${task.name}.svg`, await strip(task));
}
