# Does context help once a name gets only an article that is about it?
extends: policlaim-context
set:
  lookup.ranking: fit
grid:
  summary.method: [none, extractive]
paper:  # Its BERT-base, with GPT-4o's summaries.
  none: {test: {accuracy: 0.8277, F1: 0.8707}}
  extractive: {test: {accuracy: 0.8402, F1: 0.8794}}
