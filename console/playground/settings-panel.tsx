import { RotateCcw } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Point } from '../../model/index.ts';
import { Choice } from './controls.tsx';
import { defaultsOf, keyOf, type Name, type Settings, type Values } from './settings.ts';
import type { Objects } from './work.ts';

interface Slider {
  name: Name;
  symbol: string;
  label: string;
  /** How many powers of ten it reaches below and above its default. */
  decades: [below: number, above: number];
}

const ALPHA: Slider = { name: 'alpha', symbol: 'α', label: 'Concentration', decades: [6, 6] };
const CLUSTER_SLIDERS: Slider[] = [
  ALPHA,
  { name: 'scale', symbol: 'Σ₀', label: 'Cluster scale', decades: [2, 2] },
  // It must stay above 1.
  { name: 'nu', symbol: 'ν₀', label: 'Trust in the scale', decades: [0.5, 2] },
  { name: 'kappa', symbol: 'κ₀', label: 'Pull to the centre', decades: [3, 3] },
];
const CURVE_SLIDERS: Slider[] = [
  ALPHA,
  { name: 'variance', symbol: 'σ₀', label: 'Rib variance', decades: [2, 2] },
  { name: 'nu', symbol: 'ν₀', label: 'Trust in the variance', decades: [2, 2] },
  { name: 'length', symbol: 'λ₁', label: 'Cost of length', decades: [2, 2] },
  { name: 'bending', symbol: 'λ₂', label: 'Cost of bending', decades: [3, 3] },
];

function written(value: number): string {
  const short = Number(value.toPrecision(2));
  return short < 0.001 || short >= 1e5 ? short.toExponential() : String(short);
}

interface LogSliderProps extends Slider {
  usual: number;
  value?: number;
  onChange(value?: number): void;
}

function LogSlider({ name, symbol, label, decades, usual, value, onChange }: LogSliderProps): JSX.Element {
  const text = written(value ?? usual);
  return (
    <div class="slider">
      <label for={`slider-${name}`}>
        <i>{symbol}</i> {label}
      </label>
      <span class={value ? 'moved' : 'quiet'}>{text}</span>
      <input
        id={`slider-${name}`}
        type="range"
        min={-decades[0]}
        max={decades[1]}
        step="0.1"
        value={Math.log10((value ?? usual) / usual)}
        aria-valuetext={text}
        onInput={({ currentTarget: { valueAsNumber: power } }) =>
          onChange(power ? Number(written(usual * 10 ** power)) : undefined)
        }
      />
      <button
        type="button"
        aria-label={`Reset ${symbol} to ${written(usual)}`}
        title={`Reset to ${written(usual)}`}
        disabled={!value}
        onClick={() => onChange()}
      >
        <RotateCcw />
      </button>
    </div>
  );
}

interface PanelProps {
  objects: Objects;
  points: Point[];
  settings: Settings;
  onChange(settings: Settings): void;
}

export function SettingsPanel({ objects, points, settings, onChange }: PanelProps): JSX.Element {
  const key = keyOf(objects, settings);
  const moved = settings.moved[key] ?? {};
  const usual = defaultsOf(objects, settings, points.length || 1);
  const learned = objects === 'cluster' && settings.preset === 'ours';
  const move = (values: Values): void => onChange({ ...settings, moved: { ...settings.moved, [key]: values } });
  return (
    <section class="pane settings-pane">
      <h2>Model</h2>
      <Choice
        label="Preset"
        options={{ ours: 'Ours', paper: 'Paper' }}
        value={settings.preset}
        onChange={(preset) => onChange({ ...settings, preset })}
      />
      <Choice
        label="Search"
        options={{ refined: 'Refined', greedy: 'Greedy' }}
        value={settings.search}
        onChange={(search) => onChange({ ...settings, search })}
      />
      <div class="pane-head">
        <h2>Hyperparameters</h2>
        {Object.values(moved).some(Boolean) && (
          <button type="button" class="link" onClick={() => move({})}>
            Reset all
          </button>
        )}
      </div>
      {(objects !== 'cluster' ? CURVE_SLIDERS : learned ? [ALPHA] : CLUSTER_SLIDERS).map((slider) => (
        <LogSlider
          key={slider.name}
          {...slider}
          usual={usual[slider.name] as number}
          value={moved[slider.name]}
          onChange={(value) => move({ ...moved, [slider.name]: value })}
        />
      ))}
      {learned && <p class="hint">The clusters’ prior is chosen from the dots. Under Paper, you set it.</p>}
    </section>
  );
}
