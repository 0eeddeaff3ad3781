import type { Fit, Form } from './object.ts';
import type { Problem } from './problem.ts';

/** One object and the input points that it explains. Its form is in the input's coordinates. */
export interface Group extends Form {
  /** Ascending indices of input points. A small part of an outline may hold no vertex. */
  members: number[];
  /** log p(points | one object), in model units. */
  logMarginal: number;
}

/** The indices that carry each label, with the labels in order of first appearance. */
export function indicesByLabel<Label>(labels: readonly Label[]): Map<Label, number[]> {
  const indices = new Map<Label, number[]>();
  for (let i = 0; i < labels.length; i++) {
    const found = indices.get(labels[i]);
    if (found) found.push(i);
    else indices.set(labels[i], [i]);
  }
  return indices;
}

/** A fitted object in the input's coordinates. */
export function formOf({ model, pose }: Problem, fit: Fit): Form {
  if (!model.describe) return { axis: [] };
  const { axis, ribs, cloud } = model.describe(fit);
  const form: Form = { axis: axis.map((point) => pose.toInput(point)) };
  if (ribs) {
    form.ribs = { mean: ribs.mean.map((length) => length * pose.unit), scale: ribs.scale * pose.unit, nu: ribs.nu };
  }
  if (cloud) {
    form.cloud = { centre: pose.toInput(cloud.centre), scale: pose.covarianceToInput(cloud.scale), nu: cloud.nu };
  }
  return form;
}
