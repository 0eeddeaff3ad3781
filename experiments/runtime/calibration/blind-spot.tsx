import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button, Page } from '../pages/page.tsx';
import { say } from '../study.ts';
import { SWEEPS } from './geometry.ts';

const START_CM = 3;
/** By the clock and the card, so that it is the same on every display. */
const CM_PER_SECOND = 2.5;
/** From the window's edges to the square, and to where the ball stops. */
const MARGIN = 24;

interface Props {
  pixelsPerCm: number;
  /** With how far from the square the ball vanished each time, in centimetres, or `null` if it reached the edge. */
  done(offsetsCm: number[] | null): void;
}

/** A ball moves away from a square until it enters the left eye's blind spot. */
export function BlindSpotPage({ pixelsPerCm, done }: Props): VNode {
  const [offsets, setOffsets] = useState<number[]>([]);
  const [moving, setMoving] = useState(false);
  const ball = useRef<HTMLDivElement>(null);
  const offsetCm = useRef(START_CM);

  useLayoutEffect(() => {
    const place = (cm: number): void => {
      offsetCm.current = cm;
      ball.current?.style.setProperty('transform', `translateX(${-cm * pixelsPerCm}px)`);
    };
    place(START_CM);
    if (!moving) return undefined;
    const start = performance.now();
    let frame = requestAnimationFrame(function move(time) {
      place(START_CM + (CM_PER_SECOND * Math.max(0, time - start)) / 1000);
      if (offsetCm.current * pixelsPerCm > document.documentElement.clientWidth - 2 * MARGIN) done(null);
      else frame = requestAnimationFrame(move);
    });
    return () => cancelAnimationFrame(frame);
  }, [moving, pixelsPerCm, done]);

  const press = (): void => {
    setMoving(!moving);
    if (!moving) return;
    const all = [...offsets, offsetCm.current];
    if (all.length === SWEEPS) done(all);
    else setOffsets(all);
  };

  return (
    <Page name="blind-spot" title={say('blind-spot.title')} wide>
      <p>{say('blind-spot.text')}</p>
      <div class="track" style={{ '--margin': `${MARGIN}px` }}>
        <div class="ball" ref={ball} />
        <div class="square" />
      </div>
      <div class="actions">
        <Button primary focused label={say(moving ? 'blind-spot.gone' : 'blind-spot.start')} onClick={press} />
        <p role="status">{say('blind-spot.count', { number: offsets.length + 1, total: SWEEPS })}</p>
      </div>
    </Page>
  );
}
