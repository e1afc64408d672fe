<?xml version="1.0" encoding="UTF-8"?>
<wrapper version="1" name="Every element and attribute" size="9">
  <define name="shelf" words="Shelf|Regal" regex="S\d+"/>
  <landmark text="Stock" size="12"/>
  <pattern name="group" children="around" order="across" margin="2" orphans="skip" childless="skip">
    <filter key="title" near="1.2">
      <row size="9" heading-size="8" heading-height="2" least="0.8" ruled="yes">
        <column name="title" at="0 10" align="centre" heading="Group" heading-at="2 6"/>
        <column name="sum" at="10 14" align="right" touching="yes" sign="yes"/>
        <group heading="Depot" heading-at="0 14"/>
      </row>
      <present of="title" negate="yes" weight="0.5" off="yes"/>
      <concept of="sum" is="integer decimal"/>
      <style of="row" font="Helvetica" size="9" bold="yes" italic="no" colour="#000000" ground="#eeeeee"/>
      <text of="left" has="Lot"/>
      <text of="right" concept="shelf"/>
      <matches of="above" regex="[A-Z].*"/>
      <present of="below"/>
      <present of="start"/>
      <present of="top"/>
      <aligned/>
      <alone/>
      <indent at="0 20" slack="1"/>
      <filled least="1" columns="title sum"/>
      <outermost/>
      <apart by="2"/>
      <space above="1.5"/>
      <section title="Received" size="11" bold="yes" page="yes"/>
      <role is="table paragraph" heading="Group"/>
    </filter>
    <field name="title">
      <locator column="title">
        <extent grow="cell" pitch="2" lines="3" gap="1.5" over-labels="yes" any-style="yes" full="yes" width="10"/>
        <part after="-" after-nth="2" needed="yes" before="(" before-nth="-1" run="1" regex="\w+" nth="2" words="1 -1"/>
      </locator>
    </field>
    <field name="total" late="yes">
      <locator least="2" anywhere="yes" last="yes">
        <spatial label="Total" concept="total" x="after" y="overlap" inline="yes" pick="1" alike="yes" within="20" under="Sums"/>
        <spatial field="title" x="same-start" y="preceded-by met-by" dx="1" dy="2"/>
        <spatial page="yes"/>
      </locator>
      <locator greatest="yes" guess="yes">
        <present/>
        <part after-concept="total" concept="number"/>
      </locator>
      <convert kind="money" decimal=","/>
    </field>
    <required field="title" if-shown="yes" off="yes"/>
    <has-children/>
    <page-numbers ends="yes"/>
    <pattern name="item">
      <filter key="n">
        <row size="9">
          <column name="n" at="0 2"/>
        </row>
      </filter>
      <field name="n">
        <locator column="n"/>
        <convert kind="date" order="dmy"/>
      </field>
      <kind field="n" is="number"/>
      <unbroken field="n"/>
      <running field="n" from-one="yes"/>
      <sum field="n" equals="total"/>
      <product field="n" times="n" equals="n"/>
      <complete/>
    </pattern>
  </pattern>
  <examples>
    <document name="a.pdf" sha256="00"/>
    <example pattern="item" document="a.pdf" reject="yes" partial="yes">
      <mark field="n" page="1" box="1 2 3 4"/>
    </example>
  </examples>
  <learnt>00000000</learnt>
</wrapper>
