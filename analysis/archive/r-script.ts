import type { RunKind } from '../../experiments/protocol.ts';
import { NOTICES } from './documents.ts';

interface ScriptInputs {
  kind: RunKind;
  trialsPath: string;
  fitsPath: string;
  /** The column of the headline's predictor. */
  predictor: string;
}

/** Base R that fits the headline from the trials table alone, and stops unless it agrees with the fits table. */
export function rScript({ kind, trialsPath, fitsPath, predictor }: ScriptInputs): string {
  const notice = NOTICES[kind];
  return String.raw`${notice && `# ${notice}\n`}# Reproduces the headline fit with base R. Run it with Rscript, or source it from the export's top folder.
script <- sub("^--file=", "", grep("^--file=.*headline[.]R$", commandArgs(), value = TRUE))
root <- if (length(script)) file.path(dirname(gsub("~+~", " ", script, fixed = TRUE)), "..") else "."
${notice && `cat("${notice}\\n")\n`}
trials <- read.csv(file.path(root, "${trialsPath}"), check.names = FALSE)
trials <- trials[trials$fitted == 1, ]
x <- trials[[${JSON.stringify(predictor)}]]
y <- trials$outcome
if (length(unique(y)) < 2 || length(unique(x)) < 2) stop("Nothing can be fitted: the answers or the predictor never vary.")
X <- cbind(intercept = 1, slope = x)

chance <- function(b) plogis(drop(X %*% b))
information <- function(b) crossprod(X, X * dlogis(drop(X %*% b)))

# Firth's fit maximises the likelihood times Jeffreys' prior. It stays finite when the answers are separated.
firth <- function() {
  penalised <- function(b) {
    sum(plogis((2 * y - 1) * drop(X %*% b), log.p = TRUE)) + determinant(information(b))$modulus / 2
  }
  b <- c(intercept = 0, slope = 0)
  for (i in 1:5000) {
    p <- chance(b)
    leverage <- p * (1 - p) * rowSums((X %*% solve(information(b))) * X)
    step <- drop(solve(crossprod(X, X * p * (1 - p) * (1 + leverage)), crossprod(X, y - p + leverage * (0.5 - p))))
    if (all(abs(step) < 1e-9 * (1 + abs(b)))) return(b)
    while (penalised(b + step) < penalised(b) - 1e-10) step <- step / 2
    b <- b + step
  }
  stop("Firth's fit did not converge.")
}

separated <- max(x[y == 0]) <= min(x[y == 1]) || max(x[y == 1]) <= min(x[y == 0])
estimate <- if (separated) firth() else coef(glm.fit(X, y, family = binomial(), control = list(epsilon = 1e-12, maxit = 100)))
covariance <- solve(information(estimate))

# Errors are clustered by person, times G / (G - 1), and tested on G - 1 degrees of freedom. That takes several
# people whose answers differ and are not separated. Otherwise the errors are the plain ones.
people <- length(unique(trials$run))
df <- Inf
widening <- 1
if (people > 1 && !separated) {
  influence <- rowsum(X * (y - chance(estimate)), trials$run) %*% covariance
  clustered <- crossprod(influence) * people / (people - 1)
  if (clustered[2, 2] > 1e-9 * covariance[2, 2]) {
    covariance <- clustered
    df <- people - 1
    # An interval is widened where a few people pull its estimate one way.
    skewness <- abs(colSums(influence^3)) / colSums(influence^2)^1.5
    widening <- 1 + 4 * pmax(0, skewness - max(0.16, 2 * sqrt(6) / people))
  }
}
se <- sqrt(diag(covariance))
margin <- qt(0.975, df) * se * widening
headline <- cbind(estimate, se, ci_low = estimate - margin, ci_high = estimate + margin)

cat(if (separated) "Firth's fit" else "Logistic fit", "of", length(y), "trials in", people, "run(s), with",
    if (is.finite(df)) "clustered" else "plain", "errors\n")
print(headline, digits = 7)

fits <- read.csv(file.path(root, "${fitsPath}"))
reported <- fits[fits$analysis == "headline" & fits$term %in% rownames(headline), colnames(headline)]
stopifnot(all.equal(c(headline), unlist(reported, use.names = FALSE), tolerance = 1e-5))
cat("This agrees with the report.\n")
`;
}
