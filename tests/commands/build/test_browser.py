import csv
import io
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from sites import PAGES

import attackmap

AXE = Path(__file__).parents[3] / "node_modules/axe-core/axe.min.js"
PHONE = {"width": 375, "height": 700}
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
HARD_ON_A_PHONE = """() => {
  const some = (selector, test) =>
    [...document.querySelectorAll(selector)].some((one) => one.checkVisibility() && test(one)) && selector;
  const scale = ({ a, b }) => Math.hypot(a, b);
  return [
    some("html, .table .scroll", (box) => box.scrollWidth > box.clientWidth + 1),
    some("svg text", (text) => parseFloat(getComputedStyle(text).fontSize) * scale(text.getScreenCTM()) < 9),
    some("input[type=checkbox]", (box) => box.offsetHeight < 24),
  ].filter(Boolean);
}"""
# Rows of a long table or list repeat the same styles, and checking each would take minutes.
SERIOUS_FINDINGS = """async () => {
  const repeats = "tbody tr:nth-child(n + 13), .index li:nth-child(n + 4), .grounds:nth-of-type(n + 4)";
  document.querySelectorAll(repeats).forEach((element) => element.remove());
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""


def names(page, rows="#found tbody tr"):
    return page.locator(f"{rows}:visible > th").all_inner_texts()


def test_a_phone_shows_every_page_legibly_under_a_sub_path(visit, served, own_site):
    page = visit("index.html", served, viewport=PHONE)
    faults = {}
    for path in PAGES:
        page.goto(f"{served}/{path}")
        faults[path] = page.evaluate(HARD_ON_A_PHONE)
    faults["own"] = visit("index.html", own_site.folder.as_uri(), viewport=PHONE).evaluate(HARD_ON_A_PHONE)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("scheme", "paths"), [("light", PAGES), ("dark", PAGES[:3] + PAGES[8:9] + PAGES[11:13])]
)
def test_axe_finds_nothing_serious(visit, site, scheme, paths):
    if not AXE.exists():
        pytest.skip("axe-core is not in node_modules; run `npm install --no-save --no-package-lock axe-core`")
    page = visit("index.html", color_scheme=scheme)
    page.add_init_script(path=AXE)
    findings = {}
    for path in paths:
        page.goto(f"{site.folder.as_uri()}/{path}")
        assert page.evaluate(OVERFLOW) == 0, path
        findings[path] = page.evaluate(SERIOUS_FINDINGS)
    assert {path: found for path, found in findings.items() if found} == {}


def test_the_first_screen_shows_the_finding_and_a_cell_leads_to_its_grounds(visit):
    page = visit("index.html")
    expect(page.locator("h1")).to_contain_text("of real intrusions")
    expect(page.locator("#use tbody tr").last).to_be_in_viewport()
    page.locator("[data-by=rows] tr", has=page.get_by_text("CIC-IDS2017", exact=True)).get_by_text(
        "68%"
    ).click()
    grounds = page.locator(".grounds:target")
    expect(grounds).to_be_in_viewport()
    for part in ("DoS Hulk", "T1499", "confidence", "Source:"):
        expect(grounds).to_contain_text(part)


def test_the_weighting_switches_by_keyboard_and_stays_in_the_address(visit):
    page = visit("index.html")
    page.get_by_role("radio", name="rows").press("ArrowRight")
    assert page.url.endswith("index.html?by=labels")
    page.reload()
    expect(page.locator("[data-by=labels]")).to_be_visible()
    expect(page.locator("[data-by=rows]")).to_be_hidden()


def test_everything_can_be_read_without_scripts(visit, site, knowledge):
    page = visit("index.html", java_script_enabled=False)
    page.get_by_role("radio", name="labels").check()
    expect(page.locator("[data-by=labels]")).to_be_visible()
    page.goto(f"{site.folder.as_uri()}/datasets/index.html")
    industrial = sum(dataset.domain == "ics" for dataset in knowledge.datasets.values())
    assert len(names(page)) == len(knowledge.datasets) + 3
    expect(page.locator("section#ics tbody tr")).to_have_count(industrial)
    expect(page.locator("#finder")).to_be_hidden()
    page.goto(f"{site.folder.as_uri()}/search.html")
    expect(page.get_by_role("link", name="Heartbleed").first).to_be_visible()


def test_the_finder_agrees_with_the_datasets_command(visit, site, cli):
    queries = {
        "has=early&has=late": "--tactic early --tactic late",
        "has=TA0008&has=times&since=2020": "--tactic TA0008 --has-times --since 2020",
        "has=TA0002&enough=yes": "--tactic execution --min-rows 80",
        "has=middle&has=TA0040&has=times&enough=yes": "--tactic middle,impact --has-times --min-rows 80",
        "technique=T1110&has=captures&unit=flow": "--technique T1110 --has-captures --unit flow",
        "has=TA0007&domain=ics": "--tactic discovery --domain ics",
    }
    page = visit("datasets/index.html")
    for query, options in queries.items():
        page.goto(f"{site.folder.as_uri()}/datasets/index.html?{query}")
        keys = page.locator("#found tbody tr:visible").evaluate_all(
            "rows => rows.map(row => row.dataset.key)"
        )
        shown = {key for key in keys if not key.startswith("own-")}
        for arguments in (options.split(), page.locator("#command").inner_text().split()[2:]):
            found = cli("datasets", *arguments, "--format", "json").json["datasets"]
            assert shown == {dataset["id"] for dataset in found} != set(), arguments


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_filtered_finder_downloads_its_rows_and_clears(visit, served):
    page = visit("datasets/index.html", served)
    everything = names(page)
    page.get_by_role("checkbox", name="Lateral Movement", exact=True).check()
    page.get_by_label("Earliest year").select_option("2022")
    shown = page.locator("#enterprise tbody tr:visible > th > a").all_inner_texts()
    files = page.locator("#enterprise .files")
    rows = csv.DictReader(io.StringIO(downloaded(page, files.get_by_text("CSV"))))
    assert [row["Dataset"] for row in rows] == shown != []
    typeset = downloaded(page, files.get_by_text("LaTeX"))
    firsts = re.findall(r"^(?!Dataset)(.*?) & ", typeset, re.MULTILINE)
    assert all(name in cell for name, cell in zip(shown, firsts, strict=True))
    assert 0 < downloaded(page, files.get_by_text("BibTeX")).count("@misc") <= len(shown)
    page.get_by_role("button", name="Clear").click()
    expect(page).to_have_url(page.url.partition("?")[0])
    assert names(page) == everything


def test_the_studies_filter_and_link_to_their_papers(visit):
    page = visit("studies.html")
    page.get_by_label("Category", exact=True).select_option("T.3")
    assert len(names(page, "#studies tbody tr")) == 23
    page.get_by_label("Filter the rows").fill("euler")
    page.reload()
    assert names(page, "#studies tbody tr") == ["King and Huang"]
    expect(page.get_by_role("link", name="Euler")).to_have_attribute(
        "href", "https://doi.org/10.1145/3588771"
    )
    assert len(downloaded(page, page.locator("#studies").get_by_text("CSV")).splitlines()) == 2


@pytest.mark.parametrize("width", [1280, 820])
def test_a_pointer_reaches_each_tactic_heading_and_its_arrow(visit, width):
    page = visit("index.html", viewport={"width": width, "height": 900})
    heads = page.locator("[data-by=rows] thead th.heat:has(a)")
    expect(heads).to_have_count(15)

    def click(target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        assert box["x"] + box["width"] <= width
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    page.evaluate("""() => addEventListener("click", (event) => {
      window.followed = event.target.closest("a")?.textContent;
      event.preventDefault();
    })""")
    for head in heads.all():
        click(head.locator("button"))
        expect(head).to_have_attribute("aria-sort", "descending")
        click(head.locator("a"))
        assert page.evaluate("followed") == head.locator("a").text_content()


def test_the_keyboard_reaches_the_results_soon_and_the_bar_hides_none(visit):
    page = visit("datasets/index.html?pick=kdd99")
    page.locator("form .skip").focus()
    for _ in range(12):
        page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.closest('#found') !== null")
    covered = "document.activeElement.getBoundingClientRect().bottom > together.getBoundingClientRect().top"
    for _ in range(80):
        page.keyboard.press("Tab")
        assert not page.evaluate(covered)


def test_a_plan_keeps_its_ticks(visit, served):
    page = visit("plans/default.html", served)
    page.locator(".checklist input").nth(1).check()
    page.reload()
    expect(page.locator(".checklist input").nth(1)).to_be_checked()
    expect(page.locator(".checklist input:checked")).to_have_count(1)


def test_search_forgives_slips_knows_ids_and_studies_and_puts_originals_first(visit):
    page = visit("search.html")
    firsts = {
        "cicids2107": "CIC-IDS2017",
        "kdd99": "KDD Cup 1999",
        "unsw": "UNSW-NB15",
        "bot-iot": "BoT-IoT",
        "latreal movement": "Lateral Movement",
        "halbouni": "Halbouni et al. 2022",
        "notpetya": "NotPetya",
        "apache2": "apache2",
    }
    for query, first in firsts.items():
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("#results a").first).to_have_text(first)
    page.locator("#results a").first.click()
    expect(page.locator(".explained[open]")).to_be_in_viewport()


def test_the_finder_filters_on_enough_rows_and_on_the_kind_of_row(visit):
    page = visit("datasets/index.html?has=TA0002")
    assert "CIC-IDS2017" in names(page)
    page.get_by_role("checkbox", name="Enough rows").check()
    assert "CIC-IDS2017" not in names(page)
    page.get_by_label("What a row is").select_option("alert")
    assert names(page) == ["AIT-ADS time-label"]


def test_the_picker_combines_datasets(visit):
    page = visit("datasets/index.html?pick=cic-ddos2019&unit=nonsense")
    assert page.locator("#together .held").all_inner_texts() == ["✓ Impact"]
    page.get_by_label("Combine N-BaIoT").check()
    assert page.locator("#together .held").all_inner_texts() == ["✓ Discovery", "✓ Impact"]
    expect(page.locator("#together")).to_contain_text("2 of 15 tactics")
    expect(page.locator("#together code")).to_have_text("attackmap plan --have cic-ddos2019 --have n-baiot")
    assert page.url.endswith("?pick=cic-ddos2019&pick=n-baiot")


def test_the_picker_does_not_take_an_unknown_count_for_none(visit):
    page = visit("datasets/index.html?pick=ctu-13")
    expect(page.locator("#together")).to_contain_text("up to 2 of 15 tactics. No count is confirmed")


def test_search_goes_from_any_page_and_ignores_punctuation(visit):
    page = visit("tactics/TA0040.html")
    page.get_by_role("searchbox").fill("cicids2017 heart")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator(".index li:visible a").first).to_have_text("Heartbleed")
    page.get_by_role("searchbox").fill("zzzz")
    expect(page.get_by_role("status")).to_contain_text("Nothing matches")
    assert page.url.endswith("search.html?q=zzzz")


def test_tables_sort_by_value_and_back(visit):
    page = visit("datasets/cic-ids2017.html")
    rows = "[data-name=labels] tbody tr"
    before = names(page, rows)
    button = page.locator("[data-name=labels]").get_by_role("button", name="Flows")
    button.click()
    button.click()
    page.reload()
    assert names(page, rows)[0] == "Heartbleed"
    button.click()
    assert (names(page, rows), "?" in page.url) == (before, False)


def test_a_long_table_unfolds(visit):
    page, rows = visit("index.html"), "[data-by=rows] tbody tr"
    assert len(names(page, rows)) == 25
    page.get_by_role("button", name="Show all").click()
    assert len(names(page, rows)) == page.locator(rows).count()


def test_the_matrix_picks_out_the_three_techniques_of_s1(visit):
    page = visit("categories/index.html")
    expect(page.locator(".lane .project").first).to_be_hidden()
    page.get_by_role("radio", name="S.1").check()
    shaded = (
        "cards => cards.filter(card => getComputedStyle(card).backgroundColor != 'rgba(0, 0, 0, 0)').length"
    )
    assert page.locator(".lane .paper").evaluate_all(shaded) == 3
    page.get_by_role("checkbox").check()
    expect(page.locator(".lane .project").first).to_be_visible()
    assert page.url.endswith("?category=S.1&project=yes")


def test_a_plot_follows_the_dark_setting_and_print_is_light(visit):
    page = visit("studies.html", color_scheme="dark")
    colours = """[getComputedStyle(document.querySelector(".chart rect")).fill,
                  getComputedStyle(document.documentElement).backgroundColor]"""
    assert page.evaluate(colours) == ["rgb(20, 23, 27)"] * 2
    page.emulate_media(media="print")
    assert page.evaluate(colours) == ["rgb(255, 255, 255)"] * 2


def test_a_lab_finds_its_own_work_in_the_menu_and_the_finder(visit):
    page = visit("datasets/index.html?has=times")
    assert "Office" in names(page)
    page.get_by_role("link", name="Our work").click()
    expect(page.locator("#own")).to_be_in_viewport()


def test_a_lone_report_needs_no_other_file(visit, tmp_path):
    attackmap.audit("nsl-kdd").save(tmp_path / "report.html")
    page = visit("report.html", tmp_path.as_uri(), viewport=PHONE)
    page.locator("[data-name=tactics]").get_by_role("button", name="Share").click()
    assert names(page, "[data-name=tactics] tbody tr")[0] == "Impact"
    assert page.evaluate(OVERFLOW) == 0


@pytest.mark.parametrize("path", ["tactics/TA0043.html", "techniques/T1046.html", "models/own-forest.html"])
def test_no_table_is_cut_off_on_a_laptop(visit, path):
    cut = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.ariaLabel)"
    assert visit(path).locator("section > .table .scroll").evaluate_all(cut) == []
