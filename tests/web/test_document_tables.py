"""A document's tables on its page."""


def test_a_table_is_shown_as_one_with_the_cited_row_marked(askwho, start, visit, tmp_path):
    (tmp_path / "a.md").write_text(
        "# Quell Inc Annual Report\n\nOur subsidiaries are these.\n\n| Name | Held |\n|---|---|\n"
        "| Osk AB | 60% |\n| Tarn &lt;b&gt; Ltd | 100% |\n\nThe year was mild."
    )
    askwho("index", tmp_path / "a.md", "--index", tmp_path / "index")
    server = start("serve", "--index", tmp_path / "index")
    evidence = server.first_evidence("Who owns Osk?")
    page = visit(server, f"/fact/{evidence['fact']}")
    page.locator("a[href*='/document/']").first.click()
    assert page.locator(".story th").all_inner_texts() == ["Name", "Held"]
    assert page.locator("#sought td").all_inner_texts() == ["Osk AB", "60%"]
    assert page.locator(".story td").nth(2).inner_text() == "Tarn <b> Ltd"
    paragraphs = [text.strip() for text in page.locator(".story p").all_inner_texts()]
    assert paragraphs == ["Our subsidiaries are these.", "The year was mild."]
