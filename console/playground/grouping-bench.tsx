// Dots or a shape: the stage, between the model's settings and its hierarchy.
import { Download, Eraser, Square, Trash2, Undo2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { pathThrough, type View } from '../../analysis/grouping/view.ts';
import { counted } from '../../analysis/wording.ts';
import { Tick } from '../ui/controls.tsx';
import { Notice } from '../ui/states.tsx';
import { JobState, Ramp, SmallButton } from './controls.tsx';
import { saveGrouping, saveSvg } from './downloads.tsx';
import { stageView } from './geometry.ts';
import { Hierarchy } from './hierarchy.tsx';
import type { GroupInput } from './jobs.ts';
import { Marks, type Shown } from './marks.tsx';
import { Occluder, occluderAt } from './occluder.tsx';
import { type Job, useJob } from './runner.ts';
import { optionsOf, type Settings } from './settings.ts';
import { SettingsPanel } from './settings-panel.tsx';
import { Surface } from './surface.tsx';
import { dotTool, type Sketch, usePen } from './tools.ts';
import { useSize } from './use-size.ts';
import type { Figure, History, Objects } from './work.ts';

const WORDS = {
  dots: {
    empty: 'Click or tap to place dots, or drop in a file.',
    help: 'Click or tap to place a dot, and drag to move it.',
    keys: 'Arrows move the cursor. Enter places, lifts or drops a dot, and Delete removes it.',
  },
  shape: {
    empty: 'Draw an outline, or drop in a silhouette.',
    help: 'Draw a new outline in one stroke, or click its corners and then the first again.',
    keys: 'Arrows move the cursor. Enter adds a corner, or closes at the first. Escape gives up.',
  },
};

interface Following {
  job: Job<'group'>;
  shown?: Shown;
  choose(count?: number): void;
}

/** Keeps a grouping up to date with a figure. The choice of a slice lasts until the question changes. */
function useGrouping(objects: Objects, figure: Figure, settings: Settings, stage: GroupInput['stage']): Following {
  const { points, occluder, source } = figure;
  const question = useMemo(
    () => ({ points, occluder, options: optionsOf(objects, settings, points) }),
    [points, occluder, objects, settings],
  );
  const [choice, setChoice] = useState<GroupInput>();
  const chosen = choice?.question === question ? choice.chosen : undefined;
  const input = useMemo(() => (points.length > 0 ? { question, chosen, stage } : undefined), [question, chosen, stage]);
  const job = useJob(
    'group',
    input,
    useMemo(() => [source, objects], [source, objects]),
  );
  const { done } = job;
  const current = done?.input.question === question;
  const shown = done && {
    ...done.output,
    question: done.input.question,
    count: (current ? chosen : done.input.chosen) ?? done.output.grouping.groups.length,
  };
  return { job, shown, choose: (count) => current && setChoice({ question, chosen: count }) };
}

function SketchMarks({ points, fault }: Sketch): JSX.Element {
  return (
    <g class={fault ? 'sketch refused' : 'sketch'}>
      {!fault && <rect width="100%" height="100%" />}
      <path d={pathThrough(points)} />
      <circle cx={points[0][0]} cy={points[0][1]} r="6" />
    </g>
  );
}

interface BenchProps {
  objects: Objects;
  history: History;
  settings: Settings;
  onSettings(settings: Settings): void;
}

export function GroupingBench({ objects, history, settings, onSettings }: BenchProps): JSX.Element {
  const kind = objects === 'part' ? 'shape' : 'dots';
  const figure = history.work[kind];
  const { points, frame, occluder } = figure;
  const [element, size] = useSize();
  const [removing, setRemoving] = useState(false);
  useLayoutEffect(() => setRemoving(false), [figure.source]);
  const [predicting, setPredicting] = useState({ dots: true, shape: false, occluded: true });
  const field = occluder ? 'occluded' : kind;
  const stage = useMemo(() => size && { ...size, frame }, [size, frame]);
  const view = stage && stageView(stage);
  const { job, shown, choose } = useGrouping(objects, figure, settings, predicting[field] ? stage : undefined);
  const { pen, sketch } = usePen(history, view);
  const marks = useMemo(
    () => view && <Marks kind={kind} view={view} figure={figure} shown={shown} />,
    [stage, figure, job.done?.output, shown?.count],
  );

  const any = points.length > 0;
  const finished = job.busy ? undefined : shown;
  const clear = (): void => history.change({ [kind]: { source: { name: 'Drawing' }, points: [], frame } });
  const toggleOccluder = (): void =>
    history.change({ shape: { ...figure, occluder: occluder ? undefined : occluderAt(view as View, points[0]) } });

  return (
    <div class="card bench" aria-busy={job.busy}>
      <div class="stage-pane">
        <div class="stage-bar">
          <p class="verdict" aria-live="polite">
            <strong>{shown && counted(shown.count, objects)}</strong>
            {kind === 'dots' && any && <span class="hint"> {counted(points.length, 'dot')}</span>}
          </p>
          {kind === 'dots' ? (
            <SmallButton pressed={removing} onClick={() => setRemoving(!removing)}>
              <Eraser /> Erase
            </SmallButton>
          ) : (
            <SmallButton pressed={Boolean(occluder)} onClick={any ? toggleOccluder : undefined}>
              <Square /> Occluder
            </SmallButton>
          )}
          <SmallButton onClick={history.undo}>
            <Undo2 /> Undo
          </SmallButton>
          <SmallButton onClick={any ? clear : undefined}>
            <Trash2 /> Clear
          </SmallButton>
        </div>
        <div class="stage" ref={element}>
          {!any && !sketch && <p class="invitation quiet">{WORDS[kind].empty}</p>}
          {view && (
            <Surface size={view} label="Stage" tool={kind === 'shape' ? pen : dotTool(history, view, removing)}>
              {marks}
              {sketch && sketch.points.length > 0 && <SketchMarks {...sketch} />}
            </Surface>
          )}
          {view && occluder && <Occluder box={occluder} view={view} history={history} />}
          <JobState job={job} doing="Grouping" />
        </div>
        <div class="stage-foot">
          {sketch?.fault && <Notice tone="bad">{sketch.fault} Your last shape is kept. Draw the outline again.</Notice>}
          <p class="hint" id="stage-help">
            <span>{WORDS[kind].help}</span> <span>{WORDS[kind].keys}</span>
          </p>
          <div class="row">
            <Tick
              label={occluder ? 'Completion field' : 'Prediction field'}
              checked={predicting[field]}
              onChange={(checked) => setPredicting({ ...predicting, [field]: checked })}
            />
            <span class="grow">{predicting[field] && <Ramp from="low" to="high" />}</span>
            <SmallButton onClick={finished && (() => saveGrouping(figure, finished))}>
              <Download /> JSON
            </SmallButton>
            <SmallButton onClick={finished && view && (() => saveSvg({ kind, view, figure, shown: finished }))}>
              <Download /> SVG
            </SmallButton>
          </div>
        </div>
      </div>
      <SettingsPanel objects={objects} points={points} settings={settings} onChange={onSettings} />
      <Hierarchy
        shown={shown}
        waiting={any ? '' : 'The tree grows here once there is something to group.'}
        onChoose={choose}
      />
    </div>
  );
}
