# A twentieth of German Wikipedia. For a dump that you have already, set `corpus` to its path.
corpus: dewiki
language: de
contact: null # Put your e-mail address here: Wikimedia asks for it.
sample: 0.05
data: data # german.lex gives polarity; BAWL-R.xlsx and CheckThat's dev_de.tsv are benchmarks.
outdir: results-german
