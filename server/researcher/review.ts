import { median } from 'd3-array';
import { runExclusions } from '../../analysis/exclusions.ts';
import type { AnswerRow, StudyData } from '../../analysis/study-data.ts';
import type { Quality, Review } from '../console-api.ts';

function add(quality: Quality, answers: AnswerRow[]): void {
  for (const { droppedFrames, focusLost, seenBefore } of answers) {
    quality.trials++;
    if (droppedFrames > 0) quality.droppedFrames++;
    if (focusLost) quality.focusLost++;
    if (seenBefore) quality.seenBefore++;
  }
}

export async function reviewStudy(data: StudyData): Promise<Review> {
  const lengths = data.runs.map(({ status, startedAt, endedAt }) =>
    status === 'finished' && endedAt ? endedAt - startedAt : null,
  );
  const review: Review = {
    quality: { trials: 0, droppedFrames: 0, focusLost: 0, seenBefore: 0 },
    dropouts: [],
    excluded: {},
    calibration: {},
    medianMs: median(lengths) ?? null,
  };
  for (const run of data.runs) {
    const answers = await data.answersOf(run);
    add(review.quality, answers);
    const rules = runExclusions(run, answers, data.study.settings.exclusions);
    // All of a preview's answers are fitted.
    if (rules.length > 0 && run.kind !== 'preview') review.excluded[run.id] = rules.map(({ label }) => label);
    if (run.status === 'abandoned') review.dropouts.push(run.savedTrials);
    if (run.calibration) review.calibration[run.calibration] = (review.calibration[run.calibration] ?? 0) + 1;
  }
  return review;
}
