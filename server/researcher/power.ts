import { type Power, type PowerOptions, power } from '../../analysis/simulation/power.ts';
import { Refused } from '../refusal.ts';
import { readStudy } from '../studies/study-data.ts';
import type { Workspace } from '../workspace.ts';
import { type Gauge, reportingTo } from './gauge.ts';

export function studyPower(workspace: Workspace, slug: string, request: PowerOptions, gauge: Gauge): Promise<Power> {
  return readStudy(workspace, { slug, kind: 'simulated' }, (data) => {
    if (!data.experiment) throw new Refused('invalid', 'An external experiment has no model to simulate.');
    return power(data, { ...request, onProgress: reportingTo(gauge) });
  });
}
