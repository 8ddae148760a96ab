from exports.markup import to_bbcode

ZERO = "\u200b"


def test_the_common_tags():
    text = (
        "## Title\n\n**b** *i* <u>u</u> ~~s~~ [a](https://a.example) ![](https://a.example/p.png)"
    )
    assert to_bbcode(text) == (
        "[b][u]Title[/u][/b]\n\n[b]b[/b] [i]i[/i] [u]u[/u] [s]s[/s] "
        "[url=https://a.example]a[/url] [img]https://a.example/p.png[/img]"
    )


def test_quotes_lists_and_tables():
    assert to_bbcode("> said\n\n1. a\n2. b\n\n|H|\n|-|\n|c|") == (
        "[quote]said[/quote]\n\n[list=1]\n[*]a\n[*]b\n[/list]\n\n"
        "[table]\n[tr][td][b]H[/b][/td][/tr]\n[tr][td]c[/td][/tr]\n[/table]"
    )


def test_a_typed_tag_stays_text():
    for typed in ("[b]x[/b]", r"\[b\]x\[/b\]", "&#91;b]x&#91;/b]"):
        assert to_bbcode(typed) == f"[{ZERO}b]x[{ZERO}/b]"


def test_code_inside_a_line_keeps_its_backticks():
    assert to_bbcode("Type `[b]*x*` **`here`**.") == f"Type `[{ZERO}b]*x*` [b]`here`[/b]."


def test_code_and_addresses_cannot_close_their_tags():
    assert to_bbcode("```\n[b][/CODE]\n```") == f"[code][b][{ZERO}/CODE][/code]"
    assert to_bbcode("[a](https://a.example/[b])") == "[url=https://a.example/%5Bb%5D]a[/url]"


def test_links_inside_the_campaign_are_their_words():
    assert to_bbcode("[[Duke|a stranger]] and [her](Ilsa.md)![[map.png]]") == "a stranger and her"
