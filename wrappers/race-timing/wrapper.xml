<?xml version='1.0' encoding='UTF-8'?>
<wrapper version="1" size="8.5">
  <landmark text="Lap" size="8.5"/>
  <landmark text="Sector 1" size="8.5"/>
  <landmark text="Sector 2" size="8.5"/>
  <landmark text="Sector 3" size="8.5"/>
  <landmark text="Time" size="8.5"/>
  <pattern name="entry" order="across">
    <filter key="car">
      <row size="9.5">
        <column name="car" at="0 1.11" align="right" figure="yes"/>
        <column name="team" at="2.38 13.15"/>
      </row>
      <present of="car"/>
      <concept of="car" is="number"/>
      <style of="car" size="9.5" bold="yes" italic="no"/>
      <style of="car" font="Helvetica" weight="0.5"/>
      <style of="car" colour="#b3202c" weight="0.3"/>
      <present of="team"/>
      <concept of="team" is="text code"/>
      <style of="team" size="9.5" bold="yes" italic="no"/>
      <style of="team" font="Helvetica" weight="0.5"/>
      <style of="team" colour="#1d232a" weight="0.3"/>
      <aligned of="team" weight="0.45"/>
      <text of="row" negate="yes" concept="total" weight="1.5"/>
      <alone weight="0.9"/>
      <style ground="#eceff2" weight="0.7"/>
      <space above="1.8" weight="0.2"/>
      <style of="below" font="Helvetica" size="8.5" bold="yes" italic="no" weight="0.18"/>
      <text of="below" has="Lap" weight="0.22"/>
      <indent of="car" at="1.9" edge="right" slack="1.6" weight="0.3"/>
    </filter>
    <field name="car">
      <locator column="car"/>
    </field>
    <field name="team">
      <locator column="team">
        <extent full="yes" width="10.8"/>
      </locator>
    </field>
    <required field="car"/>
    <kind field="car" is="number"/>
    <required field="team"/>
    <unbroken field="team"/>
    <has-children/>
    <highlights but="#b3202c"/>
    <page-numbers ends="yes"/>
    <pattern name="timed_lap">
      <filter key="lap">
        <row size="8.5" heading-size="8.5">
          <column name="lap" at="0 0.56" align="right" heading="Lap" heading-at="-1.22 0.56" figure="yes"/>
          <column name="sector_1" at="3.69 6.75" align="right" heading="Sector 1" heading-at="2.81 6.75" figure="yes"/>
          <column name="sector_2" at="9.89 12.95" align="right" heading="Sector 2" heading-at="9 12.95" figure="yes"/>
          <column name="sector_3" at="16.08 19.14" align="right" heading="Sector 3" heading-at="15.2 19.14" figure="yes"/>
          <column name="time" at="21.38 25.27" align="right" heading="Time" heading-at="22.94 25.27" figure="yes"/>
        </row>
        <present of="lap" weight="0.65"/>
        <concept of="lap" is="number" weight="0.71"/>
        <present of="sector_1" weight="0.26"/>
        <concept of="sector_1" is="number" weight="0.47"/>
        <present of="sector_2" weight="0.26"/>
        <concept of="sector_2" is="number" weight="0.47"/>
        <present of="sector_3" weight="0.26"/>
        <concept of="sector_3" is="number" weight="0.47"/>
        <present of="time" weight="0.26"/>
        <concept of="time" is="clock number" weight="0.47"/>
        <style of="row" size="8.5" weight="0.48"/>
        <style of="row" bold="no" weight="0.82"/>
        <style of="row" font="Helvetica" italic="no" weight="0.4"/>
        <aligned of="row" weight="0.54"/>
        <aligned of="lap" weight="0.23"/>
        <text of="row" negate="yes" concept="total" weight="1.5"/>
      </filter>
      <field name="lap">
        <locator column="lap"/>
      </field>
      <field name="sector_1">
        <locator column="sector_1"/>
      </field>
      <field name="sector_2">
        <locator column="sector_2"/>
      </field>
      <field name="sector_3">
        <locator column="sector_3"/>
      </field>
      <field name="time">
        <locator column="time"/>
      </field>
      <required field="lap"/>
      <kind field="lap" is="number"/>
      <running field="lap" from-one="yes"/>
      <required field="sector_1"/>
      <kind field="sector_1" is="clock number"/>
      <required field="sector_2"/>
      <kind field="sector_2" is="clock number"/>
      <required field="sector_3"/>
      <kind field="sector_3" is="clock number"/>
      <required field="time"/>
      <kind field="time" is="clock"/>
      <complete/>
    </pattern>
  </pattern>
  <examples>
    <document name="round-1.pdf" sha256="0f527564ee8312fc0ef7141670152128eb103477af0e6e753c59b596b385e64c"/>
    <example pattern="entry" document="round-1.pdf">
      <mark field="car" page="1" box="55.4 328.6 66 338.6"/>
      <mark field="team" page="1" box="78 328.6 159.3 338.6"/>
    </example>
    <example pattern="entry" document="round-1.pdf">
      <mark field="car" page="2" box="315.1 65.9 325.6 75.9"/>
      <mark field="team" page="2" box="337.6 65.9 440 75.9"/>
    </example>
    <example pattern="timed_lap" document="round-1.pdf">
      <mark field="lap" page="1" box="68.6 358.5 73.3 367.4"/>
      <mark field="sector_1" page="1" box="100 358.5 126 367.4"/>
      <mark field="sector_2" page="1" box="152.7 358.5 178.6 367.4"/>
      <mark field="sector_3" page="1" box="205.3 358.5 231.3 367.4"/>
      <mark field="time" page="1" box="250.3 358.5 283.4 367.4"/>
    </example>
    <example pattern="timed_lap" document="round-1.pdf">
      <mark field="lap" page="2" box="328.2 95.8 333 104.7"/>
      <mark field="sector_1" page="2" box="359.6 95.8 385.6 104.7"/>
      <mark field="sector_2" page="2" box="412.3 95.8 438.3 104.7"/>
      <mark field="sector_3" page="2" box="464.9 95.8 490.9 104.7"/>
      <mark field="time" page="2" box="509.9 95.8 543 104.7"/>
    </example>
  </examples>
  <learnt>25e07e98 55b13eed cc5358ec 0ddd872c f725174f 547b4851 bfeb69bf 9a4d6635 11b2d684 c233733f 48e47a4b 1c067978 975e12c7 f9d71436 6170ebdd 8eab4c43 4a2854b9 b70d72c0 8e0ea9bc 59ff50fd 03a2e08d 719afd37 72c1ce80 f068424f 141b2d62 11501389 e4cf2755 10156039 e0ccb39e 900fd98f 8401e872 109791ce f6726965 aca84df8 17c5e350 1cdcc2e9 47dee02a 9ff0d1ed 3bbfc5f1 aa1d67be a6b02487 0f96f7b0 9f29b8f2 96cbeee0 94838dac dbcb3795 e120fd84 ce86d630 ca932cf2 2342ee3a 6104c845 bd41bd91 d5b42ad7 b669740f c36cc2af 9d4427cc 603a4406 845f168d b7d8c45e 4b7102b0 a2af207a 827fcd2a e80639ef 6673bd80 bf0903bb 410f946d 95e492e4</learnt>
</wrapper>
