"""The table in docs/performance.md, which is the one record of the benchmark's figures."""

from itertools import takewhile

HEAD = "| part | work | measured | baseline | ratio | on PostgreSQL | goal |\n|---|---|---|---|---|---|---|\n"
COLUMNS = "part", "work", "measured", "baseline", "ratio", "postgres", "goal"
CLEARLY_WORSE = 1.5  # times the recorded ratio


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def ratio_text(figure):
    misses = figure.goal is not None and figure.ratio > figure.goal
    return f"**{number(figure.ratio)}**" if misses else number(figure.ratio)


class Recorded:
    def __init__(self, doc, on_postgres):
        self.doc, self.column = doc, "postgres" if on_postgres else "ratio"
        self.before, rest = doc.read_text().split(HEAD)
        lines = list(takewhile(lambda line: line.startswith("|"), rest.splitlines(keepends=True)))
        self.after = rest.removeprefix("".join(lines))
        cells = (map(str.strip, line.split("|")[1:-1]) for line in lines)
        rows = (dict(zip(COLUMNS, each, strict=True)) for each in cells)
        self.rows = {(row["part"], row["work"]): row for row in rows}

    def ratio(self, part, figure):
        cell = self.rows.get((part, figure.work), {}).get(self.column)
        return float(cell.strip("*").replace(",", "")) if cell else None

    def is_worse(self, part, figure):
        """A figure with no record is held to its goal. Within half of that, any change is noise."""
        ratio, goal = self.ratio(part, figure), figure.goal
        most = goal if ratio is None else max(ratio * CLEARLY_WORSE, (goal or 0) / 2)
        return most is not None and figure.ratio > most

    def beside(self, part, figure):
        sides = f"{number(figure.measured)} / {number(figure.baseline)} {figure.unit}"
        marks = {"recorded": self.ratio(part, figure), "goal": figure.goal}
        known = "".join(f", {name} {mark:g}" for name, mark in marks.items() if mark is not None)
        verdict = "WORSE" if self.is_worse(part, figure) else "ok"
        return f"{verdict:5} {figure.work}: {sides} = {number(figure.ratio)}{known}"

    def replace(self, part, figures):
        old, self.rows = self.rows, {key: row for key, row in self.rows.items() if key[0] != part}
        for figure in figures:
            row = old.get((part, figure.work), dict.fromkeys(COLUMNS, ""))
            row |= {"part": part, "work": figure.work, self.column: ratio_text(figure)}
            row["goal"] = "" if figure.goal is None else f"{figure.goal:g}"
            if self.column == "ratio":
                row["measured"] = f"{number(figure.measured)} {figure.unit}"
                row["baseline"] = f"{number(figure.baseline)} {figure.unit}"
            self.rows[part, figure.work] = row
        rows = sorted(self.rows.values(), key=lambda row: row["part"])
        table = "".join(f"| {' | '.join(row.values())} |\n" for row in rows)
        self.doc.write_text(self.before + HEAD + table + self.after)
