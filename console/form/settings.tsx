// How a study's settings are laid out. One that is named nowhere here is shown last.
import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { StudySettings } from '../../experiments/study-settings.ts';
import type { TaskInfo } from '../../server/console-api.ts';
import { useInstallation } from '../queries.ts';
import { Card } from '../ui/page.tsx';
import { Conditions } from './conditions.tsx';
import { Field, ListField, propertyOf } from './field.tsx';
import { Fold } from './fold.tsx';
import { Faults, type FieldProps } from './frame.tsx';
import { completed, isUnder, type Schema, same, type Values } from './schema.ts';
import { Wording } from './wording.tsx';

type Key = keyof StudySettings;

interface Group {
  title: string;
  about: string;
  keys: Key[];
}

const COMMON: Key[] = ['title', 'contact', 'target', 'recruiter'];

const FOLDED: Group[] = [
  { title: 'Consent and debrief', about: 'The texts that your ethics board approved', keys: ['consent', 'debrief'] },
  {
    title: 'Stimuli and procedure',
    about: 'Levels, trials, sizes, timing and keys',
    keys: ['options', 'breakEvery', 'seed'],
  },
  { title: 'Conditions', about: 'Give groups of people different options', keys: ['conditions'] },
  { title: 'Demographics', about: 'Optional questions, after consent', keys: ['demographics'] },
  { title: 'Screen', about: 'Calibration of stimulus size, and full screen', keys: ['calibration', 'fullscreen'] },
  { title: 'Exclusion rules', about: 'Which answers the fit leaves out', keys: ['exclusions'] },
  { title: 'Language and wording', about: 'Replace any text that a participant sees', keys: ['language', 'wording'] },
];

/** An experiment of the researcher's own has no stimuli, breaks or fit of ours. */
const OF_TASKS_ONLY: Key[] = ['options', 'breakEvery', 'seed', 'exclusions'];

interface SettingsProps {
  task: TaskInfo;
  frozen: boolean;
  value: Values;
  onChange(value: Values): void;
  /** Shown after the title. */
  slugField: ComponentChildren;
  /** Shown before the options of the researcher's own experiment. */
  filesField: ComponentChildren;
}

export function Settings({ task, frozen, value, onChange, slugField, filesField }: SettingsProps): JSX.Element {
  const installation = useInstallation();
  const faults = useContext(Faults);
  const properties = { ...(installation.settings as Schema).properties, options: task.options };
  const settings: FieldProps<Values> = { schema: { properties }, path: '', value, onChange };
  const defaults = completed(settings.schema) as Values;
  const isFrozen = (key: Key): boolean => frozen && installation.frozenSettings.includes(key);
  const external = !task.typicalObserver;

  function control(key: Key): JSX.Element {
    const field = propertyOf(settings, key);
    const list = field as FieldProps<Values[]>;
    if (key === 'conditions') return <Conditions {...list} options={task.options} base={value.options as Values} />;
    if (key === 'demographics') return <ListField {...list} noun="question" />;
    return <Field {...field} placeholder={task.wording[`${key}.default`]} />;
  }

  function setting(key: Key): JSX.Element {
    if (key === 'wording') {
      const field = propertyOf(settings, key) as FieldProps<Record<string, string>>;
      return <Wording {...field} english={task.wording} frozen={isFrozen(key)} />;
    }
    return (
      <fieldset key={key} class="contents" disabled={isFrozen(key)}>
        {key === 'options' && external && filesField}
        {control(key)}
      </fieldset>
    );
  }

  const placed = [...COMMON, ...FOLDED.flatMap(({ keys }) => keys)];
  const rest = (Object.keys(properties) as Key[]).filter((key) => !placed.includes(key));
  const groups = [...FOLDED, { title: 'More', about: 'How long a person may be away and still resume', keys: rest }];
  const applies = ({ keys }: Group): boolean => !external || !keys.every((key) => OF_TASKS_ONLY.includes(key));
  const [title, ...common] = COMMON;
  return (
    <>
      {external && (
        <Card title="Your experiment" about="Upload it, or give the address at which you serve it.">
          <div class="fields">{setting('options')}</div>
        </Card>
      )}
      <Card title="The basics">
        <div class="fields">
          {setting(title)}
          {slugField}
          {common.map(setting)}
        </div>
      </Card>
      <div class="card flush">
        {groups.filter(applies).map(({ keys, ...group }) => (
          <Fold
            {...group}
            key={group.title}
            faulty={keys.some((key) => faults.some(({ path }) => isUnder(path, key)))}
            frozen={keys.every(isFrozen)}
            customised={keys.some((key) => !same(value[key], defaults[key]))}
          >
            {keys.map(setting)}
          </Fold>
        ))}
      </div>
    </>
  );
}
