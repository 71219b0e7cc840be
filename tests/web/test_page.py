"""The page in headless Chromium. One browser and one server serve the whole module."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from afad import Diacritizer
from afad.proofreading.document import Document
from afad.styles import strip

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def learner(tmp_path_factory):
    return Diacritizer(user_db=tmp_path_factory.mktemp("page") / "user.sqlite")


@pytest.fixture(scope="module")
def tab(serving, learner):
    arguments = "--user-db", learner.user_lexicon.location, "--token", "a+token&with=signs#"
    with serving(*arguments) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        tab = browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        tab.goto(address)
        settle(tab)
        yield tab
        browser.close()


@pytest.fixture
def page(tab, learner):
    for correction in learner.user_lexicon.corrections():
        learner.user_lexicon.undo(correction.id)
    tab.reload()
    settle(tab)
    yield tab
    assert tab.page_errors() == []


def settle(page):
    page.wait_for_selector("body[aria-busy=false]")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def paste(page, text):
    page.fill("#text", text)
    press(page, "Control+Enter")


def shown(page, selector=".word"):
    return page.locator(selector).all_text_contents()


def retype(page, index, diacritized):
    page.locator(".word").nth(index).click()
    settle(page)
    page.fill("#typed", diacritized)
    press(page, "Enter")


def copied(page):
    page.click("#copy")
    settle(page)
    return page.evaluate("navigator.clipboard.readText()")


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_reading_is_chosen_and_undone_by_keyboard(page, learner):
    text = "😀𝒜 رأيت 😀 العلم أمس"
    before = learner.diacritize(text)
    paste(page, text)
    press(page, "ArrowRight", "ArrowRight", "ArrowLeft")
    assert shown(page, "#facts dd")[0] == "ع ل م"
    second = shown(page, "#choices b")[1]
    press(page, "2")
    assert shown(page, ".word.chosen:focus") == [second]
    assert learner.analyze(text)[1].diacritized == second
    assert page.text_content("#sheet") == "\ufeff" + learner.diacritize(text)
    press(page, "z")
    assert learner.user_lexicon.corrections() == []
    assert copied(page) == before


def test_the_palette_overrules_typed_marks_and_undo_restores_them(page):
    paste(page, "😀 عِلْمٌ")
    press(page, "e", "a", "Home", "a", "ArrowLeft", "a", "w", "Enter")
    assert shown(page) == ["عَل\u0651\u064eمَ"]
    assert downloaded(page)[1].decode("utf-8-sig") == f"😀 {shown(page)[0]}"
    press(page, "z")
    assert downloaded(page)[1].decode("utf-8-sig") == "😀 عِلْمٌ"


def test_one_key_reaches_every_doubt_on_every_page(page, learner):
    lines = ["زرقطن غمشل علم", *["في"] * 70, "بشتكر دعفص قدم"]
    words = learner.analyze("\n".join(lines))
    doubts = [x.diacritized for x in words if x.confidence < 0.8]
    paste(page, "\n".join(lines))
    visited, pages = [], set()
    for _ in range(len(doubts) + 1):
        visited += shown(page, ".word.doubtful:focus")
        pages.add(page.text_content("#page-number"))
        press(page, "n")
    assert visited == doubts + doubts[:1]
    assert pages == {"1 / 2", "2 / 2"}


def test_a_repeated_sentence_keeps_each_of_its_choices(page):
    paste(page, "علم\nعلم")
    retype(page, 0, "عَلَمٌ")
    retype(page, 1, "عَلِمَ")
    assert shown(page) == copied(page).split() == ["عَلَمٌ", "عَلِمَ"]


def test_markup_stays_text_and_a_refusal_is_shown(page, learner):
    text = "<img src=x onerror=alert(1)> كتب &amp; <b>درس</b>"
    paste(page, text)
    retype(page, 0, "<i>كَتَبَ</i>")
    assert "<i>" in page.text_content(".notice .error")
    assert strip(page.text_content("#sheet")) == "\ufeff" + text
    assert page.locator("img, i, #sheet b").count() == 0
    assert learner.user_lexicon.corrections() == []


def test_a_word_file_is_proofread_and_downloaded_in_a_style(page, learner, documents):
    file = {"name": "درس.docx", "mimeType": "application/zip", "buffer": documents["docx"]}
    page.set_input_files("#file", file)
    retype(page, 1, "الْعُلُمَ")
    page.click("#open-style")
    page.select_option("[name=style]", "light")
    press(page, "Escape")
    name, data = downloaded(page)
    expected = learner.diacritize("رأيت العلم أمس", style="light")
    assert "العُلُمَ" in expected
    assert (name, Document(data, name).passages()) == ("درس.vocalized.docx", [expected])
    assert page.text_content("#preview").strip() == expected


def test_the_lexicon_is_edited_and_the_text_follows(page, learner):
    paste(page, "زرت زرقطن")
    press(page, "ArrowRight", "Enter")
    page.click("#open-lexicon")
    page.click("#corrections td button")
    settle(page)
    assert learner.user_lexicon.corrections() == []
    page.fill("[name=diacritized]", "زُرْقُطُنْ")
    press(page, "Enter")
    assert shown(page)[1] == "زُرْقُطُنْ"
    page.click("#entries >> text=Edit")
    settle(page)
    page.fill("[name=diacritized]", "زِرْقِطِنْ")
    press(page, "Enter")
    assert shown(page, "#entries th") == shown(page)[1:] == ["زِرْقِطِنْ"]
    page.click("#entries >> text=Remove")
    settle(page)
    assert learner.user_lexicon.entries() == []
