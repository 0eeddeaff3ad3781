import { least } from 'd3-array';
import type { Account } from '../../experiments/definition.ts';
import { type Design, givenCoefficients } from './design.ts';
import { attempt, NotEstimable } from './estimable.ts';
import { type Advantage, advantageOf, heldOutLosses, meanLoss } from './held-out.ts';
import { SIGNIFICANCE } from './inference.ts';
import { fitLogit, type LogitFit } from './logit.ts';
import { fitMixed } from './mixed.ts';
import { aicOf, log10BayesFactor } from './regression.ts';
import type { Tally } from './tally.ts';

export interface AccountFit {
  label: string;
  predictors: string[];
  /** The intercept, then one for each predictor. */
  coefficients: number[];
  /** The answers were separated, so this is Firth's fit. */
  penalised: boolean;
  logLikelihood: number;
  aic: number;
  /** In nats an answer, on people left out of the fit. Null for one person. */
  heldOutLogLoss: number | null;
  /** Of the mixed model in which slopes differ, if that was asked for. Null if there is none, or several predictors. */
  randomSlopeAic?: number | null;
}

export interface RivalFit extends AccountFit {
  /** For the model against this rival, from BIC. */
  log10BayesFactor: number;
  /** The rival's held-out log loss less the model's. */
  modelAdvantage: Advantage | null;
}

export interface Comparison {
  model: AccountFit;
  rivals: RivalFit[];
  /** The rivals that could not be fitted. */
  unfitted: { label: string; reason: string }[];
  /** The label of the account with the lowest held-out log loss or, for one person, the lowest AIC. */
  best: string;
  /** Who wins, in a plain sentence. */
  verdict: string;
}

/** An AIC difference below this is weak evidence. */
const CLEAR_AIC = 4;

interface Judged {
  account: AccountFit;
  fit: LogitFit;
  losses: Float64Array | null;
}

function judge(tally: Tally, { label, predictors }: Account, design: Design, randomSlope: boolean): Judged {
  const fit = fitLogit(design, tally.totals);
  const losses = attempt(() => heldOutLosses(tally, () => design, { start: fit.coefficients }));
  const account = {
    label,
    predictors,
    coefficients: givenCoefficients(design, fit.coefficients),
    penalised: fit.penalised,
    logLikelihood: fit.logLikelihood,
    aic: aicOf(fit),
    heldOutLogLoss: losses && meanLoss(tally, losses),
    ...(randomSlope && {
      randomSlopeAic: predictors.length > 1 ? null : attempt(() => fitMixed(tally, design, fit, 'slope').aic),
    }),
  };
  return { account, fit, losses };
}

function verdictOn(model: AccountFit, rivals: RivalFit[]): Pick<Comparison, 'best' | 'verdict'> {
  const heldOut = rivals.every(({ modelAdvantage }) => modelAdvantage);
  const lead = (rival: RivalFit): number =>
    heldOut && rival.modelAdvantage ? rival.modelAdvantage.estimate : rival.aic - model.aic;
  const closest = least(rivals, lead) as RivalFit;
  const modelLeads = lead(closest) >= 0;
  const isClear = (rival: RivalFit): boolean =>
    heldOut && rival.modelAdvantage ? rival.modelAdvantage.p < SIGNIFICANCE : Math.abs(lead(rival)) >= CLEAR_AIC;
  const does = heldOut ? 'predicts people left out of the fit better' : 'fits these answers better, by AIC,';
  const doubt = heldOut ? 'but the difference could be chance' : 'but only slightly';
  const best = modelLeads ? model.label : closest.label;

  if (Math.abs(lead(closest)) < 1e-6) {
    return { best, verdict: `A tie: the model and its rival “${closest.label}” do equally well.` };
  }
  if (!modelLeads) {
    const fact = `“${closest.label}” ${does} than the model`;
    return {
      best,
      verdict: isClear(closest) ? `A rival wins: ${fact}.` : `No clear winner: the rival ${fact}, ${doubt}.`,
    };
  }
  const unbeaten = rivals.find((rival) => !isClear(rival));
  if (unbeaten) return { best, verdict: `No clear winner: the model ${does} than “${unbeaten.label}”, ${doubt}.` };
  return {
    best,
    verdict: `The model wins: it ${does} than ${rivals.length > 1 ? 'every rival' : `“${closest.label}”`}.`,
  };
}

/** Fits the model and its rivals to the same answers. */
export function compareAccounts(
  tally: Tally,
  accounts: { model: Account; rivals: Account[] },
  designOf: (account: Account) => Design,
  { randomSlope = false } = {},
): Comparison {
  if (accounts.rivals.length === 0) throw new NotEstimable('No rival was given.');
  const model = judge(tally, accounts.model, designOf(accounts.model), randomSlope);
  const unfitted: Comparison['unfitted'] = [];
  const rivals = accounts.rivals.flatMap((account): RivalFit[] => {
    const rival = attempt(
      () => judge(tally, account, designOf(account), randomSlope),
      (reason) => unfitted.push({ label: account.label, reason }),
    );
    if (!rival) return [];
    const gain = model.fit.logLikelihood - rival.fit.logLikelihood;
    const extra = model.fit.coefficients.length - rival.fit.coefficients.length;
    return [
      {
        ...rival.account,
        log10BayesFactor: log10BayesFactor(gain, extra, tally.trials),
        modelAdvantage: model.losses && rival.losses && advantageOf(tally, model.losses, rival.losses),
      },
    ];
  });
  if (rivals.length === 0) throw new NotEstimable(`No rival could be fitted. ${unfitted[0].reason}`);
  return { model: model.account, rivals, unfitted, ...verdictOn(model.account, rivals) };
}
