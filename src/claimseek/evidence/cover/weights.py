"""A logistic model of whether a sentence is gold evidence, from `benchmarks/fit_cover.py`."""

WEIGHTS = {
    "bias": -3.02,
    "match": 3.14,
    "match_of_previous": 0.2,
    "match_of_next": 0.71,
    "match_nearby": 1.51,
    "match_of_heading": 0.47,
    "depth": -0.39,
    "label": 0.73,
    "date_line": 1.82,
    "any_number": 0.55,
    "meaning": 2.76,
    "meaning_of_a_part": 2.01,
    "meaning_of_context": 1.76,
    "typical_of_pages": -1.5,
    "new_numbers": 0.72,
    "new_names": 0.54,
    "new_words": 0.56,
    "new_meaning": 1.05,
    "near_chosen": 1.3,
    "in_line_with_chosen": 2.65,
}
