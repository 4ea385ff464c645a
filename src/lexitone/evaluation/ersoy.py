"""The figures in Ersoy (2022). Her taus break ties by the gold file's order, which raises some of them."""

# (training data, vectors, regressor) -> train MSE, train R², test MSE, test R². Tables 3 and 5.
GRID_ERRORS = {
    ("silver", "word2vec", "linear"): (0.272, 0.400, 0.303, 0.367),
    ("silver", "word2vec", "mlp"): (0.207, 0.544, 0.303, 0.367),
    ("silver", "word2vec", "knn"): (0.355, 0.217, 0.396, 0.173),
    ("silver", "word2vec", "svr"): (0.225, 0.503, 0.293, 0.388),
    ("silver", "fasttext", "linear"): (0.235, 0.483, 0.300, 0.371),
    ("silver", "fasttext", "mlp"): (0.007, 0.984, 0.189, 0.603),
    ("silver", "fasttext", "knn"): (0.140, 0.691, 0.230, 0.510),
    ("silver", "fasttext", "svr"): (0.116, 0.744, 0.286, 0.402),
    ("nrc_vad", "word2vec", "linear"): (0.020, 0.573, 0.020, 0.573),
    ("nrc_vad", "word2vec", "mlp"): (0.003, 0.936, 0.030, 0.385),
    ("nrc_vad", "word2vec", "knn"): (0.021, 0.556, 0.027, 0.446),
    ("nrc_vad", "word2vec", "svr"): (0.007, 0.843, 0.016, 0.658),
    ("nrc_vad", "fasttext", "linear"): (0.020, 0.563, 0.022, 0.544),
    ("nrc_vad", "fasttext", "mlp"): (0.004, 0.901, 0.018, 0.622),
    ("nrc_vad", "fasttext", "knn"): (0.015, 0.670, 0.018, 0.601),
    ("nrc_vad", "fasttext", "svr"): (0.190, 0.588, 0.021, 0.600),
}

# Benchmark -> system -> tau and rho for all terms, for words, and for phrases. Tables 9 to 11.
CORRELATIONS = {
    "scl_nma": {
        "silver": (0.541, 0.696, 0.702, 0.871, 0.391, 0.520),
        "silver-word2vec-svr": (0.549, 0.747, 0.644, 0.850, 0.437, 0.620),
        "nrc_vad-word2vec-svr": (0.599, 0.797, 0.721, 0.906, 0.444, 0.634),
        "nrc_vad-fasttext-mlp": (0.620, 0.821, 0.721, 0.905, 0.459, 0.658),
    },
    "semeval": {
        "silver": (0.541, 0.698, 0.688, 0.855, 0.375, 0.497),
        "silver-word2vec-svr": (0.549, 0.747, 0.645, 0.850, 0.437, 0.620),
        "nrc_vad-word2vec-svr": (0.590, 0.789, 0.721, 0.906, 0.444, 0.634),
        "nrc_vad-fasttext-mlp": (0.607, 0.809, 0.721, 0.905, 0.460, 0.658),
        "ECNU": (0.704, 0.863, 0.734, 0.884, 0.686, 0.845),
        "UWB": (0.659, 0.854, 0.644, 0.846, 0.657, 0.849),
        "LSIS": (0.350, 0.508, 0.421, 0.599, 0.324, 0.462),
    },
}

# The phrases of Tables 2, 4 and 6.
EXAMPLE_PHRASES = (
    "very very happy",
    "was so pleased",
    "must be better",
    "no support",
    "must accept",
    "quite understand",
    "not too bad",
)
