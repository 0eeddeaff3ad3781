import { useMutation } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../analysis/wording.ts';
import type { Erasure, Person } from '../../server/console-api.ts';
import { failedWith, request } from '../api.ts';
import { dateAndTime } from '../format.ts';
import { client, useRead } from '../queries.ts';
import { Confirm } from '../ui/confirm.tsx';
import { Facts, PageHead } from '../ui/page.tsx';
import { Failure, Loaded, Notice } from '../ui/states.tsx';

function Backups({ backups }: Pick<Erasure, 'backups'>): JSX.Element {
  if (backups.length === 0)
    return <p class="hint">No backup holds this person. Files that you downloaded earlier still do.</p>;
  return (
    <Notice tone="warning">
      These backups still hold this person, as do files that you downloaded earlier. Delete them to finish the erasure.
      <ul class="paths">
        {backups.map((path) => (
          <li>
            <code>{path}</code>
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function Erased({ erasure }: { erasure: Erasure }): JSX.Element {
  return (
    <>
      <Notice tone="good">Erased {counted(erasure.runs, 'run')} for good.</Notice>
      <Backups backups={erasure.backups} />
    </>
  );
}

const personPath = (id: string): string => `/people/${encodeURIComponent(id)}`;

interface EraseDialogProps {
  /** A run's ID, or a recruiter's. */
  id: string;
  onErased(erasure: Erasure): void;
  onClose(): void;
}

export function EraseDialog({ id, onErased, onClose }: EraseDialogProps): JSX.Element {
  const person = useRead<Person>(personPath(id), { gcTime: 0 });
  async function erase(): Promise<void> {
    onErased(await request('DELETE', personPath(id)));
    // What this tab remembers of the person goes too.
    client.removeQueries({ predicate: ({ queryKey }) => /\/(runs|people)\b/.test(String(queryKey[1])) });
  }
  return (
    <Confirm title="Erase for good?" verb="Erase" danger waiting={!person.data} act={erase} onClose={onClose}>
      <p>
        This removes every answer, event and ID of <span class="id">{id}</span> from the database. It cannot be undone.
      </p>
      <Loaded query={person}>
        {({ runs, backups }) => (
          <>
            <Facts
              rows={runs.map((run) => [
                `${run.study}, ${dateAndTime(run.startedAt)}`,
                counted(run.savedTrials, 'trial'),
              ])}
            />
            <Backups backups={backups} />
          </>
        )}
      </Loaded>
    </Confirm>
  );
}

export function ErasePage(): JSX.Element {
  const [typed, setTyped] = useState('');
  const [erasure, setErasure] = useState<Erasure>();
  const search = useMutation({
    mutationFn: (id: string) =>
      request('GET', personPath(id)).catch((error) => {
        if (!failedWith(error, 'not-found')) throw error;
        throw new Error(`No run in any study has the ID “${id}”. It must match exactly, letter case included.`);
      }),
    meta: { changesNothing: true },
  });
  function find(event: Event): void {
    event.preventDefault();
    setErasure(undefined);
    search.mutate(typed.trim());
  }
  return (
    <div class="stack roomy narrow">
      <PageHead
        title="Erase a person"
        about="For someone who asks to have their data removed. It covers every study on this server."
      />
      <form class="card stack" onSubmit={find}>
        <div class="field">
          <label for="person">Recruiter’s ID, or the run’s ID that they were shown</label>
          <div class="row">
            <input
              id="person"
              class="grow"
              required
              autocomplete="off"
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
            <button type="submit" class="button primary">
              Find their runs
            </button>
          </div>
          <p class="hint">You see what would go before anything is erased.</p>
        </div>
        <Failure error={search.error} />
        {erasure && <Erased erasure={erasure} />}
      </form>
      {search.isSuccess && <EraseDialog id={search.variables} onErased={setErasure} onClose={search.reset} />}
    </div>
  );
}
