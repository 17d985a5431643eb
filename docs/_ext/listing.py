"""The `listing` directive: part of a source file, found by the text of its first and last lines.

```{listing} 01_block/include/strata/block/warp_reduce.cuh
:from: Combines one value
:to: return value
```

With no `to`, it ends at the next closing brace in the first column. With one, it takes in the
braces that follow and close its own. If either text is gone from the file, or the first is on
several lines, the build fails, so the book cannot drift from the code.
"""

import textwrap
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sources import language_of, source_code
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec


def past_closing_braces(lines: list[str], first: int, last: int) -> int:
    unclosed = sum(line.count("{") - line.count("}") for line in lines[first : last + 1])
    for line in lines[last + 1 :][: max(unclosed, 0)]:
        if line.strip() not in ("}", "};"):
            break
        last += 1
    return last


class Listing(SphinxDirective):
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {
        "from": directives.unchanged_required,
        "to": directives.unchanged_required,
    }

    def find(self, lines: list[str], text: str, start: int) -> int:
        for number in range(start, len(lines)):
            if text in lines[number]:
                return number
        raise self.error(f"{self.arguments[0]} has no line with {text!r}")

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        path = Path(self.env.srcdir).parent / name
        self.env.note_dependency(str(path))
        lines = path.read_text(encoding="utf-8").splitlines()

        first, last = 0, len(lines) - 1
        if "from" in self.options:
            first = self.find(lines, self.options["from"], 0)
            if any(self.options["from"] in line for line in lines[first + 1 :]):
                raise self.error(f"{name} has several lines with {self.options['from']!r}")
            last = (
                self.find([line[:1] for line in lines], "}", first)
                if "to" not in self.options
                else last
            )
        if "to" in self.options:
            last = past_closing_braces(lines, first, self.find(lines, self.options["to"], first))

        text = textwrap.dedent("\n".join(lines[first : last + 1]))
        block = nodes.literal_block(text, text, language=language_of(path))
        caption = nodes.caption(
            "", "", source_code(name, first + 1), nodes.Text(f", line {first + 1}")
        )
        return [
            nodes.container(
                "",
                caption,
                block,
                literal_block=True,
                classes=["literal-block-wrapper"],
                ids=[f"listing-{self.env.new_serialno('listing')}"],
            )
        ]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("listing", Listing)
    return {"parallel_read_safe": True}
