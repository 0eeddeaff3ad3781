// The HTML shells. Scripts draw everything inside them.
import type { ComponentChildren } from 'preact';
import { render } from 'preact-render-to-string';
import type { StudyPage } from '../experiments/protocol.ts';

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|sd|ug|ur|yi)(-|$)/;

const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16" stroke="#3556a8" stroke-width="3.4" stroke-linecap="round"><path d="M3 4.5h10.1M3 11.5h10.1" stroke-dasharray="0 5"/></svg>',
)}`;

interface Shell {
  title: string;
  language?: string;
  /** The page's bundle under /assets, without its extension. */
  bundle: string;
  scripted?: boolean;
}

function page({ title, language = 'en', bundle, scripted = true }: Shell, body: ComponentChildren): string {
  return `<!doctype html>${render(
    <html lang={language} dir={RIGHT_TO_LEFT.test(language) ? 'rtl' : 'ltr'}>
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="robots" content="noindex" />
        <title>{title}</title>
        <link rel="icon" href={ICON} />
        <link rel="stylesheet" href={`/assets/${bundle}.css`} />
        {scripted && <script type="module" src={`/assets/${bundle}.js`} />}
      </head>
      <body>{body}</body>
    </html>,
  )}`;
}

export function studyPage(study: StudyPage): string {
  // Inside a script element, only "<" can end the text early.
  const json = JSON.stringify(study).replaceAll('<', '\\u003c');
  return page(
    { title: study.title, language: study.language, bundle: 'participant/entry' },
    <>
      <main id="app">
        <noscript>{study.wording.noscript}</noscript>
      </main>
      <script type="application/json" id="study" dangerouslySetInnerHTML={{ __html: json }} />
    </>,
  );
}

export function noticePage(message: string): string {
  return page(
    { title: 'This link does not work', bundle: 'participant/entry', scripted: false },
    <main id="app">
      <section class="page">
        <h1>This link does not work</h1>
        <p>{message}</p>
      </section>
    </main>,
  );
}

export function consolePage(): string {
  return page({ title: 'pragnanz', bundle: 'console/entry' }, <div id="app" />);
}
