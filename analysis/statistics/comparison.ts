import { sort } from 'd3-array';
import type { Account } from '../../experiments/definition.ts';
import { type Design, givenCoefficients } from './design.ts';
import { attempt, NotEstimable } from './estimable.ts';
import { fitLogit, type LogitFit } from './logit.ts';
import {
  type Advantage,
  advantageOf,
  FOLDS,
  fitPeople,
  foldsOf,
  isDecisive,
  meanLoss,
  mixedAicOf,
  type PeopleFit,
} from './mixed/held-out.ts';
import { aicOf, log10BayesFactor } from './regression.ts';
import type { Tally } from './tally.ts';

export interface AccountFit {
  label: string;
  predictors: string[];
  /** Of the average curve, as are `logLikelihood` and `aic`: the intercept, then one for each predictor. */
  coefficients: number[];
  /** The answers were separated, so this is Firth's fit. */
  penalised: boolean;
  logLikelihood: number;
  aic: number;
  /** Of the mixed model in which every coefficient differs between people. Null if the answers cannot support one. */
  mixedAic: number | null;
  /** In nats an answer, of that model on people left out of its fit. Null for one person. */
  heldOutLogLoss: number | null;
}

export interface RivalFit extends AccountFit {
  /** For the model against this rival, from BIC: of the mixed models, where both have one. */
  log10BayesFactor: number;
  /** The rival's held-out log loss less the model's. */
  modelAdvantage: Advantage | null;
  /** Of the two. Null if the answers cannot tell. */
  winner: 'model' | 'rival' | null;
}

export interface Comparison {
  model: AccountFit;
  rivals: RivalFit[];
  /** The rivals that could not be fitted. */
  unfitted: { label: string; reason: string }[];
  /** The label of a rival that wins, or else of the lowest held-out log loss or, for one person, the lowest AIC. */
  best: string;
  /** Who wins, in a plain sentence. */
  verdict: string;
}

/** An AIC difference below this is weak evidence. */
const CLEAR_AIC = 4;

interface Judged {
  account: AccountFit;
  fit: LogitFit;
  people: PeopleFit | null;
}

function judge(tally: Tally, { label, predictors }: Account, design: Design): Judged {
  const fit = fitLogit(design, tally.totals);
  const people = attempt(() => fitPeople(tally, design, fit, foldsOf(tally, FOLDS)));
  const account = {
    label,
    predictors,
    coefficients: givenCoefficients(design, fit.coefficients),
    penalised: fit.penalised,
    logLikelihood: fit.logLikelihood,
    aic: aicOf(fit),
    mixedAic: people && mixedAicOf(people),
    heldOutLogLoss: people && meanLoss(tally, people.heldOut),
  };
  return { account, fit, people };
}

function bayesFactor(model: Judged, rival: Judged, trials: number): number {
  const [ours, theirs] = [model.people?.mixed, rival.people?.mixed];
  if (ours && theirs) {
    return log10BayesFactor(ours.logLikelihood - theirs.logLikelihood, ours.parameters - theirs.parameters, trials);
  }
  const extra = model.fit.coefficients.length - rival.fit.coefficients.length;
  return log10BayesFactor(model.fit.logLikelihood - rival.fit.logLikelihood, extra, trials);
}

/** How far the model is ahead of a rival, in nats an answer: on people left out if possible, or else by AIC. */
const leadOver = (rival: Omit<RivalFit, 'winner'>, model: AccountFit, { trials }: Tally): number =>
  rival.modelAdvantage?.estimate ?? (rival.aic - model.aic) / (2 * trials);

function winnerOf(rival: Omit<RivalFit, 'winner'>, model: AccountFit, tally: Tally): RivalFit['winner'] {
  const lead = leadOver(rival, model, tally);
  const isClear =
    tally.people === 1
      ? Math.abs(rival.aic - model.aic) >= CLEAR_AIC
      : rival.modelAdvantage && isDecisive(rival.modelAdvantage, tally);
  const aicDissents =
    rival.mixedAic !== null && model.mixedAic !== null && (rival.mixedAic - model.mixedAic) * lead < 0;
  if (!isClear || aicDissents) return null;
  return lead > 0 ? 'model' : 'rival';
}

function verdictOn(model: AccountFit, rivals: RivalFit[], tally: Tally): Pick<Comparison, 'best' | 'verdict'> {
  const lead = (rival: RivalFit): number => leadOver(rival, model, tally);
  const ranked = sort(rivals, lead);
  const best = lead(ranked[0]) >= 0 ? model.label : ranked[0].label;
  const does = tally.people > 1 ? 'predicts people left out of the fit better' : 'fits these answers better, by AIC,';
  const winner = ranked.find(({ winner }) => winner === 'rival');
  if (winner) return { best: winner.label, verdict: `A rival wins: “${winner.label}” ${does} than the model.` };
  const unbeaten = ranked.find(({ winner }) => !winner);
  if (!unbeaten) {
    const whom = rivals.length > 1 ? 'every rival' : `“${rivals[0].label}”`;
    return { best, verdict: `The model wins: it ${does} than ${whom}.` };
  }

  const rival = `“${unbeaten.label}”`;
  if (Math.abs(unbeaten.aic - model.aic) < 1e-6) {
    return { best, verdict: `A tie: the model and its rival ${rival} do equally well.` };
  }
  if (tally.people > 1 && !unbeaten.modelAdvantage) {
    return { best, verdict: `No clear winner: the model and ${rival} could not both be judged on people left out.` };
  }
  const fact = lead(unbeaten) >= 0 ? `the model ${does} than ${rival}` : `the rival ${rival} ${does} than the model`;
  return { best, verdict: `No clear winner: ${fact}, but by too little to be sure.` };
}

/** Fits the model and its rivals to the same answers. */
export function compareAccounts(
  tally: Tally,
  accounts: { model: Account; rivals: Account[] },
  designOf: (account: Account) => Design,
): Comparison {
  if (accounts.rivals.length === 0) throw new NotEstimable('No rival was given.');
  const model = judge(tally, accounts.model, designOf(accounts.model));
  const unfitted: Comparison['unfitted'] = [];
  const rivals = accounts.rivals.flatMap((account): RivalFit[] => {
    const judged = attempt(
      () => judge(tally, account, designOf(account)),
      (reason) => unfitted.push({ label: account.label, reason }),
    );
    if (!judged) return [];
    const rival = {
      ...judged.account,
      log10BayesFactor: bayesFactor(model, judged, tally.trials),
      modelAdvantage: model.people && judged.people && advantageOf(tally, model.people.heldOut, judged.people.heldOut),
    };
    return [{ ...rival, winner: winnerOf(rival, model.account, tally) }];
  });
  if (rivals.length === 0) throw new NotEstimable(`No rival could be fitted. ${unfitted[0].reason}`);
  return { model: model.account, rivals, unfitted, ...verdictOn(model.account, rivals, tally) };
}
