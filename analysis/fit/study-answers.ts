// Reads a study's main trials into a few bytes each, in an order that depends only on their content.
import { ascending, range, sort, sum } from 'd3-array';
import type { Experiment } from '../../experiments/definition.ts';
import { isFitted, personRules, trialRules } from '../exclusions.ts';
import type { AnswerRow, RunRecord, StudyData } from '../study-data.ts';
import { digest } from './digest.ts';

/** The outcome of an answer that the binary fit leaves out. */
export const NO_OUTCOME = 2;

/** One person's main trials. */
export interface PersonAnswers {
  condition: string;
  /** Bit i is set if they broke `personRules(…)[i]`. */
  broken: number;
  /** Indices into `StudyAnswers.stimuli`. */
  stimuli: Uint32Array;
  /** Indices into the experiment's answers. */
  answers: Uint16Array;
  outcomes: Uint8Array;
  /** Bit i is set if the trial broke `trialRules(…)[i]`. */
  trialBroken: Uint8Array;
}

export interface StudyAnswers {
  people: PersonAnswers[];
  /** The stimuli in use, as indices into the study's. */
  stimuli: number[];
  mainTrials: number;
  hash: string;
}

function packer({ study }: StudyData, experiment: Experiment): (run: RunRecord, rows: AnswerRow[]) => PersonAnswers {
  const onPeople = personRules(study.settings.exclusions);
  const onTrials = trialRules(study.settings.exclusions);
  const answerIndex = new Map(experiment.answers.map((answer, index) => [answer, index]));
  return (run, rows) => {
    const main = rows.filter(({ role }) => role === 'main');
    const person: PersonAnswers = {
      condition: run.condition,
      broken: sum(onPeople, (rule, bit) => Number(rule.isBroken(run, rows)) << bit),
      stimuli: new Uint32Array(main.length),
      answers: new Uint16Array(main.length),
      outcomes: new Uint8Array(main.length),
      trialBroken: new Uint8Array(main.length),
    };
    main.forEach((row, i) => {
      const answer = answerIndex.get(row.answer);
      if (answer === undefined) throw new Error(`Run ${run.id} has the answer “${row.answer}”, which the task lacks.`);
      person.stimuli[i] = row.stimulus;
      person.answers[i] = answer;
      person.outcomes[i] = experiment.outcome.of(row.answer, row.correct) ?? NO_OUTCOME;
      for (let bit = 0; bit < onTrials.length; bit++)
        if (onTrials[bit].isBroken(row)) person.trialBroken[i] |= 1 << bit;
    });
    return person;
  };
}

/** The items in the order of their digests, with a digest of them all. */
function byDigest<T>(items: T[], digestOf: (item: T) => string): { sorted: T[]; hash: string } {
  const digests = items.map(digestOf);
  const order = sort(range(items.length), (a, b) => ascending(digests[a], digests[b]));
  return { sorted: order.map((i) => items[i]), hash: digest(order.map((i) => digests[i]).join()) };
}

export async function readAnswers(
  data: StudyData,
  experiment: Experiment,
  onProgress: (share: number) => void,
): Promise<StudyAnswers> {
  const pack = packer(data, experiment);
  const runs = data.runs.filter(isFitted);
  const read: PersonAnswers[] = [];
  const inUse = new Uint8Array(data.stimuli.length);
  for (const [done, run] of runs.entries()) {
    const person = pack(run, await data.answersOf(run));
    for (let i = 0; i < person.stimuli.length; i++) inUse[person.stimuli[i]] = 1;
    read.push(person);
    onProgress((done + 1) / runs.length);
  }

  const stimuli = byDigest(
    range(inUse.length).filter((index) => inUse[index]),
    (index) => digest(JSON.stringify([data.stimuli[index].key, data.stimuli[index].geometry])),
  );
  const rank = new Uint32Array(inUse.length);
  for (const [place, index] of stimuli.sorted.entries()) rank[index] = place;
  for (const { stimuli } of read) for (let i = 0; i < stimuli.length; i++) stimuli[i] = rank[stimuli[i]];

  const people = byDigest(
    read.filter((person) => person.stimuli.length > 0),
    ({ condition, broken, stimuli, answers, outcomes, trialBroken }) =>
      digest(`${condition} ${broken} `, stimuli, answers, outcomes, trialBroken),
  );
  return {
    people: people.sorted,
    stimuli: stimuli.sorted,
    mainTrials: sum(read, (person) => person.stimuli.length),
    hash: digest(stimuli.hash, people.hash),
  };
}
