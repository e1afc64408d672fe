<?xml version='1.0' encoding='UTF-8'?>
<wrapper version="1" size="9.5">
  <landmark text="Date" size="9"/>
  <landmark text="Description" size="9"/>
  <landmark text="Paid out" size="9"/>
  <landmark text="Paid in" size="9"/>
  <landmark text="Balance" size="9"/>
  <landmark text="Account number" size="9.5"/>
  <landmark text="Statement date" size="9.5"/>
  <landmark text="Account holder" size="8"/>
  <landmark text="Opening balance" size="9.5"/>
  <pattern name="statement">
    <field name="account">
      <locator least="4.45">
        <spatial label="Account number" concept="account-number" x="after" y="overlap" pick="1" within="19.8" weight="4"/>
        <spatial label="Account number" x="same-end" y="overlap" dx="13.8" weight="0.8"/>
        <spatial label="Statement date" x="same-end" y="overlap" dx="14.3" dy="-1.6" weight="0.8"/>
        <spatial page="yes" x="same-end" y="overlap" dx="52.6" dy="6.3" weight="0.8"/>
        <spatial page="yes" pick="1" alike="yes" weight="0.8"/>
        <concept is="number" weight="1.5"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <style colour="#1d232a" weight="0.4"/>
        <part after="Account number"/>
      </locator>
    </field>
    <field name="issued">
      <locator least="6.54">
        <spatial label="Statement date" concept="invoice-date" x="after" y="overlap" pick="1" within="20.3" weight="6.09"/>
        <spatial field="account" x="same-end" y="after" pick="1"/>
        <spatial field="account" x="same-end" y="after" pick="1" alike="yes"/>
        <spatial field="holder" x="after" y="overlap" pick="1" alike="yes"/>
        <spatial label="Statement date" x="same-end" y="overlap" dx="14.3" weight="0.8"/>
        <spatial label="Account number" x="same-end" y="overlap" dx="13.8" dy="1.6" weight="0.8"/>
        <concept is="calendar" weight="1.5"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <style colour="#1d232a" weight="0.4"/>
        <part after="Statement date"/>
      </locator>
    </field>
    <field name="holder">
      <locator least="2.96">
        <spatial label="Account holder" x="overlap" y="after" pick="1" within="2.1"/>
        <spatial label="Date" x="same-start" y="overlap" dx="-0.7" dy="-7.9" weight="0.8"/>
        <spatial label="Statement date" x="same-start" y="overlap" dx="-31.5" dy="0.1" weight="0.8"/>
        <spatial page="yes" x="same-start" y="overlap" dx="0.01" dy="8" weight="0.8"/>
        <spatial page="yes" pick="1" alike="yes" weight="0.8"/>
        <spatial label="Statement date" concept="invoice-date" x="before" y="overlap" pick="1" within="26.3" weight="0.6"/>
        <style font="Helvetica" size="9.5" bold="yes" italic="no"/>
        <concept is="text code" weight="0.6"/>
        <style colour="#1d232a" weight="0.4"/>
        <extent gap="1.3" width="29"/>
      </locator>
    </field>
    <required field="account" if-shown="yes"/>
    <kind field="account" is="code number"/>
    <required field="issued" if-shown="yes"/>
    <kind field="issued" is="calendar"/>
    <required field="holder"/>
    <has-children/>
    <highlights/>
    <page-numbers ends="yes"/>
    <pattern name="day" children="beside">
      <filter key="other-1">
        <row size="9.5" heading-size="9" heading-height="0.9">
          <column name="other-1" at="0 5.78" heading="Date" heading-at="0 2.05"/>
          <column name="description" at="7.9 31.3" heading="Description" heading-at="7.9 13.11"/>
          <column name="paid_out" at="34.8 37.86" align="right" heading="Paid out" heading-at="34.12 37.86" figure="yes"/>
          <column name="paid_in" at="40.36 44.26" align="right" heading="Paid in" heading-at="41.15 44.26" figure="yes"/>
          <column name="balance" at="46.71 51.16" align="right" heading="Balance" heading-at="47.52 51.16" figure="yes"/>
        </row>
        <present of="other-1"/>
        <concept of="other-1" is="calendar code"/>
        <style of="other-1" size="9.5" bold="no" italic="no"/>
        <style of="other-1" font="Helvetica" weight="0.5"/>
        <style of="other-1" colour="#1d232a" weight="0.6"/>
        <aligned of="other-1" weight="0.45"/>
        <text of="row" negate="yes" concept="total" weight="0.8"/>
      </filter>
      <field name="date">
        <locator column="other-1"/>
      </field>
      <required field="date"/>
      <kind field="date" is="calendar"/>
      <has-children/>
      <pattern name="transaction">
        <filter key="balance" near="1.03">
          <row size="9.5" heading-size="9" heading-height="0.9">
            <column name="other-1" at="0 5.78" heading="Date" heading-at="0 2.05"/>
            <column name="description" at="7.9 31.3" heading="Description" heading-at="7.9 13.11"/>
            <column name="paid_out" at="34.8 37.86" align="right" heading="Paid out" heading-at="34.12 37.86" figure="yes"/>
            <column name="paid_in" at="40.36 44.26" align="right" heading="Paid in" heading-at="41.15 44.26" figure="yes"/>
            <column name="balance" at="46.71 51.16" align="right" heading="Balance" heading-at="47.52 51.16" figure="yes"/>
          </row>
          <filled least="2" columns="description paid_out paid_in balance"/>
          <present of="description" weight="0.6"/>
          <concept of="description" is="text code"/>
          <style of="description" size="9.5" weight="0.3"/>
          <style of="description" font="Helvetica" bold="no" italic="no" weight="0.52"/>
          <style of="description" colour="#1d232a" weight="0.3"/>
          <aligned of="description" weight="0.45"/>
          <concept of="paid_out" is="number" weight="0.43"/>
          <concept of="paid_in" is="number" weight="0.43"/>
          <present of="balance" weight="0.6"/>
          <concept of="balance" is="number"/>
          <style of="balance" size="9.5" weight="0.3"/>
          <style of="balance" font="Helvetica" bold="no" italic="no" weight="0.52"/>
          <style of="balance" colour="#1d232a" weight="0.3"/>
          <aligned of="balance" weight="0.45"/>
          <text of="row" negate="yes" concept="total" weight="0.8"/>
        </filter>
        <field name="description">
          <locator column="description">
            <extent width="23.4"/>
          </locator>
        </field>
        <field name="paid_out">
          <locator column="paid_out"/>
        </field>
        <field name="paid_in">
          <locator column="paid_in"/>
        </field>
        <field name="balance">
          <locator column="balance"/>
        </field>
        <required field="description"/>
        <unbroken field="description"/>
        <kind field="paid_out" is="number"/>
        <kind field="paid_in" is="number"/>
        <required field="balance"/>
        <kind field="balance" is="number"/>
        <complete/>
      </pattern>
    </pattern>
  </pattern>
  <examples>
    <document name="statement-1.pdf" sha256="e81717c05437d4b444a56e28016b046f2fd8034ad00a334acf6fc2a17de0c344"/>
    <example pattern="statement" document="statement-1.pdf">
      <mark field="account" page="1" box="505 108.9 547.3 118.9"/>
      <mark field="issued" page="1" box="493.4 123.9 547.3 133.9"/>
      <mark field="holder" page="1" box="48 124.8 154.1 134.8"/>
    </example>
    <example pattern="day" document="statement-1.pdf">
      <mark field="date" page="1" box="54.6 232.2 109.6 242.2"/>
    </example>
    <example pattern="day" document="statement-1.pdf">
      <mark field="date" page="2" box="54.6 174.4 106.9 184.4"/>
    </example>
    <example pattern="transaction" document="statement-1.pdf">
      <mark field="description" page="1" box="129.7 232.2 282.3 242.2"/>
      <mark field="paid_in" page="1" box="446 232.2 475.1 242.2"/>
      <mark field="balance" page="1" box="498.4 232.2 540.6 242.2"/>
    </example>
    <example pattern="transaction" document="statement-1.pdf">
      <mark field="description" page="1" box="129.7 250.3 345.1 271.7"/>
      <mark field="paid_out" page="1" box="385.2 250.3 414.3 260.3"/>
      <mark field="balance" page="1" box="498.4 250.3 540.6 260.3"/>
    </example>
  </examples>
  <learnt>7d21a2cd a2f71abc d8c9689d bdf0b454 c5d16274 b83e6ec6 6098f4a6 ff5a12c9 27b4812b ea569335 3568d14e b9d508e5 5f6cd855 a888bbf0 a11d2247 35fdd7f9 14aee4bd a4458924 7b638966 0e866e18 c838389b 31252cc6 08d1cbdb fdc76087 840a2c8e 6cad493c fe011ae7 f6a89ef6 7db99b2b 17fdb5a2 b4b38548 80755502 ab623b05 777dd981 40b45fe7 16262585 f1efaeeb 8bf64781 93f3112b 26c73345 2ccff30c d2c9ff45 164284cb 55d982a4 a033cc92 9102da6a dcb4e9aa 6b679cf3 efa9d3e7 b0ce49f4 9e8861e9 0a829ba4 8c254735 8908b2df 8389f4f3 20aba1bf ab5d51bf 9aa7f072 1c8fdd18 c5f976f4 d090d61f</learnt>
</wrapper>
