import { useMutation } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { count, counted, list } from '../../analysis/wording.ts';
import type { StudyDetail, TaskInfo } from '../../server/console-api.ts';
import { faultsOf } from '../api.ts';
import { useInstallation } from '../queries.ts';
import { Confirm } from '../ui/confirm.tsx';
import { Card, Facts } from '../ui/page.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import { Samples, useDraft } from './draft.tsx';
import { Faults } from './frame.tsx';
import { HostedFiles, type Upload } from './hosted-files.tsx';
import type { Values } from './schema.ts';
import { Settings } from './settings.tsx';
import { TypedField } from './typed.tsx';

export interface Edits {
  settings: Values;
  slug?: string;
  upload?: Upload;
}

/** By form, so that a look at another page of the console loses nothing. */
const unsaved = new Map<string, Edits>();

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function showFirstFault(form: HTMLElement | null): void {
  const first = form?.querySelector<HTMLElement>('[aria-invalid="true"], .fault');
  first?.closest('details')?.setAttribute('open', '');
  first?.focus();
}

/** The runs that a change of design would discard, in words. */
function tryOutsOf({ counts: { preview, simulated } }: StudyDetail): string {
  const runs = [counted(preview.started, 'preview'), counted(simulated.started, 'simulated run')];
  return list(runs.filter((text) => !text.startsWith('0')));
}

interface StudyFormProps {
  task: TaskInfo;
  initial: Values;
  /** The study that is being changed. A new one has `slugFor`, which suggests a name for its title. */
  study?: StudyDetail;
  slugFor?(title: string): string;
  save(edits: Edits): Promise<StudyDetail>;
  onSaved?(study: StudyDetail): void;
}

export function StudyForm({ task, initial, study, slugFor, save, onSaved }: StudyFormProps): JSX.Element {
  const { designSettings } = useInstallation();
  const form = useRef<HTMLFormElement>(null);
  const [name] = useState(location.pathname + JSON.stringify(study ? null : initial));
  const [edits, setEdits] = useState(unsaved.get(name));
  const [asking, setAsking] = useState(false);

  const settings = edits?.settings ?? initial;
  const slug = edits?.slug ?? slugFor?.(String(settings.title)) ?? study?.slug;
  const draft = useDraft(task.name, settings);

  function keep(next?: Edits): void {
    const changed = next && !same(next, { settings: initial }) ? next : undefined;
    if (changed) unsaved.set(name, changed);
    else unsaved.delete(name);
    setEdits(changed);
  }
  const saving = useMutation({
    mutationFn: () => save({ ...edits, settings, slug }),
    onSuccess(saved) {
      keep();
      onSaved?.(saved);
    },
  });
  function edit(changes: Partial<Edits>): void {
    saving.reset();
    keep({ settings, ...edits, ...changes });
  }
  useEffect(() => void (saving.error && showFirstFault(form.current)), [saving.error]);

  useEffect(() => {
    if (!edits) return undefined;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [edits]);

  const error = saving.error ?? draft.error;
  const faults = faultsOf(error);
  const redesigned = designSettings.some((key) => !same(settings[key], initial[key]));
  const discarded = study && redesigned ? tryOutsOf(study) : '';
  function submit(event: Event): void {
    event.preventDefault();
    if (discarded && faults.length === 0) setAsking(true);
    else saving.mutate();
  }

  const { design, samples = [], stimulusCount = 0 } = draft.preview ?? {};
  return (
    <form ref={form} class="study-form" noValidate onSubmit={submit}>
      <div class="stack roomy">
        <Faults.Provider value={faults}>
          <Settings
            task={task}
            frozen={study?.frozen ?? false}
            value={settings}
            onChange={(changed) => edit({ settings: changed })}
            slugField={
              <fieldset class="contents" disabled={!slugFor}>
                <TypedField
                  schema={{ type: 'string', title: 'Link name', description: `Participants open /s/${slug}.` }}
                  path="slug"
                  value={slug}
                  onChange={(changed) => edit({ slug: String(changed) })}
                />
              </fieldset>
            }
            filesField={
              <HostedFiles
                elsewhere={Boolean((settings.options as Values).url)}
                stored={study?.hostedFiles ?? []}
                upload={edits?.upload}
                onChange={(upload) => edit({ upload })}
              />
            }
          />
        </Faults.Provider>
      </div>
      <div class="form-side">
        {task.typicalObserver && (
          <Card
            title="What participants get"
            about={draft.error && design && 'With the last settings that were valid.'}
          >
            {!draft.preview && !draft.error && <Loading label="Drawing stimuli" />}
            {!draft.preview && draft.error && <p class="quiet">The stimuli appear once the settings are complete.</p>}
            {design && (
              <div class="stack" aria-busy={draft.query.isFetching}>
                <Samples samples={samples} />
                <Facts
                  rows={[
                    ['Expected duration', `about ${design.minutes} min`],
                    ['Trials for each person', count(design.trials)],
                    ['Stimuli', count(stimulusCount)],
                    ['Screen needed', `${design.size.toFixed(1)}° square`],
                  ]}
                />
              </div>
            )}
          </Card>
        )}
        <div class="form-actions stack">
          {faults.length > 0 ? (
            <Notice tone="bad">
              {faults.length === 1 ? 'One setting needs' : 'Some settings need'} a fix.{' '}
              <button type="button" class="link" onClick={() => showFirstFault(form.current)}>
                Show me
              </button>
            </Notice>
          ) : (
            <Failure error={error} />
          )}
          {discarded && <Notice tone="warning">This changes the design, so saving discards {discarded}.</Notice>}
          {saving.isSuccess && <Notice tone="good">Saved.</Notice>}
          <div class="row">
            <button type="submit" class="button primary grow" disabled={saving.isPending || (study && !edits)}>
              {saving.isPending && <span class="spinner" />}
              {study ? 'Save changes' : 'Create study'}
            </button>
            {edits && (
              <button
                type="button"
                class="button"
                onClick={() => edit({ settings: initial, slug: undefined, upload: undefined })}
              >
                Reset
              </button>
            )}
          </div>
          {!study && <p class="hint">It stays a draft until you launch it.</p>}
        </div>
      </div>
      {asking && (
        <Confirm
          title="Change the design?"
          verb="Save and discard"
          danger
          act={async () => saving.mutate()}
          onClose={() => setAsking(false)}
        >
          <p>The stimuli are made anew, so the study loses {discarded} that showed the old ones.</p>
        </Confirm>
      )}
    </form>
  );
}
