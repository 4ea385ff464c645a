# Wee (2018), as published: a quarter of the August 2016 English Wikipedia, read with Beautiful Soup.
# The thesis gives the archive's address: http://f-squared.org/wiki_html_082016/wiki_html_082016.tar.bz2
# Unpack its outer layer first, so that the pages can be shared among jobs.
corpus: wiki_html_082016
method: thesis
sample: 0.25
threshold: 10
accept_terms: [mpqa] # This accepts MPQA's terms: read docs/data.md first.
questionnaire_controls: 20
questionnaire_words: 80
questionnaire_high_bucket: 500
outdir: results-wee-2018
