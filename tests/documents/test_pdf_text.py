import pytest
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth

from tests.documents.pdf_files import Pages, parts, prose, texts, typeset


@pytest.mark.parametrize(
    ("markup", "read"),
    [
        ("It treated 48<super>2</super> patients.", "It treated 48 [2] patients."),
        ("It opened in 2019.<super>12,13</super> It grew.", "It opened in 2019.[12,13] It grew."),
        ("A ward of 350 m<super>2</super>.", "A ward of 350 m²."),
        ("About 10<super>6</super> of them.", "About 10⁶ of them."),
        ("It is 3 x 10<super>-4</super> wide.", "It is 3 x 10⁻⁴ wide."),
        ("On the 21<super>st</super> of May.", "On the 21st of May."),
        ("It gave off CO<sub>2</sub> at night.", "It gave off CO₂ at night."),
        ("It had 48<super size=10 rise=4>2</super> beds.", "It had 48 [2] beds."),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(markup, read):
    assert texts(typeset(prose(markup))) == [read]


def test_a_mark_that_is_drawn_last_stays_with_its_figure():
    pdf = Pages().write("The clinic treated 48", "Others went home.", step=60)
    pdf.write("2", x=60 + stringWidth("The clinic treated 48", "Helvetica", 10), y=196, size=6)
    assert texts(pdf)[0] == "The clinic treated 48 [2]"


def test_small_figures_over_each_other_are_a_fraction():
    pdf = Pages().write("It is 2").write("3", x=88, y=196, size=7).write("8", x=88, y=204, size=7)
    assert texts(pdf.rule(88, 92, 197.5).write("in wide.", x=96)) == ["It is 2 3/8 in wide."]


def test_a_drop_capital_starts_its_word():
    pdf = Pages().write("T", y=213, size=30)
    pdf.write("he harbour had a steady year, and", "the ferry sailed on every day.", x=80)
    assert texts(pdf) == ["The harbour had a steady year, and the ferry sailed on every day."]


def test_minus_signs_and_ligatures():
    assert texts(Pages().write("The ﬁrst change was −3.2.", font="DejaVu")) == [
        "The first change was −3.2."
    ]


def test_a_ligature_that_is_labelled_with_its_last_letter():
    data = Pages(pageCompression=0).write("The ﬁrst ship is in sight.", font="DejaVu").data
    assert b"<FB01>" in data
    assert texts(data.replace(b"<FB01>", b"<0069>")) == ["The first ship is in sight."]


@pytest.mark.parametrize(
    ("end", "start", "read"),
    [
        ("reno-", "vation", "renovation"),
        ("govern-", "ment-funded", "government-funded"),
        ("with-", "out", "without"),
        ("Bundes-", "regierung", "Bundesregierung"),
        ("INTER-", "NATIONAL", "INTERNATIONAL"),
        ("part-", "time", "part-time"),
        ("well-", "known", "well-known"),
        ("state-of-the-", "art", "state-of-the-art"),
        ("e-", "mail", "e-mail"),
        ("12-", "month", "12-month"),
        ("2029-", "2030", "2029-2030"),
        ("Marchetti-", "Dunne", "Marchetti-Dunne"),
        ("re-", "sign", "re-sign"),
        ("short-", "and long-term", "short- and long-term"),
        ("rose -", "slowly", "rose - slowly"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(end, start, read):
    pdf = Pages().write(f"The council spoke at length of {end}", f"{start} on that day.")
    assert texts(pdf) == [f"The council spoke at length of {read} on that day."]


def test_the_spelling_elsewhere_decides_a_hyphen():
    pdf = Pages().write(
        "The flightcrew and the co-operative met. The flight-",
        "crew then said that it would leave the town's only co-",
        "operative.",
    )
    assert texts(pdf)[0].endswith(
        "flightcrew then said that it would leave the town's only co-operative."
    )


@pytest.mark.parametrize("again", ["75", "The fee is 75 euros, and 1100 in all."])
def test_text_drawn_twice_is_read_once(again):
    line = "The fee is 75 euros, and 1100 in all."
    pdf = Pages().write(line).write(*"ABCDEFGH", y=400, step=30)
    before = stringWidth(line[: line.index(again)], "Helvetica", 10)
    assert texts(pdf.write(again, x=60.4 + before, y=200.3))[0] == line


@pytest.mark.parametrize(
    ("markup", "read"),
    [
        ("The fare is <strike>12</strike>9 euros.", "The fare is 9 euros."),
        ("<strike>Dogs are allowed.</strike> Cats are not.", "Cats are not."),
        (f"Fares <strike>{'stay as they are and ' * 12}</strike> Rise.", "Fares Rise."),
        ("The fare is <u>12</u> euros.", "The fare is 12 euros."),
    ],
)
def test_struck_out_text_is_left_out(markup, read):
    assert " ".join(texts(typeset(prose(markup)))) == read


def test_a_rule_that_only_passes_through_text_strikes_nothing():
    assert texts(Pages().write("Target 40", x=200).rule(60, 500, 197)) == ["Target 40"]


def test_text_that_cannot_be_seen_is_left_out():
    pdf = Pages().write("The ferry sails daily.").write("Off the page.", x=700, y=300)
    hidden = pdf.beginText(60, 300)
    hidden.setTextRenderMode(3), hidden.textOut("Not drawn."), hidden.setTextRenderMode(0)
    pdf.drawText(hidden)
    pdf.rect(50, 432, 200, 25, fill=1), pdf.setFillGray(1)
    pdf.write("White on black.", y=400).write("VerDate Sep 2014 Jkt 250001", y=500)
    assert texts(pdf) == ["The ferry sails daily.", "White on black."]


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_turned_text_is_read_upright(angle):
    pdf = Pages()
    pdf.translate(300, 420), pdf.rotate(angle), pdf.translate(-300, -420)
    pdf.write("The harbour took on more hands than", "in any year before.", x=200, y=400)
    assert texts(pdf) == ["The harbour took on more hands than in any year before."]


def test_a_watermark_stays_out_of_the_sentences():
    pdf = Pages().write("The harbour took on more hands than", "in any year before.", y=400)
    pdf.translate(60, 400), pdf.rotate(45), pdf.write("DRAFT", x=0, y=842, size=60)
    assert texts(pdf) == ["The harbour took on more hands than in any year before.", "DRAFT"]


def test_right_to_left_text_is_read_from_the_right():
    pdf = Pages()
    pdf.setFont("DejaVu", 10)
    pdf.drawRightString(500, 600, "תנשב םילקש 2,400 המליש הייריעה")
    pdf.drawRightString(500, 587, ".IBM Research לש (2031)")
    assert texts(pdf) == ["העירייה שילמה 2,400 שקלים בשנת (2031) של IBM Research."]


def test_japanese_lines_join_without_spaces():
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))
    pdf = Pages().write(
        "この図書館は2031年に改修され、現在は職", "員が18人いる。", font="HeiseiMin-W3"
    )
    assert texts(pdf) == ["この図書館は2031年に改修され、現在は職員が18人いる。"]


def test_vertical_writing_is_read_downwards_from_the_right():
    registerFont(UnicodeCIDFont("HeiseiKakuGo-W5", isVertical=True))
    pdf = Pages().write("この図書館は去年改修され、現在は職", x=400, font="HeiseiKakuGo-W5")
    pdf.write("員が十八人いる。", x=385, font="HeiseiKakuGo-W5")
    assert [part.text for part in parts(pdf)] == [
        "この図書館は去年改修され、現在は職員が十八人いる。"
    ]
