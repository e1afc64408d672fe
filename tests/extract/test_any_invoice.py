from pathlib import Path

import pytest

from lixtopdf.concepts.convert import as_text
from lixtopdf.extract.replay import extract
from lixtopdf.layout.document import Document
from lixtopdf.wrapper.conditions import Spatial
from lixtopdf.wrapper.validity import rules_in
from lixtopdf.wrapper.xmlfile import load
from tests.generator.vendor_invoices import invoice

WRAPPER = load(Path(__file__).parents[2] / "wrappers" / "any-invoice.xml")

INVOICES = {
    "hotel with stay dates and a settled balance": (
        """
        *Hotel Larchmont*                             Room No.        412
        Ms A. Norvane                                 Arrival         03/14/24
        18 Quarry Lane                                Departure       03/16/24
        *INVOICE*                                     Folio No.       88213
                                                      Date            03/17/24

        *Date*       *Description*                    *Charges*     *Credits*
        03/14/24     Room charge                         189.00
        03/15/24     Room charge                         189.00
        03/15/24     City tax                             22.68
        03/16/24     Visa                                              400.68
                     *Total*                             400.68        400.68
                     *Balance due*                         0.00
        """,
        ("88213", "2024-03-17", "400.68"),
    ),
    "cloud bill with its summary first and details after": (
        """
        Account number:                   *Nimbus Hosting Invoice*
        771203948812                      Invoice Number:                    90417733
                                          Invoice Date:                 June 2 , 2023
        Bill to Address:                  *TOTAL AMOUNT DUE ON June 2 , 2023*    $61.20

        This invoice is for the billing period May 1 - May 31 , 2023
        Charges                                          $66.20
        Credits                                          -$10.00
        Tax                                              $5.00
        *Total for this invoice*                         $61.20
        ===
        Compute                                          $50.00
        Storage                                          $16.20
        Total                                            $66.20
        """,
        ("90417733", "2023-06-02", "61.20"),
    ),
    "subscription receipt whose dates start with the month": (
        """
        *Invoice*
        Invoice number 5F2A91C3-0007
        Date of issue March 4, 2025
        Date due April 3, 2025

        *$48.00 USD due April 3, 2025*
        Description                   Qty      Unit price       Amount
        Team plan                       4          $12.00       $48.00
                                      Subtotal                  $48.00
                                      Total                     $48.00
                                      *Amount due*              $48.00 USD
        """,
        ("5F2A91C3-0007", "2025-03-04", "48.00"),
    ),
    "marketplace with an order beside the invoice": (
        """
        *Tax Invoice*
        Order ID: OD4471120093             Invoice No : # DEL_KX2024110042
        Order Date: 18-11-2024             GSTIN: 07AAAAA0000A1Z5
        Invoice Date: 19-11-2024

        Product           Qty        Price         Tax        Total
        Kettle              1      1101.69      198.31      1300.00
        Delivery            1        33.90        6.10        40.00
                  Total     2      1135.59      204.41      1340.00
                                   *Grand Total*        Rs. 1340.00
        """,
        ("DEL_KX2024110042", "2024-11-19", "1340.00"),
    ),
    "French telecom with three sums on one line": (
        """
        *Facture n°730118265 du 05 Février 2022*           N° de ligne : 0123456789
        Somme à payer le 09 Février 2022 : 35.99 €

                                        Total HT        TVA      Total TTC
        Abonnement                         24.99       5.00          29.99
        Options                             5.00       1.00           6.00
        *Total facture*                    29.99       6.00          35.99

        SAS au capital de 3 400 000 €
        """,
        ("730118265", "2022-02-05", "35.99"),
    ),
    "French letter with its sums in a grid": (
        """
        Imprimerie Montclos                              Montclos, le 12 mars 2021

        *FACTURE N° FA 2021-0087*
        Désignation                      Qté        P.U. HT      Montant HT
        Affiches                         200           4,10          820,00

        Total HT        TVA 20 %        Total TTC       Acompte       Net à payer
        820,00 €        164,00 €        984,00 €        300,00 €      684,00 €
        Date d'échéance : 11/04/2021
        """,
        ("FA 2021-0087", "2021-03-12", "984.00"),
    ),
    "Dutch shop with the tax shown after the total": (
        """
        *FACTUUR*
        Factuurnummer:     614200871
        Klantnummer:       5530112
        Factuurdatum:      9 oktober 2020
        Orderdatum:        8 oktober 2020

        Artikel                   Aantal     Prijs per stuk      BTW     Prijs incl. BTW
        Koptelefoon                    1     € 249,00            21%     € 249,00

        Exclusief BTW    € 205,79                    Subtotaal           € 249,00
        BTW 21%          € 43,21                     Verzendkosten       € 2,95
        Totaal           € 249,00                    *Totaal*            *€ 251,95*
        """,
        ("614200871", "2020-10-09", "251.95"),
    ),
    "German firm whose list runs over a page": (
        """
        *Rechnung*                               Kundennr.          20417
                                                 Rechnungsnr.       RE-2019-3310
                                                 Datum              7. Mai 2019
        Pos.   Beschreibung                Menge       Gesamtbetrag
        1      Wartung                         1           1.200,00
               Übertrag                                    1.200,00
        ===
        Rechnung RE-2019-3310                    Seite 2
        2      Anfahrt                         1              80,00
               Summe                                       1.280,00
               Rabatt 25 %                                  -320,00
               MwSt. 19 %                                    182,40
               *Gesamt EUR*                                1.142,40
        Bei Zahlung bis 14.05.2019 gewähren wir 2 % Skonto.
        """,
        ("RE-2019-3310", "2019-05-07", "1142.40"),
    ),
    "number under the title, beside an address": (
        """
        *Quillon Studio*                                    *INVOICE*
        400 Harbour Road                                    # 1057

        Bill To:                              Date:             Jan 9, 2022
        Veldmar Ltd                           Due Date:         Jan 23, 2022
                                              *Balance Due:*    $27.50

        Item                    Quantity      Rate              Amount
        Retouching                     5      $25.50            $127.50
                                              Total:            $127.50
                                              Amount Paid:      $100.00
        """,
        ("1057", "2022-01-09", "127.50"),
    ),
    "labels over their values": (
        """
        *Invoice INV/2021/06/0031*
        *Invoice Date:*        *Due Date:*          *Source:*
        06/21/2021             07/21/2021           S00412

        Description            Quantity     Unit Price     Taxes      Amount
        Office chair               2.00          70.00     15%        $ 140.00
                                            Untaxed Amount            $ 140.00
                                            Tax 15%                   $ 21.00
                                            *Total*                   $ 161.00
        Please use the following communication for your payment: INV/2021/06/0031
        """,
        ("INV/2021/06/0031", "2021-06-21", "161.00"),
    ),
    "utility bill with arrears": (
        """
        *Your bill*                       Bill number      4400 1287 55
                                          Bill date        15 Aug 2024
        Previous balance                  £30.00
        Energy used                       £80.00
        VAT 5%                            £4.00
        Total current charges             £84.00
        *Total amount due*                £114.00
        """,
        ("4400 1287 55", "2024-08-15", "84.00"),
    ),
    "Portuguese series and a credit": (
        """
        *Fatura FT A/2093*                   Data de emissão     2023-09-01
        Descrição                            Valor
        Devolução                           -50,00
        IVA 23%                             -11,50
        Total                               -61,50
        """,
        ("FT A/2093", "2023-09-01", "-61.50"),
    ),
    "mobile bill titled with its month, which also totals the data used": (
        """
        *Rechnung März 2024*
        Rechnungsnummer                                                   0048 2210 7731
        Rechnungsdatum                                                    02.04.2024

        Grundpreis                              25,20 €
        Umsatzsteuer 19 %                        4,79 €
        *Zu zahlender Betrag*                   29,99 €

        Rabatt          Sie sparen jeden Monat 5,00 €
        ===
        Datenverbrauch
        Summe                                   1.840,50 MB
        """,
        ("0048 2210 7731", "2024-04-02", "29.99"),
    ),
    "till receipt with cash and change": (
        """
        *Corner Hardware*
        Receipt #: 00731
        Date: 23/11/2023 14:05
        Hinges x2                 7.00
        Paint                    12.40
        TOTAL 19.40
        CASH 50.00
        CHANGE 30.60
        """,
        ("00731", "2023-11-23", "19.40"),
    ),
    "bilingual labels": (
        """
        Rechnungsnummer / Invoice no.       2022-0193
        Rechnungsdatum / Invoice date       17.01.2022
        Netto / Net                         1.000,00 EUR
        MwSt. / VAT 19%                       190,00 EUR
        Gesamtbetrag / Total amount         1.190,00 EUR
        """,
        ("2022-0193", "2022-01-17", "1190.00"),
    ),
    "total in a sentence": (
        """
        Zeeburen, 3 juni 2022
        *Betreft: factuur 22-061*

        Voor onze werkzaamheden in mei       € 800,00
        21% btw                              € 168,00
        Wij verzoeken u het totaalbedrag van € 968,00 binnen 14 dagen over te maken.
        """,
        ("22-061", "2022-06-03", "968.00"),
    ),
    "Italian grid": (
        """
        Tipo documento       Numero        Data              Pagina
        FATTURA              318/B         28/02/2023        1

        Descrizione                        Quantità          Importo
        Consulenza                                1           500,00

        Totale imponibile      Totale IVA        Totale documento
        500,00 €               110,00 €          610,00 €
        """,
        ("318/B", "2023-02-28", "610.00"),
    ),
}


def answers(result):
    (row,) = result.rows()
    values = (row.values[name] for name in WRAPPER.field_names)
    return tuple(v.text if v.converted is None else as_text(v.converted) for v in values)


@pytest.mark.parametrize("name", INVOICES)
def test_number_date_and_total_are_found_on_an_invoice_of_any_trade(paper, name):
    text, expected = INVOICES[name]
    result = paper(text).extract(WRAPPER)
    assert (answers(result), result.problems) == (expected, [])


@pytest.mark.parametrize("seed", range(14))
def test_generated_invoices_in_seven_languages_are_read(tmp_path, seed):
    vendor = invoice(seed)
    (tmp_path / "invoice.pdf").write_bytes(vendor.pdf)
    with Document(tmp_path / "invoice.pdf") as document:
        assert answers(extract(WRAPPER, document)) == (vendor.number, vendor.date, vendor.total)


def test_a_guess_is_given_but_flagged(paper):
    result = paper("""
        *PAYMENT RECEIPT*                     Date: 24/12/2021
        Booking ID                            Guest
        KQZT5512                              A. Norvane
        Room, two nights                      Rs 2400
        Grand Total                           Rs 2400
        """).extract(WRAPPER)
    assert answers(result) == ("KQZT5512", "2021-12-24", "2400")
    assert [problem.message.split(":")[0] for problem in result.problems] == ["number is a guess"]


def test_a_date_that_can_be_read_in_two_ways_stays_as_printed(paper):
    result = paper("""
        Invoice no.       4711
        Invoice date      03/04/2025
        Total             12.00
        """).extract(WRAPPER)
    assert answers(result) == ("4711", "03/04/2025", "12.00")
    assert result.status == "check"


def test_a_file_of_several_invoices_gives_a_row_for_each(paper):
    page = "Invoice no.      {}\nInvoice date     {} May 2025\nTotal            {}\n"
    rows = paper("===\n".join([page.format(71, 3, "9.00"), page.format(72, 4, "5.00")])).rows(
        WRAPPER
    )
    assert rows == [("71", "3 May 2025", "9.00"), ("72", "4 May 2025", "5.00")]


def test_a_letter_is_no_invoice(paper):
    result = paper("Dear reader,\nthe meeting was moved to room 12.\n").extract(WRAPPER)
    assert result.status == "no-match"


def test_the_wrapper_names_no_text():
    places = [rule for rule in rules_in(WRAPPER) if isinstance(rule, Spatial)]
    assert places and not WRAPPER.landmarks
    assert not any(place.label for place in places)
