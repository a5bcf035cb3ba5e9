from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE

from tests.support.reading import read, saved, texts


def test_each_slide_is_a_page_under_its_title():
    deck = Presentation()
    first, hidden, second = (deck.slides.add_slide(deck.slide_layouts[n]) for n in (1, 5, 5))
    for slide, title in ((first, "Clinic"), (hidden, "Draft"), (second, "Herds")):
        slide.shapes.title.text = title
    hidden.element.set("show", "0")
    first.shapes.title.element.getparent().append(first.shapes.title.element)
    paragraph = first.placeholders[1].text_frame.paragraphs[0]
    for text, look in (("12", {"strike": "sngStrike"}), ("48", {}), ("2", {"baseline": "30000"})):
        run = paragraph.add_run()
        run.text = text
        run.font._element.attrib.update(look)
    first.notes_slide.notes_text_frame.text = "Speak slowly."
    table = second.shapes.add_table(3, 3, 0, 0, 9, 9).table
    table.cell(0, 1).merge(table.cell(0, 2))
    for at, text in enumerate(["", "Cows", "", "", "2030", "2031", "Marl", "5", "6"]):
        table.cell(*divmod(at, 3)).text = text
    figures = CategoryChartData(number_format="0%")
    figures.categories = ["Wick"]
    figures.add_series("Goats", [0.25])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, 0, 0, 9, 9, figures)
    page = read("a.pptx", saved(deck))
    assert list(zip(texts(page), (block.page for block in page.blocks), strict=True)) == [
        ("Clinic", 1),
        ("48 [2]", 1),
        ("Speak slowly.", 1),
        ("Herds", 3),
        ("| Herds › Marl | Cows 2030: 5 | Cows 2031: 6 |", 3),
        ("| Herds › Wick | Goats: 25% |", 3),
    ]
