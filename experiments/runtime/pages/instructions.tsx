import type { Session } from '../../protocol.ts';
import { Picture } from '../display/picture.tsx';
import { say, study } from '../study.ts';
import type { Frame } from './frame.tsx';
import { Button, Page, Prose } from './page.tsx';

export async function showInstructions(frame: Frame, pages: Session['instructions']): Promise<void> {
  for (let index = 0; index < pages.length; ) {
    const { html, figures } = pages[index];
    index += await frame.show<number>((turn) => (
      <Page name="instructions" title={say('instructions.title')}>
        <p class="aside">{say('instructions.count', { number: index + 1, total: pages.length })}</p>
        <Prose html={html} />
        <div class="figures">
          {figures.map(({ drawing, caption }, position) => (
            <figure key={position}>
              <Picture drawing={drawing} />
              <figcaption>{study.wording[caption] ?? caption}</figcaption>
            </figure>
          ))}
        </div>
        <div class="actions">
          <Button primary focused label={say('instructions.next')} onClick={() => turn(1)} />
          {index > 0 && <Button label={say('instructions.back')} onClick={() => turn(-1)} />}
        </div>
      </Page>
    ));
  }
}
