"""The example folders in wrappers/ and the window's sample.

Remake them with `python -m tests.generator.showcase`. A folder's wrapper.xml is left alone.
"""

from dataclasses import replace
from pathlib import Path
from random import Random

from tests.generator.canvas import GREY, PALE, WHITE, Font, Sheet, Value
from tests.generator.data import Data, lap_time
from tests.generator.table import Column, Look, Table
from tests.generator.task import Document, Family, Record, choose, fields_of, mark

ROOT = Path(__file__).parents[2]
BODY = Font(size=9.5, colour="#1d232a")
BOLD, SMALL = BODY.but(bold=True), BODY.but(size=8, colour=GREY)
HAIRLINE = "#c3cad1"


def _look(colour, **changes):
    heading = BOLD.but(size=9, colour=WHITE)
    return replace(Look(BODY, heading, "rows", HAIRLINE, colour, pad=0.7, air=0.5), **changes)


def _letterhead(sheet, colour, name, line, title):
    left, top = sheet.left, sheet.margin
    sheet.shape(left, top, left + 22, top + 22, fill=colour)
    sheet.shape(left + 12, top + 12, left + 31, top + 31, fill=HAIRLINE)
    sheet.write(left + 42, top + 14, BOLD.but(size=16, colour=colour)(name))
    sheet.write(left + 42, top + 28, SMALL(line))
    sheet.write(sheet.right, top + 16, BOLD.but(size=18)(title), "right")
    sheet.y = top + 60


def _facts(sheet, top, facts):
    for label, value in facts.items():
        sheet.write(sheet.right - 200, top + 9, BODY.but(colour=GREY)(label))
        sheet.write(sheet.right, top + 9, BOLD(value), "right")
        top += 15


def _address(sheet, data, label, name):
    street = f"{data.random.randint(2, 90)} {data.word('stem')} Road"
    lines = [SMALL(label), BOLD(name), BODY(Value(street)), BODY(Value(data.place()))]
    sheet.y = sheet.block(sheet.left, sheet.y, lines, 14) + 28


def _footer(sheet, text):
    for number in sheet.each_page():
        sheet.y = sheet.height - sheet.margin
        sheet.rule(HAIRLINE)
        sheet.write(sheet.left, sheet.y + 12, SMALL(text))
        sheet.write(
            sheet.right, sheet.y + 12, SMALL(f"Page {number} of {len(sheet.pages)}"), "right"
        )


def invoice(sheet, root, data, index):
    colour, record = "#1f5f8b", root.add("invoice")
    _letterhead(sheet, colour, "Harbourgate Supply Co.", "Workshop and yard equipment", "INVOICE")
    facts = {
        "Invoice number": record.put("number", f"HS-{20417 + 38 * index}"),
        "Invoice date": record.put("date", data.date()),
        "Due date": Value(data.date(30)),
        "Your order": Value(data.code()),
    }
    _facts(sheet, sheet.y, facts)
    _address(sheet, data, "Bill to", record.put("customer", data.company()))
    columns = [
        Column("code", "Article", least=5),
        Column("description", "Description", wraps=True, least=30),
        Column("quantity", "Qty", "right", least=3),
        Column("price", "Unit price", "right", least=5.5),
        Column("amount", "Amount", "right", least=6),
    ]
    entries = [data.entry() for _ in range((9, 5, 31)[index])]
    rows = [record.add("item").fill({c.name: e[c.name] for c in columns}) for e in entries]
    table = Table(sheet, columns, rows, _look(colour))
    sheet.resume = table.header
    table.header()
    for row in rows:
        table.row(row)
    sheet.resume = None
    net = data.total(entry["amount"] for entry in entries)
    tax = data.number(round(net.units / 5), 2)
    sheet.need(110)
    top, x = sheet.y + 20, sheet.right - table.pad
    sheet.shape(x - 190, top + 25, sheet.right, top + 47, fill=PALE)
    for y, font, label, value in (
        (top, BODY, "Subtotal", Value(net)),
        (top + 16, BODY, "VAT 20%", Value(tax)),
        (top + 39, BOLD, "Total due (EUR)", record.put("total", data.total([net, tax]))),
    ):
        sheet.write(x - 182, y, font(label))
        sheet.write(x, y, font(value), "right")
    sheet.y = top + 70
    sheet.paragraph(SMALL("Please pay within 30 days and quote the invoice number."))
    _footer(sheet, "Harbourgate Supply Co. is an invented company.")


def statement(sheet, root, data, index):
    colour, record = "#1e6b52", root.add("statement")
    _letterhead(sheet, colour, "Fernhaven Savings Bank", "Business current account", "Statement")
    balance = data.random.randint(900_000, 2_000_000)
    facts = {
        "Account number": record.put("account", f"00{data.random.randrange(10**5, 10**6)}"),
        "Statement date": record.put("issued", data.date(45)),
        "Opening balance": Value(data.number(balance, 2)),
    }
    top = sheet.y
    _address(sheet, data, "Account holder", record.put("holder", data.company()))
    _facts(sheet, top, facts)
    columns = [
        Column("date", "Date", least=6.5),
        Column("description", "Description", wraps=True, least=30),
        Column("paid_out", "Paid out", "right", least=5),
        Column("paid_in", "Paid in", "right", least=5),
        Column("balance", "Balance", "right", least=5.5),
    ]
    table = Table(sheet, columns, [], _look(colour, rulings="none", air=0.35))

    def carry(direction):
        table.row({"description": f"Balance {direction}", "balance": data.number(balance, 2)}, BOLD)

    table.header()
    carry("brought forward")
    for ahead in sorted(data.random.sample(range(45), (19, 8, 23)[index])):
        day, rows, after = record.add("day"), [], balance
        for _ in range(data.random.choice((1, 1, 2, 3, 4))):
            change = data.random.randint(500, 90_000) * data.random.choice((-1, -1, 2))
            after += change
            ways = ("Card payment to", "Direct debit to") if change < 0 else ("Transfer from",)
            text = f"{data.random.choice(ways)} {data.company()}"
            if data.random.random() < 0.35:
                text += f", order {data.code()}, {data.description(1).lower()}"
            amount = data.number(abs(change), 2)
            texts = {
                "description": text,
                "paid_out": amount * (change < 0),
                "paid_in": amount * (change > 0),
                "balance": data.number(after, 2),
            }
            rows.append(day.add("transaction").fill(texts))
        rows[0]["date"] = day.put("date", data.date(ahead))
        table.rule(weight=0.3)
        if sheet.y + sum(map(table.height, [*rows, {}])) > sheet.bottom:
            carry("carried forward")
            sheet.new_page()
            table.header()
            carry("brought forward")
            table.rule(weight=0.3)
        for row in rows:
            table.row(row)
        balance = after
    table.rule(weight=0.9)
    carry("at close")
    _footer(sheet, "Fernhaven Savings Bank is an invented bank. Amounts are in euros.")


def _race(sheet, data, index):
    """Print the letterhead. Return the cars with the sector times of their laps, winner first."""
    random, laps = data.random, (8, 6, 9)[index]
    circuit = f"Round {index + 1}, {data.place()} Circuit"
    _letterhead(sheet, "#b3202c", "Lakeland Sprint Series", circuit, "Race timing")
    count = (8, 7, 10)[index]
    towns = data.distinct(count, "stem", "ending")
    cars = []
    for rank, (number, town) in enumerate(
        zip(random.sample(range(2, 99), count), towns, strict=True)
    ):
        run = laps if rank < count - 2 else laps - 1 - 2 * (rank == count - 1)
        sectors = [
            [base + 120 * rank + random.randrange(900) for base in (27_400, 35_100, 24_800)]
            for _ in range(run)
        ]
        cars.append((str(number), f"{town} {random.choice(('Racing', 'Motorsport'))}", sectors))
    return sorted(cars, key=lambda car: (-len(car[2]), sum(map(sum, car[2]))))


def timing(sheet, root, data, index, classification=False):
    """The records are the cars' laps, or else the rows of the classification."""
    colour = "#b3202c"
    results, entries = (root, Record()) if classification else (Record(), root)
    cars = _race(sheet, data, index)
    sheet.paragraph(BOLD.but(size=12)("Classification"), after=6)
    columns = [
        Column("rank", "Pos", "right"),
        Column("car", "Car", "right"),
        Column("team", "Team", least=16),
        Column("laps", "Laps", "right"),
        Column("time", "Race time", "right"),
        Column("best", "Best lap", "right"),
    ]
    rows = [
        results.add("result").fill(
            {
                "rank": str(rank),
                "car": number,
                "team": team,
                "laps": str(len(laps)),
                "time": lap_time(sum(map(sum, laps))),
                "best": lap_time(min(map(sum, laps))),
            }
        )
        for rank, (number, team, laps) in enumerate(cars, 1)
    ]
    table = Table(sheet, columns, rows, _look(colour, air=0.3))
    table.header()
    for row in rows:
        table.row(row)
    sheet.y += 22
    sheet.paragraph(BOLD.but(size=12)("Sector times"), after=6)
    font, width = BODY.but(size=8.5), (sheet.right - sheet.left - 20) / 2
    look = Look(font, font.but(bold=True), "heading", HAIRLINE, air=0.15)
    names = ("lap", "sector_1", "sector_2", "sector_3", "time")
    columns = [Column(name, name.replace("_", " ").capitalize(), "right") for name in names]
    for pair in (cars[i : i + 2] for i in range(0, len(cars), 2)):
        sheet.need(34 + 13 * len(pair[0][2]))
        top, ends = sheet.y, []
        for side, (number, team, laps) in enumerate(pair):
            car, rows, sheet.y = entries.add("entry"), [], top
            for lap, sectors in enumerate(laps, 1):
                texts = (str(lap), *(f"{t / 1000:.3f}" for t in sectors), lap_time(sum(sectors)))
                rows.append(car.add("timed_lap").fill(dict(zip(names, texts, strict=True))))
            table = Table(sheet, columns, rows, look, width, side * (width + 20))
            table.fill(17, PALE)
            sheet.write(
                table.x(0) + 18, top + 12, BOLD.but(colour=colour)(car.put("car", number)), "right"
            )
            sheet.write(table.x(0) + 30, top + 12, BOLD(car.put("team", team)))
            sheet.y += 19
            table.header()
            for row in rows:
                table.row(row)
            ends.append(sheet.y)
        sheet.y = max(ends) + 14
    _footer(sheet, "The series, its teams and their times are invented.")


def statistics(sheet, root, data, index):
    colour = "#5b3f8c"
    _letterhead(sheet, colour, "Westmere Statistics Office", "Transport and trade", "Bulletin")
    sheet.paragraph(
        BOLD.but(size=12)("Table 1. Freight handled, by region, port and year"), after=2
    )
    sheet.paragraph(SMALL("Thousand tonnes"), after=8)
    years = [Value(str(year)) for year in range(2019 + index, 2024 + index + (index == 2))]
    columns = [Column("region", "Region", least=7), Column("port", "Port", least=10)]
    columns += [Column(year.source, year, "right", least=4) for year in years]
    table = Table(sheet, columns, [], _look(colour, rulings="none", air=0.35))
    table.header()
    totals = dict.fromkeys(years, 0)
    ports = iter(data.distinct(20, "stem", "ending"))
    for name in ("Northern", "Eastern", "Southern", "Islands")[: (4, 3, 4)[index]]:
        region = root.add("area")
        first = {"region": BOLD(region.put("region", name))}
        for _ in range(data.random.randint(2, 5)):
            port, size = region.add("harbour"), data.random.randint(60, 4000)
            row = first | {"port": port.put("port", next(ports))}
            for year in years:
                tonnes = data.number(round(size * data.random.uniform(0.85, 1.2)))
                totals[year] += tonnes.units
                cell = port.add("figure").fill({"year": year, "tonnes": tonnes})
                row[year.source] = cell["tonnes"]
            table.row(row)
            first = {}
        table.rule()
    table.fill(table.height({}), PALE)
    table.row({"region": "Total"} | {y.source: data.number(n) for y, n in totals.items()}, BOLD)
    sheet.y += 10
    sheet.paragraph(SMALL("Goods loaded and unloaded, without the weight of their containers."))
    _footer(sheet, "The office, the ports and the figures are invented.")


SHOWCASES = {
    "invoices": (invoice, "invoice-{}.pdf"),
    "bank-statement": (statement, "statement-{}.pdf"),
    "race-timing": (timing, "round-{}.pdf"),
    "statistics": (statistics, "bulletin-{}.pdf"),
}


def showcase(name, **choices):
    draw, file_name = SHOWCASES[name]
    documents = []
    for index in range(3):
        sheet, root, file = Sheet(), Record(), file_name.format(index + 1)
        draw(sheet, root, Data(Random(f"{name} {index}"), dates="%d %b %Y"), index, **choices)
        if not index:
            marked = [choose(records, 2, Random(0)) for records in root.levels()]
            examples = mark(file, sheet, marked)
        documents.append(Document.of(file, sheet, root, fields_of(examples)))
    return Family(name, documents, examples)


def main():
    for name in SHOWCASES:
        showcase(name).write(ROOT / "wrappers" / name, about=False)
    showcase("race-timing", classification=True).write(
        ROOT / "wrappers" / "race-timing", False, "classification.json", "classification.csv"
    )
    sample = ROOT / "resources" / "sample"
    sample.mkdir(exist_ok=True)
    for document in showcase("invoices").documents[:2]:
        (sample / document.name).write_bytes(document.pdf)


if __name__ == "__main__":
    main()
