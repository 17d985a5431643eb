"""A page for each source file that the docs name, so that links to source work offline.

Inline code that names one file, by its path or the end of it, becomes a link. One that looks like a
path in the checkout and is none fails the build.
"""

import functools
import html
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = {".txt": "cmake", ".cmake": "cmake", ".toml": "toml", ".py": "python", ".sh": "bash"}
SOURCE = re.compile(r"[\w/]+\.(cuh|cu|hpp|cpp)")
PATH = re.compile(r"(0\d_\w+|tests)/[\w/]+\.\w+")

logger = logging.getLogger(__name__)
linked: set[str] = set()
sidebars: dict[int, Callable[..., str]] = {}


def language_of(path: Path) -> str:
    return LANGUAGES.get(path.suffix, "cuda")


@functools.cache
def library_files() -> list[str]:
    paths = (path.relative_to(ROOT).as_posix() for path in ROOT.glob("0[1-4]_*/**/*"))
    return sorted(filter(SOURCE.fullmatch, paths))


def file_named(text: str) -> str | None:
    if PATH.fullmatch(text):
        return text
    matches = [path for path in library_files() if path.endswith(f"/{text}")]
    return matches[0] if len(matches) == 1 else None


def source_code(name: str, line: int = 1, text: str = "") -> nodes.literal:
    """Inline code that will link to a line of the file `name`."""
    return nodes.literal(text or name, text or name, source_file=name, source_line=line)


def link_files(app: Sphinx, tree: nodes.document, page: str) -> None:
    for code in list(tree.findall(nodes.literal)):
        # An assignment's files have the library's names, and are the student's own.
        is_own = page.startswith("course/") and "/" not in code.astext()
        name = code.get("source_file") or (None if is_own else file_named(code.astext()))
        if name is None or isinstance(code.parent, nodes.reference | nodes.title):
            continue
        if not (ROOT / name).is_file():
            logger.warning("there is no file %s", name, location=code)
            continue
        linked.add(name)
        target = app.builder.get_relative_uri(page, f"source/{name}")
        line = code.get("source_line", 1)
        uri = f"{target}#line-{line}" if line > 1 else target
        code.parent.replace(
            code, nodes.reference("", "", code.deepcopy(), refuri=uri, internal=True)
        )


def source_pages(_app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    formatter: HtmlFormatter[str] = HtmlFormatter(linenos="inline", linespans="line")
    for name in sorted(linked):
        path = ROOT / name
        code = highlight(
            path.read_text(encoding="utf-8"), get_lexer_by_name(language_of(path)), formatter
        )
        heading = f'<h1>{html.escape(path.name)}</h1><p class="source-path">{html.escape(name)}</p>'
        body = f'{heading}<div class="highlight-cuda source-file">{code}</div>'
        yield f"source/{name}", {"title": html.escape(name), "body": body}, "page.html"


def share_sidebar(
    _app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    """A sidebar takes longer than the rest of a source page, and only its depth changes it."""
    if page.startswith("source/"):
        own = functools.cache(context["toctree"])
        context["toctree"] = sidebars.setdefault(page.count("/"), own)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-resolved", link_files)
    app.connect("html-collect-pages", source_pages)
    app.connect("html-page-context", share_sidebar, priority=400)  # Before the theme draws it.
    return {"parallel_read_safe": True, "parallel_write_safe": False}
