"""Importing the same notes again."""

from tests.importers.vaults import HARBOUR, png, upload, write_zip


def sizes(c):
    pictures = c.attachments.find("gm")
    return len(c.pages), len(c.sessions), c.journal.count("gm"), len(pictures)


def test_twice_makes_no_duplicates_and_keeps_later_edits(c, tmp_path):
    c.imports.run(upload(HARBOUR))
    c.page("Ilsa Pike").edit("Mine now.", secret=True).rename("Ilsa")
    c.page("Saltmère").trash()
    next(c.journal.entries("gm")).edit("Mine too.")
    before = sizes(c)
    again = [upload(HARBOUR), upload(HARBOUR, "Renamed"), write_zip(tmp_path / "v.zip", HARBOUR)]
    for source in [*again, {"Crew.md": HARBOUR["Town/Crew.md"].encode()}]:
        assert not c.imports.run(source).changes_anything
    assert sizes(c) == before
    assert (c.page("Ilsa").body, c.page("Ilsa").secret) == ("Mine now.", True)
    assert next(c.journal.entries("gm")).text == "Mine too."


def test_a_changed_file_updates_a_page_that_was_left_alone(c):
    c.imports.run(upload({"A.md": "---\ntags: [x]\nage: 1\nhp: 1\n---\nOld", "B.md": "b"}))
    c.page("A").tag("mine").set_field("hp", 7, secret=True)
    new = "---\ntags: [y]\nage: 2\nhp: 2\npublish: true\n---\nNew [[B]]"
    report = c.imports.run(upload({"A.md": new, "B.md": "b"}, "Renamed"))
    page = c.page("A")
    assert [line.name for line in report.updated] == ["A.md"]
    assert (page.body, page.secret, sorted(page.tags)) == ("New [[B]]", False, ["mine", "y"])
    assert page.fields == {"age": "2", "hp": "7"}
    assert [each.text for each in page.revisions] == ["Old"]


def test_a_note_changed_in_both_places_keeps_both_texts(c):
    c.imports.run(upload({"A.md": "Old", "Session 1.md": "Old"}))
    page, entry = c.page("A").edit("Mine"), next(c.journal.entries("gm")).edit("Mine")
    theirs = upload(dict.fromkeys(["A.md", "Session 1.md"], "---\npublish: true\n---\nTheirs"))
    assert len(c.imports.run(theirs).kept) == 2
    assert not c.imports.run(theirs).changes_anything
    assert (page.body, page.secret, c.journal[entry.id].text) == ("Mine", True, "Mine")
    for each in (page, entry):
        assert [r.text for r in each.revisions if r.conflict] == ["Theirs"]


def test_a_note_that_is_no_longer_published_is_hidden_even_if_edited(c):
    c.imports.run(upload({"A.md": "---\npublish: true\n---\nOld"}))
    c.page("A").edit("Mine")
    c.imports.run(upload({"A.md": "---\npublish: false\n---\nTheirs"}))
    assert c.page("A").secret


def test_a_session_note_grows_and_is_published(c):
    for text in ("", "First.", "---\npublish: true\n---\nFirst. Second."):
        c.imports.run(upload({"Session 1 - Fog.md": text}))
    assert [(e.session, e.text) for e in c.journal.entries()] == [(1, "First. Second.")]
    assert c.sessions[1].heading() == "Session 1: Fog"


def test_a_moved_note_is_known_and_another_vaults_namesake_is_not(c):
    c.imports.run(upload({"Index.md": "One", "A.md": "a", "map.png": png()}))
    assert not c.imports.run(upload({"Old/A.md": "a", "Art/map.png": png()})).changes_anything
    c.imports.run(upload({"Index.md": "Two"}, "Another"))
    assert [page.body for page in c.pages] == ["a", "One", "Two"]


def test_importing_again_as_public_publishes_what_was_left_alone(c):
    files = {"A.md": "![[a.png]]", "a.png": png(), "B.md": "b", "Session 1.md": "s"}
    files["C.md"] = "---\npublish: false\n---\n"
    c.imports.run(upload(files))
    c.page("B").edit("Plans")
    assert len(c.imports.run(upload(files), public=True).updated) == 2
    assert [page.name for page in c.pages.find()] == ["A"]
    assert c.journal.count() == len(c.attachments.find()) == 1


def test_empty_notes_do_not_make_two_vaults_one(c):
    for name in ("One", "Two"):
        c.imports.run(upload({"Untitled.md": "", "Index.md": name}, name))
    assert {page.body for page in c.pages} == {"", "One", "Two"}


def test_a_renamed_file_renames_its_page_and_its_session(c):
    c.imports.run(upload({"Bob.md": "A cook.", "Inn.md": "[[Bob]]", "Session 1.md": "Rain."}))
    c.write("[[Bob]]")
    bob = c.page("Bob")
    files = {"Crew/Rob.md": "A cook.", "Inn.md": "[[Rob]]", "Session 1 - Fog.md": "Rain."}
    report = c.imports.run(upload(files))
    assert (len(report.updated), report.notes, report.unresolved) == (3, [], [])
    assert (bob.name, bob.folder, bob.appears_in("gm")) == ("Rob", "Crew", [1])
    assert [each.name for each in bob.backlinks("gm")] == ["Inn"]
    assert [c.sessions[1].heading(who) for who in ("gm", "players")] == [
        "Session 1: Fog",
        "Session 1",
    ]
    assert sizes(c) == (3, 1, 2, 0)
    assert not c.imports.run(upload(files)).changes_anything
    assert c.file.check() == []


def test_a_renamed_file_leaves_a_name_that_is_the_users_or_is_taken(c):
    c.imports.run(upload({"A.md": "a", "B.md": "b"}))
    c.page("A").rename("Mine")
    c.add_page("Taken")
    c.imports.run(upload({"A2.md": "a", "Taken.md": "b"}))
    assert [page.name for page in c.pages] == ["Mine", "B", "Taken"]


def test_a_copy_or_an_empty_note_is_no_rename(c):
    c.imports.run(upload({"A.md": "a", "Empty.md": "", "T1.md": "t", "T2.md": "t"}))
    report = c.imports.run(upload({"A.md": "a", "Copy.md": "a", "Blank.md": "", "T3.md": "t"}))
    assert [line.name for line in report.notes] == ["Blank.md", "Copy.md", "T3.md"]
