import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Exit } from '../../protocol.ts';
import { type Api, Refused } from '../saving/api.ts';
import { say } from '../study.ts';
import { Button, Page, Prose } from './page.tsx';

/** A preview's own answers against the model. */
function Report({ api }: { api: Api }): VNode {
  const [report, setReport] = useState<string | Refused>();
  useEffect(() => {
    api
      .file('/api/run/report')
      .then((file) => file.text())
      .then(setReport, setReport);
  }, [api]);
  if (report === undefined) return <p role="status">{say('preview.fitting')}</p>;
  if (report instanceof Refused) return <p role="status">{say('preview.noReport')}</p>;

  // The frame runs no script. It shares our origin only so that it can be made as tall as its content.
  const fit = ({ currentTarget: frame }: { currentTarget: HTMLIFrameElement }): void => {
    const content = frame.contentDocument?.documentElement as HTMLElement;
    new ResizeObserver(() => frame.style.setProperty('height', `${content.offsetHeight + 2}px`)).observe(content);
  };
  return <iframe title={say('preview.report')} sandbox="allow-same-origin" srcdoc={report} onLoad={fit} />;
}

interface Props {
  exit: Exit;
  /** Absent for a person who was turned away before consent. */
  runId?: string;
  /** Given for a preview that has a report. */
  reportFrom?: Api;
  restart?: { label: string; onClick(): void };
}

export function ExitPage({ exit, runId, reportFrom, restart }: Props): VNode {
  const { outcome, code, url, credited, debriefHtml } = exit;
  return (
    <Page name={outcome} title={say(`${outcome}.title`)}>
      <p>{say(`${outcome}.text`)}</p>
      {outcome === 'screened-out' && !runId && <p>{say('screened-out.screen')}</p>}
      {credited && <p>{say('exit.credited')}</p>}
      {code && (
        <p class="code">
          {say('exit.code')} <output dir="ltr">{code}</output>
        </p>
      )}
      {(url || restart) && (
        <div class="actions">
          {url && (
            <a class="button primary" href={url} rel="noreferrer">
              {say('exit.return')}
            </a>
          )}
          {restart && <Button {...restart} />}
        </div>
      )}
      {reportFrom && <Report api={reportFrom} />}
      {debriefHtml && <Prose html={debriefHtml} />}
      {runId && runId !== code && <p class="aside">{say('exit.reference', { id: runId })}</p>}
    </Page>
  );
}
