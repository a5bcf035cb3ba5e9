import pytest

from claimseek.records import Claim, Evidence, Span
from claimseek.verdicts.lines import Line
from claimseek.verdicts.literal.figures import figure_objections, restated

TABLE = (
    "Harvest › Eastmoor, Barley: 410; Oats: 95",
    "Harvest › Westmoor, Barley: 730; Oats: 268",
)


def case(claim, source, language="en"):
    piece = Evidence.model_construct(date=None)
    texts = [source] if isinstance(source, str) else source
    lines = [Line(piece, Span(0, len(text)), "en", text) for text in texts]
    return Claim(id="claim", text=claim, language=language), lines


@pytest.mark.parametrize(
    ("claim", "source", "part", "found"),
    [
        (
            "The dam cost €7.5 million.",
            "The dam cost €7.5 billion.",
            "€7.5 million",
            "€7.5 billion",
        ),
        ("The dam cost $80.", "The dam cost €80.", "$80", "€80"),
        ("The mast is 90 metres tall.", "The mast is 90 feet tall.", "90 metres", "90 feet"),
        ("Output changed by 2.4%.", "Output changed by -2.4%.", "2.4%", "-2.4%"),
        ("Over 900 fans came.", "In 2011, 640 fans came to see 22 players.", "Over 900", "640"),
        ("Bids close on 3 May.", "Offers are due by May 13, 2021.", "3 May", "May 13"),
        ("The mill opened in 1911.", "The mill, with 60 looms, opened in 1921.", "1911", "1921"),
        ("It shuts at 6 PM.", "It shuts at 17:30.", "6 PM", "17:30"),
        ("Return it within 60 days.", "Return it within 14 days.", "60 days", "14 days"),
        ("It had 2,000 looms.", "In 2019 it had 3,000 looms.", "2,000", "3,000"),
        ("The ward has 8 beds.", "The ward has 6 beds.", "8", "6"),
        ("Half of the staff left.", "Only 20% of the staff left.", "Half", "20%"),
        ("Westmoor grew 730 tonnes of oats.", TABLE, "730", "268"),
        ("Eastmoor grew 268 tonnes of oats.", TABLE, "268", "95"),
        ("Repairs cost at least $900.", "Repairs cost up to $900.", "at least $900", None),
        ("The ferry carries 340 cars.", "The ferry is blue.", "340", None),
    ],
)
def test_a_figure_that_the_evidence_lacks_is_objected_to(claim, source, part, found):
    (objection,) = figure_objections(*case(claim, source))
    assert (objection.part.of(claim), objection.found) == (part, found)
    assert (objection.row is None) == (found is None)
    assert not restated(*case(claim, source))


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("COVID-19 grounded the Boeing 737 and the A320.", "The jets were grounded."),
        ("Passage 2 and passages 3 and 4 say so [17].", "It is so."),
        ("14. Stir the sauce.", "Stir the sauce."),
        ("Two reviewers and one of the cooks came a third time.", "Ann, Bo and a cook came back."),
        ("It came 21st in the 1980s and is open 24/7.", "It always stays open."),
        ("It has 4.5 out of 5 stars.", "stars: 4.5"),
        (
            "The floods displaced 530 people.",
            ["One flood displaced 310.", "Another displaced 220."],
        ),
        ("Westmoor grew 320 tonnes more barley than Eastmoor.", TABLE),
        ("Westmoor grew 268 tonnes of oats and 730 of barley.", TABLE),
        ("Sales rose by 25%.", "Sales rose from 480 to 600 units."),
        ("Support rose by 7 percentage points.", "Support rose from 41% to 48%."),
        ("Output fell by 2.4%.", "The change in output was -2.4%."),
        ("She led the choir for 23 years.", "She led the choir from 1971 to 1994."),
        ("The fair was held in 2018.", "The fair was held last year."),
        ("He left in 2005.", "He played there in 2004–05."),
        ("The shop sells 3 fruits.", "The shop sells figs, plums and pears."),
        ("All crates weigh over 30 kg.", "The crates weigh 32 kg, 35 kg and 39 kg."),
        ("Revenue was $6.1 million.", "Accounts (in thousands) › Revenue, 2020: 6,100"),
        ("In all, 18 of 24 pupils passed.", "In all, 75% of pupils passed."),
        ("The walk takes 90 minutes.", "The walk takes an hour and a half."),
        ("The pass lasts 7 days.", "The pass lasts a week."),
        ("He is 188 cm tall.", "He is 6 ft 2 in tall."),
        ("A roll costs 60 cents.", "A roll costs $0.60."),
        ("She died aged 84.", "She was born in 1901 and died in 1985."),
        ("Sales rose in the first half of the year.", "Sales rose 4% from January to June."),
        ("The ship sank on 9 June.", "It sailed on 6 June and sank 3 days later."),
        ("Nordair lost 57 bags.", "Nordair,3,57"),
    ],
)
def test_names_idioms_and_what_follows_raise_no_objection(claim, source):
    assert figure_objections(*case(claim, source)) == []


@pytest.mark.parametrize(
    ("claim", "source", "changes"),
    [
        ("The trail is about 8 km long.", "The trail is 5 miles long.", {"about 8 km": "5 miles"}),
        ("Over 600 fans came.", "Some 22 players and 640 fans came.", {"Over 600": "640"}),
        ("A quarter of homes flooded.", "Of the homes, 25.3% flooded.", {"A quarter": "25.3%"}),
        ("It won 75% of games.", "It won 18/24 games.", {"75%": "18/24"}),
        ("It shuts at 5:30 PM.", "It shuts at 17:30.", {"5:30 PM": "17:30"}),
        ("It has 4,100 seats and twelve doors.", "It has 4100 seats and 12 doors.", {}),
        ("It cost $3.1m.", "It cost $3.1 million.", {}),
        ("Over 600 fans came.", "The road has 640 lamps.", {}),
        ("All crates weigh over 30 kg.", "The crates weigh 32 kg, 35 kg and 39 kg.", {}),
        ("People over 50 ride free.", "People over 65 ride free.", {}),
        ("A password needs at least 8 letters.", "A password needs 12 letters.", {}),
    ],
)
def test_what_agrees_by_computation_is_restated(claim, source, changes):
    assert {span.of(claim): words for span, words in restated(*case(claim, source))} == changes


def test_scale_words_are_read_by_language():
    claim = "Die Schulden betragen 2 Billionen Euro."
    ((span, wording),) = restated(*case(claim, "The debt is €2 trillion.", "de"))
    assert (span.of(claim), wording) == ("2 Billionen Euro", "€2 trillion")
    (objection,) = figure_objections(*case(claim, "The debt is €2 billion.", "de"))
    assert objection.found == "€2 billion"
