"""Checks that every relative link in the manual leads to a file, and to a heading in it if it names one."""

import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def read_prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def list_anchors(page: Path) -> set[str]:
    """As GitHub makes them from headings: in lower case, with no punctuation, and numbered if they repeat."""
    headings = re.findall(r"^#+ (.*)", read_prose(page), re.M)
    counts = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def list_links(page: Path) -> list[str]:
    text = re.sub(r"`[^`\n]*`", "", read_prose(page))
    links = re.findall(r"\]\(([^)\s]+)\)", text) + re.findall(r'<img src="([^"]+)"', text)
    return [link for link in links if "://" not in link]


def main() -> int:
    pages = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
    links = [(page, link) for page in pages for link in list_links(page)]
    problems = []
    for page, link in links:
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists():
            problems.append(f"{page.name}: {link} leads to no file.")
        elif anchor and anchor not in list_anchors(target):
            problems.append(f"{page.name}: {link} leads to no heading.")
    listed = list_links(pages[0])
    problems += [
        f"README.md does not list {page.name}." for page in pages[2:] if f"docs/{page.name}" not in listed
    ]
    print(*problems, f"{len(links)} links in {len(pages)} pages", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
