"""Invoices of many vendors, no two laid out alike, each with its number, date and grand total."""

import io
import random
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from tests.generator.vendor_wording import LOCALES, WORDING

HEADS = ("beside", "same-line", "below", "grid", "strip", "title", "dated-title", "letter")
FOOTS = ("beside", "same-line", "ruled", "leaders", "grid", "banner")

FONTS = (("Helvetica", "Helvetica-Bold"),) * 3 + (
    ("Times-Roman", "Times-Bold"),
    ("Courier", "Courier-Bold"),
)
CURRENCIES = {"US": "USD", "GB": "GBP", "AU": "AUD", "IN": "INR", "CH": "CHF", "MX": "MXN"}
CURRENCIES["BR"] = "BRL"
NUMBERS = ("{n}", "{n:06}", "INV-{n:05}", "{y}-{n:04}", "{y}/{n}", "F{y}{n:05}", "A7C2-{n:04}")
FIRMS = ("Alderwick", "Norvane", "Brisalto", "Kestrom", "Veldmar", "Ostrelia", "Quillon")
TOWNS = ("Eastmere", "Valdoro", "Lindenau", "Montclos", "Zeeburen")
CENT = Decimal("0.01")
MARGIN = 50


@dataclass(frozen=True)
class Invoice:
    pdf: bytes
    number: str
    date: str
    """In ISO form."""
    total: str
    """With tax and before any payment, as a plain decimal."""
    locale: str
    head: str
    foot: str
    date_in_doubt: bool
    """It is in English, and none of its dates shows whether the day or the month comes first."""


def invoice(seed):
    """The invoice of one vendor. Any seven seeds in a row give the seven languages."""
    return _Vendor(seed).write()


class _Vendor:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.language = list(WORDING)[seed % len(WORDING)]
        self.locale = rng.choice(LOCALES[self.language].split())
        self.words = {
            key: rng.choice(each.split("|")) for key, each in WORDING[self.language].items()
        }
        self.currency = CURRENCIES.get(self.locale[-2:], "EUR")
        self.money_style = rng.choice(("symbol", "symbol", "code", "code-first", "bare"))
        self.date_style = rng.choice(("figures",) * 3 + ("short", "medium", "long", "long", "iso"))
        self.head, self.foot = rng.choice(HEADS), rng.choice(FOOTS)
        self.regular, self.bold = rng.choice(FONTS)
        self.size = 8 if self.regular == "Courier" else rng.choice((8, 9, 9, 10))
        self.pitch = self.size * rng.uniform(1.35, 1.8)
        self.colon = rng.choice(("", " :" if self.language == "fr" else ":"))
        self.capitals = rng.random() < 0.2
        self.bold_labels = rng.random() < 0.5
        self.width, self.height = LETTER if self.locale[-2:] in ("US", "MX") else A4
        self.right = self.width - MARGIN
        self.day = date(2021, 1, 1) + timedelta(rng.randrange(1800))
        self.due = self.day + timedelta(rng.choice((7, 14, 30, 45)))
        self.number = rng.choice(NUMBERS).format(n=rng.randrange(100, 9999), y=self.day.year)
        self.printed_dates = []
        self.buffer = io.BytesIO()
        self.canvas = Canvas(self.buffer, (self.width, self.height), invariant=True)

    # Wording

    def money(self, amount, bare=False):
        figure = format_decimal(amount, "#,##0.00", self.locale)
        if bare or self.money_style == "bare":
            return figure
        if self.money_style == "symbol":
            return format_currency(amount, self.currency, locale=self.locale).replace("₹", "Rs. ")
        parts = (figure, self.currency)
        return " ".join(parts if self.money_style == "code" else reversed(parts))

    def date(self, day):
        self.printed_dates.append(day)
        figures = {"de": "dd.MM.y", "nl": "dd-MM-y"}.get(self.language, "dd/MM/y")
        patterns = {"iso": "y-MM-dd", "figures": "MM/dd/y" if self.locale == "en_US" else figures}
        return format_date(day, patterns.get(self.date_style, self.date_style), self.locale)

    def label(self, key, *fill):
        text = self.words[key].format(*fill)
        return text.upper() if self.capitals else text

    # Drawing, with y from the top

    def text(self, x, y, text, align="left", bold=False, scale=1.0):
        # The standard fonts lack the narrow space and the minus sign.
        text = text.replace("\u202f", " ").replace("\xa0", " ").replace("−", "-")
        self.canvas.setFont(self.bold if bold else self.regular, self.size * scale)
        draw = {"left": "drawString", "right": "drawRightString", "centre": "drawCentredString"}
        getattr(self.canvas, draw[align])(x, self.height - y, text)

    def measure(self, text):
        return self.canvas.stringWidth(text, self.bold, self.size)

    def rule(self, x0, x1, y):
        self.canvas.line(x0, self.height - y, x1, self.height - y)

    def box(self, x, y, width, height, shade=False):
        self.canvas.setFillGray(0.88)
        self.canvas.rect(x, self.height - y - height, width, height, not shade, shade)
        self.canvas.setFillGray(0)

    def across(self, pairs, y, ruled):
        """Labels in a row, each over its value. Long rows break in two."""
        widths = [max(map(self.measure, pair)) + 14 for pair in pairs]
        spare = (self.right - MARGIN - sum(widths)) / len(pairs)
        if spare < 0:
            half = len(pairs) // 2
            return self.across(pairs[half:], self.across(pairs[:half], y, ruled), ruled)
        align = self.random.choice(("left", "centre", "right") if ruled else ("left",))
        x, height = MARGIN, self.pitch + 3
        for (label, value), width in zip(pairs, (each + spare for each in widths), strict=True):
            if ruled:
                self.box(x, y, width, height, shade=True)
                self.box(x, y, width, height)
                self.box(x, y + height, width, height)
            at = x + {"left": 4, "centre": width / 2, "right": width - 4}[align]
            self.text(at, y + height - 4, label, align, self.bold_labels)
            self.text(at, y + 2 * height - 4, value, align, not self.bold_labels)
            x += width
        return y + 2 * height + self.pitch

    # Parts

    def references(self):
        """The labels and values of the head, with decoys, in this vendor's order."""
        rng, pairs = self.random, []
        if "title" not in self.head:
            pairs.append((self.label("number"), self.number))
        if self.head not in ("dated-title", "letter"):
            pairs.append((self.label("date"), self.date(self.day)))
        if rng.random() < 0.7:
            pairs.append((self.label("due"), self.date(self.due)))
        if rng.random() < 0.4:
            earlier = self.day - timedelta(rng.randrange(1, 20))
            pairs.append((self.label("other_date"), self.date(earlier)))
        if rng.random() < 0.6:
            pairs.append((self.label("order"), f"{rng.choice(('', 'PO-'))}{rng.randrange(10**6)}"))
        if rng.random() < 0.6 or not pairs:
            pairs.append((self.label("customer"), str(rng.randrange(10**4, 10**5))))
        if rng.random() < 0.4:
            rng.shuffle(pairs)
        return pairs

    def party(self, x, y, heading, align="left"):
        rng = self.random
        lines = (
            f"{rng.choice(FIRMS)} {rng.choice(('Ltd', 'GmbH', 'S.A.', 'B.V.', '& Co.'))}",
            f"{rng.choice(FIRMS)} {rng.randrange(1, 200)}",
            f"{rng.randrange(10000, 99999)} {rng.choice(TOWNS)}",
        )
        phone = f"Tel. +{rng.randrange(30, 49)} 555 01{rng.randrange(10, 99)} 00"
        for index, line in enumerate((heading, *lines) if heading else (*lines, phone)):
            self.text(x, y + index * self.pitch, line, align, bold=not index)
        return y + 5 * self.pitch

    def title(self):
        if "title" not in self.head:
            return self.words["title"]
        title = self.words["titled"].format(self.number)
        if self.head == "dated-title":
            return self.words["dated"].format(title, self.date(self.day))
        return title

    def draw_head(self):
        rng = self.random
        mirrored = rng.random() < 0.35
        y = self.party(self.right if mirrored else MARGIN, 55, "", "right" if mirrored else "left")
        title_on_top = self.head not in ("dated-title", "letter") and rng.random() < 0.6
        if title_on_top:
            x, align = (MARGIN, "left") if mirrored else (self.right, "right")
            self.text(x, 62, self.title(), align, bold=True, scale=rng.uniform(1.4, 2.1))
        pairs = self.references()
        below = self.party(self.width * 0.6 if mirrored else MARGIN, y + 10, self.label("to"))
        if self.head not in ("grid", "strip"):
            below = max(below, self.draw_references(pairs, y + 10, mirrored))
        y = below + self.pitch
        if self.head == "letter":
            self.text(self.right, y, f"{rng.choice(TOWNS)}, {self.date(self.day)}", "right")
            y += 2 * self.pitch
        if not title_on_top:
            self.text(MARGIN, y, self.title(), bold=True, scale=rng.uniform(1.1, 1.5))
            y += 1.5 * self.pitch
        if self.head in ("grid", "strip"):
            y = self.across(pairs, y, ruled=self.head == "grid")
        return y + self.pitch

    def draw_references(self, pairs, y, mirrored):
        rng = self.random
        labels, values = (max(self.measure(pair[side]) for pair in pairs) for side in (0, 1))
        width = labels + values + rng.uniform(16, 45)
        x = MARGIN if mirrored else self.right - width
        style = self.head if self.head in ("same-line", "below") else "beside"
        right_labels, right_values = rng.random() < 0.3, rng.random() < 0.5
        for label, value in pairs:
            if style == "same-line":
                self.text(x, y, f"{label}{self.colon} {value}")
            elif style == "below":
                self.text(x, y, label, bold=self.bold_labels, scale=0.85)
                self.text(x, y + self.pitch * 0.9, value, bold=not self.bold_labels)
                y += self.pitch * 1.3
            else:
                at = (x + labels + 4, "right") if right_labels else (x, "left")
                self.text(at[0], y, label + self.colon, at[1], self.bold_labels)
                at = (x + width, "right") if right_values else (x + width - values, "left")
                self.text(at[0], y, value, at[1])
            y += self.pitch
        return y

    def row(self, y, cells, bold=False):
        self.text(MARGIN + 3, y, cells[0], bold=bold)
        for offset, cell in zip((200, 100, 3), cells[1:], strict=True):
            self.text(self.right - offset, y, cell, "right", bold)

    def draw_headings(self, y, shaded):
        if shaded:
            self.box(MARGIN, y - self.size - 2, self.right - MARGIN, self.size + 7, shade=True)
        else:
            self.rule(MARGIN, self.right, y + 4)
        self.row(y, self.words["columns"].split(";"), bold=True)
        return y + self.pitch + 4

    def new_page(self):
        self.draw_footer()
        self.canvas.showPage()
        self.text(MARGIN, 50, self.words["titled"].format(self.number), scale=0.9)
        return 90

    def draw_footer(self):
        y = self.height - 40
        small = self.words["small"].format(self.money(Decimal(self.fine_print)))
        self.text(MARGIN, y - self.pitch, small, scale=0.8)
        self.text(MARGIN, y, "IBAN DE00 1234 5678 0000 1111 22   billing@example.com", scale=0.8)
        page = self.words["page"].format(self.canvas.getPageNumber(), self.pages)
        self.text(self.right, y, page, "right", scale=0.8)

    def draw_items(self, y, items):
        shaded, bare = self.random.random() < 0.5, self.random.random() < 0.5
        y, running = self.draw_headings(y, shaded), Decimal(0)
        for name, quantity, price in items:
            if y > self.height - 100:
                self.row(y, (self.words["carried"], "", "", self.money(running, bare)), bold=True)
                y = self.draw_headings(self.new_page(), shaded)
            amounts = (self.money(price, bare), self.money(quantity * price, bare))
            self.row(y, (name, str(quantity), *amounts))
            running += quantity * price
            y += self.pitch
        self.rule(MARGIN, self.right, y - self.pitch + 5)
        return y + self.pitch

    def sums(self, net):
        """The lines under the items, the index of the grand total among them, and that total."""
        rng = self.random
        lines = [(self.label("net"), net)]
        if rng.random() < 0.2:
            lines.append((self.label("discount"), -(net / 20).quantize(CENT)))
        if rng.random() < 0.25:
            lines.append((self.label("shipping"), Decimal(rng.randrange(400, 3000)) * CENT))
        total = sum(amount for _, amount in lines)
        if rng.random() < 0.9:
            rate = rng.choice((5, 7, 10, 19, 20, 21, 23))
            lines.append((self.label("tax", rate), (total * rate / 100).quantize(CENT)))
            total += lines[-1][1]
        elif len(lines) == 1:
            lines = []
        index = len(lines)
        ending = rng.choice(("total",) * 4 + ("payable", "both", "part-paid", "paid"))
        lines.append(
            (self.label("payable" if ending == "payable" else "total", self.currency), total)
        )
        if ending == "both":
            lines.append((self.label("payable"), total))
        elif "paid" in ending:
            paid = total if ending == "paid" else (total * 3 / 10).quantize(CENT)
            lines.append((self.label("paid"), paid * rng.choice((1, -1))))
            lines.append((self.label("left"), total - paid))
        return lines, index, total

    def draw_sums(self, y, lines, index):
        rng = self.random
        pairs = [(label, self.money(amount)) for label, amount in lines]
        if self.foot == "grid":
            return self.across(pairs, y, ruled=True)
        x = self.right - max(self.measure(" ".join(pair)) for pair in pairs) - rng.uniform(60, 110)
        if self.foot == "beside" and rng.random() < 0.3:
            x = MARGIN
        stressed, right_labels = (
            rng.choice((index, index, len(pairs) - 1, None)),
            rng.random() < 0.4,
        )
        for number, (label, value) in enumerate(pairs):
            bold = number == stressed
            if self.foot == "same-line":
                self.text(self.right - 3, y, f"{label}{self.colon} {value}", "right", bold)
            elif self.foot == "banner" and number == index:
                self.box(x, y - self.size, self.right - x, 3 * self.pitch, shade=True)
                self.text(self.right - 3, y + 2, label, "right")
                self.text(self.right - 3, y + 1.6 * self.pitch, value, "right", True, 1.7)
                y += 2.3 * self.pitch
            else:
                self.draw_sum(x, y, label, value, bold, right_labels)
            y += self.pitch + 3
        return y

    def draw_sum(self, x, y, label, value, bold, right_labels):
        edge = self.right - 95
        if self.foot == "ruled":
            self.box(x - 40, y - self.pitch + 1, edge - x + 40, self.pitch + 3)
            self.box(edge, y - self.pitch + 1, 95, self.pitch + 3)
        if self.foot == "leaders":
            room = self.right - x - self.measure(f"{label}    {value}")
            self.text(x, y, f"{label} {'.' * int(room / self.measure('.'))}", bold=bold)
        elif right_labels:
            self.text(edge - 4, y, label + self.colon, "right", bold)
        else:
            self.text(max(MARGIN, x - 36), y, label + self.colon, bold=bold)
        self.text(self.right - 3, y, value, "right", bold)

    def draw(self, pages):
        """Draw it all, and give the grand total."""
        rng, self.pages = self.random, pages
        self.fine_print = rng.choice((40, 150, 50000))
        goods = WORDING[self.language]["goods"].split("|")
        dearest = rng.choice((3000, 20000, 150000))
        items = [
            (rng.choice(goods), rng.randrange(1, 12), rng.randrange(150, dearest) * CENT)
            for _ in range(rng.choice((1, 2, 3, 4, 6, 9, 14, 45, 80)))
        ]
        lines, index, total = self.sums(sum(quantity * price for _, quantity, price in items))
        y = self.draw_items(self.draw_head(), items)
        if y + (len(lines) + 6) * (self.pitch + 3) > self.height - 70:
            y = self.new_page()
        y = self.draw_sums(y, lines, index)
        if rng.random() < 0.6:
            self.text(MARGIN, y + self.pitch, self.words["terms"].format(self.date(self.due)))
        self.draw_footer()
        return total

    def write(self):
        # A first pass counts the pages, for "Page 1 of 3".
        state = self.random.getstate()
        self.draw(pages=1)
        pages = self.canvas.getPageNumber()
        self.random.setstate(state)
        self.canvas = Canvas(self.buffer, (self.width, self.height), invariant=True)
        total = self.draw(pages)
        self.canvas.save()
        in_doubt = (
            self.language == "en"
            and self.date_style in ("figures", "short")
            and self.day.day != self.day.month
            and all(day.day <= 12 for day in self.printed_dates)
        )
        answers = (self.number, self.day.isoformat(), str(total))
        return Invoice(
            self.buffer.getvalue(), *answers, self.locale, self.head, self.foot, in_doubt
        )
