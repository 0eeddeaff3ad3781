import { FolderOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { FileButton } from '../ui/controls.tsx';
import { PageHead } from '../ui/page.tsx';
import { Empty } from '../ui/states.tsx';
import { Choice, SmallButton } from './controls.tsx';
import { EXAMPLES, figureOf, SCENES, sceneOf } from './examples.ts';
import { GroupingBench } from './grouping-bench.tsx';
import { PhotographBench } from './photograph-bench.tsx';
import './playground.css';
import './stage.css';
import { ACCEPTED } from './read-file.ts';
import { useJob } from './runner.ts';
import { FIRST_SETTINGS } from './settings.ts';
import { useFiles } from './use-files.tsx';
import { type Mode, useHistory, useKept, type Work } from './work.ts';

const MODES: Record<Mode, string> = {
  cluster: 'Clusters',
  contour: 'Contours',
  part: 'Parts',
  photograph: 'Photograph',
};

const firstWork = (): Work => ({
  mode: 'contour',
  dots: figureOf(EXAMPLES.contour[0]),
  shape: figureOf(EXAMPLES.part[0]),
});

export function Playground(): JSX.Element {
  const history = useHistory(firstWork);
  const { mode, photograph } = history.work;
  const [settings, setSettings] = useKept('settings', () => FIRST_SETTINGS);
  const files = useFiles(history);
  // Here, so that it goes on while another mode is shown.
  const segmenting = useJob('segment', photograph?.image, photograph);

  function start(changes: Partial<Work>): void {
    files.forget();
    history.change(changes);
  }
  const examples =
    mode === 'photograph'
      ? SCENES.map((scene) => ({ ...scene, show: () => start({ photograph: sceneOf(scene) }) }))
      : EXAMPLES[mode].map((example) => ({
          ...example,
          show: () => start({ [mode === 'part' ? 'shape' : 'dots']: figureOf(example) }),
        }));

  return (
    <div class={files.hovering ? 'playground stack dropping' : 'playground stack'}>
      <PageHead
        title="Playground"
        about="See how the models group dots, a shape or a photograph. Your files stay in this browser."
      >
        <FileButton accept={ACCEPTED} onFiles={([file]) => files.open(file)}>
          <FolderOpen /> Open a file
        </FileButton>
      </PageHead>
      <div class="toolbar">
        <Choice label="Group into" options={MODES} value={mode} onChange={(chosen) => start({ mode: chosen })} />
        <fieldset class="row examples" aria-label="Examples">
          <span class="hint">Examples</span>
          {examples.map(({ name, show }) => (
            <SmallButton key={name} onClick={show}>
              {name}
            </SmallButton>
          ))}
        </fieldset>
      </div>
      {files.notice}
      {mode !== 'photograph' && (
        <GroupingBench objects={mode} history={history} settings={settings} onSettings={setSettings} />
      )}
      {mode === 'photograph' &&
        (photograph ? (
          <PhotographBench key={photograph} photograph={photograph} job={segmenting} undo={history.undo} />
        ) : (
          <Empty title="No photograph yet">
            Drop a JPEG, PNG or WebP on this page, open one, or try a generated example. It is divided into layers here,
            and never uploaded.
          </Empty>
        ))}
    </div>
  );
}
