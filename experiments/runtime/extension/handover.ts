import type { CalibrationMethod } from '../../messages.ts';
import type { RunState } from '../../protocol.ts';

/** What a researcher's own experiment may know of its run. */
export interface RunFacts extends Pick<RunState, 'id' | 'kind' | 'condition'> {
  calibration: CalibrationMethod;
  /** In CSS pixels. */
  pixelsPerDegree: number;
}

/** What the study's page passes to the extension. It travels in the URL fragment, which no server sees. */
export interface Handover {
  /** The link that the participant followed, on the server's origin. */
  studyUrl: string;
  token: string;
  nextTrial: number;
  run: RunFacts;
  /** All that the extension says. */
  words: Record<'saving' | 'slow' | 'otherTab' | 'continueHere' | 'withdraw' | 'confirmWithdrawal', string>;
}

const KEY = 'pragnanz';

export function handoverUrl(externalUrl: string, handover: Handover): string {
  const url = new URL(externalUrl);
  url.hash = new URLSearchParams({ [KEY]: JSON.stringify(handover) }).toString();
  return url.href;
}

/** Moves the handover from the address bar to this tab's storage, where a reload finds it. */
export function receiveHandover(): Handover | null {
  const received = new URLSearchParams(location.hash.slice(1)).get(KEY);
  // By folder, because all hosted experiments share an origin.
  const place = `${KEY} ${new URL('.', location.href).pathname}`;
  if (received) {
    sessionStorage.setItem(place, received);
    history.replaceState(null, '', location.pathname + location.search);
  }
  const handover: Handover | null = JSON.parse(sessionStorage.getItem(place) ?? 'null');
  // The page goes to this address in the end, so it must not be a script.
  return handover && /^https?:\/\//.test(handover.studyUrl) ? handover : null;
}
