import type { JSX } from 'preact';
import { renderToStaticMarkup } from 'preact-render-to-string';
import { STYLE } from '../report/style.ts';
import { counted, list } from '../wording.ts';
import { type Figure, PanelSvg } from './figure.tsx';

const FIGURE_STYLE = `
main { max-width: 760px; }
a { color: var(--accent); }
nav ol { columns: 2 300px; margin: 20px 0; padding: 0; list-style: none; font-size: 0.95rem; }
nav li { padding: 2px 0; }
nav span { display: inline-block; width: 2em; color: var(--quiet); }
.row { display: flex; flex-wrap: wrap; gap: 12px; margin-bottom: 12px; align-items: flex-start; }
.row > svg { width: auto; max-width: 100%; }
figcaption { color: var(--ink); font-size: 0.95rem; }
figcaption ul { margin: 10px 0; padding: 0; list-style: none; }
figcaption li { padding: 3px 0 3px 12px; border-left: 3px solid #009e73; }
figcaption li.fails { border-color: #d55e00; background: #fff4ec; }
@media screen and (max-width: 560px) {
  .row { justify-content: center; }
  .row > svg[width="171"] { width: calc(50% - 6px); }
}
`;

export const fileNameOf = ({ id }: Figure): string => `figure-${id}.svg`;

/** How many of the figures' claims hold, and where the others are. */
export function verdictOf(figures: Figure[]): string {
  const claims = figures.flatMap((figure) => figure.claims);
  const failing = figures.filter((figure) => figure.claims.some(({ holds }) => !holds)).map(({ id }) => id);
  const tally = `${claims.filter(({ holds }) => holds).length} of ${counted(claims.length, 'claim')} hold.`;
  return failing.length > 0
    ? `${tally} See Figure${failing.length > 1 ? 's' : ''} ${list(failing)} for the rest.`
    : tally;
}

function Section({ figure }: { figure: Figure }): JSX.Element {
  return (
    <section id={`figure-${figure.id}`}>
      <h2>{`Figure ${figure.id}. ${figure.title}`}</h2>
      <figure>
        {figure.rows.map((row) => (
          <div class="row">
            {row.map((panel) => (
              <PanelSvg panel={panel} />
            ))}
          </div>
        ))}
        <figcaption>
          <p>{figure.caption}</p>
          <ul>
            {figure.claims.map(({ text, holds }) => (
              <li class={holds ? undefined : 'fails'}>
                <b>{holds ? 'Holds:' : 'Does not hold:'}</b> {text}
              </li>
            ))}
          </ul>
          <a href={fileNameOf(figure)}>{fileNameOf(figure)}</a>
        </figcaption>
      </figure>
    </section>
  );
}

/** A page without scripts, which needs no other file to show its figures. */
export function figuresPage(figures: Figure[]): string {
  const title = 'Bayesian hierarchical grouping';
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{title}</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE + FIGURE_STYLE }} />
      </head>
      <body>
        <main>
          <h1>{title}</h1>
          <p>
            The figures of Froyen, Feldman and Singh (2015),{' '}
            <i>Bayesian hierarchical grouping: perceptual grouping as mixture estimation</i>, computed by pragnanz with
            the paper’s objects and hyperparameters, and with its own stimuli and refined search. Under each are the
            paper’s claims about it, checked against the numbers.
          </p>
          <p class="finding">{verdictOf(figures)}</p>
          <nav aria-label="Figures">
            <ol>
              {figures.map(({ id, title }) => (
                <li>
                  <span>{id}</span>
                  <a href={`#figure-${id}`}>{title}</a>
                </li>
              ))}
            </ol>
          </nav>
          {figures.map((figure) => (
            <Section figure={figure} />
          ))}
        </main>
      </body>
    </html>
  );
  return `<!doctype html>${renderToStaticMarkup(page)}`;
}
