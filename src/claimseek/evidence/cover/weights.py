"""A logistic model of whether a sentence is gold evidence, from `benchmarks/fit_cover.py`."""

WEIGHTS = {
    "bias": -2.81,
    "match": 2.87,
    "match_of_previous": 0.0,
    "match_of_next": 0.64,
    "match_nearby": 1.17,
    "match_of_heading": 0.61,
    "depth": -0.4,
    "label": 0.72,
    "date_line": 1.8,
    "any_number": 0.56,
    "meaning": 3.04,
    "meaning_of_a_part": 2.12,
    "meaning_of_context": 1.83,
    "typical_of_pages": -1.5,
    "new_numbers": 0.88,
    "new_names": 0.57,
    "new_words": 0.57,
    "new_meaning": 1.11,
    "near_chosen": 1.37,
    "in_line_with_chosen": 2.64,
}
