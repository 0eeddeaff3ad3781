import type { Fit } from '../../analysis/fit/types.ts';
import { findingOf, sampleOf } from '../../analysis/text/sections.ts';
import type { Glance } from '../console-api.ts';

export async function glanceAt(fit: Fit): Promise<Glance> {
  const { chartsOf } = await import('../../analysis/report/figures.ts');
  const [figure = null] = chartsOf(fit, { width: 440, height: 310 });
  return {
    sample: sampleOf(fit),
    finding: findingOf(fit),
    verdict: fit.comparison?.verdict ?? null,
    figure,
    exclusions: fit.exclusions,
  };
}
