"""One module a classifier, each with a `load` and, unless it needs no training, a `train`."""
