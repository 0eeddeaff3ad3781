// Uploading a researcher's own jsPsych experiment.
import { FileArchive, FolderUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { counted } from '../../analysis/wording.ts';
import type { StudyDetail } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { usePublicUrl } from '../queries.ts';
import { FileButton } from '../ui/controls.tsx';

const EXTENSION = '/assets/extension/pragnanz.js';

/** One zip, or a folder's files. */
export type Upload = File[];

async function zipped(files: Upload): Promise<Blob> {
  if (!files[0].webkitRelativePath) return files[0];
  const { zipSync } = await import('fflate');
  const entries: Record<string, Uint8Array> = {};
  for (const file of files) entries[file.webkitRelativePath] = new Uint8Array(await file.arrayBuffer());
  return new Blob([zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>]);
}

export async function uploadExperiment(slug: string, upload: Upload): Promise<StudyDetail> {
  return request('PUT', `/studies/${slug}/hosted-files`, { body: await zipped(upload) });
}

function stateOf(stored: string[], upload?: Upload): string {
  if (!upload) return stored.length > 0 ? `${counted(stored.length, 'file')} on the server.` : 'Nothing uploaded yet.';
  const [folder] = upload[0].webkitRelativePath.split('/');
  return `${folder ? `${folder} (${counted(upload.length, 'file')})` : upload[0].name} is uploaded when you save.`;
}

interface HostedFilesProps {
  /** The researcher serves it from an address of their own. */
  elsewhere: boolean;
  stored: string[];
  upload?: Upload;
  onChange(upload: Upload): void;
}

export function HostedFiles({ elsewhere, stored, upload, onChange }: HostedFilesProps): JSX.Element {
  const publicUrl = usePublicUrl();
  return (
    <>
      <div class="field wide">
        <p class="quiet">Add these to your index.html, after jsPsych. Every trial is then saved as it happens.</p>
        <pre>
          {`<script src="${elsewhere ? publicUrl(EXTENSION) : EXTENSION}"></script>\n\n`}
          {'initJsPsych({ extensions: [{ type: jsPsychExtensionPragnanz }] });'}
        </pre>
      </div>
      <fieldset class="field wide">
        <legend>Files</legend>
        <div class="row">
          <FileButton choose="folder" onFiles={onChange}>
            <FolderUp />
            Choose a folder
          </FileButton>
          <FileButton accept=".zip" onFiles={onChange}>
            <FileArchive />
            Choose a zip
          </FileButton>
          <span role="status">{stateOf(stored, upload)}</span>
        </div>
        <p class="hint">It needs an index.html at its top. Anyone with the link can read these files.</p>
      </fieldset>
    </>
  );
}
