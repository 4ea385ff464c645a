"""The silver standard, regressors, word priors, composition and noun phrases."""
