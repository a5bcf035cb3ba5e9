# The same question on English CT22, with the paper's lexicon.
extends: policlaim-context-fit
set:
  detection.reader: ct22
  detection.path: data/ct22
  entities.lexicon: {DISEASE: [covid-19, coronavirus, corona virus, sars-cov-2, covid]}
paper:  # Its BERT-base, with GPT-4o's summaries.
  none: {test: {accuracy: 0.6829, F1: 0.7645}}
  extractive: {test: {accuracy: 0.7020, F1: 0.7718}}
