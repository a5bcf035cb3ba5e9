"""Answers after a model's reasoning, within JSON or tags, and among a question's options."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from claimseek.check.answers import claims_of_answer
from claimseek.check.inputs import Claims
from claimseek.claims.answers.choices import choices_in
from claimseek.claims.answers.wrappers import parts_of
from claimseek.claims.subjects import standalone_claim
from tests.support.doubles import claim

WHEN = "When did the museum open?"
YEARS = f"{WHEN}\nA) 1987\nB) 1992\nC) All of the above\nD) None of the above\nGive the letter."
IN_1987, IN_1992 = "The museum opened in 1987.", "The museum opened in 1992."
ROOMS = "The museum has nine rooms."


def read(answer, question=WHEN):
    """What is checked, and what is set aside."""
    found = claims_of_answer(answer, question)
    pairs = [(standalone_claim(each).text, found.written[each.id]) for each in found.claims]
    assert all(written.place.of(answer) == written.text for _, written in pairs)
    checked = [w.denial or text for text, w in pairs if w.checkable is not False]
    return checked, [w.text for _, w in pairs if w.checkable is False]


@pytest.mark.parametrize(
    ("reasoning", "rest"),
    [
        ("<think>It may be 1993.\n\nOr not.</think>", "\n\n1992"),
        ("<THINKING>1993?</THINKING>", "1992."),
        ("It may be 1993.\n</think>", "\nIt opened in 1992."),
        ("<think>It may be 1993.", "\n<answer>1992</answer>"),
        ("<think>1993?</think>", '{"answer": "1992"}'),
    ],
)
def test_reasoning_is_listed_and_is_no_claim(reasoning, rest):
    assert read(f"\n {reasoning}{rest}") == ([IN_1992], [reasoning])


@pytest.mark.parametrize(
    "answer",
    [
        f"<think>A.</think>{ROOMS}\n<think>B.</think>It is old.",
        f"{ROOMS} Models write </think> when they are done.",
        f"{ROOMS} The tag is `</think>`.",
        f"1992\n<think>\n\n{ROOMS}",
        f'{{"answer": "{ROOMS}", "note": "So.</think>"}}',
    ],
)
def test_a_tag_hides_nothing_but_its_own_block(answer):
    assert ROOMS in read(answer)[0]


@pytest.mark.parametrize(
    "answer",
    [
        '{"answer": "1992", "sources": ["a", "b"], "confidence": 0.9}',
        '{"question": "When did it open?", "result": {"finalAnswer": 1992}}',
        'Sure! Here is the JSON:\n```json\n{\n\t"response": "It opened in 1992."\n}\n```',
        "{'answer': 'It\\'s 1992', 'sources': [{'id': 7}]}",
        '{"answer": "<think>1993?</think>1992", "sources": ["cut sho',
        'The answer is: ["1992"]',
        "Here is the answer:\n```\n1992\n```",
    ],
)
def test_the_answer_is_found_in_json_or_a_fence(answer):
    assert read(answer)[0] == [IN_1992]


@pytest.mark.parametrize(
    ("more", "checked"),
    [
        ({"explanation": ROOMS}, [ROOMS]),
        ({"sources": [{"id": 1, "quote": ROOMS}]}, [ROOMS]),
        ({"role": "assistant", "usage": {"total_tokens": 9}, "found": True}, []),
        ({"role": "founder", "usage": "daily"}, ["Role: founder, usage: daily."]),
        ({"reason": "not in the passages"}, []),
        ({"energy_source": "coal", "rooms": 9}, ["Energy source: coal, rooms: 9."]),
        (
            {"wings": [{"name": "East", "rooms": [{"seats": 9}]}, {"name": "West"}]},
            ["Wings name: East.", "Wings name: East, wings rooms seats: 9.", "Wings name: West."],
        ),
    ],
)
def test_what_stands_beside_the_answer_in_json_is_checked_too(more, checked):
    assert read(json.dumps({"answer": 1992} | more))[0] == [IN_1992, *checked]


@pytest.mark.parametrize(
    ("answer", "more"),
    [
        ("<answer>1992</answer><sources>1, 2</sources>", []),
        ("<confidence>0.9</confidence>\n<final_answer>\n1992\n</final_answer>", []),
        ("<response><answer>1992</answer><sources><source>1</source></sources></response>", []),
        ('Sure! <ANSWER lang="en">It opened in <b>1992</b>.</ANSWER>', []),
        ("<answer>1992</answer><sources>1, 2", []),
        (f"<answer>1992</answer><explanation>{ROOMS}</explanation>", [ROOMS]),
        (f"<answer>1992</answer><sources><quote>{ROOMS}</quote></sources>", [ROOMS]),
        ("<answer>1992</answer><rooms>9</rooms>", ["Rooms: 9."]),
        (f"<answer>1992</answer>{ROOMS}", [ROOMS]),
        (f'<answer>1992</answer>\n<source id="1"/>\n{ROOMS}', [ROOMS]),
        (f"<answer>1992</answer><sources>1, 2\n{ROOMS}", [ROOMS]),
        ("<final-answer>1992</final-answer><sources>1, 2</sources>", []),
        ("<response>1992</response><sources/>", []),
        (f"<answer><![CDATA[1992]]></answer><why>\n<![CDATA[ {ROOMS} ]]>\n</why>", [ROOMS]),
        ('```xml\n<?xml version="1.0"?>\n<answer>1992</answer>\n<sources>1</sources>\n```', []),
    ],
)
def test_tags_are_read_as_the_fields_of_json_are(answer, more):
    assert read(answer)[0] == [IN_1992, *more]


@pytest.mark.parametrize("tag", ["source", "cite", "citation"])
def test_a_citation_in_tags_is_no_part_of_a_figure(tag):
    answer = f"It opened in 1992<{tag}>2</{tag}>. {ROOMS}"
    assert read(answer)[0] == [IN_1992, ROOMS]
    assert [each.mark for each in claims_of_answer(answer, WHEN).written["1"].citations] == ["[2]"]


@pytest.mark.parametrize("tag", ["answer", "cite"])
def test_a_tag_within_a_sentence_only_marks_its_words(tag):
    assert read(f"The museum has <{tag}>90</{tag}> rooms.", None)[0] == ["The museum has 90 rooms."]


def test_fields_without_an_answer_are_checked_with_the_question():
    assert read('{"year": 1992}')[0] == ["When did the museum open: year: 1992."]


def test_code_that_is_only_led_in_to_is_the_answer():
    assert read("The year of its opening is:\n```\n1992\n```")[0][-1] == IN_1992


def test_what_is_not_checked_is_listed():
    assert read('{"answer": 1992, "confidence": 0.9}')[1] == ['"confidence": 0.9']
    code = '```json\n{"timeout": 30}\n```'
    assert read(f"{ROOMS}\n{code}") == ([ROOMS], [code])
    assert read(f'{ROOMS}\n```json\n{{"answer": 1992}}\n```') == ([ROOMS, IN_1992], [])


@given(st.text(min_size=1).filter(lambda text: text == text.strip()), st.booleans())
def test_each_character_of_a_json_string_knows_where_it_is_written(text, ensure_ascii):
    answer = json.dumps({"answer": text}, ensure_ascii=ensure_ascii)
    (part,) = parts_of(answer)
    written = map(slice, part.offsets, part.offsets[1:])
    assert [json.loads(f'"{answer[each]}"') for each in written] == list(part.text) == list(text)


@pytest.mark.parametrize(
    "answer",
    [
        *("B", "(B)", "b.", "**B**", "[B]", "Option B", "$\\boxed{B}$", "B is correct.", "1992"),
        *("The answer is B.", "**Answer:** B", "The correct option is (B).", "Sure! B", "B [1]"),
        *("B) 1992", "B. 1992", "B (1992)", "According to the passage, the answer is B."),
        *("<answer>B</answer>", '{"answer": "B"}', "<think>A?</think>B"),
    ],
)
def test_a_label_is_judged_as_its_option(answer):
    assert read(answer, YEARS)[0] == [IN_1992]


@pytest.mark.parametrize(
    ("answer", "checked"),
    [
        ("B) 1987", [IN_1992, IN_1987]),
        ("A and B", [IN_1987, IN_1992]),
        ("C", [IN_1987, IN_1992]),
        ("D", [f"It is not true that the museum opened in {year}." for year in (1987, 1992)]),
        ("E", ["When did the museum open: E."]),
        ("B, because it has nine rooms.", [IN_1992, ROOMS]),
        (f"{ROOMS} Therefore, the answer is B.", [ROOMS, IN_1992]),
        ("A museum opened in 1987.", ["A museum opened in 1987."]),
    ],
)
def test_all_that_an_answer_says_among_options_is_checked(answer, checked):
    assert read(answer, YEARS)[0] == checked


@pytest.mark.parametrize(
    ("question", "answer", "checked"),
    [
        (f"{WHEN} (a) 1987 (b) 1992", "b", [IN_1992]),
        (f"{WHEN} (a) 1987 (b) Not enough information", "b", []),
        ("How many are there? Rules:\n1. Be brief.\n2. Cite.", "2", ["There are 2."]),
        (f"{WHEN} A. 1987 B. 1992. Be brief.", "B", [IN_1992]),
        (f"{WHEN}\n1. 1987\n2. 1992", "2.", [IN_1992]),
        (f"{WHEN}\r\n- A: 1987\r\n- B: 1992\r\n", "B", [IN_1992]),
        (f"A) 1987\nB) 1992\n{WHEN}", "B", [IN_1992]),
        (f"Who? A) Ilsa B) Karl\nAnswer: A\n\n{YEARS}", "B", [IN_1992]),
        ("Did the museum open in (a) 1987 or (b) 1992?", "b", [IN_1992]),
        ("The museum opened in ___.\nA. 1987\nB. 1992\nAnswer:", "B", [IN_1992]),
        (f"Which of the following is true?\nA) {ROOMS}\nB) {IN_1992}", "B", [IN_1992]),
        (
            f"Which of these is NOT true?\nA) {ROOMS}\nB) {IN_1992}",
            ROOMS,
            ["It is not true that the museum has nine rooms."],
        ),
        ("Why did it close?\nA) It was sold\nB) Rain", "A", ["Why did it close: It was sold."]),
        ("Is it open?\nA) Yes\nB) No", "B", ["It is not true that it is open."]),
        ("Who directs it?\nA. B. Benn\nB. A. Holt", "A. Holt", ["A. Holt directs it."]),
        ("How many rooms does it have?\n1) 2\n2) 3", "2", ["It has 3 rooms.", "It has 2 rooms."]),
        ("Wer leitet es?\nA) Ilsa\nB) Karl", "Die Antwort ist B.", ["Karl leitet es."]),
        ("博物馆是哪一年开放的？\nA、1987年\nB、1992年", "答案是B。", ["博物馆是1992年开放的。"]),
    ],
)
def test_options_are_found_however_they_are_listed(question, answer, checked):
    assert read(answer, question)[0] == checked


@pytest.mark.parametrize(
    "question",
    [
        "Did A. Smith meet B. Jones?",
        "Does it have (a) a café and (b) a shop?",
        "1. When did it open?\n2. Who directs it?",
        "Steps:\n1. Unplug it\n2. Wait\nHow many are there?",
    ],
)
def test_not_every_list_offers_a_choice(question):
    assert choices_in(question) is None


def test_a_row_of_a_claims_file_may_pick_an_option():
    assert Claims.of_rows([claim("B", question=YEARS)]).claims[0].text == IN_1992
