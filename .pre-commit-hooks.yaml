- id: lexitone-check
  name: lexitone check
  description: List the loaded words in the writer's own voice.
  entry: lexitone check
  language: python
  files: (?i)\.(md|markdown|mdown|qmd|rmd|wiki|wikitext|mediawiki|mw|html?|[sx]html|docx|te?xt)$
  exclude: (?i)(^|/)(requirements[^/]*|cmakelists|robots|licen[cs]e)\.txt$
  require_serial: true
