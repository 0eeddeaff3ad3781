// One visit to a study's link, whatever state the person's run is in.
import type { End } from '../messages.ts';
import type { RunState, Session } from '../protocol.ts';
import { admit } from './admission.tsx';
import { ASSUMED_PIXELS_PER_DEGREE } from './calibration/geometry.ts';
import { handoverUrl } from './extension/handover.ts';
import { ExitPage } from './pages/exit.tsx';
import { claimText, Frame } from './pages/frame.tsx';
import { QuestionsPage } from './pages/questions.tsx';
import { Api, nullIf } from './saving/api.ts';
import { type Database, keepToken } from './saving/database.ts';
import { Outbox } from './saving/outbox.ts';
import { ScreenedOut, Setting } from './setting.ts';
import { say, study } from './study.ts';
import { runTask } from './task.ts';

/** People who share a browser have different recruiter IDs, and so different runs. */
const TOKEN_KEY = JSON.stringify([study.slug, study.preview, study.recruiterId]);

const fetchState = (api: Api): Promise<RunState | null> =>
  new Frame().wait('loading', api.get<RunState>('/api/run').catch(nullIf('unauthorised')));

class Visit {
  constructor(
    private readonly database: Database,
    private readonly token: string,
    private readonly outbox: Outbox,
    private readonly state: RunState,
  ) {}

  async run(returning: boolean): Promise<void> {
    const { outbox, state } = this;
    const { ending } = outbox.notes;
    if (ending?.outcome === 'withdrawn' || (ending && state.status === 'active')) return this.end(ending);
    if (state.exit) return this.showExit(state);
    if (state.status === 'abandoned') return this.salvage();

    outbox.keepAlive();
    const frame = new Frame(true);
    const result = await Promise.race([this.takePart(frame, returning), frame.withdrawn, outbox.interrupted]);
    if (result === 'handed-over') return;
    if (result !== 'other-tab' && result !== 'changed') return this.end({ outcome: result });
    if (result === 'other-tab') await new Frame().notify(result, { go: say('other-tab.continue') });
    location.reload();
  }

  private async takePart(frame: Frame, returning: boolean): Promise<End['outcome'] | 'handed-over'> {
    const { outbox, state } = this;
    const setting = new Setting(frame, outbox, outbox.nextTrial(state));
    try {
      if (!state.externalUrl) {
        await this.takeTask(frame, setting, returning);
        return 'finished';
      }
      await this.askQuestions(frame);
      if (returning) await frame.notify('reopen', { go: say('continue') });
      await setting.restore();
    } catch (error) {
      if (error instanceof ScreenedOut) return 'screened-out';
      throw error;
    } finally {
      setting.stopWatching();
    }
    await this.handOver(frame);
    return 'handed-over';
  }

  private async takeTask(frame: Frame, setting: Setting, returning: boolean): Promise<void> {
    const { outbox, state } = this;
    outbox.arrive(setting.trial, returning);
    const loading = outbox.api.get<Session>('/api/run/session');
    await this.askQuestions(frame);
    const session = await frame.wait('loading', loading, state.id);
    if (setting.trial >= session.trials.length) return;
    await setting.restore();
    await runTask(frame, outbox, setting, session);
  }

  private async askQuestions(frame: Frame): Promise<void> {
    const { outbox, state } = this;
    if (study.demographics.length === 0 || state.demographicsAnswered || outbox.notes.answered) return;
    await outbox.addDemographics(await frame.show((done) => <QuestionsPage done={done} />));
  }

  private async handOver(frame: Frame): Promise<void> {
    const { outbox, token } = this;
    const { id, kind, condition, nextTrial, externalUrl } = this.state;
    const { method = 'assumed', pixelsPerDegree = ASSUMED_PIXELS_PER_DEGREE } = outbox.notes.calibration ?? {};
    await frame.wait('loading', outbox.drain(), id);
    const url = handoverUrl(externalUrl as string, {
      studyUrl: location.origin + location.pathname + location.search,
      token,
      nextTrial,
      run: { id, kind, condition, calibration: method, pixelsPerDegree },
      words: {
        saving: say('saving.title'),
        slow: [say('saving.slow'), ...claimText(id)].join('\n\n'),
        otherTab: say('other-tab.text'),
        continueHere: say('other-tab.continue'),
        withdraw: say('withdraw.open'),
        confirmWithdrawal: `${say('withdraw.title')}\n\n${say('withdraw.text')}`,
      },
    });
    location.assign(url);
  }

  /** A run that was left too long shows no more trials, but still finishes if all of them were answered. */
  private async salvage(): Promise<void> {
    const { outbox, state } = this;
    const finishing = async (): Promise<RunState | null> =>
      state.externalUrl ? null : outbox.end({ outcome: 'finished' }).catch(nullIf('trials-missing'));
    const finished = await new Frame().wait('saving', finishing(), state.id);
    if (finished) return this.showExit(finished);

    const frame = new Frame(true);
    const asked = frame.notify('expired', {
      runId: state.id,
      // An external experiment keeps its unsent rows on its own origin.
      go: state.externalUrl ? say('expired.send') : undefined,
      other: this.restartLabel(),
    });
    const choice = await Promise.race([asked, frame.withdrawn]);
    if (choice === 'withdrawn') return this.end({ outcome: choice });
    return choice ? this.handOver(frame) : this.restart();
  }

  private async end(ending: End): Promise<void> {
    if (document.fullscreenElement) void document.exitFullscreen();
    const { id } = this.state;
    const ended = await new Frame().wait(
      'saving',
      this.outbox.end(ending).catch(nullIf('trials-missing', 'ended')),
      id,
    );
    if (ended) return this.showExit(ended);
    await new Frame().notify('unfinished', { runId: id, go: say('continue') });
    location.reload();
  }

  private async showExit({ id, exit, status, externalUrl }: RunState): Promise<void> {
    if (!exit) throw new Error('The run ended without an exit.');
    const label = this.restartLabel();
    const frame = new Frame(status !== 'withdrawn' && !study.preview);
    void frame.show(() => (
      <ExitPage
        exit={exit}
        runId={id}
        reportFrom={study.preview && status === 'finished' && !externalUrl ? this.outbox.api : undefined}
        restart={label ? { label, onClick: () => this.restart() } : undefined}
      />
    ));
    await this.end({ outcome: await frame.withdrawn });
  }

  /** Only a preview, or a lab's computer on a plain link, may start another run. */
  private restartLabel(): string | undefined {
    if (study.preview) return say('preview.again');
    return study.calibration.mode === 'lab' && !study.recruiterId ? say('exit.nextPerson') : undefined;
  }

  private async restart(): Promise<void> {
    await Promise.all([this.database.delete('tokens', TOKEN_KEY), this.outbox.discard()]);
    location.reload();
  }
}

/** Keeps the token of a researcher's resume link. False if it opens no run. */
async function acceptResumeLink(database: Database, token: string): Promise<boolean> {
  const linked = /^[0-9a-f]{64}$/.test(token) && (await fetchState(new Api('', token)));
  if (!linked) return false;
  // A browser that has this run already keeps its own token, under which its unsent answers wait.
  const kept = await database.get('tokens', TOKEN_KEY);
  const own = kept ? await fetchState(new Api('', kept)) : null;
  if (own?.id !== linked.id) await database.put('tokens', token, TOKEN_KEY);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

/** Goes on with the run behind `token`. False if there is none. */
async function continueRun(database: Database, token: string, returning: boolean): Promise<boolean> {
  // In this order, every answer is either in the outbox or counted in the state.
  const outbox = await Outbox.open(database, token);
  const state = await fetchState(outbox.api);
  if (state) await new Visit(database, token, outbox, state).run(returning);
  else await outbox.discard();
  return !!state;
}

export async function visit(database: Database): Promise<void> {
  const resumeToken = new URLSearchParams(location.hash.slice(1)).get('resume');
  if (resumeToken !== null && !(await acceptResumeLink(database, resumeToken))) {
    await new Frame().notify('bad-link');
    return;
  }
  const kept = await database.get('tokens', TOKEN_KEY);
  if (kept && (await continueRun(database, kept, true))) return;
  const token = await admit(new Frame(), () => keepToken(database, TOKEN_KEY));
  if (token) await continueRun(database, token, false);
}
