import type { ComponentChildren, JSX } from 'preact';
import { renderToStaticMarkup } from 'preact-render-to-string';
import type { Fit } from '../fit/types.ts';
import { SIGNIFICANCE } from '../statistics/inference.ts';
import type { Section, Table } from '../text/section.ts';
import { findingOf, isThin, sampleOf, sectionsOf } from '../text/sections.ts';
import { SIMULATED_LABEL } from '../wording.ts';
import { chartsOf, type Figure } from './figures.ts';
import { missLines, missPicture } from './misses.ts';
import { SIMULATED_PAGES, STYLE } from './style.ts';

/** Markup that this package made, and escaped as it did. */
const trusted = (html: string): { dangerouslySetInnerHTML: { __html: string } } => ({
  dangerouslySetInnerHTML: { __html: html },
});

function Numbers({ table: [header, ...rows] }: { table: Table }): JSX.Element {
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {header.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, ...cells]) => (
            <tr>
              <th scope="row">{name}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Part({
  title,
  blocks = [],
  children,
}: {
  title: string;
  blocks?: Section['blocks'];
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <section>
      <h2>{title}</h2>
      {blocks.map((block) => (typeof block === 'string' ? <p>{block}</p> : <Numbers table={block} />))}
      {children}
    </section>
  );
}

/** Each chart is drawn at two sizes, so that its text is readable on a phone. */
function figuresOf(fit: Fit): Partial<Record<Figure['name'], JSX.Element>> {
  const narrow = chartsOf(fit, { width: 358, height: 330 });
  return Object.fromEntries(
    chartsOf(fit, { width: 760, height: 420 }).map(({ name, caption, svg }, i) => [
      name,
      <figure>
        <div class="wide" {...trusted(svg)} />
        <div class="narrow" {...trusted(narrow[i].svg)} />
        <figcaption>{caption}</figcaption>
      </figure>,
    ]),
  );
}

function Misses({ fit: { plots, source } }: { fit: Fit }): JSX.Element | null {
  if (!plots?.misses.length) return null;
  const title = source.kind === 'preview' ? 'Where you and the model parted' : 'What the model gets most wrong';
  return (
    <Part
      title={title}
      blocks={[
        `The stimuli whose answers are least likely under the fit. Percentages are chances of ${source.outcome}.`,
      ]}
    >
      <div class="misses">
        {plots.misses.map((miss) => (
          <figure>
            <div {...trusted(missPicture(miss, plots, 240))} />
            <figcaption>
              {missLines(miss, source.outcome).map((line) => (
                <span>{line}</span>
              ))}
            </figcaption>
          </figure>
        ))}
      </div>
    </Part>
  );
}

function Provenance({ fit: { provenance, source } }: { fit: Fit }): JSX.Element {
  const { version, dataHash, seeds, options, model } = provenance;
  const written = (value: object): string => JSON.stringify(value, null, 1).replace(/\n */g, ' ').replaceAll('"', '');
  const facts = {
    Source: source.name,
    Version: `pragnanz ${version}`,
    'Data hash': dataHash,
    Seeds: written(seeds),
    Options: written(options),
    ...(model && { Model: written(model) }),
  };
  return (
    <Part title="Provenance">
      <dl>
        {Object.entries(facts).map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </Part>
  );
}

/** A preview's result, for someone who has just met the task. */
function previewFinding({ headline, plots, notEstimated }: Fit): string {
  if (!plots) return 'There are no answers to show yet. Take a preview, then come back here.';
  if (!headline)
    return `No curve can be drawn through your answers. ${notEstimated.headline} Another preview will add more.`;
  if (headline.method === 'firth' && headline.estimate.slope > 0) {
    return 'Your answers follow the model perfectly: one cut through its predictions sorts them all.';
  }
  if (headline.p >= SIGNIFICANCE) {
    return `Your answers lean ${headline.estimate.slope > 0 ? 'the model’s way' : 'against the model'}, but are too few to be sure of it. That is usual for a preview: a study collects thousands.`;
  }
  return headline.estimate.slope > 0
    ? 'Your answers follow the model: the stronger its prediction, the more often you went that way.'
    : 'Your answers run against the model: the stronger its prediction, the less often you went that way.';
}

function Report({ fit }: { fit: Fit }): JSX.Element {
  const { source, simulated } = fit;
  const preview = source.kind === 'preview';
  const figures = figuresOf(fit);
  const beside: Partial<Record<Section['id'], ComponentChildren>> = {
    pooled: !(preview && isThin(fit)) && figures['log-odds'],
    models: figures.people,
  };
  const statistics = sectionsOf(fit).map(({ id, title, blocks }) => (
    <Part title={title} blocks={blocks}>
      {beside[id]}
    </Part>
  ));
  const record = [<Part title="Methods" blocks={[fit.methods]} />, <Provenance fit={fit} />];
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${simulated ? 'Simulated data: ' : ''}${source.title}`}</title>
        <style {...trusted(simulated ? STYLE + SIMULATED_PAGES : STYLE)} />
      </head>
      <body>
        {simulated && <header class="simulated">{SIMULATED_LABEL}</header>}
        <main>
          <p class="sample">{preview ? `${source.title}: ${sampleOf(fit)}` : sampleOf(fit)}</p>
          <h1>{preview ? 'Your answers against the model' : source.title}</h1>
          <div class="finding">
            <p>{preview ? previewFinding(fit) : findingOf(fit)}</p>
            {!preview && fit.comparison && <p>{fit.comparison.verdict}</p>}
          </div>
          <p class="aside">
            {preview
              ? `The model saw the same stimuli and gave each a number, knowing nothing of your answers. If it sees as you do, the chance of ${source.outcome} rises from left to right.`
              : `${source.predictor}: ${source.predictorDescription}`}
          </p>
          {figures.answers}
          {!preview && statistics}
          <Misses fit={fit} />
          {preview ? (
            <details>
              <summary>The full statistics</summary>
              <p>{findingOf(fit)}</p>
              {statistics}
              {record}
            </details>
          ) : (
            record
          )}
        </main>
      </body>
    </html>
  );
}

export const reportPage = (fit: Fit): string => `<!doctype html>\n${renderToStaticMarkup(<Report fit={fit} />)}\n`;
