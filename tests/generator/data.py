"""Invented data, and the labels that go with it, in four languages."""

from datetime import date, timedelta

LANGUAGES = ("en", "de", "ja", "zh")

# Each field's label in LANGUAGES, then another English wording.
_LABELS = """
position: Item|Pos.|番号|序号|Line
code: Article no.|Artikel-Nr.|品番|货号|SKU
product: Product name|Bezeichnung|品名|产品名称|Goods
description: Description|Beschreibung|摘要|说明|Details
quantity: Quantity|Menge|数量|数量|Qty
unit: Unit|Einheit|単位|单位|UoM
price: Unit price|Einzelpreis|単価|单价|Rate
amount: Net amount|Betrag|金額|金额|Value
date: Date|Datum|日付|日期|Booked on
due: Due date|Fällig am|支払期限|到期日|Payable by
reference: Reference|Beleg|伝票番号|凭证号|Voucher
company: Supplier|Lieferant|取引先|供应商|Vendor
place: Location|Ort|所在地|地点|Town
debit: Paid out|Soll|出金|支出|Debit
credit: Paid in|Haben|入金|收入|Credit
status: Status|Status|状態|状态|State
team: Team|Mannschaft|チーム|队伍|Club
points: Points|Punkte|得点|积分|Score
time: Best time|Bestzeit|記録|成绩|Fastest
share: Share|Anteil|割合|占比|Per cent
opened: New cases|Zugänge|新規|新增|Received
closed: Closed cases|Abgänge|完了|办结|Settled
pending: Pending|Bestand|未処理|待办|Backlog
weight: Weight|Gewicht|重量|重量|Mass
note: Remarks|Bemerkung|備考|备注|Comment
region: Region|Gebiet|地域|区域|Area
category: Category|Warengruppe|分類|类别|Class
number: Document no.|Nummer|文書番号|文件编号|Our ref.
issued: Date of issue|Ausgestellt|発行日|签发日期|Dated
customer: Customer|Kunde|お客様|客户|Client
total: Total|Summe|合計|合计|Sum
subtotal: Subtotal|Zwischensumme|小計|小计|Section sum
forward: Carried forward|Übertrag|繰越|结转|Balance c/f
continued: continued|Fortsetzung|続き|续|cont.
page: Page|Seite|ページ|页|Sheet
current: This year|Berichtsjahr|今年度|本年|Current
previous: Last year|Vorjahr|前年度|上年|Prior
cancelled: Cancelled entries|Stornierte Posten|取消分|已取消项目|Voided
valid: Confirmed entries|Bestätigte Posten|確定分|已确认项目|Accepted
sender: Sender|Absender|発送元|发货方|From
recipient: Recipient|Empfänger|届け先|收货方|To
batch: Batch|Charge|ロット|批次|Lot
"""
LABELS = {
    name: labels.split("|")
    for name, labels in (line.split(": ") for line in _LABELS.strip().splitlines())
}

_WORDS = {
    "stem": (
        "Alder|Brook|Cedar|Elm|Fern|Glen|Heath|Lake|Maple|North|Oak|Pine|Ridge|Stone|West|Willow",
        "Alten|Birken|Eichen|Falken|Grün|Hohen|Linden|Mühl|Neu|Rosen|Schön|Tannen|Weißen",
        "青|赤|白|高|松|竹|北|南|東|西|朝|若",
        "青|白|长|安|金|永|东|西|南|北|平|新",
    ),
    "ending": (
        "ford|field|haven|bury|mouth|wick| Falls| Harbour|dale|gate",
        "bach|burg|dorf|feld|hausen|stadt|tal|brück",
        "浜市|原町|沢村|崎市|丘町|港区",
        "江市|山县|湖区|河镇|州市|溪县",
    ),
    "trade": (
        " Tools Ltd| Freight| Paper Mills| Foods Inc.| Marine Supply| Optics| Glass & Steel",
        " Bau GmbH| Logistik AG| Papier KG| Technik| Stahl & Glas| Werke",
        "工業|商事|運輸|製作所|電機株式会社",
        "实业|贸易公司|物流|机械厂|电子有限公司",
    ),
    "club": (
        " Rovers| United| Athletic| Racing| Wanderers",
        " SV| 04| Athletik| Rennteam",
        "クラブ|大学|体育会",
        "俱乐部|大学|体校",
    ),
    "quality": (
        "Steel|Brass|Heavy-duty|Folding|Sealed|Compact|Insulated|Galvanised|Spare|Oak",
        "Stahl-|Messing-|Alu-|Profi-|Ersatz-|Kompakt-|Industrie-",
        "小型|大型|防水|鋼製|業務用|交換用",
        "小型|大型|防水|钢制|工业|备用",
    ),
    "thing": (
        " hinge| valve| bracket| cable reel| work lamp| pump| shelf| filter| hose clamp| ladder",
        "Scharnier|Ventil|Winkel|Kabeltrommel|Leuchte|Pumpe|Regal|Filter|Schelle",
        "ポンプ|バルブ|照明|棚|ケーブル|フィルター|金具",
        "水泵|阀门|灯具|货架|电缆|滤芯|支架",
    ),
    "detail": (
        "with mounting kit|for outdoor use|in packs of 12|made to order|with a 2 m lead|"
        "as per drawing|for the east depot|including delivery|tested on site|in matt black",
        "mit Montagesatz|für außen|im 12er-Pack|nach Maß|laut Zeichnung|inklusive Lieferung",
        "取付金具付き|屋外用|特注品|図面による|送料込み|検査済み",
        "含安装配件|户外使用|定制产品|按图加工|含运费|已检验",
    ),
    "subject": (
        "The inspection|Each delivery|This service|The revised plan|Regular upkeep|The survey",
        "Die Prüfung|Jede Lieferung|Diese Leistung|Der neue Plan|Die Wartung",
        "今回の点検は|各回の納品は|この業務は|新しい計画は",
        "本次检查|每批货物|此项服务|新的计划",
    ),
    "predicate": (
        " covers all parts that are exposed to the weather| takes about 14 working days|"
        " is recorded in the site log and signed off| depends on access to the loading bay|"
        " follows the schedule agreed last spring| includes two visits and a written report",
        " umfasst alle Teile im Außenbereich| dauert etwa 14 Werktage|"
        " wird im Betriebsbuch festgehalten| folgt dem im Frühjahr vereinbarten Ablauf",
        "屋外にあるすべての部品を対象とします|およそ二週間かかります|作業日誌に記録されます",
        "涵盖所有露天存放的部件|大约需要两周时间|将记入现场日志并存档",
    ),
    "status": (
        "Open|Paid|On hold|Approved|In review",
        "offen|bezahlt|gesperrt|in Prüfung",
        "未了|支払済|保留|承認",
        "未结|已付|暂停|批准",
    ),
    "unit": ("pcs|kg|m|box|set", "Stk|kg|m|Satz", "個|箱|本|式", "件|箱|米|套"),
    "category": (
        "Fasteners|Lighting|Safety equipment|Plumbing|Storage|Hand tools|Garden and yard|Paints",
        "Befestigung|Beleuchtung|Arbeitsschutz|Sanitär|Lager|Werkzeug|Garten und Hof|Farben",
        "締結部品|照明器具|安全用品|配管|収納|工具|園芸用品|塗料",
        "紧固件|照明设备|劳保用品|管道|仓储|工具|园艺用品|涂料",
    ),
    "title": (
        "Monthly Report|Register of Entries|Official Listing|Quarterly Return|Schedule B",
        "Monatsbericht|Verzeichnis|Amtliche Liste|Quartalsmeldung",
        "月次報告書|登録一覧|明細表",
        "月度报告|登记清单|明细表",
    ),
}
NUMERIC = {"position", "quantity", "price", "amount", "debit", "credit", "points", "time"}
NUMERIC |= {"batch", "share", "opened", "closed", "pending", "weight"}
WORDY = {"product", "description", "company", "team", "note"}


class Number(str):
    """A number as printed, which still knows its value in units of its last digit."""

    units = places = 0


class Data:
    def __init__(self, random, language="en", dates="%d/%m/%Y", separators=",."):
        self.random, self.dates, self.separators = random, dates, separators
        self.language = LANGUAGES.index(language)
        self.space, self.stop = ("", "。") if language in ("ja", "zh") else (" ", ".")
        self.day = date(2024, 1, 1) + timedelta(random.randrange(600))

    def word(self, *kinds):
        return "".join(self.random.choice(_WORDS[k][self.language].split("|")) for k in kinds)

    def distinct(self, count, *kinds):
        found = {}
        while len(found) < count:
            found[self.word(*kinds)] = None
        return list(found)

    def place(self):
        return self.word("stem", "ending")

    def company(self):
        return self.word("stem", "ending", "trade")

    def description(self, most=3):
        details = self.distinct(self.random.randint(0, most), "detail")
        return self.space.join([self.word("quality", "thing"), *details])

    def prose(self, least, most):
        sentences = self.distinct(self.random.randint(least, most), "subject", "predicate")
        return self.space.join(sentence + self.stop for sentence in sentences)

    def number(self, units, places=0):
        text = f"{units / 10**places:,.{places}f}".translate(str.maketrans(",.", self.separators))
        number = Number(text)
        number.units, number.places = units, places
        return number

    def count(self, digits=4):
        return self.number(int(10 ** self.random.uniform(0.3, digits)))

    def total(self, numbers):
        numbers = [number for number in numbers if number]
        return self.number(sum(n.units for n in numbers), numbers[0].places if numbers else 2)

    def date(self, ahead=0):
        day = self.day + timedelta(ahead)
        month = "JanFebMarAprMayJunJulAugSepOctNovDec"[3 * day.month - 3 : 3 * day.month]
        return (
            self.dates.replace("%b", month)
            .replace("%Y", str(day.year))
            .replace("%m", f"{day.month:02}")
            .replace("%d", f"{day.day:02}")
        )

    def code(self):
        letters = "".join(self.random.sample("ABCDEFGHKMPRSTX", 2))
        return f"{letters}-{self.random.randint(100, 9999)}"

    def entry(self, position=1):
        """One value for every field that a record can have."""
        random = self.random
        self.day += timedelta(random.randint(0, 2))
        quantity, price = self.count(2), self.number(int(10 ** random.uniform(2, 4.6)), 2)
        amount = self.number(quantity.units * price.units, 2)
        paid_out = random.random() < 0.6
        return {
            "position": str(position),
            "code": self.code(),
            "product": self.word("quality", "thing"),
            "description": self.description(),
            "quantity": quantity,
            "unit": self.word("unit"),
            "price": price,
            "amount": amount,
            "date": self.date(),
            "due": self.date(random.choice((14, 30, 60))),
            "reference": f"{random.randrange(10**6):07}",
            "company": self.company(),
            "place": self.place(),
            "debit": amount if paid_out else "",
            "credit": "" if paid_out else amount,
            "status": self.word("status"),
            "team": self.word("stem", "ending", "club"),
            "points": self.count(2.5),
            "time": lap_time(random.randint(78_000, 112_000)),
            "share": self.number(random.randint(1, 999), 1) + "%",
            "opened": self.count(),
            "closed": self.count(),
            "pending": self.count(3),
            "weight": self.number(random.randint(2, 900), 1) + " kg",
            "note": self.word("detail"),
            "batch": self.count(),
        }


def lap_time(milliseconds):
    return f"{milliseconds // 60_000}:{milliseconds % 60_000 / 1000:06.3f}"
