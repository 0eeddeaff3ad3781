import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, Page } from '../pages/page.tsx';
import { say } from '../study.ts';
import { CARD_CM } from './geometry.ts';

/** The card's long side, in CSS pixels, on any display from a television to a phone. */
const CARD_PIXELS = { least: 120, most: 720 };

/** A rectangle that the person makes as large as a card held against the screen. */
export function CardPage({ step, start, done }: { step: 1 | 2; start: number; done(length: number): void }): VNode {
  const [length, setLength] = useState(start);
  const resize = (to: number): void => setLength(Math.min(CARD_PIXELS.most, Math.max(CARD_PIXELS.least, to)));
  const breadth = (length * CARD_CM.short) / CARD_CM.long;
  // On a phone, the card fits only upright.
  const size = innerWidth < CARD_PIXELS.most ? { width: breadth, height: length } : { width: length, height: breadth };
  return (
    <Page name="card" title={say('card.title', { step })} wide>
      <p>{say(`card.text${step}`)}</p>
      <div class="actions">
        <Button label={say('card.smaller')} onClick={() => resize(length - 2)} />
        <input
          type="range"
          aria-label={say('card.size')}
          min={CARD_PIXELS.least}
          max={CARD_PIXELS.most}
          value={length}
          onInput={(event) => resize(event.currentTarget.valueAsNumber)}
        />
        <Button label={say('card.larger')} onClick={() => resize(length + 2)} />
        <Button primary label={say('card.done')} onClick={() => done(length)} />
      </div>
      <div class="card-room">
        <div class="card" style={{ width: `${size.width}px`, height: `${size.height}px` }} />
      </div>
    </Page>
  );
}
