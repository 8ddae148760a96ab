from zipfile import ZipFile

from playwright.sync_api import expect


def prepare(c):
    c.start_session("The gate", attendance=["Ann", "Bo"], played_on="2024-03-09")
    c.add_page("Blab", "npc", "A fence with ink on his cuffs.")
    c.write("We came at dusk, and [[Blab]] let us in by the fish door. %%He is a spy.%%")
    c.write("| Who | Paid |\n|---|---|\n| Ann | 3 |\n| Bo | " + "far too much, " * 9 + "|")
    c.threads.add("Who shut the gate?")
    c.start("demilich", seed=7).autoplay()
    c.start_session("Low water")


def clipboard(lab):
    expect(lab.toast).to_have_text("Copied.")
    return lab.page.evaluate("navigator.clipboard.readText()")


def test_a_recap_is_previewed_edited_copied_and_downloaded(lab, c):
    prepare(c)
    lab.open(c, "share", session=1)
    preview = lab.app.get_by_role("region", name="Preview")
    expect(preview).to_contain_text("Blab let us in by the fish door.")
    expect(preview).not_to_contain_text("He is a spy")
    lab.check("share-recap")

    lab.click("Edit")
    box = lab.field("The recap, in Markdown")
    box.fill(box.input_value().replace("at dusk", "at dawn, @everyone"))
    lab.check("share-edit")
    lab.click("Save")
    lab.reload()
    expect(preview).to_contain_text("We came at dawn")

    lab.app.locator("select[name=format]").select_option("discord")
    lab.click("Copy Message 1")
    assert "at dawn, @\u200beveryone" in clipboard(lab)
    lab.check("share-discord")

    lab.app.locator("select[name=format]").select_option("markdown")
    lab.click(lab.app.get_by_text("Full journal"))
    archive = ZipFile(lab.download("Download"))
    assert "We came at dusk" in archive.read("The Long Dark - Session 1.md").decode()
    assert any(name.endswith(".svg") for name in archive.namelist())

    lab.app.locator("select[name=audience]").select_option("gm")
    expect(preview).to_contain_text("He is a spy.")
    lab.set_theme("Dark")
    lab.check("share-dark")


def test_an_edit_is_held_back_once_an_entry_in_it_is_hidden(lab, c):
    c.write("The duke is dead.")
    spoiler = c.write("Blab poisoned the wine.")
    c.recaps.edit(c.recaps.text(session=1) + "\nBring dice.", session=1)
    spoiler.set_secret()
    lab.open(c, "share", session=1)
    preview = lab.app.get_by_role("region", name="Preview")
    expect(lab.app).to_contain_text("held back")
    expect(preview).not_to_contain_text("poisoned")
    lab.check("share-held-back")

    lab.click("Edit")
    box = lab.field("The recap, in Markdown")
    box.fill(box.input_value().replace("Blab poisoned the wine.", ""))
    lab.check("share-held-back-edit")
    lab.click("Save")
    expect(preview).to_contain_text("Bring dice.")
    expect(lab.app).not_to_contain_text("poisoned")


def test_the_web_page_fits_a_phone_and_fetches_nothing(lab, c):
    prepare(c)
    lab.page.set_viewport_size({"width": 360, "height": 740})
    lab.page.set_content(c.export("html"))
    assert lab.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert lab.page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True, True]
    lab.page.get_by_role("link", name="Blab").first.click()
    expect(lab.page.get_by_text("A fence with ink")).to_be_in_viewport()
    assert not lab.foreign_requests
