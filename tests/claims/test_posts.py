import pytest

from claimseek.claims.posts import is_post, prose_of


@pytest.mark.parametrize(
    ("post", "prose"),
    [
        ("Is it safe? https://t.co/a1B2 https://t.co/c3D4", "Is it safe?"),
        ("@ida @ola_b The ferry sank", "The ferry sank"),
        ("RT @ida: The ferry sank", "The ferry sank"),
        ("The ferry sank #Varno #ferry", "The ferry sank"),
        ("The ferry sank! #Varno", "The ferry sank!"),
        ("The ferry sank in #LakeOrvan", "The ferry sank in Lake Orvan"),
        ("🚨 #Varno is flooded, says @IdaBrem.", "🚨 Varno is flooded, says Ida Brem."),
        ("غرقت العبارة في #نهر_فارنو", "غرقت العبارة في نهر فارنو"),
        ("https://t.co/a1B2", "https://t.co/a1B2"),
    ],
)
def test_a_post_is_read_for_its_words(post, prose):
    assert is_post(post)
    assert prose_of(post) == prose


@pytest.mark.parametrize(
    "text",
    [
        "The ferry ranks #1",
        "The SDK supports C#",
        "The default colour is #ff00aa",
        "Write to help@example.org",
        "Ask @support in the #billing channel.",
        "The campaign is called #FindYourPark.",
        "Slack channel: #billing",
        "@acme/client needs Node 20.",
        "The manual is at https://example.org/manual#refunds",
        "Book at https://ticket.example/ferry",
    ],
)
def test_a_draft_that_names_a_channel_or_an_address_is_no_post(text):
    assert not is_post(text)
