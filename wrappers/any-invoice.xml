<?xml version="1.0" encoding="UTF-8"?>
<!--
  The number, date and grand total of an invoice from any vendor, in English, German, French,
  Spanish, Portuguese, Italian or Dutch. It is written by hand, and knows no layout: only kinds of
  label, kinds of value, and how they lie to each other.

  A field's locators go from the surest to the least sure. A condition with a large negative
  weight is a veto. The last locator of each field is a guess, for which the document is flagged.
-->
<wrapper version="1" name="Any invoice">
  <!-- A token with a digit, perhaps after a series: 4711, INV-2025/07, FT A/12, 2025 0042. -->
  <define name="identifier"
          regex="(?&lt;![\w/.-])(?&lt;!\d,)(?:[A-Z]{1,4} ){0,2}(?=[\w/.-]*\d)\w(?:[\w/.-]*\w)?(?!\w|[.,]\d)(?:(?: ?[/-] | [/-]| (?=\d\d))\d+(?![\w/.,-]| [^\W\d]{3,9}\.? \d))*"/>
  <define name="price" regex="-?\d[\d ,.']*[.,]\d\d"/>
  <!-- What a telephone or energy bill also totals. -->
  <define name="usage" regex="\d[\d.,]* ?(?:[KMGT][Bo]|[kM]Wh|kg|km|min|h|m³)\b"/>
  <!-- A whole number with its thousands set apart, which no count of items is. -->
  <define name="grouped" regex="-?\d{1,3}(?:[ ,.']\d{2,3})+"/>

  <pattern name="invoice">
    <field name="number">
      <!-- "Invoice no. 4711", in one run of text. -->
      <locator least="2">
        <spatial concept="invoice-number" x="equals" y="equals"/>
        <matches of="row" regex="\D*[\s:#°º.]\D{0,12}\d.*"/>
        <!-- "Invoice March 2025" names a month. -->
        <matches of="row" regex="\D+ \w{3,}\.? 20\d\d" weight="-9"/>
        <concept is="date price" weight="-9"/>
        <part after-concept="invoice-number" needed="yes" concept="identifier"/>
      </locator>
      <!-- Beside or under its label, with nothing else in its run. A bare title says less. -->
      <locator least="18">
        <spatial concept="invoice-number" x="after" y="overlap" pick="1" weight="3"/>
        <spatial concept="invoice-number" x="after" y="overlap" pick="1" within="22" weight="0.5"/>
        <spatial concept="invoice-number" x="overlap" y="after" pick="1" within="2.5" weight="3.3"/>
        <spatial concept="invoice" x="after" y="overlap" pick="1" weight="-0.4"/>
        <spatial concept="invoice" x="overlap" y="after" pick="1" weight="-0.25"/>
        <matches of="row" regex=".* [\d.,]+[.,]\d\d" weight="-0.4"/>
        <matches of="row" regex="\W*(?:[A-Z]{1,4} ){0,2}\S*\d\S*(?: [^A-Z].*)?" weight="15"/>
        <concept is="date price" weight="-9"/>
        <part concept="identifier"/>
      </locator>
      <!-- A longer title: "Invoice for services no. 4711". -->
      <locator least="2">
        <spatial concept="number-label" inline="yes" x="equals" y="equals"/>
        <text concept="invoice"/>
        <concept is="date price" weight="-9"/>
        <part after-concept="invoice" needed="yes" concept="identifier"/>
      </locator>
      <!-- Inside a sentence: "Your copy of invoice 4711". -->
      <locator least="1">
        <spatial concept="invoice-number" inline="yes" x="equals" y="equals"/>
        <concept is="date price" weight="-9"/>
        <part after-concept="invoice-number" needed="yes" regex="^[\s:#]*((?:[A-Z]{1,4} )?(?=[\w/.-]*\d)\w[\w/.-]*\w)"/>
      </locator>
      <!-- Under a label that only says "No.", or after it, near the title if there are several. -->
      <locator least="18">
        <spatial concept="number-label" x="after" y="overlap" pick="1" within="22" weight="3.5"/>
        <spatial concept="number-label" x="overlap" y="after" pick="1" within="2.5" weight="3"/>
        <spatial concept="invoice" x="any" y="any" within="8" weight="0.4"/>
        <matches of="row" regex="(?:\D{1,9} |\W*)(?:[A-Z]{1,4} ){0,2}\S*\d\S*(?: [^A-Z].*)?" weight="15"/>
        <matches regex="\d" weight="-9"/>
        <concept is="date price" weight="-9"/>
        <part after-concept="number-label" concept="identifier"/>
      </locator>
      <!-- A guess: receipts of shops and hotels often bear only the number of the order. -->
      <locator least="1" guess="yes">
        <spatial concept="order-number" x="after" y="overlap" pick="1" within="22" weight="1.2"/>
        <spatial concept="order-number" x="overlap" y="after" pick="1" within="2.5"/>
        <spatial concept="reference" x="after" y="overlap" pick="1" within="22"/>
        <concept is="date price" weight="-9"/>
        <part after-concept="order-number" concept="identifier"/>
      </locator>
    </field>

    <field name="date">
      <!-- After or under "Invoice date". -->
      <locator least="18">
        <concept is="date" weight="15"/>
        <spatial concept="invoice-date" x="after" y="overlap" pick="1" weight="3"/>
        <spatial concept="invoice-date" x="after" y="overlap" pick="1" within="25"/>
        <spatial concept="invoice-date" x="overlap" y="after" pick="1" within="2.5" weight="3.5"/>
        <text concept="due-date" weight="-0.4"/>
        <part after-concept="invoice-date" concept="date"/>
      </locator>
      <!-- In the title: "Invoice 4711 of 3 May 2025". -->
      <locator least="1">
        <spatial concept="invoice-number" x="equals" y="equals"/>
        <text concept="due-date" weight="-9"/>
        <text concept="period" weight="-9"/>
        <part concept="date"/>
      </locator>
      <!-- After or under "Date", unless that heads the dates of a list. -->
      <locator least="18">
        <concept is="date" weight="15"/>
        <spatial concept="plain-date" x="after" y="overlap" pick="1" within="25" weight="4"/>
        <spatial concept="plain-date" x="overlap" y="after" pick="1" within="2.5" weight="3"/>
        <spatial concept="description" x="any" y="after" weight="-0.5"/>
        <part after-concept="plain-date" concept="date"/>
      </locator>
      <!-- A label in mid-line: "Account 12, issued 3 May 2025". -->
      <locator least="1">
        <spatial concept="invoice-date" inline="yes" x="equals" y="equals"/>
        <part after-concept="invoice-date" needed="yes" concept="date"/>
      </locator>
      <locator least="1">
        <spatial concept="plain-date" inline="yes" x="equals" y="equals"/>
        <part after-concept="plain-date" needed="yes" concept="date"/>
      </locator>
      <!-- As a letter has it: after a town. -->
      <locator least="1">
        <matches of="row" regex="[^\d:,]{2,30},(?: \D{1,4})? (?:\w{3,10}\.? )?\d[^:]{4,28}"/>
        <spatial page="yes" weight="0"/>
        <spatial concept="description" x="any" y="after" weight="-9"/>
        <text concept="date-label" weight="-9"/>
        <text concept="period" weight="-9"/>
        <part concept="date"/>
      </locator>
      <!-- In a sentence about the invoice: "Here is your bill of 3 May 2025". -->
      <locator least="1">
        <spatial concept="invoice" inline="yes" x="equals" y="equals"/>
        <text concept="due-date" weight="-9"/>
        <text concept="period" weight="-9"/>
        <text concept="order-number" weight="-9"/>
        <part after-concept="invoice" concept="date"/>
      </locator>
      <!-- A guess: the first date that is not the day of payment, at best with no label at all. -->
      <locator least="1" guess="yes">
        <concept is="date" weight="3"/>
        <spatial page="yes" weight="0"/>
        <matches of="row" regex="(?:\w{3,10}\.? )?\d[^:]{4,28}" weight="0.5"/>
        <spatial concept="description" x="any" y="after" weight="-0.7"/>
        <spatial concept="date-label" x="overlap" y="after" pick="1" within="2.5" weight="-0.6"/>
        <text of="left" concept="date-label" weight="-0.6"/>
        <text concept="due-date" weight="-9"/>
        <text of="left" concept="due-date" weight="-9"/>
        <part concept="date"/>
      </locator>
      <convert kind="date"/>
    </field>

    <!-- Of all that is called a total, the grand total is the greatest: it has the tax in it, and
         no payment taken off. -->
    <field name="total" late="yes">
      <!-- After a label that says so, if nothing more is added under it. -->
      <locator least="2" greatest="yes">
        <spatial concept="grand-total" x="after" y="overlap"/>
        <concept is="money decimal grouped"/>
        <spatial concept="tax" x="after" y="before" pick="1" alike="yes" weight="-9"/>
        <spatial concept="shipping" x="after" y="before" pick="1" alike="yes" weight="-9"/>
        <spatial concept="discount" x="after" y="overlap" dy="-1.6" weight="-9"/>
        <part after-concept="grand-total" concept="number"/>
      </locator>
      <!-- After or under any total but one that is before tax or discount, or only part of the sum. -->
      <locator least="11" greatest="yes">
        <spatial concept="total" x="after" y="overlap" weight="4"/>
        <spatial concept="total" x="overlap" y="after" pick="1" within="3"/>
        <concept is="money decimal grouped" weight="10"/>
        <spatial concept="subtotal" x="after" y="overlap" pick="1" alike="yes" weight="-9"/>
        <spatial concept="net-total" x="after" y="overlap" pick="1" alike="yes" weight="-9"/>
        <!-- The light ones rule out only a text under a label, such as one with words of its own. -->
        <matches of="row" regex=".*[^\W\d]{4}.*" weight="-0.9"/>
        <spatial concept="subtotal" x="same-start same-end same-centre" y="after" pick="1" within="2" weight="-0.9"/>
        <spatial concept="net-total" x="same-start same-end same-centre" y="after" pick="1" within="2" weight="-0.9"/>
        <!-- A "Total" that heads a column has the first item under it. -->
        <spatial concept="description" x="after" y="overlap" dy="1.6" weight="-0.9"/>
        <spatial concept="quantity" x="after" y="overlap" dy="1.6" weight="-0.9"/>
        <spatial concept="amount-paid" x="after" y="overlap" pick="1" alike="yes" weight="-9"/>
        <spatial concept="discount" x="after" y="overlap" dy="-1.6" weight="-9"/>
        <text concept="usage" weight="-19"/>
        <part after-concept="total" concept="number"/>
      </locator>
      <!-- Its label has more words, or is in a sentence: "Amount due by 3 May 2025". -->
      <locator least="2" greatest="yes">
        <spatial concept="total" inline="yes" x="after" y="overlap"/>
        <concept is="money decimal grouped"/>
        <text concept="usage" weight="-19"/>
        <part after-concept="total" concept="number"/>
      </locator>
      <!-- A whole number with no currency. -->
      <locator least="2" greatest="yes">
        <spatial concept="total" x="after" y="overlap"/>
        <concept is="integer"/>
        <text concept="usage" weight="-19"/>
        <part after-concept="total" concept="number"/>
      </locator>
      <!-- A guess: the greatest sum of money. -->
      <locator least="1" greatest="yes" guess="yes">
        <concept is="money price"/>
        <part concept="number"/>
      </locator>
      <convert kind="money"/>
    </field>

    <required field="number"/>
    <required field="date"/>
    <required field="total"/>
  </pattern>
</wrapper>
