"""Each word's polarity out of context: a blend of rated lexicons and of a regression on word vectors."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from lexitone.kernel import KernelMap
from lexitone.polarity.grammar import base_forms
from lexitone.vectors import Vectors

# Source -> (how much one rating counts, the factor that brings it to the common scale).
# Graded ratings by people count fully; lists of positive and negative words and automatic scores count less.
TRUST = {
    "vader": (1.5, 1.3),
    "nrc_vad": (0.6, 0.85),
    "nrc_vad2": (0.5, 0.8),
    "warriner": (1.0, 1.15),
    "opinion_lexicon": (0.4, 0.6),
    "mpqa": (0.2, 0.7),
    "emolex": (0.2, 0.55),
    "polart": (0.2, 0.6),
    "polart_de": (0.2, 0.7),
    "treebank": (0.8, 1.1),
    "sentiwordnet": (0.2, 1.0),
}
# These rate how pleasant a thing is, so a regression on them would find a tone in every picnic and invoice.
VALENCE_NORMS = ("nrc_vad", "nrc_vad2", "warriner")
OWN_TRUST = (2.0, 1.0)
REGRESSION_TRUST = 0.8
BASE_FORM_TRUST = 0.6
BASE_FORM_SIMILARITY = 0.45
MIN_REGRESSION_WORDS = 20
LANDMARKS, RIDGE = 2000, 1.0


def blend_ratings(sources: Mapping[str, Mapping[str, float]]) -> dict[str, tuple[float, float]]:
    """Each rated term's weighted mean rating, and the trust behind it."""
    sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for name in sorted(sources):
        trust, factor = TRUST.get(name, OWN_TRUST)
        for term, rating in sources[name].items():
            sums[term][0] += trust * factor * rating
            sums[term][1] += trust
    return {term: (total / trust, trust) for term, (total, trust) in sorted(sums.items())}


def regress(ratings: Mapping[str, tuple[float, float]], vectors: Vectors, seed: int) -> dict[str, float]:
    """Kernel ridge regression from vectors to ratings."""
    words = [word for word in ratings if word in vectors.index]
    if len(words) < MIN_REGRESSION_WORDS:
        return {}
    rating, trust = np.array([ratings[word] for word in words]).T
    trust = np.minimum(trust, 2)
    kernel = KernelMap.drawn(vectors, words, trust * (np.abs(rating) + 0.1), LANDMARKS, seed)
    root = np.sqrt(trust).astype(np.float32)
    features = kernel.features(words)
    features *= root[:, None]
    gram = features.T @ features + RIDGE * np.eye(features.shape[1])
    predicted = kernel.predict(vectors.words, np.linalg.solve(gram, features.T @ (rating * root).astype(np.float32)))
    return dict(zip(vectors.words, predicted.tolist(), strict=True))


def word_priors(
    sources: Mapping[str, Mapping[str, float]],
    vectors: Vectors,
    inflections: Mapping[str, Sequence[str]],
    seed: int,
    use_regression: bool = True,
) -> dict[str, float]:
    ratings = blend_ratings(sources)
    sentiment = blend_ratings({name: rated for name, rated in sources.items() if name not in VALENCE_NORMS})
    predicted = regress(sentiment, vectors, seed) if use_regression else {}
    priors = {}
    for word in sorted({*ratings, *vectors.words}):
        evidence = [ratings[word]] if word in ratings else []
        if word in predicted:
            evidence.append((predicted[word], REGRESSION_TRUST))
        if word in vectors.index and (bases := [base for base in base_forms(word, inflections) if base in ratings]):
            # The vectors confirm the link: "delays" is a form of "delay", but "corner" is none of "corn".
            rows = vectors.unit_rows([word, *bases])
            closeness = rows[1:] @ rows[0]
            if closeness.max() >= BASE_FORM_SIMILARITY:
                rating, trust = ratings[bases[closeness.argmax()]]
                evidence.append((rating, BASE_FORM_TRUST * trust))
        if evidence:
            mean = sum(value * trust for value, trust in evidence) / sum(trust for _, trust in evidence)
            priors[word] = max(-1.0, min(1.0, mean))
    return priors
