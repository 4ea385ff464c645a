# A small real wiki: Simple English Wikipedia, a download of a few hundred megabytes.
corpus: simplewiki
contact: null # Put your e-mail address here: Wikimedia asks for it.
outdir: results-simplewiki
