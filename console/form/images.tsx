import { useMutation } from '@tanstack/preact-query';
import { ImagePlus, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { request } from '../api.ts';
import { FileButton } from '../ui/controls.tsx';
import { imageHref } from '../ui/picture.tsx';
import { Failure } from '../ui/states.tsx';
import { type FieldProps, GroupFaults, hintOf, labelOf } from './frame.tsx';

/** Names the upload, during which a form that was saved would lack the images. */
export const UPLOADING = ['images'];

export function ImagesField(field: FieldProps<string[]>): JSX.Element {
  // The form may be edited while files are on their way.
  const latest = useRef(field);
  latest.current = field;
  const upload = useMutation({
    mutationKey: UPLOADING,
    async mutationFn(files: File[]) {
      const [ids, failures]: string[][] = [[], []];
      for (const body of files) {
        await request<{ id: string }>('POST', '/images', { body }).then(
          ({ id }) => ids.push(id),
          (error: Error) => failures.push(`${body.name}: ${error.message}`),
        );
      }
      latest.current.onChange([...new Set([...latest.current.value, ...ids])]);
      if (failures.length > 0) throw new Error(failures.join(' '));
    },
  });
  const { schema, path, value, onChange } = field;
  return (
    <fieldset class="field wide">
      <legend>{labelOf(field)}</legend>
      <ul class="thumbnails">
        {value.map((id, i) => (
          <li key={id}>
            <img src={imageHref(id)} alt={`Number ${i + 1}`} loading="lazy" />
            <button
              type="button"
              class="button small"
              aria-label={`Remove image ${i + 1}`}
              onClick={() => onChange(value.filter((other) => other !== id))}
            >
              <X />
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <FileButton
          choose="files"
          accept="image/jpeg,image/png,image/webp"
          disabled={upload.isPending}
          onFiles={upload.mutate}
        >
          <ImagePlus />
          {upload.isPending ? 'Uploading…' : 'Add images'}
        </FileButton>
      </div>
      <Failure error={upload.error} />
      <GroupFaults path={path} under />
      <p class="hint">{hintOf(schema)}</p>
    </fieldset>
  );
}
