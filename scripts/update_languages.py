"""Brings the catalogues in publish/languages up to date with the messages in the source. Translations are kept."""

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bsolve.publish.language import CATALOGUES

KEYWORDS = {"message": None, "say": None, "say_counted": (1, 2)}


def source_messages() -> Catalog:
    template = Catalog()
    found = extract_from_dir(CATALOGUES.parent, keywords=KEYWORDS, comment_tags=["Translators:"])
    for file, _, text, comments, _ in found:
        template.add(text, locations=[(file, None)], auto_comments=comments)
    return template


if __name__ == "__main__":
    for path in CATALOGUES.glob("*.po"):
        with path.open("rb") as file:
            catalogue = read_po(file)
        catalogue.update(source_messages(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=120, ignore_obsolete=True)
