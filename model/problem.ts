import { ClusterModel } from './cluster/cluster-model.ts';
import { CLUSTER_ALPHA, chosenPrior, fixedPrior } from './cluster/priors.ts';
import { CurveModel } from './curve/curve-model.ts';
import { CONTOUR, CurveLaw, PAPER } from './curve/law.ts';
import { distance, type Point } from './geometry.ts';
import { bySize, logGamma } from './logs.ts';
import type { Fit, ObjectClass, ObjectModel, Scene } from './object.ts';
import { checkOptions, clusterOverrides, curveOverrides, LIMITS, type Options } from './options.ts';
import { parts } from './parts/part-model.ts';
import { medianSpacing, type Staged, spread, stageDots, type UnitRule } from './scene/dots.ts';
import { type Arcs, stageOutline } from './scene/outline.ts';
import type { Pose } from './scene/pose.ts';

/** An input and its options, made ready for a search. */
export interface Problem extends Staged {
  model: ObjectModel;
  alpha: number;
  /** A group's own factor in Equation 7: log α Γ(size) p(points | one object). */
  logWeight(size: number, fit: Fit): number;
  /** The factor that all groupings share: log Γ(α) / Γ(N + α). It may be costly. */
  logNormaliser(): number;
}

/** An object class that may also choose its unit and see the input's pose. */
interface Kind extends Omit<ObjectClass, 'model'> {
  unit?: UnitRule;
  model(scene: Scene, settings: { alpha: number; pose: Pose }): ObjectModel;
}

/** The prior is chosen from the points, unless the user has said how large clusters are. */
function cluster(options: Options): Kind {
  const { mean, scale, ...others } = clusterOverrides(options);
  const fixed = options.preset || scale;
  return {
    alpha: CLUSTER_ALPHA,
    unit: spread,
    model({ points }, { pose }) {
      const { prior, grain, pairs } = fixed ? fixedPrior(points) : chosenPrior(points);
      if (mean) prior.mean = pose.toScene(mean);
      if (scale) prior.scale = pose.covarianceToScene(scale);
      const model = new ClusterModel(points, { ...prior, ...others }, grain);
      return Object.assign(model, { neighbours: pairs && (() => pairs) });
    },
  };
}

function paperCurve(name: keyof typeof PAPER, options: Options): Kind {
  const law = new CurveLaw({ ...PAPER[name].prior, ...curveOverrides(options) }, options.lengthPenalty ?? 'squared');
  return { alpha: PAPER[name].alpha, model: (scene) => new CurveModel(scene, law) };
}

function contour(options: Options): Kind {
  const law = new CurveLaw({ ...CONTOUR.prior, ...curveOverrides(options) }, 'contour');
  return { alpha: CONTOUR.alpha, model: (scene) => new CurveModel(scene, law) };
}

/** The one place that says what each name of `objects` means. */
function chooseKind(options: Options): Kind {
  switch (options.objects) {
    case 'cluster':
      return cluster(options);
    case 'contour':
      return { ...(options.preset ? paperCurve('contour', options) : contour(options)), unit: medianSpacing };
    case 'part':
      if (options.preset === 'paper') return { ...paperCurve('part', options), samples: 100 };
      return parts(curveOverrides(options));
    default:
      return options.objects;
  }
}

const logGammaOf = bySize(logGamma);

export function prepare(input: Point[] | Arcs, options: Options): Problem {
  checkOptions(options);
  const kind = chooseKind(options);
  const { scene, pose, standIns } = stage(input, kind, options);
  const reach = distance(pose.origin, pose.ahead) / pose.unit;
  if (reach > LIMITS.units) {
    throw new Error(
      `The points reach ${reach.toPrecision(2)} model units from their centre; the limit is ${LIMITS.units}. Set a larger "unit".`,
    );
  }
  const alpha = options.alpha ?? kind.alpha;
  const logAlpha = Math.log(alpha);
  const model = kind.model(scene, { alpha, pose });
  return {
    scene,
    pose,
    standIns,
    alpha,
    model,
    logWeight(size, { logMarginal, logPrior }) {
      if (!Number.isFinite(logMarginal))
        throw new Error(`The object gave ${size} points a log marginal of ${logMarginal}.`);
      return logAlpha + (logPrior ?? logGammaOf(size)) + logMarginal;
    },
    logNormaliser: () => model.logNormaliser ?? logGamma(alpha) - logGamma(scene.points.length + alpha),
  };
}

function stage(input: Point[] | Arcs, kind: Kind, options: Options): Staged {
  if (kind.samples === undefined) {
    if (!Array.isArray(input)) throw new Error("Only an outline can be completed: use objects: 'part'.");
    if (options.samples) throw new Error('The option "samples" applies only to outlines.');
    return stageDots(input, options.unit ?? kind.unit ?? 1);
  }
  const outline = Array.isArray(input) ? { arcs: [input], closed: true } : input;
  const samples = options.samples ?? kind.samples;
  const vertices = outline.arcs.reduce((sum, arc) => sum + arc.length, 0);
  if (!samples && vertices > LIMITS.samples) {
    throw new Error(`The outline has ${vertices} vertices; with samples: false the limit is ${LIMITS.samples}.`);
  }
  return stageOutline(outline, samples, options.unit);
}
