"""Tables made from the benchmark's JSON, so that each figure stands in one place.

`bench-rows` takes one row a line, as "workload: exponent". Its option `rival` heads CUB's column.
`bench-summary` has a row for each workload that was swept.
`bench-factors` takes one series a line, as "label = workload", with a column for each factor.
`bench-bandwidth` takes one workload of 4-byte items a line, in the same form.
"""

import json
import statistics
from pathlib import Path
from typing import ClassVar, TypedDict

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata, OptionSpec
from tables import TableDirective


class Row(TypedDict):
    workload: str
    items: int
    strata_us: float
    cub_us: float
    copy_us: float


def speed_up(row: Row) -> float:
    return row["cub_us"] / row["strata_us"]


def microseconds(time: float) -> str:
    return f"{time:.{2 if time < 10 else 1 if time < 100 else 0}f}"


class BenchDirective(TableDirective):
    has_content = True

    def rows(self) -> list[Row]:
        path = Path(self.env.srcdir) / "data" / "bench.json"
        self.env.note_dependency(str(path))
        rows: list[Row] = json.loads(path.read_text(encoding="utf-8"))["rows"]
        return rows


class BenchRows(BenchDirective):
    option_spec: ClassVar[OptionSpec] = {"rival": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        measured = {(row["workload"], row["items"]): row for row in self.rows()}
        body = []
        for line in self.content:
            workload, exponent = line.rsplit(": ", 1)
            row = measured[workload, 2 ** int(exponent)]
            times = map(microseconds, (row["strata_us"], row["cub_us"], row["copy_us"]))
            body.append([workload, f"2<sup>{exponent}</sup>", *times, f"{speed_up(row):.2f}"])
        rival = self.options.get("rival", "CUB")
        return self.table(["Workload", "Items", "Strata", rival, "Copy", "Speed-up"], body)


class BenchSummary(BenchDirective):
    def run(self) -> list[nodes.Node]:
        by_workload: dict[str, list[Row]] = {}
        for row in self.rows():
            by_workload.setdefault(row["workload"], []).append(row)

        body = []
        for workload, rows in by_workload.items():
            if rows[0]["items"] != 1:
                continue
            worst = min(rows, key=speed_up)
            mean = statistics.geometric_mean(map(speed_up, rows))
            best = max(map(speed_up, rows))
            ratios = [f"{ratio:.2f}" for ratio in (mean, best, speed_up(worst))]
            body.append([workload, *ratios, f"{worst['items']:,}"])
        return self.table(["Workload", "Mean", "Best", "Worst", "Items at the worst"], body)


class BenchFactors(BenchDirective):
    FACTORS = (1, 2, 5, 10, 20)

    def run(self) -> list[nodes.Node]:
        measured = {row["workload"]: row for row in self.rows()}
        body = []
        for line in self.content:
            label, workload = line.split(" = ")
            series = [measured[f"{workload} x{factor}"] for factor in self.FACTORS]
            times = [row["strata_us"] for row in series] + [series[0]["cub_us"]]
            body.append([label, *map(microseconds, times)])
        return self.table(["Subscription factor", *map(str, self.FACTORS), "CUB"], body)


class BenchBandwidth(BenchDirective):
    def run(self) -> list[nodes.Node]:
        measured = {row["workload"]: row for row in self.rows()}
        body = []
        for line in self.content:
            label, workload = line.split(" = ")
            time = measured[workload]["strata_us"]
            gigabytes = 4 * measured[workload]["items"] / time / 1000
            body.append([label, microseconds(time), f"{gigabytes:,.0f}"])
        return self.table(["", "Microseconds", "GB/s"], body)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("bench-rows", BenchRows)
    app.add_directive("bench-factors", BenchFactors)
    app.add_directive("bench-bandwidth", BenchBandwidth)
    app.add_directive("bench-summary", BenchSummary)
    return {"parallel_read_safe": True}
