# Lexitone's settings, each with its default. Change them here, or with `--config KEY=VALUE`.

corpus: null # A file, folder or glob, a list of them, or a wiki such as dewiki; null is the starter corpus.
language: en # The corpus's language code. A wiki named in `corpus` brings its own.
method: default # default, or thesis for the published cleaning and quote rules.
sample: 1.0 # The share of articles to keep.
seed: 0 # The seed of every random choice.
data: null # A folder in which restricted lexicons and benchmarks are found by file name.
outdir: results # Where everything is written.

# Reading the corpus
shard_mb: 64 # Compressed megabytes a job; uncompressed input counts an eighth.
wikiextractor_straight_marks: false # Count straight marks in WikiExtractor output, which also uses them for italics.
languages: {} # Additions to the language table, by code.

# Downloads
contact: null # Your e-mail address, which Wikimedia asks for from all who download dumps.
dump_date: null # The date of the dump to use; null is the newest complete one, which is then recorded.
dump_server: https://dumps.wikimedia.org # The dump server, or a mirror of it.
accept_terms: [] # Resources whose terms you accept, so that they may be downloaded, such as [mpqa, nrc_vad].
mirrors: {} # Other addresses for resources, by name.

# Subjectivity
threshold: 10 # How often a word must occur to enter the lexicon.
stop_words: null # A list of words, or a file with one a line, to leave out; null is the language's own list.
vectors: auto # For the estimate and the model: auto (spaCy's, if it has the language), corpus (fastText), or a file.
excerpt_words: 15000000 # The size of the random excerpt that fastText, the sentence model and examples come from.
fasttext_words: 20000000 # The most words that fastText training passes over, all epochs together.

# Polarity
polarity_training: [] # More rated terms to learn from: files, or {path, scale, column} entries.
polarity_benchmarks: [] # More rated terms to evaluate on, in the same form.
word2vec: null # The grid's word2vec file; null is GoogleNews if at hand, or else NLTK's cut of it.
fasttext: null # The grid's fastText file; null is the crawl vectors if at hand, or else trained on the corpus.
parser: null # The name or folder of a spaCy pipeline for noun phrases; null is the registry's for the language.
phrase_corpus: null # Texts to take noun phrases from; null is the BBC summaries if at hand, or else the corpus.
phrase_corpus_words: 150000 # The most words to parse for noun phrases.
phrase_min_words: 3 # The length of the shortest noun phrase to keep.
phrase_sample: 300 # How many noun phrases to rank.

# Scoring your own file
score_input: null # A file to score with the run's model, into scored.csv.
score_column: null # Its column of text; null finds it by its name.
own_words: null # A file of your own terms and scores, which override the model's there.

# Human studies
raters: 3 # How many xlsx sheets to write for a study, each in its own order.
questionnaire_controls: 20 # Control words in the questionnaire.
questionnaire_words: 80 # Words to evaluate, drawn 3:3:2 from the high, medium and low buckets.
questionnaire_high_bucket: 500 # How many of the top words make up the high bucket.
questionnaire_answers: [] # Answer files, folders or globs.
ranking_window: 5 # Phrases in a window of the ranking check.
ranking_overlap: 0 # Phrases that a window shares with the next.
ranking_check_answers: [] # Answer files, folders or globs.
best_worst_items: 100 # How many noun phrases to rate, or a file with one item a line.
best_worst_appearances: 8 # How many tuples each item is in.
best_worst_answers: [] # Answer files, folders or globs.
