from tests.manual.pages import regenerated

for page, text in regenerated().items():
    page.write_text(text)
