import { useIsMutating, useMutation } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted, list } from '../../analysis/wording.ts';
import type { StudyDetail, TaskInfo } from '../../server/console-api.ts';
import { faultsOf } from '../api.ts';
import { useInstallation } from '../queries.ts';
import { Confirm } from '../ui/confirm.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { DraftCard, useDraft } from './draft.tsx';
import { Faults } from './frame.tsx';
import { HostedFiles } from './hosted-files.tsx';
import { UPLOADING } from './images.tsx';
import { same, type Values } from './schema.ts';
import { Settings } from './settings.tsx';
import { TypedField } from './typed.tsx';
import { type Edits, useUnsaved } from './unsaved.ts';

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
  const [edits, keep] = useUnsaved(study?.slug ?? JSON.stringify([task.name, initial]));
  const [asking, setAsking] = useState(false);

  const settings = edits?.settings ?? initial;
  const slug = edits?.slug ?? slugFor?.(String(settings.title)) ?? study?.slug;
  const draft = useDraft(task.name, settings);

  const uploading = useIsMutating({ mutationKey: UPLOADING }) > 0;
  const saving = useMutation({ mutationFn: () => save({ ...edits, settings, slug }), onSuccess: () => keep() });
  // Given here, it is not called once the form has gone, so a slow save pulls nobody away from another page.
  const send = (): void => saving.mutate(undefined, { onSuccess: onSaved });
  function edit(changes: Partial<Edits>): void {
    const next = { settings, ...edits, ...changes };
    saving.reset();
    keep(same(next, { settings: initial }) ? undefined : next);
  }
  useLayoutEffect(() => void (saving.error && showFirstFault(form.current)), [saving.error]);

  const error = saving.error ?? draft.error;
  const faults = faultsOf(error);
  const redesigned = designSettings.some((key) => !same(settings[key], initial[key]));
  const discarded = study && redesigned ? tryOutsOf(study) : '';
  function submit(event: Event): void {
    event.preventDefault();
    if (discarded) setAsking(true);
    else send();
  }

  return (
    <form ref={form} class="study-form" noValidate onSubmit={submit}>
      {/* What was typed during a save would be lost with it. */}
      <fieldset class="stack roomy" disabled={saving.isPending}>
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
      </fieldset>
      <div class="form-side">
        {task.typicalObserver && <DraftCard {...draft} />}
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
            <button
              type="submit"
              class="button primary grow"
              disabled={saving.isPending || uploading || (study && !edits)}
            >
              {saving.isPending && <span class="spinner" />}
              {study ? 'Save changes' : 'Create study'}
            </button>
            {edits && !saving.isPending && (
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
          act={async () => send()}
          onClose={() => setAsking(false)}
        >
          <p>The stimuli are made anew, so the study loses {discarded} that showed the old ones.</p>
        </Confirm>
      )}
    </form>
  );
}
