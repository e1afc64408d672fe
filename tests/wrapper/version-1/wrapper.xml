<?xml version='1.0' encoding='UTF-8'?>
<wrapper version="1" size="9">
  <landmark text="Depot:" size="9"/>
  <landmark text="Counted on:" size="9"/>
  <landmark text="No" size="9"/>
  <landmark text="Article" size="9"/>
  <landmark text="Qty" size="9"/>
  <landmark text="Price" size="9"/>
  <landmark text="Value" size="9"/>
  <pattern name="report">
    <field name="depot">
      <locator least="4.4">
        <spatial label="Depot:" x="after" y="overlap" pick="1" within="18" weight="4"/>
        <spatial label="Depot:" x="same-start" y="overlap" dx="10.7" weight="0.8"/>
        <spatial label="Counted on:" x="same-start" y="overlap" dx="10.7" dy="-1.4" weight="0.8"/>
        <spatial page="yes" x="same-start" y="overlap" dx="10.7" dy="1.4" weight="0.8"/>
        <spatial page="yes" pick="1" alike="yes" weight="0.8"/>
        <style font="Helvetica" size="9" bold="no" italic="no"/>
        <concept is="text code" weight="0.6"/>
        <extent gap="1.3" width="32.3"/>
        <part after="Depot:"/>
      </locator>
    </field>
    <field name="day">
      <locator least="5.28">
        <spatial label="Counted on:" x="after" y="overlap" pick="1" within="17.9" weight="4.83"/>
        <spatial field="depot" x="overlap" y="after" pick="1"/>
        <spatial field="depot" x="overlap" y="after" pick="1" alike="yes"/>
        <spatial label="Counted on:" x="same-start" y="overlap" dx="12.3" weight="0.8"/>
        <spatial label="Depot:" x="same-start" y="overlap" dx="12.3" dy="1.4" weight="0.8"/>
        <spatial page="yes" x="same-start" y="overlap" dx="12.3" dy="2.9" weight="0.8"/>
        <concept is="calendar" weight="1.5"/>
        <style font="Helvetica" size="9" bold="no" italic="no"/>
        <part after="Counted on:"/>
      </locator>
    </field>
    <required field="depot" if-shown="yes"/>
    <required field="day" if-shown="yes"/>
    <kind field="day" is="calendar"/>
    <has-children/>
    <pattern name="item">
      <filter key="article">
        <row size="9" heading-size="9">
          <column name="no" at="0 0.56" align="right" heading="No" heading-at="-2.11 -0.78"/>
          <column name="article" at="2.56 7.95" heading="Article" heading-at="2.56 5.67"/>
          <column name="qty" at="22.78 23.89" align="right" heading="Qty" heading-at="20.56 22.22"/>
          <column name="price" at="30.72 33.22" align="right" heading="Price" heading-at="28.56 31"/>
          <column name="value" at="40.05 42.56" align="right" heading="Value" heading-at="37.89 40.56"/>
        </row>
        <present of="no" weight="0.6"/>
        <concept of="no" is="number" weight="0.65"/>
        <present of="article" weight="0.6"/>
        <concept of="article" is="text code" weight="0.45"/>
        <present of="qty" weight="0.4"/>
        <concept of="qty" is="number" weight="0.43"/>
        <present of="price" weight="0.4"/>
        <concept of="price" is="number" weight="0.43"/>
        <present of="value" weight="0.4"/>
        <concept of="value" is="number" weight="0.43"/>
        <style of="row" size="9" weight="0.6"/>
        <style of="row" font="Helvetica" bold="no" italic="no" weight="1.02"/>
        <aligned of="row" weight="0.54"/>
        <aligned of="no" weight="0.23"/>
        <text of="row" negate="yes" concept="total" weight="1.5"/>
      </filter>
      <field name="no">
        <locator column="no"/>
      </field>
      <field name="article">
        <locator column="article">
          <extent width="5.4"/>
        </locator>
      </field>
      <field name="qty">
        <locator column="qty"/>
      </field>
      <field name="price">
        <locator column="price"/>
      </field>
      <field name="value">
        <locator column="value"/>
      </field>
      <kind field="no" is="number"/>
      <running field="no"/>
      <kind field="qty" is="number"/>
      <kind field="price" is="number"/>
      <kind field="value" is="number"/>
      <sum field="value"/>
      <product field="qty" times="price" equals="value"/>
      <complete/>
    </pattern>
  </pattern>
  <examples>
    <document name="stock.pdf" sha256="acfd0937b942b3f6315c726900bc35d31295afba9f3447e75ba780b239494739"/>
    <example pattern="report" document="stock.pdf">
      <mark field="depot" page="1" box="136 57 174.5 68"/>
      <mark field="day" page="1" box="151 70 196 81"/>
    </example>
    <example pattern="item" document="stock.pdf">
      <mark field="no" page="1" box="59 109 64 120"/>
      <mark field="article" page="1" box="82 109 129.5 120"/>
      <mark field="qty" page="1" box="269 109 274 120"/>
      <mark field="price" page="1" box="340.5 109 358 120"/>
      <mark field="value" page="1" box="419.5 109 442 120"/>
    </example>
    <example pattern="item" document="stock.pdf" partial="yes">
      <mark field="article" page="1" box="82 122 98.5 133"/>
      <mark field="article" page="1" box="101 122 123 133"/>
    </example>
    <example pattern="item" document="stock.pdf" reject="yes">
      <mark field="article" page="1" box="82 148 103.5 159"/>
      <mark field="value" page="1" box="419.5 148 442 159"/>
    </example>
  </examples>
  <learnt>0c12e84d 3f37f8ce 9cbdacf8 1ce80479 237cd75f bade7ece 3a5ac3f2 0cbee21d 50c77c70 7c0680a4 bc519b23 59467d32 917e1514 3806b29d 13ea5b8b 77298bd8 cf46bfdc cb455985 a976c06b 373152a8 7f00e55c df9f8b4e f0d18de0 1ab37f7b e2707d43 ab186388 6908ba82 42e47379 79575dd5 0a15b49c bc9cfd95 0fbf9328 6f2593aa ea124d5b 2f3eb96e 8c5e291a 646521ae f97a4e04 a06598bd d334778f 43e8d53b c486b34f 6fd68e2f</learnt>
</wrapper>
