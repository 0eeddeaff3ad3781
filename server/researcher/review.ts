import { runExclusions } from '../../analysis/exclusions.ts';
import type { AnswerRow, StudyData } from '../../analysis/study-data.ts';
import type { Quality, Review } from '../console-api.ts';

const noTrials = (): Quality => ({ trials: 0, droppedFrames: 0, focusLost: 0, seenBefore: 0 });

function add(quality: Quality, answers: AnswerRow[]): Quality {
  for (const { droppedFrames, focusLost, seenBefore } of answers) {
    quality.trials++;
    if (droppedFrames > 0) quality.droppedFrames++;
    if (focusLost) quality.focusLost++;
    if (seenBefore) quality.seenBefore++;
  }
  return quality;
}

export async function reviewStudy(data: StudyData): Promise<Review> {
  const review: Review = { quality: noTrials(), dropouts: [], runs: {} };
  for (const run of data.runs) {
    const answers = await data.answersOf(run);
    const excludedBy = runExclusions(run, answers, data.study.settings.exclusions).map(({ label }) => label);
    review.runs[run.id] = { quality: add(noTrials(), answers), excludedBy };
    add(review.quality, answers);
    if (run.status === 'abandoned') review.dropouts.push(run.savedTrials);
  }
  return review;
}
