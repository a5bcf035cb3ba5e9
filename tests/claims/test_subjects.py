import pytest

from claimseek.claims.subjects import possible_readings, standing_alone
from claimseek.records import Claim


@pytest.mark.parametrize(
    ("before", "word", "subject"),
    [
        ("Lindell Pool has been sold. Harrowmere library is busier.", "It", "Harrowmere library"),
        ("Marek Sollis is the new head of the primary school.", "He", "Marek Sollis"),
        ('Tarn Air had a fire.\n\n"Nobody knew," said Ada Rey, a pilot.', "She", "Ada Rey"),
        ('Tarn Air had a fire. "We were lucky," Ada Rey said.', "She", "Ada Rey"),
        ("Ada Rey joined Kelda Foods in March 2019.", "She", "Ada Rey"),
        ("Ada Rey was born in Varno. She studied law.", "She", "Ada Rey"),
        ("Mr Holt met Ms Rey.", "She", "Ms Rey"),
        ("Ada Rey won. Rey smiled.", "She", "Rey"),
        ("The Orvan Tower was designed by Ada Rey.", "It", "The Orvan Tower"),
        ("The Orvan Museum opened in Varno on Monday.", "It", "The Orvan Museum"),
        ("The Varno bridge is 400 metres long and has four lanes.", "It", "The Varno bridge"),
        ("Kelda Foods was founded in 1921.", "It", "Kelda Foods"),
        ("The nurses went on strike.", "They", "The nurses"),
        ("Kelda Foods opened in Varno.", "The company", "Kelda Foods"),
        ("Orvex is a Danish software company.", "The firm", "Orvex"),
        ("Orvex makes pumps. The order book is full.", "The company", "Orvex"),
        ("Orvex supplies Kelda Foods.", "The company", None),
        ("We saw the city of Varno.", "The city", "Varno"),
        ("Varno is a small city.", "The city", "Varno"),
        ("In 2019, Varno, a small city, grew.", "The city", "Varno"),
        ("According to the Orvan Agency, a man was found.", "The man", None),
        ("For Kelda, a bridge was built.", "The bridge", None),
        ("What was the first bridge in the world?", "The bridge", None),
        ("There was a bridge.", "The bridge", None),
        ("Kelda Gate is a bridge. There is a new bridge in Varno.", "The bridge", None),
        ("Malta is an island. Sicily, an island to its north, is larger.", "The island", None),
        ("Ada Rey leads the Orvan Museum.", "The museum", "The Orvan Museum"),
        ("Ada Rey hired Jon Holt.", "He", None),
        ("Ada Rey thanked her brother.", "He", None),
        ("Ada Rey called a doctor.", "He", None),
        ("Ada Rey won. She hired Eva Holt.", "She", None),
        ("Ada Rey won. She left.", "He", None),
        ("Ada Rey's brother won.", "She", None),
        ("Ada Rey won. Orvex grew.", "She", None),
        ("Ada Rey won.\n\nThe weather turned.", "She", None),
        ("Belmar Airways had a fire.", "She", None),
        ("Jon Holt slept. A burglar broke in.", "He", None),
        ("Jon Holt slept. The plumber knocked.", "He", None),
        ("Ada Rey confronted the burglar.", "He", None),
        ("Medical experts often disagree.", "It", None),
        ("They've been filled in.", "It", None),
        ("Ada and Jon want Eva to stay.", "They", None),
        ("The council pushed for a new method.", "It", None),
        ("Neurons are cells.", "It", None),
        ("Neurons are cells.", "They", "Neurons"),
        ("Holt was a great talent.", "He", "Holt"),
        ("Ada Rey won. Throughout her life, she sang.", "She", "Ada Rey"),
        ("For ten years he worked with Dr Holt.", "He", None),
        ("Mr Holt won.", "She", None),
        ("Rey and Sol won.", "She", None),
        ("Orvex Labs bought Kelda Foods.", "It", None),
        ("Orvex bought a small bakery.", "It", None),
        ("Orvex bought a bakery called Kelda.", "It", None),
        ("The council closed the pool.", "It", None),
        ("The nurses went on strike.", "It", None),
        ("Ada Rey is a painter.", "It", None),
        ("The mayor spoke.", "It", None),
        ("The bridge opened.", "They", None),
        ("The owners sacked the workers.", "They", None),
        ("Orvex Labs bought Kelda Foods.", "The company", None),
        ("Kelda Foods grew. Orvex shrank.", "The company", None),
        ("Ada Rey resigned.", "The company", None),
        ("The Varno bridge is older than the Kelda bridge.", "The bridge", None),
        ("The Varno bridge fell. A new bridge was built.", "The bridge", None),
        ("Every bridge is checked.", "The bridge", None),
    ],
)
def test_a_subject_is_the_right_one_or_none(before, word, subject):
    assert standing_alone(f"{word} moved in 2020.", before, "en") == (
        f"{subject or word} moved in 2020."
    )


@pytest.mark.parametrize(
    ("language", "before", "word", "rest", "subject"),
    [
        ("de", "Ada Rey wohnt in Varno.", "Sie", " ist Ärztin.", "Ada Rey"),
        ("de", "Ada Rey traf Jon Holt.", "Er", " ist Arzt.", None),
        ("de", "Die Varnobrücke ist lang.", "Er", " ist alt.", None),
        ("de", "Das Orvanmuseum ist neu.", "Sie", " können es besuchen.", None),
        ("fr", "Le pont Varno est long.", "Il", " date de 1998.", "Le pont Varno"),
        ("fr", "Le pont Varno est long.", "Elle", " date de 1998.", None),
        ("fr", "Ada Rey a engagé Jon Holt.", "Il", " est parti.", None),
        ("es", "Ada Rey nació en Varno.", "Ella", " es médica.", "Ada Rey"),
        ("es", "Ada Rey contrató a Jon Holt.", "Él", " es médico.", None),
        ("ru", "Анна Орлова наняла Петра Холта.", "Он", " врач.", None),
        ("zh", "青川公司于2019年收购了白河公司。", "它", "成立于1921年。", None),
        ("zh", "青川桥位于城北。", "他", "出生于1950年。", None),
        ("ja", "青川社は白河社を買収した。", "それ", "は古い。", None),
    ],
)
def test_in_other_languages_too(language, before, word, rest, subject):
    assert standing_alone(word + rest, before, language) == (subject or word) + rest


def test_an_unclear_subject_has_a_reading_for_each_candidate():
    claim = Claim(id="1", text="He left.", context="Ada Rey hired Jon Holt.", language="en")
    assert possible_readings(claim) == ["Ada Rey left.", "Jon Holt left."]
