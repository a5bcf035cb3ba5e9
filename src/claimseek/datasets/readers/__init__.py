"""One module a dataset, each with a `read(settings) -> Dataset`."""
