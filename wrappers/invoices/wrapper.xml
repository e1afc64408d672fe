<?xml version='1.0' encoding='UTF-8'?>
<wrapper version="1" size="9.5">
  <landmark text="Article" size="9"/>
  <landmark text="Description" size="9"/>
  <landmark text="Qty" size="9"/>
  <landmark text="Unit price" size="9"/>
  <landmark text="Amount" size="9"/>
  <landmark text="Invoice number" size="9.5"/>
  <landmark text="INVOICE" size="18"/>
  <landmark text="Bill to" size="8"/>
  <landmark text="Invoice date" size="9.5"/>
  <landmark text="Workshop and yard equipment" size="8"/>
  <landmark text="Total due (EUR)" size="9.5"/>
  <landmark text="Subtotal" size="9.5"/>
  <pattern name="invoice">
    <field name="number">
      <locator least="4.72">
        <spatial label="Invoice number" concept="invoice-number" x="after" y="overlap" pick="1" within="20.2" weight="4.27"/>
        <spatial label="INVOICE" concept="invoice" x="overlap" y="after" pick="1" within="3.8"/>
        <spatial label="Bill to" concept="customer" x="after" y="overlap" pick="2" weight="0.8"/>
        <spatial label="Invoice number" x="same-end" y="overlap" dx="14.2" weight="0.8"/>
        <spatial label="Invoice date" x="same-end" y="overlap" dx="15.7" dy="-1.6" weight="0.8"/>
        <spatial page="yes" x="same-end" y="overlap" dx="52.6" dy="6.3" weight="0.8"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <concept is="code number" weight="0.5"/>
        <style colour="#1d232a" weight="0.4"/>
        <part after="Invoice number"/>
      </locator>
    </field>
    <field name="date">
      <locator least="7.24">
        <spatial label="Invoice date" concept="invoice-date" x="after" y="overlap" pick="1" within="21.7" weight="6.79"/>
        <spatial label="INVOICE" concept="invoice" x="overlap" y="after" pick="1" alike="yes"/>
        <spatial field="number" x="same-end" y="after" pick="1"/>
        <spatial field="number" x="same-end" y="after" pick="1" alike="yes"/>
        <spatial field="customer" x="after" y="overlap" pick="1" alike="yes"/>
        <spatial label="Invoice date" x="same-end" y="overlap" dx="15.7" weight="0.8"/>
        <concept is="calendar" weight="1.5"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <style colour="#1d232a" weight="0.4"/>
        <part after="Invoice date"/>
      </locator>
    </field>
    <field name="customer">
      <locator least="4.45">
        <spatial label="Bill to" concept="customer" x="overlap" y="after" pick="1" within="2.1" weight="4"/>
        <spatial label="Bill to" concept="customer" x="overlap" y="after" pick="1" alike="yes" within="5.3" weight="3.6"/>
        <spatial label="Workshop and yard equipment" x="same-start" y="overlap" dx="-5.2" dy="7.2" weight="0.8"/>
        <spatial page="yes" x="same-start" y="overlap" dx="0.01" dy="8" weight="0.8"/>
        <spatial page="yes" pick="2" alike="yes" weight="0.64"/>
        <spatial label="Invoice date" concept="invoice-date" x="before" y="overlap" pick="1" within="27.3" weight="0.6"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <concept is="text code" weight="0.6"/>
        <style colour="#1d232a" weight="0.4"/>
        <extent gap="1.3" width="29"/>
      </locator>
    </field>
    <field name="total">
      <locator least="4.86">
        <spatial label="Total due (EUR)" concept="amount-due" x="after" y="overlap" pick="1" within="17.7" weight="4.41"/>
        <spatial field="number" x="overlap" y="after" pick="1" alike="yes"/>
        <spatial label="Total due (EUR)" x="same-end" y="overlap" dx="11.7" weight="0.8"/>
        <spatial label="Subtotal" x="same-end" y="overlap" dx="15.5" dy="4.1" weight="0.8"/>
        <spatial page="yes" x="same-end" y="overlap" dx="51.9" dy="43.6" weight="0.8"/>
        <spatial page="yes" pick="1" alike="yes" weight="0.8"/>
        <concept is="number" weight="1.5"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <style colour="#1d232a" weight="0.4"/>
        <part after="Total due (EUR)"/>
      </locator>
    </field>
    <required field="number" if-shown="yes"/>
    <required field="date" if-shown="yes"/>
    <kind field="date" is="calendar"/>
    <required field="customer" if-shown="yes"/>
    <required field="total" if-shown="yes"/>
    <kind field="total" is="number"/>
    <has-children/>
    <highlights but="#1f5f8b"/>
    <page-numbers ends="yes"/>
    <pattern name="item">
      <filter key="code">
        <row size="9.5" heading-size="9" heading-height="0.9">
          <column name="code" at="0 4" heading="Article" heading-at="0 2.95"/>
          <column name="description" at="6.4 31.47" heading="Description" heading-at="6.4 11.61"/>
          <column name="quantity" at="35.74 36.86" align="right" heading="Qty" heading-at="35.28 36.86" figure="yes"/>
          <column name="price" at="40.7 43.76" align="right" heading="Unit price" heading-at="39.39 43.76" figure="yes"/>
          <column name="amount" at="47.26 51.16" align="right" heading="Amount" heading-at="47.58 51.16" figure="yes"/>
        </row>
        <present of="code" weight="0.65"/>
        <concept of="code" is="code number" weight="0.71"/>
        <present of="description" weight="0.26"/>
        <concept of="description" is="text code" weight="0.33"/>
        <present of="quantity" weight="0.26"/>
        <concept of="quantity" is="number" weight="0.47"/>
        <present of="price" weight="0.26"/>
        <concept of="price" is="number" weight="0.47"/>
        <present of="amount" weight="0.26"/>
        <concept of="amount" is="number" weight="0.47"/>
        <style of="row" size="9.5" weight="0.48"/>
        <style of="row" bold="no" weight="0.82"/>
        <style of="row" font="Helvetica" italic="no" weight="0.4"/>
        <aligned of="row" weight="0.54"/>
        <aligned of="code" weight="0.23"/>
        <text of="row" negate="yes" concept="total" weight="0.8"/>
      </filter>
      <field name="code">
        <locator column="code"/>
      </field>
      <field name="description">
        <locator column="description">
          <extent grow="cell" width="25.1"/>
        </locator>
      </field>
      <field name="quantity">
        <locator column="quantity"/>
      </field>
      <field name="price">
        <locator column="price"/>
      </field>
      <field name="amount">
        <locator column="amount"/>
      </field>
      <unbroken field="code"/>
      <unbroken field="description"/>
      <kind field="quantity" is="number"/>
      <kind field="price" is="number"/>
      <kind field="amount" is="number"/>
      <sum field="amount"/>
      <product field="quantity" times="price" equals="amount"/>
      <complete/>
    </pattern>
  </pattern>
  <examples>
    <document name="invoice-1.pdf" sha256="a0f4dd3ddd99f3a48197e9103cbc921622f7edc6368013a76d86251d7dac4082"/>
    <example pattern="invoice" document="invoice-1.pdf">
      <mark field="number" page="1" box="504.5 108.9 547.3 118.9"/>
      <mark field="date" page="1" box="493.9 123.9 547.3 133.9"/>
      <mark field="customer" page="1" box="48 124.8 144.6 134.8"/>
      <mark field="total" page="1" box="498.4 463.3 540.6 473.3"/>
    </example>
    <example pattern="item" document="invoice-1.pdf">
      <mark field="code" page="1" box="54.6 218.5 87.4 228.4"/>
      <mark field="description" page="1" box="115.5 218.5 318.2 228.4"/>
      <mark field="quantity" page="1" box="399.5 218.5 404.8 228.4"/>
      <mark field="price" page="1" box="451.8 218.5 470.3 228.4"/>
      <mark field="amount" page="1" box="522.1 218.5 540.6 228.4"/>
    </example>
    <example pattern="item" document="invoice-1.pdf">
      <mark field="code" page="1" box="54.6 385.7 92.1 395.6"/>
      <mark field="description" page="1" box="115.5 385.7 353.6 407"/>
      <mark field="quantity" page="1" box="394.2 385.7 404.8 395.6"/>
      <mark field="price" page="1" box="451.8 385.7 470.3 395.6"/>
      <mark field="amount" page="1" box="511.6 385.7 540.6 395.6"/>
    </example>
  </examples>
  <learnt>1ce80479 a2f71abc 237cd75f 6006f8d5 c6bb723b d6f10b90 8950d0aa a55e6e0b 2d00e21e 6de9db26 49a475dd ec3de505 a1890fda beed10eb 27ac4e59 0902f9e7 656e1e6e ce985aa8 00ffba22 874c4e48 be27a76a 1a95044a 2d90ebd5 7b4dac16 6124d0e3 bb566321 568da303 aea143c1 1e0bedb5 3e19bd08 e3c40cf9 c28b27f1 ccccf707 c8dcf6d1 94bd48e4 99e44704 7d9b307b 2b0fd0b4 a3588be8 898eadf6 42e47379 4c183375 0707adb4 ef12ef41 811a88c1 69c57065 ea124d5b 07f09065 fc0504a1 d51b7bbc f97a4e04 d02e9d41 fe2c4ea6 056a0eee c486b34f 2f0b7cc3</learnt>
</wrapper>
