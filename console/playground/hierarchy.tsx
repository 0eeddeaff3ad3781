import type { JSX } from 'preact';
import { slicesAround } from '../../analysis/grouping/posteriors.tsx';
import { Tree } from '../../analysis/grouping/tree.tsx';
import { counted } from '../../analysis/wording.ts';
import type { Shown } from './marks.tsx';
import { useSize } from './use-size.ts';

const ROWS = 7;

interface HierarchyProps {
  shown?: Shown;
  /** Stands in for the result while there is none. */
  waiting: string;
  onChoose(count?: number): void;
}

function Slices({
  shown: { grouping, count },
  onChoose,
}: Pick<HierarchyProps, 'onChoose'> & { shown: Shown }): JSX.Element {
  const best = grouping.groups.length;
  // The rows stay put while the choice is well among them, and follow it beyond.
  const rows = slicesAround(grouping, Math.abs(count - best) < (ROWS - 1) / 2 ? best : count, ROWS);
  return (
    <div class="slices" role="radiogroup" aria-label="Slice">
      {rows.map((slice) => (
        <label class="pick" key={slice.count}>
          <input
            type="radio"
            name="slice"
            checked={slice.count === count}
            onChange={() => onChoose(slice.count === best ? undefined : slice.count)}
          />
          <span>{counted(slice.count, 'group')}</span>
          <progress value={slice.probability} aria-hidden="true" />
          <span>{slice.text}</span>
        </label>
      ))}
    </div>
  );
}

/** The tree, and the posteriors of its slices, each of which can be chosen. */
export function Hierarchy({ shown, waiting, onChoose }: HierarchyProps): JSX.Element {
  const [plot, size] = useSize();
  return (
    <section class="pane result-pane">
      <h2>Tree</h2>
      <div class="tree-plot" ref={plot}>
        {shown && size ? (
          <svg role="img" aria-label={`The tree of groups, cut into ${counted(shown.count, 'group')}`}>
            <Tree grouping={shown.grouping} count={shown.count} {...size} />
          </svg>
        ) : (
          <p class="hint">{waiting}</p>
        )}
      </div>
      <div class="pane-head">
        <h2>Posterior of each slice</h2>
        {shown && shown.count !== shown.grouping.groups.length && (
          <button type="button" class="link" onClick={() => onChoose()}>
            Show the best
          </button>
        )}
      </div>
      {shown ? <Slices shown={shown} onChoose={onChoose} /> : <div class="slices" />}
    </section>
  );
}
