"""The review page, in Chromium."""

import csv
import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from claimseek.errors import ClaimseekError
from claimseek.verdicts.decision import Decision
from tests.documents.pdf_files import Pages
from tests.server.serving import DRAFT, GREETING, LONG, NOTES, OPENED, OTTERS, OpenReview

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
expect.set_options(timeout=30_000)

CORRECTED = OPENED.replace("2004", "1998")
PDF = Pages().write("Bees make honey.").turn().write("The Varno bridge opened in 1998.").data
WALK = f"🦦 {LONG} A pair of otters was seen at the lock."
TAG = '<img src=x onerror="document.title=1">'


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser):
    """Opens tabs, none of which may meet an error in a script or ask another host for anything."""
    contexts, faults = [], []

    def open_tab(server, review=None, **options):
        contexts.append(browser.new_context(**options))
        tab = contexts[-1].new_page()
        own = server.url, f"blob:{server.url}"
        tab.on("pageerror", faults.append)
        tab.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        tab.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        tab.goto(f"{server.url}/#{review.name if review else ''}")
        return tab

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


def file(name, body):
    return {
        "name": name,
        "mimeType": "",
        "buffer": body if isinstance(body, bytes) else body.encode(),
    }


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def shown(tab):
    return tab.locator("#findings h2")


def downloaded(tab, name):
    with tab.expect_download() as download:
        press(tab, name)
    return download.value.path().read_text(encoding="utf-8-sig")


def test_from_the_first_screen_to_the_exports_with_a_restart_in_between(serve, visit):
    server = serve()
    tab = visit(server)
    expect(tab.get_by_text("No reviews yet")).to_be_visible()
    tab.get_by_role("textbox", name="Draft", exact=True).fill(DRAFT)
    sources = [file("history.pdf", PDF), file("walk.txt", WALK)]
    tab.locator("#new").get_by_label("Source files").set_input_files(sources)
    press(tab, "Check the draft")
    expect(tab.locator("#queue .said")).to_have_text([OPENED, OTTERS, LONG])
    expect(shown(tab)).to_have_text(OPENED)

    tab.keyboard.press("o")
    expect(tab.get_by_alt_text("Page 2")).not_to_have_js_property("naturalHeight", 0)
    expect(tab.locator(".highlight")).to_be_in_viewport()
    tab.keyboard.press("Escape")
    tab.keyboard.type("nAsk the council.\nc")
    expect(shown(tab)).to_have_text(OTTERS)
    tab.keyboard.type("/otters seen\n")
    tab.locator("#found figure", has_text="A pair").get_by_role("button", name="Attach").click()
    expect(tab.locator("#findings figure").first).to_contain_text("Attached")
    tab.keyboard.press("2")
    press(tab, "Undo the last step")
    expect(tab.locator("#toast")).to_have_text("Undone.")
    press(tab, "✓ Supported")
    tab.locator("#draft").get_by_text(GREETING).click()
    tab.keyboard.press("m")
    expect(tab.locator("#progress span")).to_have_text("2 of 4 claims decided")

    server.stop()
    tab.keyboard.press("5")
    expect(tab.locator("#saving")).to_have_text("Not saved")
    expect(tab.locator("#banners")).to_contain_text("cannot be reached")
    serve(port=server.port)
    expect(tab.locator("#banners")).to_be_empty()
    tab.reload()
    expect(tab.locator("#progress span")).to_have_text("2 of 4 claims decided")

    press(tab, "Edit draft")
    tab.get_by_label("The draft's text").fill(f"{OTTERS} {CORRECTED} {LONG}")
    press(tab, "Save and check")
    expect(shown(tab)).to_have_text(CORRECTED)
    expect(tab.locator("#findings")).to_contain_text("Reopened. The sentence has changed.")
    expect(tab.get_by_label("Note", exact=True)).to_have_value("Ask the council.")
    tab.get_by_role("button", name="Confirm: supported").click()
    expect(tab.locator("#progress span")).to_have_text("2 of 3 claims decided")

    press(tab, "Finish")
    tab.get_by_label("Name").fill("Ada Lind")
    press(tab, "Sign off")
    expect(tab.locator("#signed")).to_contain_text("Signed off by Ada Lind")
    rows = csv.DictReader(downloaded(tab, "Download the CSV").splitlines(keepends=True))
    assert [(row["claim"], row["verdict"], row["decided_by"]) for row in rows] == [
        (OTTERS, "supported", "person"),
        (CORRECTED, "supported", "person"),
        (LONG, "supported", "machine"),
    ]
    assert "A pair of otters" in downloaded(tab, "Download the HTML report")
    assert len(json.loads(downloaded(tab, "Download ClaimReview"))["@graph"]) == 3
    tab.keyboard.press("Escape")
    expect(tab.get_by_role("button", name="Edit draft")).to_be_disabled()

    tab.get_by_role("link", name="all reviews").click()
    labels = map(json.loads, downloaded(tab, "Export all decisions").splitlines())
    assert [each["label"] for each in labels] == ["supported", "refuted", "supported"]
    press(tab, f"Delete {OTTERS}")
    press(tab, "Delete it")
    expect(tab.get_by_text("No reviews yet")).to_be_visible()


def test_the_examples_verdicts_come_one_by_one_and_the_run_can_stop_fail_and_go_on(
    serve, visit, verifier
):
    tab = visit(serve())
    verifier.hold(after=1)
    press(tab, "Try the example")
    expect(tab.locator("#progress span")).to_have_text("Checking: 3 of 9 sentences")
    press(tab, "Stop")
    expect(tab.locator("#progress span")).to_have_text("Stopped: 3 of 9 sentences")
    verifier.error = ClaimseekError("the endpoint is down")
    verifier.release()
    press(tab, "Continue")
    expect(tab.locator("#banners")).to_have_text("The check broke off: the endpoint is down.")
    verifier.error = None
    press(tab, "Try again")
    expect(tab.locator("#progress span")).to_have_text("0 of 8 claims decided")


def test_a_failed_claim_is_tried_again_and_a_refused_step_is_not_hidden_by_the_next(
    serve, visit, verifier
):
    server, decide = serve(), verifier.decide
    verifier.decide = lambda claims: [Decision("failed", "No answer.") for _ in claims]
    review = OpenReview.checked(server.client)
    verifier.decide = decide
    tab = visit(server, review)
    press(tab, "Try again")
    expect(tab.locator("#queue .said")).to_have_text([OPENED, OTTERS, LONG])
    expect(tab.locator("#queue .entry.supported")).to_have_count(1)

    tab.route(lambda url: "/sentences/3" in url, lambda asked: asked.abort())
    tab.evaluate("() => [1, 2].forEach(() => document.querySelector('#confirm').click())")
    expect(tab.locator("#progress span")).to_have_text("1 of 3 claims decided")
    expect(tab.locator("#saving")).to_have_text("Not saved")
    expect(tab.locator("#toast")).to_contain_text("cannot be reached")


def test_a_second_tab_is_told_and_loses_no_text(serve, visit):
    server = serve()
    review = OpenReview.checked(server.client)
    tab = visit(server, review)
    tab.get_by_label("Note", exact=True).fill("Mine.")
    review.step(OPENED, note="Theirs.", verdict="supported")
    expect(tab.locator("#findings")).to_contain_text("by a person")
    tab.keyboard.press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Another tab has changed this note to “Theirs.”")
    expect(tab.get_by_label("Note", exact=True)).to_have_value("Mine.")
    assert review.sentence(OPENED)["note"] == "Theirs."

    press(tab, "Edit draft")
    tab.get_by_label("The draft's text").fill(LONG)
    review.edit(OTTERS)
    press(tab, "Save and check")
    expect(tab.locator("#editor .problem")).to_contain_text("Another tab has changed the draft")
    assert review.view()["draft"]["text"] == OTTERS
    press(tab, "Save and check")
    expect(tab.locator("#queue .said")).to_have_text([LONG])


def test_a_dropped_draft_a_bad_source_a_filter_and_a_selected_quote(serve, visit):
    server = serve(token="secret")
    tab = visit(server, http_credentials={"username": "", "password": "secret"})
    expect(tab.get_by_text("No reviews yet")).to_be_visible()
    dropped = tab.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a.md')); return d }",
        DRAFT,
    )
    tab.dispatch_event("#new-draft", "drop", {"dataTransfer": dropped})
    sources = [file("walk.txt", WALK), file("broken.pdf", "%PDF-")]
    tab.locator("#new").get_by_label("Source files").set_input_files(sources)
    press(tab, "Check the draft")
    expect(tab.locator("#new .problem")).to_contain_text("broken.pdf: the PDF cannot be read")
    assert server.store.listing() == []
    press(tab, "Remove broken.pdf")
    press(tab, "Check the draft")
    tab.locator("#draft .claim.supported").click()
    tab.get_by_role("checkbox", name="Not enough evidence").uncheck()
    expect(tab.locator("#queue .said")).to_have_text([LONG])
    tab.keyboard.press("o")
    expect(tab.locator("#surroundings")).to_have_text(WALK)
    tab.locator("#surroundings div").evaluate(
        "text => getSelection().setBaseAndExtent(text.lastChild, 3, text.lastChild, 17)"
    )
    press(tab, "Attach the selection")
    expect(tab.locator("#findings mark").first).to_have_text("pair of otters")


def test_on_a_phone_text_stays_text_reads_in_its_direction_and_fits(serve, visit):
    server, arabic = serve(), "افتتح الجسر عام 1998."
    files = {f"{TAG}.txt": f"{NOTES} {TAG} {arabic}"}
    draft = f"{arabic}\n\nIt has `{TAG}`.\n\n- يا له من جسر!"
    review = OpenReview.checked(server.client, draft, files)
    review.step(arabic, note=TAG)
    tab = visit(server, review, viewport={"width": 360, "height": 740})
    tab.locator("#draft .claim").first.click()
    for text in (shown(tab), tab.locator("#draft p").first, tab.locator("#draft li")):
        expect(text).to_have_css("direction", "rtl")
    expect(tab.locator("#draft")).to_contain_text(TAG)
    expect(tab.get_by_label("Note", exact=True)).to_be_in_viewport()
    tab.keyboard.press("o")
    expect(tab.locator("#source-name")).to_have_text(f"{TAG}.txt")
    expect(tab.locator("#surroundings")).to_contain_text(TAG)
    assert tab.locator("img").count() == 0
    assert tab.evaluate("document.documentElement.scrollWidth") == 360


def test_the_longest_controls_fit_their_panel(serve, visit):
    server = serve()
    review = OpenReview.checked(server.client, OTTERS)
    review.step(OTTERS, note="Ask the warden.")
    tab = visit(server, review)
    expect(tab.locator("#confirm")).to_contain_text("not enough evidence")
    for width in (360, 900, 1200):
        tab.set_viewport_size({"width": width, "height": 740})
        assert tab.locator("#decide").evaluate("all => all.scrollWidth - all.clientWidth") == 0
