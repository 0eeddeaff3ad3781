import type { VNode } from 'preact';
import { say, study, studyTitle } from '../study.ts';
import { Button, Page, Prose } from './page.tsx';

/** `shrunk`: this is a preview in a window that is too small for the study. */
export function ConsentPage({ shrunk, done }: { shrunk: boolean; done(agreed: boolean): void }): VNode {
  return (
    <Page name="consent" title={studyTitle()}>
      {study.task && <p class="aside">{say('consent.length', { minutes: Math.ceil(study.task.minutes) })}</p>}
      {shrunk && <p class="note">{say('preview.shrunk')}</p>}
      <Prose html={study.consent.html} />
      <div class="actions">
        <Button primary label={say('consent.agree')} onClick={() => done(true)} />
        <Button label={say('consent.decline')} onClick={() => done(false)} />
      </div>
    </Page>
  );
}
