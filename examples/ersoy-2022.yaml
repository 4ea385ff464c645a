# Ersoy (2022), as published: the silver standard, the grid on the full vectors, and 300 BBC noun phrases.
# The data folder needs polex_en.pl, bbc_news_entertainment.zip and SemEval2016-Task7-GeneralEnglish-test.txt.
data: data
# This accepts their terms: read docs/data.md first. The vectors are a 7.5 GB download, and need 10 GB of memory.
accept_terms: [emolex, mpqa, nrc_vad, scl_nma, googlenews, crawl]
phrase_min_words: 3
phrase_sample: 300
ranking_window: 5
ranking_overlap: 0
raters: 2
outdir: results-ersoy-2022
