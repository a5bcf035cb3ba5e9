# Does context help once a name gets only an article that is about it?
extends: policlaim-context
set:
  lookup.ranking: fit
grid:
  summary.method: [none, extractive]
