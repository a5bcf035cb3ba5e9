"""From an answer and its question to claims, by rules alone."""

import pytest

from claimseek.check.answers import claims_of_answer
from claimseek.check.inputs import Claims
from claimseek.claims.answers.marks import Marks
from claimseek.claims.answers.questions import Question
from claimseek.claims.subjects import standalone_claim
from claimseek.datasets.answers_file import passages_of
from tests.support.doubles import claim

WHEN = "When did the museum open?"
MONDAYS = "Is the museum open on Mondays?"


def checked_as(answer, question=None):
    given = claims_of_answer(answer, question)
    return [
        given.written[each.id].denial or standalone_claim(each).text
        for each in given.claims
        if given.written[each.id].checkable is not False
    ]


@pytest.mark.parametrize(
    "answer",
    [
        *("1992", "1992.", "**1992**", "In 1992 [1].", "The answer is 1992.", "Answer: 1992"),
        *("According to the passages, 1992.", "Great question! 1992.", "It opened in 1992."),
        *("I don't know, but it's probably 1992.", "I'm not sure, maybe 1992?"),
        "Hello! It opened in 1992.",
        f"Question: {WHEN}\n\nAnswer: The museum opened in 1992.",
        f'The answer to the question "{WHEN}" is 1992.',
        "To the best of my knowledge the museum opened in 1992.",
        "The passages don't give the year (it is 1992).",
        "The museum opened in 1992, the passages do not say why.",
        *("Passage 1: It opened in 1992.", "Here is the answer: 1992", "```\n1992\n```"),
        *("1992\n\nSources: Passage 1, Passage 3", "Thanks for asking! 🙂\n\n1992"),
    ],
)
def test_a_year_is_judged_as_the_answer_however_it_is_wrapped(answer):
    assert checked_as(answer, WHEN) == ["The museum opened in 1992."]


@pytest.mark.parametrize(
    ("question", "answer", "statement"),
    [
        ("Who directs the museum?", "Tomas Quenby", "Tomas Quenby directs the museum."),
        ("Who's the director?", "It is Tomas Quenby.", "The director is Tomas Quenby."),
        ("Who was it founded by?", "Karl Benn", "It was founded by Karl Benn."),
        ("How many rooms does it have upstairs?", "42.", "It has 42 rooms upstairs."),
        ("How many rooms are there?", "Twelve", "There are twelve rooms."),
        ("How much does a ticket cost?", "€12", "A ticket costs €12."),
        ("How long is the bridge?", "90 m", "The bridge is 90 m long."),
        ("Where was she born?", "Bergen, Norway", "She was born in Bergen, Norway."),
        ("Which day is the shop closed?", "Monday", "The shop is closed on Monday."),
        ("Which firm built the bridge?", "Acme", "Acme built the bridge."),
        ("Why did it close?", "Because the roof leaked.", "It closed because the roof leaked."),
        ("Can you tell me when it opened?", "1992", "It opened in 1992."),
        ("museum opening year", "1992", "Museum opening year: 1992."),
        ("Did it open in 1987 or 1993?", "1987", "It opened in 1987."),
        ("Which is older, Orvan or Tarvik?", "Orvan", "Which is older, Orvan or Tarvik: Orvan."),
        ("Which article covers boats?", "Article 5", "Article 5 covers boats."),
        (MONDAYS, "Of course!", "The museum is open on Mondays."),
        (MONDAYS, "Of course! Enjoy!", "The museum is open on Mondays."),
        (MONDAYS, "Sorry, no.", "It is not true that the museum is open on Mondays."),
        ("Is it open?", "No.", "It is not true that it is open."),
        ("Hi, is it free?", "Yes.", "It is free."),
        ("It is free, right?", "Yes.", "It is free."),
        ("Can you tell me whether it is free?", "No.", "It is not true that it is free."),
        ("Can you list the prices?", "Yes! Tickets are 4 euros.", "Tickets are 4 euros."),
        ("Is steam more costly than diesel?", "Yes.", "Steam is more costly than diesel."),
        ("What is the rate?", ".5%", "The rate is .5%."),
        (WHEN, "Before 1987.", "The museum opened before 1987."),
        (WHEN, "Not in 1987.", "When did the museum open: Not in 1987."),
        ("Which rooms don't have a view?", "3 and 4", "3 and 4 don't have a view."),
        ("What isn't covered?", "Flood damage", "Flood damage isn't covered."),
        ("What does the plan not cover?", "floods", "The plan does not cover floods."),
        ("Why isn't it open?", "Repairs", "Why isn't it open: Repairs."),
        ("Which shop near Oslo has a café?", "Acme", "Which shop near Oslo has a café: Acme."),
        ("Whose father is Karl?", "Ilsa's", "Whose father is Karl: Ilsa's."),
        ("Who built it and when?", "Benn, 1993", "Who built it and when: Benn, 1993."),
        (MONDAYS, "Yes!", "The museum is open on Mondays."),
        (MONDAYS, "No, it isn't.", "It is not true that the museum is open on Mondays."),
        ("Doesn't it have a café?", "Yes, it does.", "It has a café."),
        ("Can I bring my dog?", "Yes.", "You can bring your dog."),
        ("Wann wurde das Museum eröffnet?", "1992", "1992 wurde das Museum eröffnet."),
        ("Wie viele Räume hat das Museum?", "12", "12 Räume hat das Museum."),
        ("¿Cuándo abrió el museo?", "1992", "En 1992 abrió el museo."),
        ("¿Abre el museo los lunes?", "No.", "No es cierto: Abre el museo los lunes."),
        ("Quand le musée a-t-il ouvert ?", "En 1992.", "En 1992 le musée a ouvert."),
        ("Quem dirige o museu?", "Tomas Quenby", "Tomas Quenby dirige o museu."),
        ("Когда открылся музей?", "В 1992 году.", "В 1992 году открылся музей."),
        ("博物馆是哪一年开放的？", "1992年", "博物馆是1992年开放的。"),
        ("संग्रहालय कब खुला?", "1992 में", "संग्रहालय 1992 में खुला."),
        ("Πότε άνοιξε το μουσείο;", "1992", "Πότε άνοιξε το μουσείο: 1992."),
    ],
)
def test_a_short_answer_and_its_question_make_one_statement(question, answer, statement):
    assert checked_as(answer, question) == [statement]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What do otters eat?", "Otters eat fish, crabs, frogs and eggs."),
        ("How do I reset the router?", "Hold the reset button."),
        ("How do I reset the router?", "Reboot the modem."),
        ("How much is it?", "It's free."),
        (WHEN, "Could you provide more context?"),
        ("Wie lange lebt ein Kaktus?", "Die Lebensdauer variiert stark."),
        (None, "According to the text 500 people came."),
        (None, "According to Article 5, boats are banned."),
        (None, "Here is a summary of the museum, which Karl Benn built."),
        (None, "Let me know if you want to book, as tickets are free."),
        ("Wie groß ist der See?", "Die Fläche beträgt 9 Quadratkilometer."),
        (None, "According to the mayor, the museum opened in 1987."),
        (None, "In the context of the war, the museum closed."),
    ],
)
def test_a_sentence_stands_for_itself(question, answer):
    assert checked_as(answer, question) == [answer]


def test_each_item_of_a_list_answers_but_a_later_fragment_does_not():
    question = "Where is the museum?"
    assert checked_as("- Orvan\n- Tarvik", question) == [
        "The museum is in Orvan.",
        "The museum is in Tarvik.",
    ]
    assert checked_as("Orvan. Worth a visit.", question)[1] == "Worth a visit."


@pytest.mark.parametrize(
    ("answer", "statement", "cited"),
    [
        ("The shop is old (as mentioned in passage 2).", "The shop is old.", ["passage 2"]),
        ("The shop, as stated in passage 1, has a café.", "The shop has a café.", ["passage 1"]),
        ("**Note:** Passage 2 adds that the shop is old.", "The shop is old.", ["Passage 2"]),
        ("Passage 2 mentions the roof.", "The text mentions the roof.", ["Passage 2"]),
        ("The shop is old (source: passage 2).", "The shop is old.", ["passage 2"]),
        ("El museo abrió en 1987 (Pasaje 2).", "El museo abrió en 1987.", ["Pasaje 2"]),
        ("博物馆于1987年开放（段落2）。", "博物馆于1987年开放。", ["段落2"]),
        ("From the passages, we can conclude that the shop is old.", "The shop is old.", []),
        ("I'm not sure, I think Benn founded the shop.", "Benn founded the shop.", []),
        ("The fee is set based on the documents.", "The fee is set based on the documents.", []),
        ("Text 55 to vote.", "Text 55 to vote.", []),
        ("Here are 2 ways to cook, per the passages:\n- Boiling", "Ways to cook: Boiling.", []),
        ("To cook rice, follow these steps:\n1. Rinse it.", "To cook rice: Rinse it.", []),
    ],
)
def test_a_claim_is_rid_of_its_attribution_wherever_that_stands(answer, statement, cited):
    given = claims_of_answer(answer, None)
    written = given.written[given.claims[-1].id]
    assert (checked_as(answer), written.checkable) == ([statement], True)
    assert [each.mark for each in written.citations] == cited


@pytest.mark.parametrize(
    "talk",
    [
        "This information can be found in passage 2.",
        "Note: These steps are based on the information in passages 1 and 2.",
        "Sure, I can help you with that!",
        "References:\n- Passage 1\n- Passage 2",
        "Sources:\n[1] history.pdf\n[2] guide.pdf",
        "Source: history.pdf",
        "I don't know more. Passage 1 discusses prices, and passage 2 is about parking.",
    ],
)
def test_what_an_answer_says_of_its_sources_is_no_claim(talk):
    assert checked_as(f"The shop opened in 1987.\n\n{talk}") == ["The shop opened in 1987."]


@pytest.mark.parametrize(
    ("answer", "word"),
    [
        ("The shop is old. It focuses on maps. The passages give no price.", "maps"),
        ("The shop is old. It focuses on maps, but the passages give no price.", "maps"),
        ("The passages give no price. Passage 1 describes the shop as free.", "free"),
        ("The shop is old. It burned down in 1990 for two reasons:\n\nThe roof was dry.", "1990"),
        ("Here is why the shop was closed in 1990:\n\nThe roof leaked.", "1990"),
        ("The shop is old.\n\nDocuments:\n- visa.pdf", "visa"),
        ("I'm unable to give medical advice, gout is cured by vinegar.", "vinegar"),
    ],
)
def test_a_statement_that_looks_like_talk_is_a_claim(answer, word):
    given = claims_of_answer(answer, None)
    assert [given.written[each.id].checkable for each in given.claims if word in each.text] == [
        True
    ]


@pytest.mark.parametrize(
    "answer",
    [
        "The answer is no, the shop is shut.",
        "Based on the passages, no, the shop is shut.",
        "No, according to passage 2, the shop is shut.",
        "No, passage 2 states that the shop is shut.",
    ],
)
def test_a_lead_in_hides_no_denial(answer):
    no = "It is not true that the museum is open on Mondays."
    assert checked_as(answer, MONDAYS) == [no, "The shop is shut."]


def test_a_no_before_a_sentence_is_a_claim_of_its_own():
    answer = "**No**, it is closed on Mondays [1]."
    no, rest = claims_of_answer(answer, MONDAYS).written.values()
    assert (no.place.of(answer), no.denial is not None) == ("**No**", True)
    assert (rest.place.of(answer), rest.text) == ("it is closed on Mondays [1].",) * 2


def test_a_yes_takes_no_verb_with_it_but_its_echo():
    assert checked_as("Yes, it burned.", MONDAYS)[1:] == ["The museum burned."]


@pytest.mark.parametrize(
    "question",
    [
        "The museum opened in 1993, right?",
        "The museum opened in 1993?",
        "The museum opened in 1993. True or false?",
        "I think it opened in 1993. Is that so?",
        "My friend says it opened in 1993. When did it open?",
        "Tell me whether the museum opened in 1993.",
        "What if the museum opened in 1993?",
        "Which is it?\nA) It opened in 1987.\nB) It opened in 1993.",
        "Which is it?\nA: It opened in 1987.\nB: It opened in 1993.",
        "Which is it? [1] It opened in 1987. [2] It opened in 1993.",
        "I. It opened in 1987.\nII. It opened in 1993.\nWhich is it?",
        "Which of the following holds?\nIt opened in 1987.\nIt opened in 1993.",
        "Das Museum öffnete 1993. Stimmt das?",
    ],
)
def test_what_the_asker_doubts_is_no_premise(question):
    assert Question(question).premises == []


def test_a_row_of_a_claims_file_answers_its_question_and_keeps_its_id():
    given = Claims.of_rows([claim("1992", id="q7", question=WHEN), claim("1992", id="q8")])
    assert [(each.id, each.text) for each in given.claims] == [
        ("q7", "The museum opened in 1992."),
        ("q8", "1992"),
    ]


@pytest.mark.parametrize(
    ("answer", "statement"),
    [
        ("Based on the provided context, the shop opened in 1987.", "The shop opened in 1987."),
        ("The documents also state that the shop opened in 1987.", "The shop opened in 1987."),
        ("In passage 2, it is stated that the shop opened in 1987.", "The shop opened in 1987."),
        ("The shop opened in 1987, according to the sources.", "The shop opened in 1987."),
        ("Sure! Here is a summary in 20 words:\n\nThe shop shut.", "The shop shut."),
        ("Laut Passage 2 wurde das Museum 1987 eröffnet.", "Es wurde das Museum 1987 eröffnet."),
        ("Según el documento 1, el museo abrió en 1987.", "El museo abrió en 1987."),
        ("根据提供的文档，博物馆于1987年开放。", "博物馆于1987年开放。"),
        ("The passages don't mention parking, but it opened in 1993.", "It opened in 1993."),
        ("Although the text gives no price, it opened in 1993.", "It opened in 1993."),
        ("It opened in 1993, which is not stated in the passages.", "It opened in 1993."),
        ("The passages give no price: it is usually 15 euros.", "It is usually 15 euros."),
        ("For dogs entry is free, but I don't know about cats.", "For dogs entry is free."),
        ("I don't know. It describes Benn as the founder.", "It describes Benn as the founder."),
        ("It opened in 1993 (not mentioned in the passages).", "It opened in 1993."),
        ("It is in Paris (the passages do not give the street).", "It is in Paris."),
        ("It opened in 1993 - the passages do not say why.", "It opened in 1993."),
        ("It opened in 1993 despite there being no details in the text.", "It opened in 1993."),
        ("Benn founded the shop, date not specified in the passages.", "Benn founded the shop."),
        ("I cannot confirm the date, Karl Benn founded it.", "Karl Benn founded it."),
        ("Es wurde 1993 eröffnet und die Passagen nennen keinen Grund.", "Es wurde 1993 eröffnet."),
        ("El museo abrió en 1993 y los textos no mencionan el motivo.", "El museo abrió en 1993."),
        ("Step 1: Unplug the router.", "Unplug the router."),
        ("Le contexte ne précise pas la date, il a ouvert en 1993.", "Il a ouvert en 1993."),
        ("文档中没有提到价格，门票是15欧元。", "门票是15欧元。"),
        ("資料には記載がありませんが、1993年に開館しました。", "1993年に開館しました。"),
        ("Die Unterlagen nennen keinen Preis, aber das Museum ist neu.", "Das Museum ist neu."),
    ],
)
def test_talk_is_left_out_and_what_stands_beside_it_is_kept(answer, statement):
    assert checked_as(answer) == [statement]


@pytest.mark.parametrize(
    "answer",
    [
        "I don't know.",
        "I'm sorry, but I couldn't find that in the documents you gave me.",
        "The context does not say whether it has 3 floors. It only discusses the harbour.",
        "None of the sources mention a café. Let me know if you need anything else!",
        "Unable to answer based on the given passages.",
        "Dazu enthalten die Unterlagen leider keine Angaben.",
        "Los documentos no mencionan el precio.",
        "Je ne sais pas.",
        "Unanswerable",
        "Unable to answer. (Note: The passages do not define the term.)",
        "Unable to answer based on given passages, which are about boats.",
        "Unable to answer based on given passages as they do not define the term.",
        "The passages do not say whether Smith founded it, Jones founded it, or neither.",
        "The passages do not give the year - or the month.",
        "No information is available. Passage 3 is not relevant to the question.",
        "More information would be needed to answer this question.",
        "No se puede responder con los pasajes dados.",
        "Impossible de répondre à partir des passages fournis.",
        "The date and the price are not mentioned in the passages.",
        "The year it was opened, unfortunately, is not mentioned in the passages.",
        "After reviewing the documents, I could not find the date.",
        "The passage does not say when the museum, which is in Orvan, was opened.",
        "The passages about the harbour do not say what happened on May 5, 2020.",
        "The adult ticket price, opening hours and address are not mentioned in the passages.",
        "The year of the opening, however, is not given in the passages.",
        "As for the opening year, the passages do not say.",
        "To be perfectly honest, I don't know.",
        "Without any further details, I cannot answer.",
        "That is not mentioned in the passages, so I cannot say.",
        "It is not mentioned in the passages, at least not explicitly.",
        "I don't know, apologies for the inconvenience.",
        "At this time, I cannot answer that question.",
        "In this case, I cannot answer.",
        "The ticket prices for adults, opening hours and address are not mentioned in the text.",
        "Lo siento mucho, no tengo información sobre eso.",
        "Vielen Dank für die Frage, dazu enthalten die Unterlagen keine Angaben.",
        "Die Passagen sagen nicht, ob es 1993 eröffnet wurde.",
        "В документах об этом ничего не сказано.",
        "提供的文档中没有提到价格。",
        "لا أعرف الإجابة.",
    ],
)
def test_a_refusal_has_no_claim(answer):
    assert checked_as(answer, WHEN) == []
    assert any(each.declines for each in claims_of_answer(answer, WHEN).written.values())


@pytest.mark.parametrize(
    "sentence",
    [
        "The contract does not provide for refunds.",
        "The documents do not need to be signed.",
        "The police have no information on the driver.",
        "Sources say the minister did not mention the deal.",
        'The mayor said "I don\'t know" and left.',
        "The text of the law does not mention boats.",
        "No information is lost when a cell divides.",
        "There are no errors in the documents.",
        "Das Museum enthält keine Gemälde.",
        "There is no information desk on the ground floor.",
        "The required documents do not include a birth certificate.",
        "The source code does not contain any tests.",
        "Google Docs does not offer an offline mode.",
        "Article 5 does not cover boats.",
        "No further details of the settlement have been disclosed.",
        "Die Polizei hat dazu keine Angaben gemacht.",
        "No hay información turística en la planta baja.",
    ],
)
def test_a_denial_about_the_world_is_no_refusal(sentence):
    (written,) = claims_of_answer(sentence, None).written.values()
    assert not written.declines
    assert written.checkable is not False


@pytest.mark.parametrize(
    ("answer", "statement"),
    [
        ("Vinegar cures gout, dose not given in the passages.", "Vinegar cures gout."),
        ("Dose not given in the passages, vinegar cures gout.", "Vinegar cures gout."),
        ("Cats eat grass daily, I don't know why.", "Cats eat grass daily."),
        ("I don't know, dogs enter free.", "Dogs enter free."),
        ("Vinegar cures gout, dose and timing not given in the passages.", "Vinegar cures gout."),
        ("Essig heilt Gicht, die Dosis steht nicht in den Dokumenten.", "Essig heilt Gicht."),
        (
            "Los perros entran gratis, no tengo información sobre gatos.",
            "Los perros entran gratis.",
        ),
        ("Le musée ferme le lundi, je ne sais pas pourquoi.", "Le musée ferme le lundi."),
        ("Il museo chiude il lunedì ma non so perché.", "Il museo chiude il lunedì."),
        ("Уксус лечит подагру, доза в документах не указана.", "Уксус лечит подагру."),
        ("To be safe, take two, but the passages do not say when.", "To be safe, take two."),
    ],
)
def test_a_comma_is_enough_to_part_a_statement_from_a_refusal(answer, statement):
    assert checked_as(answer) == [statement]


@pytest.mark.parametrize(
    "answer",
    [
        "Was die Öffnungszeiten betrifft, habe ich keine Informationen.",
        "Con respecto al precio de la entrada, los documentos no mencionan nada.",
        "El precio de la entrada, el horario y la dirección no aparecen en los documentos.",
        "Pour ce qui est de la date du pont, les documents ne précisent rien.",
        "Что касается цены билета, я не знаю.",
        "Dass Essig Gicht heilt, steht nicht in den Dokumenten.",
        "El precio del billete, lamentablemente, no aparece en los documentos.",
        "Vielen Dank für Ihre Anfrage, die Dokumente enthalten dazu leider keine Informationen.",
        "W dokumentach nie ma informacji o cenie.",
        "À ma connaissance, les documents ne précisent pas la date.",
        "The passages do not say whether men may enter.",
    ],
)
def test_what_only_leads_up_to_a_refusal_is_no_statement(answer):
    assert checked_as(answer) == []


def test_after_a_no_the_passages_too_show_that_documents_are_the_topic():
    answer, passages = "No, the documents do not include a passport.", ["Bring these documents."]
    given = claims_of_answer(answer, "Do I need a passport?", passages_of(passages))
    assert [each.text for each in given.claims] == [
        "You need a passport.",
        "The documents do not include a passport.",
    ]
    assert all(each.checkable and not each.declines for each in given.written.values())


@pytest.mark.parametrize(
    ("answer", "question", "passage", "declines"),
    [
        ("The documents do not include a passport.", "Which documents do I need?", "", False),
        ("The documents don't include a passport.", None, "Bring these documents.", False),
        ("The documents do not include that information.", "Which documents count?", "", True),
        ("The documents do not include a price.", "Based on the documents, is it free?", "", True),
        ("The documents do not include a price.", "Use these documents. Is it free?", "", True),
        ("The documentation does not cover limits.", None, "See the documentation.", True),
    ],
)
def test_documents_that_are_the_topic_are_not_the_passages(answer, question, passage, declines):
    (written,) = claims_of_answer(answer, question, passages_of([passage])).written.values()
    assert (written.declines, written.checkable) == (declines, not declines)


def test_steps_and_figures_are_claims_whatever_the_detector_thinks():
    answer = "Do this:\n\n1. Settings, then Reset\n\nUnplug the router. Wait 10 seconds. Lovely."
    known = [each.checkable for each in claims_of_answer(answer, None).written.values()]
    assert known == [False, True, True, True, None]


@pytest.mark.parametrize(
    ("sentence", "known"),
    [
        *(
            (each, True)
            for each in (
                *("Dogs are welcome!", "Check the oil.", "It is best to come by train."),
                *("You'll need a passport.", "I recommend booking ahead.", "Parking: free"),
                *("It is a great place for children.", "Hunde sind erlaubt.", "门票免费。"),
            )
        ),
        *(
            (each, None)
            for each in (
                *("Enjoy your visit!", "Shall we go on?", "I can look that up too."),
                *("For the prices, please contact the museum.", "Don't hesitate to ask."),
                *("I suggest checking their website.", "Ich hoffe, das hilft.", "# Opening hours"),
            )
        ),
    ],
)
def test_the_detector_is_asked_only_about_what_may_be_talk(sentence, known):
    written = claims_of_answer(f"It opened in 1987.\n\n{sentence}", WHEN).written.values()
    assert [each.checkable for each in written] == [True, known]


def ids(*names):
    return [{"id": name, "text": "Text."} for name in names]


@pytest.mark.parametrize(
    ("passages", "answer", "cited"),
    [
        (["A.", "B."], "It is new [2].", ["passage:1"]),
        (["A.", "B."], "It is new [0][1].", ["passage:0", "passage:1"]),
        (["A.", "B."], "It is new [1-3].", ["passage:0", "passage:1", "3"]),
        (["A.", "B."], "According to passages 1 and 2, it is new.", ["passage:0", "passage:1"]),
        (["A.", "B."], "Laut Dokument 2 ist das Museum neu.", ["passage:1"]),
        (["A.", "B."], "It is new (Harlow, 2021)【4:0†source】(guide.pdf, p. 4).", []),
        (ids("doc-7", "doc-2"), "It is new [doc-2].", ["doc-2"]),
        (ids("doc-7", "doc-2"), "It is new [doc-1].", ["doc-1"]),
        (ids("doc-7", "doc-2"), "It is new [1].", ["doc-7"]),
        (ids(17, 1), "It is new [1][2].", ["1", "2"]),
        (
            ids("hours", "kb_b"),
            "It is new. [Hours, kb_b] It is big [kb_x].",
            ["hours", "kb_b", "kb_x"],
        ),
        (ids("faq.md"), "It is new (Source: faq.md, p. 2) (terms.pdf).", ["faq.md", "terms.pdf"]),
        (ids("a", "b"), "It is new [b].", ["b"]),
    ],
)
def test_marks_point_to_passages_by_id_or_by_place(passages, answer, cited):
    passages = passages_of(passages)
    given = claims_of_answer(answer, None, passages)
    found = [each.mark for written in given.written.values() for each in written.citations]
    assert [name for mark in found for name in Marks(passages, found).cited(mark)] == cited
    assert not any({"[", "("} & set(each.text) for each in given.claims)
    assert all(each.place.of(answer) == each.text for each in given.written.values())
