// From a link with no run behind it to a started run, or to the reason why there is none.
import type { Device, Start, TurnAway } from '../messages.ts';
import type { Exit, RefusalCode, RunState } from '../protocol.ts';
import { presetScale, shrunkScale } from './calibration/calibrate.tsx';
import { isTouchDevice, screenFits } from './display/window.ts';
import { ConsentPage } from './pages/consent.tsx';
import { ExitPage } from './pages/exit.tsx';
import type { Frame } from './pages/frame.tsx';
import { makeRoom } from './pages/room.ts';
import { Api, Refused } from './saving/api.ts';
import { query, say, study } from './study.ts';

const NOTICES = ['paused', 'closed', 'missing-id', 'already-started', 'consent-changed'] as const;

function device(): Device {
  return {
    userAgent: navigator.userAgent.slice(0, 1000),
    screenWidth: screen.width,
    screenHeight: screen.height,
    pixelRatio: devicePixelRatio,
    touch: isTouchDevice(),
  };
}

async function turnAway(frame: Frame, outcome: TurnAway['outcome']): Promise<null> {
  const asked = new Api().post<Exit>(`/api/studies/${study.slug}/exits`, { query, outcome } satisfies TurnAway);
  const exit = await frame.wait('loading', asked);
  void frame.show(() => <ExitPage exit={exit} />);
  return null;
}

async function refuse(frame: Frame, code: RefusalCode): Promise<null> {
  if (code === 'full') return turnAway(frame, code);
  const name = NOTICES.find((notice) => notice === code);
  if (!name) throw new Error(`The server refused to start the run: ${code}.`);
  const go = name === 'paused' || name === 'consent-changed' ? say('reload') : undefined;
  await frame.notify(name, { go });
  location.reload();
  return null;
}

/** Returns the run's token, or `null` with the last page on show. `keepToken` is called only after consent. */
export async function admit(frame: Frame, keepToken: () => Promise<string>): Promise<string | null> {
  if (study.availability !== 'open') return refuse(frame, study.availability);
  const shrunk = shrunkScale(presetScale()) !== undefined;
  if (study.task && !shrunk) {
    const side = study.task.size * presetScale();
    if (!screenFits(side) || !(await makeRoom(frame, () => side))) return turnAway(frame, 'screened-out');
  }
  const agreed = await frame.show<boolean>((done) => <ConsentPage shrunk={shrunk} done={done} />);
  if (!agreed) return turnAway(frame, 'no-consent');

  const start = async (): Promise<string> => {
    const token = await keepToken();
    const body: Start = { query, consentVersion: study.consent.version, device: device() };
    await new Api('', token).post<RunState>(`/api/studies/${study.slug}/runs`, body);
    return token;
  };
  try {
    return await frame.wait('loading', start());
  } catch (error) {
    if (error instanceof Refused) return refuse(frame, error.code);
    throw error;
  }
}
