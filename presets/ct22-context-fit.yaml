# The same question on English CT22, with the paper's lexicon.
extends: policlaim-context-fit
set:
  detection.reader: ct22
  detection.path: data/ct22
  entities.lexicon: {DISEASE: [covid-19, coronavirus, corona virus, sars-cov-2, covid]}
